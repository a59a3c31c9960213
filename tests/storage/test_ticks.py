"""Background timers, and ticks that merge. A probe stands in for the controllers that never rest."""

import pytest

from scheduling.engine import cluster as engine
from scheduling.engine.api.objects import Key, with_annotations
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.ownership import report, wake_at
from scheduling.engine.controllers.watches import itself
from scheduling.engine.next_event import next_event
from scheduling.models import Classroom, Question, Step
from scheduling.storage import actions, shares, ticks, transcript
from scheduling.storage.clock import Clock
from scheduling.storage.history import History
from scheduling.storage.places import Place
from scheduling.terminal.scenario import play
from tests.storage.support import EVICT_IN_A_MINUTE, contents, copy_of, do, restarted
from tests.storage.test_clock import PAUSE, PLAY, clock_of
from tests.support import cluster_of, run

PROBE = Key("ConfigMap", "default", "probe")


def probe(period=10, shows=30, by="event"):
    """The command for a probe that wakes every `period` seconds, and has news at each multiple of `shows`."""
    fields = {"period": period, "shows": shows, "by": by}
    return "kubectl create configmap probe " + " ".join(f"--from-literal={k}={v}" for k, v in fields.items())


def sync_probe(cluster, key):
    if key == PROBE and (obj := cluster.store.get(key)):
        period, shows = int(obj["data"]["period"]), int(obj["data"]["shows"])
        if cluster.now and cluster.now % shows == 0:
            if obj["data"]["by"] == "event":
                report(cluster, obj, "probe", "Probed", f"at {cluster.now}")
            else:
                cluster.api.write(with_annotations(obj, {"probed": str(cluster.now)}))
        wake_at(cluster, "probe", key, background=(cluster.now // period + 1) * period)


@pytest.fixture(autouse=True)
def _with_probe(monkeypatch):
    controllers = [*engine.CONTROLLERS, Controller("probe", {"ConfigMap": itself}, sync_probe)]
    monkeypatch.setattr(engine, "CONTROLLERS", controllers)
    monkeypatch.setattr(engine, "_watches_of", engine._watches_of.__wrapped__)


@pytest.fixture
def tick(scenario, wait):
    """`tick(n)` lets a playing clock reach its next n events."""

    def ticked(times=1):
        for _ in range(times):
            wait(3600)
            place = do(scenario, actions.tick)
        return place

    return ticked


def summaries(place):
    return [moment.summary for moment in place.history if moment.only_waits]


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([probe(by="event")], 30),
        ([probe(by="write")], 30),
        ([probe(shows=10**6)], None),
        ([probe(period=86_400, shows=86_400)], 86_400),
        ([*EVICT_IN_A_MINUTE, probe(shows=30)], 30),
        ([*EVICT_IN_A_MINUTE, probe(shows=90)], 61),
    ],
)
def test_the_next_event_is_the_first_timer_that_shows(commands, expected):
    cluster = cluster_of("a")
    run(cluster, *commands)
    before = dict(cluster.store.items())
    assert next_event(cluster) == expected
    assert dict(cluster.store.items()) == before


def test_looking_ahead_is_bounded_and_passes_over_nothing():
    cluster = cluster_of("a")
    run(cluster, probe(period=1, shows=3000))
    assert 100 < next_event(cluster) < 3000


def test_a_background_timer_does_not_start_the_clock_but_can_be_skipped_to(scenario, wait):
    do(scenario, probe())
    wait(100)
    assert clock_of(scenario) == Clock(1, 30, playing=False)
    assert [one.at for one in do(scenario, actions.skip).state.step.result.happenings] == [30]
    assert not clock_of(scenario).playing


def test_a_background_timer_ends_no_pause(scenario, wait):
    do(scenario, *EVICT_IN_A_MINUTE, PAUSE, probe())
    assert not clock_of(scenario).playing


def test_the_clock_stops_with_the_last_countdown(scenario, tick):
    do(scenario, *EVICT_IN_A_MINUTE, probe(shows=50))
    place = tick(5)
    assert (place.cluster.now, summaries(place), scenario.pods.count()) == (62, ["sleep 58"], 0)
    assert not clock_of(scenario).playing


def test_ticks_in_a_row_are_one_step_that_loads_and_exports_as_it_ran(scenario, tick):
    do(scenario, probe(), "sim node stop b", PLAY)
    place = tick(6)
    assert (place.position, summaries(place)) == (3, [f"sleep {place.cluster.now - 3}"])
    *_, (replayed, result) = play(place.history.scenario_file(3))
    assert dict(replayed.store.items()) == contents(place)
    assert result.happenings == place.state.step.result.happenings
    assert contents(restarted(scenario)) == contents(place)
    assert do(scenario, actions.undo).cluster.now == 2
    restarted(scenario)
    assert contents(do(scenario, actions.redo)) == contents(place)
    assert not scenario.branches.exists()


