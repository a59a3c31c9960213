"""The clock for a real client, which has no tab to post its ticks."""

from contextlib import suppress

from scheduling.models import Classroom, Scenario
from scheduling.models.scenarios import ClockMode
from scheduling.storage import actions, clock, writes
from scheduling.storage.actions import Plan
from scheduling.storage.errors import Refusal
from scheduling.storage.places import Place

MOST_TICKS = 20  # for one request; the next one goes on


def keep_time(place: Place, is_waiting: bool) -> Place:
    """Let the events pass that the clock has reached. For a client that waits, also start a clock that stands idle.

    Both follow from the wall time, so it makes no difference how many clients and tabs ask.
    """
    with suppress(Refusal):  # a full history can still be read
        for _ in range(MOST_TICKS):
            action = _tick if seconds_until_due(place) == 0 else _start if is_waiting and _is_idle(place) else None
            if action is None or place.scenario is None:
                break
            place = writes.perform(place.scenario, action, writes.Author()).place
    return place


def seconds_until_due(place: Place) -> float | None:
    """The wall time until the next event. None if there is none, or the clock stands."""
    if place.scenario is None or place.scenario.anchor is None:
        return None
    reading = clock.read_clock(place.scenario, place.cluster, place.following)
    return None if reading.deadline is None else max(reading.deadline - reading.now, 0) / reading.speed


def _tick(scenario: Scenario, place: Place) -> Plan | None:
    """A tick that keeps the time played past its event, in which the next may have come due."""
    reached = place.cluster.now + clock.seconds_played(scenario)
    plan = actions.tick(scenario, place)
    if plan and scenario.anchor is not None:
        scenario.played = max(reached - plan.state.cluster.now, 0)
    return plan


def _start(scenario: Scenario, place: Place) -> Plan | None:
    if not _is_idle(place):
        return None
    scenario.anchor = clock.wall_time()
    return Plan(place.state)


def _is_idle(place: Place) -> bool:
    """Whether an event lies ahead, and the clock was stopped by neither Pause, slow motion, an undo nor a class."""
    scenario = place.scenario
    if scenario is None or scenario.anchor is not None or scenario.clock_mode != ClockMode.AUTO:
        return False
    if scenario.played or place.following or clock.next_event_of(place.cluster) is None:
        return False
    return not Classroom.objects.filter(scenario=scenario).exists()
