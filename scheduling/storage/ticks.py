"""Merging the steps that a playing clock makes, so that ticks in a row are one step of history."""

from dataclasses import replace
from uuid import UUID

from scheduling.engine.controllers.kubelet.runtime import CONTAINERS
from scheduling.engine.stretch import SECONDS_PLAYED
from scheduling.models import Scenario, Step
from scheduling.storage import cleanup, clock
from scheduling.storage.places import Place
from scheduling.storage.states import State, sleep_command

# Each tick writes the whole step again, and an export has to run it as one command.
MOST_HAPPENINGS = 500
MOST_SECONDS = 86_400
# A request that began before a tick may still read or share the step that the tick replaced.
REPLACED_KEPT = 10


def add(scenario: Scenario, place: Place, after: State) -> tuple[State, bool]:
    """The step to store for a tick from `place` to `after`, and whether it replaces the tip of the line."""
    if place.following:  # see `plays_again`
        state, replaced = after, _tip(place)
    elif merged := _merged(scenario, place, after):
        state, replaced = merged, place.state.step
    else:
        state, replaced = after, None
    state.step.is_tick = True
    if replaced:
        note_replaced(scenario, replaced)
    return state, replaced is not None


def note_replaced(scenario: Scenario, step: Step) -> None:
    """Give back the room of a step that a later one has taken in, and queue it for deletion."""
    scenario.size -= len(step.records) + len(step.result.command) + len(step.result.stdout)
    scenario.replaced_ticks = [*scenario.replaced_ticks, str(step.id)][-REPLACED_KEPT:]


def plays_again(scenario: Scenario, place: Place) -> bool:
    """Whether only merged ticks follow, whose events the clock is to pass one by one again."""
    due, tip = clock.next_event_of(place.cluster), place.history[-1]
    is_midway = tip == place.following and due is not None and max(due, place.cluster.now + 1) + 1 < tip.now
    return is_midway and _is_replaceable(scenario, _tip(place))


def delete_oldest_replaced(before: Scenario, after: Scenario) -> None:
    """Delete the step that a write pushed off the scenario's list, unless something has come to point at it."""
    for dropped in set(before.replaced_ticks) - set(after.replaced_ticks):
        cleanup.delete_step_if_unreferenced(UUID(dropped))


def _merged(scenario: Scenario, place: Place, after: State) -> State | None:
    head = place.state.step
    if not _is_replaceable(scenario, head):
        return None
    happenings = [*head.result.happenings, *after.step.result.happenings]
    seconds = after.step.now - place.history[head.number - 1].now - 1  # a step takes one besides
    if len(happenings) > MOST_HAPPENINGS or seconds > MOST_SECONDS:
        return None
    if seconds > SECONDS_PLAYED and place.cluster.timers(CONTAINERS):  # one long sleep skips rounds, so names differ
        return None
    result = replace(after.step.result, command=sleep_command(seconds), happenings=happenings)
    return place.history.state(head.number - 1).followed_by(after.cluster, result)


def _is_replaceable(scenario: Scenario, step: Step) -> bool:
    return step.is_tick and is_unused(scenario, step)


def is_unused(scenario: Scenario, step: Step) -> bool:
    """Whether it is a step that is not the start, and that no share, question, branch or later step points at.

    Another scenario that has it keeps it on its own timeline.
    """
    if step.number <= scenario.start:
        return False
    return cleanup.is_step_unreferenced(step.pk, parts=(Scenario,))


def _tip(place: Place) -> Step:
    return place.history.steps(place.history.last, place.history.last)[0]
