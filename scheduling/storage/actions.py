"""What a visitor can do to a scenario. An action only plans: it reads a place and says what should be written."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import Happening
from scheduling.engine.usage import is_measured
from scheduling.models import Scenario
from scheduling.storage import branches, clock, ticks
from scheduling.storage.errors import Refusal
from scheduling.storage.history import History, StepSummary
from scheduling.storage.places import Place
from scheduling.storage.states import State, sleep_command
from scheduling.terminal.invocation import EditRequest
from scheduling.terminal.session import Result, run_step


@dataclass(frozen=True)
class Plan:
    state: State  # the head afterwards
    result: Result | None = None  # for the transcript
    is_new: bool = False  # `state` is a step that is still to be stored
    only_looks: bool = False  # not worth making a visitor's own copy for
    walked: bool = False  # `state` is the next recorded step, taken as if it were new
    history: History | None = None  # the line that holds `state`, or its parent if it is new; by default the place's
    replaces_tip: bool = False  # `state` is a tick or a burst that takes in the last one, and makes no branch
    also_write: Callable[[], None] | None = None  # other rows that must change in the same transaction


class Trial(NamedTuple):
    """A command that has run on a copy of the cluster, after a wait."""

    cluster: Cluster
    result: Result
    waited: int
    meanwhile: list[Happening]


# Gets a private copy of the scenario's row, whose fields it may set. Returns None if there is nothing to do.
Action = Callable[[Scenario, Place], Plan | None]
# Gets the state that follows a place. Returns the step to store, and whether it replaces the tip.
Merge = Callable[[Scenario, Place, State], tuple[State, bool]]


def command(text: str) -> Action:
    """The action that runs `text`.

    At an earlier step, the next recorded command walks on to its step, and any other change starts a branch.
    """

    def plan(scenario: Scenario, place: Place) -> Plan:
        return _run(scenario, place, text, time_played(scenario, place))

    return plan


def tick(scenario: Scenario, place: Place) -> Plan | None:
    """Let the next deadline pass, if the clock has reached it."""
    reading = clock.read_clock(scenario, place.cluster, place.following)
    if not (reading.playing and reading.is_due):
        return None
    if place.following and not ticks.plays_again(scenario, place):
        return walk(scenario, place)
    return _sleep_until_next_event(scenario, place, is_tick=True)


def skip(scenario: Scenario, place: Place) -> Plan | None:
    """Go on to the next event, which at an earlier step is the next recorded one."""
    return walk(scenario, place) if place.following else _sleep_until_next_event(scenario, place)


def _sleep_until_next_event(scenario: Scenario, place: Place, is_tick: bool = False) -> Plan | None:
    deadline = clock.next_event_of(place.cluster)
    if deadline is None:
        return None
    if is_tick and not place.following and is_measured(place.cluster):
        deadline += scenario.speed // 2  # load sets off events in bursts, and nobody can watch two in half a second
    return _run(scenario, place, sleep_command(max(deadline - place.cluster.now, 1)), is_tick=is_tick)


def _run(scenario: Scenario, place: Place, text: str, waited: int = 0, is_tick: bool = False) -> Plan:
    trial = try_command(place, text, waited)
    if not trial.result.changed:
        return Plan(place.state, trial.result, only_looks=True)
    if is_next(place, trial.result):
        return walk(scenario, place, trial.result.edit)
    return record(scenario, place, trial, ticks.add if is_tick else None)


def time_played(scenario: Scenario, place: Place) -> int:
    """The seconds that pass before a command that is sent now."""
    return int(clock.read_clock(scenario, place.cluster, place.following).now) - place.cluster.now


def try_command(place: Place, text: str, waited: int, may_pause: bool = True) -> Trial:
    cluster = place.cluster.copy()
    meanwhile = run_step(cluster, sleep_command(waited)).happenings if waited else []
    return Trial(cluster, run_step(cluster, text, may_pause), waited, meanwhile)


def is_next(place: Place, result: Result) -> bool:
    """Whether the command is the one recorded after `place`."""
    return bool(place.following) and place.history.command(place.position + 1).strip() == result.command.strip()


def record(scenario: Scenario, place: Place, trial: Trial, merge: Merge | None = None) -> Plan:
    """Make a step of a trial that changed the cluster."""
    result = replace(trial.result, happenings=[*trial.meanwhile, *trial.result.happenings])
    state = place.state.followed_by(trial.cluster, result, trial.waited)
    state, replaces_tip = merge(scenario, place, state) if merge else (state, False)
    stored = state.step.result if replaces_tip else result
    scenario.size += len(state.step.records) + len(stored.command) + len(stored.stdout)
    if state.step.number > settings.LIMITS.steps or scenario.size > settings.LIMITS.scenario_bytes:
        raise Refusal(_("This scenario's history is full, so nothing was changed. Start a new cluster to go on."), 409)
    scenario.start = min(scenario.start, place.position)
    _restart_clock(scenario, place, state)
    return Plan(state, result, is_new=True, history=place.history, replaces_tip=replaces_tip)


def walk(scenario: Scenario, place: Place, edit: EditRequest | None = None) -> Plan:
    state = place.history.state(place.position + 1)
    _restart_clock(scenario, place, state, place.history.after(place.position + 1))
    return Plan(state, replace(state.step.result, edit=edit), walked=True, history=place.history)


def _restart_clock(scenario: Scenario, left: Place, state: State, following: StepSummary | None = None) -> None:
    if not StepSummary.of(state.step).only_waits:
        clock.end_pause_for_new_countdown(scenario, left.cluster, state.cluster)
    clock.restart(scenario, state.cluster, following)


def go_to(position: int) -> Action:
    def plan(scenario: Scenario, place: Place) -> Plan | None:
        if not 0 <= position <= place.history.last:
            return None
        clock.hold(scenario)
        return Plan(place.history.state(position), only_looks=True, history=place.history)

    return plan


def go_to_step(step_id: UUID) -> Action:
    """Go to a step that the scenario has shown, on whichever branch it is."""

    def plan(scenario: Scenario, place: Place) -> Plan | None:
        if not place.history.holds(step_id):
            branch = branches.holding(scenario, step_id)
            scenario.start = branch.start if branch else 0
            place = replace(place, history=History.ending_at(branch.tip_id if branch else step_id))
        return go_to(place.history.position_of(step_id))(scenario, place)

    return plan


def go_to_branch(tip_id: UUID) -> Action:
    """Go back to another branch, at the step where it was left."""

    def plan(scenario: Scenario, place: Place) -> Plan | None:
        branch = scenario.branches.filter(tip_id=tip_id).first()
        if branch is None:
            return None
        scenario.start = branch.start
        return go_to(branch.position)(scenario, replace(place, history=History.ending_at(tip_id)))

    return plan


def branch_at(position: int) -> Action:
    """Go to a step and set those after it aside as a branch, so that time passes afresh from there."""

    def plan(scenario: Scenario, place: Place) -> Plan | None:
        if not 0 <= position <= place.history.last:
            return None
        scenario.start = min(scenario.start, position)
        clock.hold(scenario)
        history = place.history.up_to(position)
        return Plan(history.state(position), history=history)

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


def suspend_clock(suspended: bool) -> Action:
    """Stop the clock for a while or let it go on, leaving the choice between Play and Pause as it is."""

    def plan(scenario: Scenario, place: Place) -> Plan | None:
        if suspended == (scenario.anchor is None):
            return None
        mode = scenario.clock_mode
        clock.adjust(scenario, place.cluster, playing=not suspended)
        scenario.clock_mode = mode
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
