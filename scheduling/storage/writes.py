"""Carrying out an action: plan it outside any database lock, then write it in one short transaction."""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import close_old_connections, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scheduling.live.hub import Notice
from scheduling.live.relay import publish
from scheduling.models import Owner, Scenario
from scheduling.storage import branches, epochs, ticks, transcript
from scheduling.storage.actions import Action, Plan
from scheduling.storage.errors import Busy, Refusal
from scheduling.storage.head import prepare_rows, write_rows
from scheduling.storage.history import History
from scheduling.storage.places import Place
from scheduling.storage.signals import scenario_changed

ATTEMPTS = 20
KEPT_KEYS = 50
PATIENCE_SECONDS = 30
COLUMNS = [field.attname for field in Scenario._meta.fields]

_scenario_locks: "WeakValueDictionary[int, threading.Lock]" = WeakValueDictionary()
_making_a_lock = threading.Lock()


@dataclass(frozen=True)
class Author:
    key: str = ""  # two writes with the same key are one
    page: str = ""  # the tab that gets the answer directly, and so needs no notice


@dataclass(frozen=True)
class Written:
    place: Place
    plan: Plan | None = None  # None if there was nothing to do
    done_at: int | None = None  # the version that an earlier write with the same key made


def perform(scenario: Scenario, action: Action, author: Author) -> Written:
    """Plan `action` and write it, again if another write came between. `scenario` is the row as last read."""
    with _one_at_a_time(scenario) as waited:
        for attempt in range(ATTEMPTS):
            if written := _try_once(_reread(scenario) if waited or attempt else scenario, action, author):
                return written
    raise _busy()


@contextmanager
def _one_at_a_time(scenario: Scenario) -> Iterator[bool]:
    """Hold back this worker's other writes to `scenario`, which would be planned twice. Yields whether it waited."""
    with _making_a_lock:
        lock = _scenario_locks.setdefault(scenario.pk, threading.Lock())
    must_wait = not lock.acquire(blocking=False)
    if must_wait:
        close_old_connections()  # gives a pooled one back meanwhile
        if not lock.acquire(timeout=PATIENCE_SECONDS):
            raise _busy()
    try:
        yield must_wait
    finally:
        lock.release()


def _busy() -> Refusal:
    return Busy(_("This scenario is busy with other changes, so yours was not made. Try again."), 409)


def _reread(scenario: Scenario) -> Scenario:
    try:
        return Scenario.objects.get(pk=scenario.pk)
    except Scenario.DoesNotExist:
        raise Refusal(_("This scenario has been deleted."), 404) from None


def _try_once(current: Scenario, action: Action, author: Author) -> Written | None:
    place = Place.head_of(current)
    scenario = copy.copy(current)
    if done_at := dict(current.recent_keys).get(author.key):
        return Written(place, done_at=done_at)
    plan = action(scenario, place)
    if plan is None:
        return Written(place)
    rows = prepare_rows(plan.state.cluster.store.changes_since(place.cluster.store))
    history = _advance(scenario, place, plan, author)
    fields = {name: value for name in COLUMNS if (value := getattr(scenario, name)) != getattr(current, name)}
    with transaction.atomic():
        unchanged = Scenario.objects.filter(pk=current.pk, version=current.version)
        if not unchanged.update(**fields):
            return None
        _write_plan(scenario, plan, history)
        extends_tip = plan.is_new and plan.state.step.parent_id == current.tip_id
        if not (extends_tip or plan.replaces_tip):
            branches.keep(scenario, place, current.start, history)
        write_rows(scenario, rows)
        ticks.delete_oldest_replaced(current, scenario)
    return _announce(scenario, history, plan, author)


def draft_scenario(place: Place, title: str, origin: str = "") -> Scenario:
    """The row that a copy of `place` would start with."""
    tip = place.history[place.history.last].id
    return Scenario(title=title, origin=origin, head_id=place.state.step.id, tip_id=tip, start=place.position)


def create(scenario: Scenario, place: Place, plan: Plan, author: Author) -> Written | None:
    """Store a draft with its first change. None if the same page has made its copy in the meantime."""
    inherited = transcript.inherited(place.history, place.position)
    rows = prepare_rows(dict(plan.state.cluster.store.items()))
    history = _advance(scenario, place, plan, author)
    with transaction.atomic():
        owner = Owner.objects.select_for_update().get(pk=scenario.owner_id)
        if owner.scenarios.filter(made_by=scenario.made_by).exists():
            return None
        if owner.scenarios.count() >= settings.LIMITS.scenarios:
            text = _("You have reached the limit of %(limit)d scenarios. Delete one to make another.")
            raise Refusal(text % {"limit": settings.LIMITS.scenarios}, 409)
        place.history.store()
        scenario.save()
        transcript.append(scenario, inherited)
        _write_plan(scenario, plan, history)
        branches.keep(scenario, place, place.history.last, history)
        write_rows(scenario, rows)
    return _announce(scenario, history, plan, author)


def delete(scenario: Scenario) -> None:
    """Delete a scenario. Its steps stay until `cleanup` finds that nothing else points at them."""
    notice = Notice(scenario.topic)
    with transaction.atomic():
        # A write takes this row first too. Django would take it last, and the two would deadlock.
        Scenario.objects.select_for_update().filter(pk=scenario.pk).exists()
        scenario.delete()
    publish(notice)


def _advance(scenario: Scenario, place: Place, plan: Plan, author: Author) -> History:
    """Set the row's fields as they are after `plan`, and return the line of steps that it then shows."""
    history = plan.history or place.history
    history = history.continued(plan.state) if plan.is_new else History(history.moments)
    scenario.version += 1
    scenario.updated = timezone.now()
    scenario.head_id, scenario.tip_id = plan.state.step.id, history[-1].id
    epochs.follow(scenario, place, plan.state, history, plan.replaces_tip)
    if author.key:
        scenario.recent_keys = [*scenario.recent_keys, [author.key, scenario.version]][-KEPT_KEYS:]
    return history


def _write_plan(scenario: Scenario, plan: Plan, history: History) -> None:
    if plan.is_new:
        plan.state.step.save(force_insert=True)
    if plan.result:
        entry = transcript.entry_at(plan.result, scenario.version, history, plan.state.step.number)
        transcript.append(scenario, [entry])
    if plan.also_write:
        plan.also_write()
    if scenario.version % transcript.KEPT_ENTRIES == 0:
        transcript.trim(scenario)


def _announce(scenario: Scenario, history: History, plan: Plan, author: Author) -> Written:
    place = Place(history, plan.state, scenario)
    # Robust, because the write stands whatever a receiver does.
    scenario_changed.send_robust(Scenario, scenario=scenario, cluster=place.cluster, result=plan.result)
    publish(Notice(scenario.topic, scenario.version, author.page))
    return Written(place, plan)
