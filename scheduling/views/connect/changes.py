"""The events of a watch, worked out from what it selects in one state and in the next."""

from typing import NamedTuple

from scheduling.engine.api.objects import Key, Obj, key_of, with_fields
from scheduling.engine.cluster import CLOCK, Cluster
from scheduling.storage.epochs import serial_of


class Selection(NamedTuple):
    """The objects that a watch selects, once the cluster's counter has reached `serial`."""

    serial: int
    objects: dict[Key, Obj]


class Event(NamedTuple):
    serial: int
    type: str
    obj: Obj


def events_between(before: Selection, after: Selection) -> list[Event]:
    """The events in order, each with a serial of its own, so that a watch can go on from any of them.

    A deletion draws a serial that no object keeps. It is given the highest that is free.
    """
    changed = {
        key: obj for key, obj in after.objects.items() if (old := before.objects.get(key)) is not obj and old != obj
    }
    taken = {serial_of(obj) for obj in changed.values()}

    def free(highest: int) -> int:
        serial = next((each for each in range(highest, before.serial, -1) if each not in taken), highest)
        taken.add(serial)
        return serial

    gone, present = [], []
    for key, obj in reversed(changed.items()):
        serial, old = serial_of(obj) or free(after.serial), before.objects.get(key)
        is_same = old is not None and old["metadata"].get("uid") == obj["metadata"].get("uid")
        present.append(_event(serial, "MODIFIED" if is_same else "ADDED", obj))
        if old and not is_same:
            gone.append(_event(free(serial), "DELETED", old))
    for key in sorted(before.objects.keys() - after.objects.keys(), reverse=True):
        gone.append(_event(free(after.serial), "DELETED", before.objects[key]))
    return sorted([*gone[::-1], *present[::-1]], key=lambda event: event.serial)


def events_after(serial: int, before: Selection, after: Selection) -> list[Event]:
    """The events that follow `serial`, which lies within the step from `before` to `after`."""
    events = [event for event in events_between(before, after) if event.serial > serial]
    # The answer to a creation has the serial drawn just after the uid. Whoever watches from it has that object.
    created = Cluster.of({CLOCK: {"now": 0, "serial": serial - 2}}).new_uid()

    def is_known(obj: Obj) -> bool:
        return obj["metadata"].get("uid") == created and key_of(obj) not in before.objects

    return [event._replace(type="MODIFIED") if is_known(event.obj) else event for event in events]


def _event(serial: int, type_: str, obj: Obj) -> Event:
    return Event(serial, type_, with_fields(obj, "metadata", resourceVersion=str(serial)))
