import pytest
from django.db import connection

from scheduling.models import Scenario, Step
from scheduling.storage import actions, writes
from scheduling.storage.cache import BoundedCache
from scheduling.storage.errors import Refusal
from scheduling.storage.signals import scenario_changed
from tests.storage.support import copy_of, do, played, restarted


def overtaken(scenario, action, times):
    """`action`, with another worker getting a write in while it plans."""
    rivals = iter(range(times))

    def plan(*arguments):
        if (number := next(rivals, None)) is not None:
            writes._try_once(Scenario.objects.get(), actions.command(f"sim node add rival-{number}"), writes.Author())
        return action(*arguments)

    return plan


def test_a_write_that_is_overtaken_is_planned_again_on_top_of_the_other(scenario):
    place = do(scenario, overtaken(scenario, actions.command("sim node add mine"), times=1))
    assert place.history.script(place.position) == ["sim node add rival-0", "sim node add mine"]
    assert Step.objects.count() == 3


def test_a_write_that_is_always_overtaken_is_refused(scenario, monkeypatch):
    monkeypatch.setattr(writes, "ATTEMPTS", 2)
    with pytest.raises(Refusal, match="busy"):
        do(scenario, overtaken(scenario, actions.command("sim node add mine"), times=2))
    assert not scenario.nodes.filter(name="mine").exists()


def test_a_write_to_a_scenario_that_was_just_deleted_is_refused(scenario):
    Scenario.objects.all().delete()
    with pytest.raises(Refusal, match="has been deleted"):
        writes.perform(scenario, actions.command("sim node add late"), writes.Author())


def test_planning_happens_outside_the_transaction(scenario):
    depth = []
    do(scenario, lambda *_: depth.append(len(connection.atomic_blocks)))
    assert depth == [len(connection.atomic_blocks)]


def test_a_repeated_key_applies_once_even_after_other_writes(scenario):
    do(scenario, "sleep 10", key="first")
    do(scenario, "sleep 20", key="second")
    place = do(scenario, "sleep 10", key="first")
    assert place.history.script(place.position) == ["sleep 10", "sleep 20"]


def test_a_write_stands_although_a_receiver_of_the_signal_fails(scenario):
    heard = []

    def receiver(result, **rest):
        heard.append(result.command)
        raise RuntimeError

    scenario_changed.connect(receiver)
    try:
        do(scenario, "kubectl cordon a")
    finally:
        scenario_changed.disconnect(receiver)
    assert (heard, restarted(scenario).position) == (["kubectl cordon a"], 1)


def test_an_owner_may_have_only_so_many_scenarios(scenario, limit):
    limit(scenarios=1)
    with pytest.raises(Refusal, match="limit of 1 scenarios"):
        copy_of(played(), scenario.owner)


def test_the_cache_forgets_the_least_recently_used_once_it_is_too_heavy():
    cache = BoundedCache(capacity=9, weigh=len)
    for word in ("one", "two", "six"):
        cache.put(word, word)
    cache.get("one")
    cache.put("ten", "ten")
    assert [cache.get(word) for word in ("one", "two", "six", "ten")] == ["one", None, "six", "ten"]
