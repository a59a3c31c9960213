"""Merging the writes that one client sends in a row, so that `helm install` is one step of history."""

from dataclasses import replace

from scheduling.models import Scenario, Step
from scheduling.storage import clock, ticks
from scheduling.storage.places import Place
from scheduling.storage.states import State, sleep_command

LONGEST_GAP = 1.5  # seconds between two writes
# Each write stores the whole step again, and an export has to run it as one command.
MOST_WRITES = 100
MOST_CHARACTERS = 200_000
COMMAND = "sim api "


def add(scenario: Scenario, place: Place, after: State, client: str) -> tuple[State, bool]:
    """The step to store for a client's write from `place` to `after`, and whether it replaces the tip."""
    merged = _merged(place, after) if _goes_on(scenario, place, client) else None
    if merged:
        ticks.note_replaced(scenario, place.state.step)
    state = merged or after
    scenario.api = scenario.api | {"burst": [client, str(state.step.id), clock.wall_time()]}
    return state, merged is not None


def writes_in(step: Step) -> int:
    """How many requests of a client the step holds. A body is one line of JSON, so it cannot pass for one."""
    command = step.result.command
    return 1 + command.count(f"\n{COMMAND}") if command.startswith(COMMAND) else 0


def is_merged(step: Step) -> bool:
    """Whether it may have taken in earlier steps, as ticks and bursts do."""
    return step.is_tick or writes_in(step) > 1


def _goes_on(scenario: Scenario, place: Place, client: str) -> bool:
    sender, step_id, ended = scenario.api.get("burst", ("", "", 0))
    head = place.state.step
    is_next = (sender, step_id) == (client, str(head.id)) and clock.wall_time() - ended < LONGEST_GAP
    return is_next and not place.following and ticks.is_unused(scenario, head)


def _merged(place: Place, after: State) -> State | None:
    head = place.state.step
    earlier, latest = head.result, after.step.result
    # A step ends with a second that passes, and so does the wait before one.
    pause = sleep_command(after.step.waited + 2 if after.step.waited else 1)
    result = replace(
        latest,
        command=f"{earlier.command.rstrip()}\n{pause}\n{latest.command}",
        output=[*earlier.output, *latest.output],
        hints=list(dict.fromkeys([*earlier.hints, *latest.hints])),
        happenings=[*earlier.happenings, *latest.happenings],
    )
    is_long = len(result.command) > MOST_CHARACTERS or len(result.happenings) > ticks.MOST_HAPPENINGS
    if is_long or writes_in(head) >= MOST_WRITES:
        return None
    return place.history.state(head.number - 1).followed_by(after.cluster, result, head.waited)
