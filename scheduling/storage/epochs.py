"""resourceVersions that only rise, although undo takes the engine's counter back.

A client's resourceVersion is `epoch * EPOCH + serial`. The epoch goes up whenever the head moves other than forward.
"""

from bisect import bisect_left
from typing import Any
from uuid import UUID

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj, dig
from scheduling.models import Scenario, Step
from scheduling.storage.history import History, states
from scheduling.storage.places import Place
from scheduling.storage.states import State

EPOCH = 10**9
HEADS_KEPT = 10  # no more than the replaced steps that `ticks` keeps, since a head may be one of them
STEPS_REPLAYED = 10
NEVER_CURRENT = str(EPOCH)  # a serial that is never reached


def begin(scenario: Scenario, state: State) -> None:
    """Start to follow the head, which a scenario that never had a key does not."""
    scenario.api = scenario.api or {"epoch": 0, "heads": [_head(state)]}


def follow(scenario: Scenario, left: Place, state: State, history: History, has_merged: bool) -> None:
    """Note that the head moves from `left` to `state`, which is on `history`."""
    if scenario.api is None or state.step.id == left.state.step.id:
        return
    if has_merged or (state.step.number > left.position and history[left.position].id == left.state.step.id):
        scenario.api = scenario.api | {"heads": [*scenario.api["heads"], _head(state)][-HEADS_KEPT:]}
    else:
        scenario.api = {"epoch": epoch_of(scenario) + 1, "heads": [_head(state)]}


def epoch_of(scenario: Scenario | None) -> int:
    return scenario.api["epoch"] if scenario and scenario.api else 0


def version(epoch: int, serial: int) -> str:
    return str(epoch * EPOCH + serial)


def serial_of(obj: Obj) -> int | None:
    """None for an object that is made on reading, such as an Event."""
    text = obj["metadata"].get("resourceVersion")
    return int(text) if text else None


def stamped(obj: Obj, epoch: int) -> Obj:
    """The object with the resourceVersion that a client is told."""
    serial = serial_of(obj) if epoch and "metadata" in obj else None
    if serial is None:
        return obj
    return {**obj, "metadata": {**obj["metadata"], "resourceVersion": version(epoch, serial)}}


def unstamped(body: Any, epoch: int) -> Any:
    """A request's body with the engine's resourceVersions. One from before an undo becomes one that conflicts."""
    if not epoch:
        return body
    if isinstance(body, list):
        return [_operation_unstamped(each, epoch) for each in body]
    for field in ("metadata", "preconditions"):
        if text := dig(body, field, "resourceVersion"):
            body = {**body, field: {**body[field], "resourceVersion": _engines(text, epoch)}}
    if options := dig(body, "deleteOptions"):
        body = {**body, "deleteOptions": unstamped(options, epoch)}
    return body


def heads_after(place: Place, step_id: UUID) -> list[State]:
    """The heads that followed a step, as far as they are kept, and the present one in any case."""
    ids = [UUID(each) for _, each in _heads(place)]
    return [*map(_state, ids[ids.index(step_id) + 1 if step_id in ids else 0 : -1]), place.state]


def states_from(place: Place, serial: int) -> list[State]:
    """States up to the head, in order. The first is at `serial`, or else the last before it if there is one."""
    heads = _heads(place)
    serials = [each for each, _ in heads]
    if serial >= serials[0]:
        first = serials.index(serial) if serial in serials else bisect_left(serials, serial) - 1
        return [*(_state(UUID(each)) for _, each in heads[first:-1]), place.state]
    line = place.history
    later = bisect_left(range(place.position + 1), serial + 1, key=lambda number: line.state(number).cluster.serial)
    older = map(line.state, range(max(later - 1, 0), min(later + STEPS_REPLAYED, place.position)))
    return [*(state for state in older if state.cluster.serial < serials[0]), *states_from(place, serials[0])]


def is_recent(place: Place, serial: int) -> bool:
    """Whether every head since `serial` is still known."""
    return serial >= _heads(place)[0][0]


def _head(state: State) -> list[Any]:
    return [state.cluster.serial, str(state.step.id)]


def _heads(place: Place) -> list[list[Any]]:
    return place.scenario.api["heads"] if place.scenario and place.scenario.api else [_head(place.state)]


def _state(step_id: UUID) -> State:
    if state := states.get(step_id):
        return state
    if not Step.objects.filter(pk=step_id).exists():  # it was replaced, and has been cleaned up since
        raise ApiError("Expired", "too old resource version")
    line = History.ending_at(step_id)
    return line.state(line.last)


def _engines(text: Any, epoch: int) -> Any:
    if not (isinstance(text, str) and text.isdecimal() and len(text) < 20):
        return text
    return str(int(text) % EPOCH) if int(text) // EPOCH == epoch else NEVER_CURRENT


def _operation_unstamped(operation: Any, epoch: int) -> Any:
    if dig(operation, "path") != "/metadata/resourceVersion" or "value" not in operation:
        return operation
    return {**operation, "value": _engines(operation["value"], epoch)}