def test_after_undo_the_clock_passes_merged_events_one_by_one_again(scenario, tick):
    do(scenario, probe(), PLAY)
    first = tick(3)
    do(scenario, actions.undo, PLAY)
    again = [tick() for _ in range(3)]
    assert [summaries(place) for place in again] == [["sleep 29"], ["sleep 59"], ["sleep 89"]]
    assert contents(again[-1]) == contents(first)
    assert not scenario.branches.exists()


@pytest.mark.parametrize("is_shared", [True, False], ids=["shared", "followed"])
def test_after_undo_the_clock_walks_on_to_merged_ticks_that_were_used(scenario, tick, is_shared):
    do(scenario, probe(), PLAY)
    used = tick(3)
    share(scenario, used) if is_shared else do(scenario, "kubectl cordon a")
    do(scenario, actions.go_to(1), PLAY)
    assert tick().state.step.id == used.state.step.id


def test_a_clock_left_playing_fills_neither_the_history_nor_the_database(scenario, tick, limit):
    limit(steps=2)
    do(scenario, probe(by="write"), PLAY)
    size = tick(2).scenario.size
    place = tick(25)
    assert place.cluster.now == 27 * 30 + 1
    assert place.scenario.size < size + 50
    assert Step.objects.count() == 3 + ticks.REPLACED_KEPT


def test_a_long_run_of_ticks_starts_another_step(scenario, tick, monkeypatch):
    monkeypatch.setattr(ticks, "MOST_HAPPENINGS", 3)
    do(scenario, probe(), PLAY)
    assert summaries(tick(5)) == ["sleep 89", "sleep 59"]


@pytest.mark.parametrize("asked", ["sleep 29", actions.skip])
def test_time_that_somebody_asked_for_stays_a_step_of_its_own(scenario, tick, asked):
    do(scenario, probe(), PLAY)
    tick()
    do(scenario, asked)
    assert summaries(tick()) == ["sleep 29"] * 3


def share(scenario, place):
    shares.share(scenario.owner, place, "Shared")


def ask(scenario, place):
    classroom = Classroom.objects.create(owner=scenario.owner)
    Question.objects.create(classroom=classroom, step=place.state.step, choices=[])


def branch_off(scenario, place):
    do(scenario, "kubectl cordon a", actions.branch_at(place.position), PLAY)


def leave_and_return(scenario, place):
    do(scenario, actions.undo, "kubectl cordon a", actions.go_to_step(place.state.step.id), PLAY)


@pytest.mark.parametrize("use", [share, ask, branch_off])
def test_a_tick_that_was_used_stays_on_the_timeline(scenario, tick, use):
    do(scenario, probe(), PLAY)
    used = tick()
    use(scenario, used)
    place = tick(2)
    assert place.history.holds(used.state.step.id)
    assert summaries(place) == ["sleep 29", "sleep 59"]


def test_ticks_go_on_merging_on_a_branch_that_was_left_and_the_other_stays(scenario, tick):
    do(scenario, probe(), PLAY)
    leave_and_return(scenario, tick())
    assert summaries(tick()) == ["sleep 59"]
    assert [branch.tip.summary for branch in scenario.branches.all()] == ["kubectl cordon a"]


@pytest.mark.parametrize("use", [share, lambda scenario, place: copy_of(place.history)], ids=["share", "copy"])
def test_a_tick_that_is_used_just_after_it_was_replaced_is_not_deleted(scenario, tick, use):
    do(scenario, probe(), PLAY)
    used = tick()
    tick()
    use(scenario, used)
    tick(ticks.REPLACED_KEPT + 1)
    restarted(scenario)
    assert contents(Place.at(History.ending_at(used.state.step.id), 2)) == contents(used)


def test_a_copy_keeps_the_tick_that_it_starts_from(scenario, tick, wait):
    do(scenario, probe(), PLAY)
    copy = copy_of(tick().history)
    do(copy, PLAY)
    wait(60)
    assert do(copy, actions.tick, actions.reset).cluster.now == 31


def test_ticks_over_a_containers_loop_merge_only_as_far_as_an_export_plays_every_round(scenario, tick):
    do(scenario, actions.command("kubectl run p --image=busybox -- sleep 1000"))
    do(scenario, PLAY)
    exported = tick(9).history
    assert [exported.command(exported.last - back).split()[0] for back in range(4)] == [*["sleep"] * 3, "kubectl"]


def test_ticks_in_a_row_are_one_line_in_the_terminal(scenario, tick):
    do(scenario, probe(), PLAY)
    place = tick(5)
    lines = [entry.result.command for entry in transcript.read(place.scenario)]
    assert lines[-2:] == [probe(), *summaries(place)]
