"""What a visitor can do to a scenario. An action only plans: it reads a place and says what should be written."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.conf import settings
from django.utils.translation import gettext as _

from scheduling.models import Scenario
from scheduling.storage import clock
from scheduling.storage.errors import Refusal
from scheduling.storage.places import Place
from scheduling.storage.states import State, sleep_command
from scheduling.terminal.session import Result, run_step


@dataclass(frozen=True)
class Plan:
    state: State  # the head afterwards
    result: Result | None = None  # for the transcript
    is_new: bool = False  # `state` is a step that is still to be stored
    only_looks: bool = False  # not worth making a visitor's own copy for


# Gets a private copy of the scenario's row, whose fields it may set. Returns None if there is nothing to do.
Action = Callable[[Scenario, Place], Plan | None]


def command(text: str) -> Action:
    def plan(scenario: Scenario, place: Place) -> Plan:
        waited = int(clock.read_clock(scenario, place.cluster).now) - place.cluster.now
        return _run(scenario, place, text, waited)

    return plan


def tick(scenario: Scenario, place: Place) -> Plan | None:
    """Let the next deadline pass, if the clock has reached it."""
    reading = clock.read_clock(scenario, place.cluster)
    return skip(scenario, place) if reading.playing and reading.is_due else None


def skip(scenario: Scenario, place: Place) -> Plan | None:
    deadline = place.cluster.next_deadline()
    if deadline is None:
        return None
    return _run(scenario, place, sleep_command(max(deadline - place.cluster.now, 1)))


def _run(scenario: Scenario, place: Place, text: str, waited: int = 0) -> Plan:
    cluster = place.cluster.copy()
    meanwhile = run_step(cluster, sleep_command(waited)).happenings if waited else []
    result = run_step(cluster, text)
    if not result.changed:
        return Plan(place.state, result, only_looks=True)
    result = replace(result, happenings=[*meanwhile, *result.happenings])
    state = place.state.followed_by(cluster, result, waited)
    scenario.size += len(state.step.records) + len(result.command) + len(result.stdout)
    if state.step.number > settings.LIMITS.steps or scenario.size > settings.LIMITS.scenario_bytes:
        raise Refusal(_("This scenario's history is full, so nothing was changed. Start a new cluster to go on."), 409)
    scenario.start = min(scenario.start, place.position)
    clock.restart(scenario, cluster)
    return Plan(state, result, is_new=True)


def go_to(position: int) -> Action:
    def plan(scenario: Scenario, place: Place) -> Plan | None:
        if not 0 <= position <= place.history.last:
            return None
        clock.hold(scenario)
        return Plan(place.history.state(position), only_looks=True)

    return plan


def undo(scenario: Scenario, place: Place) -> Plan | None:
    return go_to(place.position - 1)(scenario, place)


def redo(scenario: Scenario, place: Place) -> Plan | None:
    return go_to(place.position + 1)(scenario, place)


def reset(scenario: Scenario, place: Place) -> Plan | None:
    return go_to(scenario.start)(scenario, place)


def set_clock(playing: bool | None = None, speed: int | None = None) -> Action:
    def plan(scenario: Scenario, place: Place) -> Plan:
        clock.adjust(scenario, place.cluster, playing, speed)
        return Plan(place.state)

    return plan


def rename(title: str) -> Action:
    def plan(scenario: Scenario, place: Place) -> Plan:
        scenario.title = title
        return Plan(place.state)

    return plan


def touch(scenario: Scenario, place: Place) -> Plan:
    """Change nothing, but store the scenario and have its viewers refresh."""
    return Plan(place.state)
