"""One watch: where it starts, and what it has to tell each time that it wakes."""

from itertools import pairwise

from scheduling.engine.api import paths
from scheduling.engine.api.errors import ApiError, FieldError, Invalid, quote
from scheduling.engine.api.listing import DERIVED_KINDS
from scheduling.engine.api.objects import Key, Obj, key_of
from scheduling.engine.happenings import What
from scheduling.storage import bursts, epochs, housekeeping
from scheduling.storage.states import State
from scheduling.views.connect.access import Access
from scheduling.views.connect.changes import Event, Selection, events_after, events_between
from scheduling.wire import reading, replies
from scheduling.wire.calls import Call

INITIAL_EVENTS_END = {"annotations": {"k8s.io/initial-events-end": "true"}}


class Watch:
    def __init__(self, access: Access, call: Call) -> None:
        """Raises ApiError for options or a selector that are not valid."""
        assert call.kind and call.request
        self.call, self.kind, self.request = call, call.kind, call.request
        self.access, self.epoch = access, access.epoch
        self.asked = _version_asked(call)
        self._aside = housekeeping.side_objects(access.scenario, self.kind.kind)
        self._seen = self._selection(access.place.state)

    def first_lines(self) -> bytes:
        """What leads from where the client is to the head. Raises ApiError if that is no longer known."""
        query = self.call.query
        if paths.is_on(query, "sendInitialEvents"):
            return self._lines(self._all_added()) + self.bookmark(INITIAL_EVENTS_END)
        if not self.asked:
            return b"" if "sendInitialEvents" in query else self._lines(self._all_added())
        return self._lines(self._since(self.asked))

    def next_lines(self, access: Access) -> bytes:
        """What has happened since the last lines. Raises ApiError after an undo."""
        if access.scenario and self.access.scenario and access.scenario.version < self.access.scenario.version:
            return b""  # read for another watch, before this one last looked
        if access.epoch != self.epoch:
            raise self._expired(self.epoch * epochs.EPOCH + self._seen.serial, access)
        last = self.access.place.state
        states = epochs.heads_after(access.place, last.step.id)
        self.access, self._aside = access, housekeeping.side_objects(access.scenario, self.kind.kind)
        if self._is_untouched(last, states):
            self._seen = self._seen._replace(serial=access.place.cluster.serial)
            return b""
        selections = [self._seen, *map(self._selection, states)]
        self._seen = selections[-1]
        return self._lines([event for pair in pairwise(selections) for event in events_between(*pair)])

    def bookmark(self, metadata: Obj | None = None) -> bytes:
        if not paths.is_on(self.call.query, "allowWatchBookmarks"):
            return b""
        version = {"resourceVersion": epochs.version(self.epoch, self._seen.serial)}
        mark = {"apiVersion": self.kind.api_version, "kind": self.kind.kind, "metadata": version | (metadata or {})}
        return self.line("BOOKMARK", mark)

    def line(self, type_: str, obj: Obj) -> bytes:
        return replies.watch_event(self.access.place.cluster, self.call, type_, obj)

    def _is_untouched(self, last: State, states: list[State]) -> bool:
        kind = self.kind.kind
        if kind in DERIVED_KINDS or kind in housekeeping.KEPT or self.kind.custom:
            return False
        return all(state.cluster.store.of_kind(kind) == last.cluster.store.of_kind(kind) for state in states)

    def _all_added(self) -> list[Event]:
        return events_between(Selection(0, {}), self._seen)

    def _since(self, asked: int) -> list[Event]:
        epoch, serial = divmod(asked, epochs.EPOCH)
        if self._aside:  # whose versions run ahead of the cluster's
            serial = min(serial, self._seen.serial)
        if epoch != self.epoch or serial > self._seen.serial:
            raise self._expired(asked, self.access)
        states = epochs.states_from(self.access.place, serial)
        first, *later = [*map(self._selection, states[:-1]), self._seen]
        if first.serial > serial:
            first, later = Selection(0, {}), [first, *later]
        elif first.serial < serial and not epochs.is_recent(self.access.place, serial) and self._hides_some(states[1]):
            raise self._expired(asked, self.access)
        # A side object with a later version than the state's may have been written after the client's list.
        known = {key: obj for key, obj in first.objects.items() if (epochs.serial_of(obj) or 0) <= first.serial}
        first, later = Selection(first.serial, known), [*later, self._seen]
        events = events_between(first, later[0]) if first.serial == serial else events_after(serial, first, later[0])
        return events + [event for pair in pairwise(later) for event in events_between(*pair)]

    def _hides_some(self, state: State) -> bool:
        """Whether an object may have come and gone between the ticks or writes that were merged into the step."""
        if not bursts.is_merged(state.step):
            return False
        made = {each.subject for each in state.step.result.happenings if each.what is What.CREATED}
        unselected = {key for key in made if key.kind == self.kind.kind} - self._selection(state).objects.keys()
        is_by_state = any(part in self.request.field_selector for part in ("spec.", "status."))
        return any(is_by_state or state.cluster.store.get(key) is None for key in unselected)

    def _selection(self, state: State) -> Selection:
        found = reading.watched(housekeeping.including(state.cluster, self._aside), self.call)
        objects: dict[Key, Obj] = {key_of(obj): obj for obj in found}
        return Selection(state.cluster.serial, objects)

    def _lines(self, events: list[Event]) -> bytes:
        objects = self.access.shown([event.obj for event in events])
        return b"".join(self.line(event.type, obj) for event, obj in zip(events, objects, strict=True))

    def _expired(self, asked: int, access: Access) -> ApiError:
        now = epochs.version(access.epoch, access.place.cluster.serial)
        return ApiError("Expired", f"too old resource version: {asked} ({now})")


def _version_asked(call: Call) -> int:
    """The resourceVersion to start from. 0 for any."""
    text, match = call.query.get("resourceVersion") or "0", call.query.get("resourceVersionMatch")
    if not (text.isascii() and text.isdecimal() and len(text) < 20):
        problem = f"Invalid value: {quote(text)}: strconv.ParseUint: parsing {quote(text)}: invalid syntax"
        raise Invalid("", "", [FieldError("resourceVersion", problem)])
    if "sendInitialEvents" in call.query and match != "NotOlderThan":
        problem = "Forbidden: sendInitialEvents requires setting resourceVersionMatch to NotOlderThan"
    elif match and "sendInitialEvents" not in call.query:
        problem = "Forbidden: resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided"
    else:
        return int(text)
    raise Invalid("ListOptions", "", [FieldError("resourceVersionMatch", problem)], "meta.k8s.io")
