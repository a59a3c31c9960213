"""Reading API objects, which keep their Kubernetes JSON shape.

A stored object is never changed in place: copies of a cluster, its history and its caches all share it.
"""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

Obj = dict[str, Any]
Value = TypeVar("Value")

EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
HOSTNAME_LABEL = "kubernetes.io/hostname"
ZONE_LABEL = "topology.kubernetes.io/zone"
FINISHED = ("Succeeded", "Failed")


class Key(NamedTuple):
    """Where an object is stored. `namespace` is empty for cluster-wide objects."""

    kind: str
    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name


def key_of(obj: Obj) -> Key:
    meta = obj["metadata"]
    return Key(obj["kind"], meta.get("namespace", ""), meta["name"])


def node_key(name: str) -> Key:
    return Key("Node", "", name)


def dig(obj: Any, *path: str, default: Any = None) -> Any:
    """The value at `path`, or `default` where the path ends early or holds null."""
    for field in path:
        if not isinstance(obj, dict):
            return default
        obj = obj.get(field)
    return default if obj is None else obj


def clone(value: Value) -> Value:
    """A deep copy of JSON data; several times faster than `copy.deepcopy`."""
    if isinstance(value, dict):
        return {field: clone(item) for field, item in value.items()}  # type: ignore[return-value]
    if isinstance(value, list):
        return [clone(item) for item in value]  # type: ignore[return-value]
    return value


def with_fields(obj: Obj, section: str, **fields: Any) -> Obj:
    """A shallow copy with fields of one section (`spec`, `status`, `metadata`) set. None removes a field."""
    merged = {**obj.get(section, {}), **fields}
    return {**obj, section: {field: value for field, value in merged.items() if value is not None}}


def labels_of(obj: Obj) -> dict[str, str]:
    return obj["metadata"].get("labels") or {}


def annotations_of(obj: Obj) -> dict[str, str]:
    return dig(obj, "metadata", "annotations", default={})


def with_annotations(obj: Obj, annotations: dict[str, str]) -> Obj:
    return with_fields(obj, "metadata", annotations=annotations_of(obj) | annotations)


def controller_of(obj: Obj) -> Obj | None:
    """The owner reference of the controller that manages `obj`."""
    for reference in obj["metadata"].get("ownerReferences", ()):
        if reference.get("controller"):
            return reference
    return None


def priority_of(pod: Obj) -> int:
    return pod["spec"].get("priority", 0)


def condition(obj: Obj, type_: str) -> Obj | None:
    for found in obj.get("status", {}).get("conditions", ()):
        if found["type"] == type_:
            return found
    return None


def with_condition(obj: Obj, now: int, type_: str, status: str, **details: str) -> Obj:
    """A copy with one condition set, or `obj` itself if it has it. The transition time moves only with `status`."""
    old = condition(obj, type_)
    since = old.get("lastTransitionTime") if old and old["status"] == status else None
    new = {"type": type_, "status": status, "lastTransitionTime": since or timestamp(now), **details}
    if new == old:
        return obj
    conditions = obj.get("status", {}).get("conditions", [])
    conditions = [new if found is old else found for found in conditions] if old else [*conditions, new]
    return with_fields(obj, "status", conditions=conditions)


def is_ready(obj: Obj) -> bool:
    ready = condition(obj, "Ready")
    return ready is not None and ready["status"] == "True"


def is_terminating(obj: Obj) -> bool:
    return "deletionTimestamp" in obj["metadata"]


def is_finished(pod: Obj) -> bool:
    return pod["status"].get("phase") in FINISHED


def is_active(pod: Obj) -> bool:
    return pod["status"].get("phase") not in FINISHED and "deletionTimestamp" not in pod["metadata"]


@lru_cache(maxsize=1024)
def timestamp(seconds: int) -> str:
    """A simulated time as Kubernetes writes it."""
    return (EPOCH + timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")


@lru_cache(maxsize=1024)
def seconds_at(stamp: str) -> int:
    """The inverse of `timestamp`."""
    return int((datetime.fromisoformat(stamp) - EPOCH).total_seconds())
