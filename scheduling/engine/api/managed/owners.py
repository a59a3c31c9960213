"""Reads and writes `metadata.managedFields`, and moves fields to whoever changes them by a create, update or patch.

An object has owners only once it is applied, or created by a named manager. The others cost nothing.
"""

from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.decoding import never_absent
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.managed.paths import Path, differences, from_fields_v1, schema_for, to_fields_v1
from scheduling.engine.api.objects import Obj, timestamp, with_fields
from scheduling.engine.api.schema import resolve
from scheduling.engine.api.strategies import VALUES_TOKEN

if TYPE_CHECKING:
    from scheduling.engine.api.request import AdmissionRequest

UNOWNED = {("f:apiVersion",), ("f:kind",), ("f:metadata",), (), ("f:metadata", "f:annotations", f"f:{VALUES_TOKEN}")}
UNOWNED_METADATA = {
    "f:creationTimestamp", "f:generation", "f:managedFields", "f:name", "f:namespace", "f:resourceVersion",
    "f:selfLink", "f:uid",
}  # fmt: skip
MOST_UPDATERS = 10
PATH_COST = 8


class Manager(NamedTuple):
    """Who writes, and how. One name is several owners if it writes in several ways."""

    name: str
    operation: str = "Update"  # or "Apply"
    subresource: str = ""


class Share(NamedTuple):
    """What one manager owns, and when it last changed the object."""

    paths: set[Path]
    time: str | None = None


Owners = dict[Manager, Share]
CONTROLLERS = Manager("kube-controller-manager")
SIM = Manager("sim")  # the simulator's own commands
ANCIENT = Manager("ancient-changes")


def owners_of(obj: Obj) -> Owners:
    """An object's owners. There are none if any entry cannot be read."""
    owners: Owners = {}
    try:
        for entry in obj["metadata"].get("managedFields", ()):
            if entry["operation"] not in ("Apply", "Update") or entry["fieldsType"] != "FieldsV1":
                return {}
            manager = Manager(entry.get("manager", ""), entry["operation"], entry.get("subresource", ""))
            owners[manager] = Share(from_fields_v1(entry.get("fieldsV1", {})), entry.get("time"))
    except (KeyError, ValueError):
        return {}
    return owners


def with_owners(obj: Obj, owners: Owners) -> Obj:
    entries = [
        {"apiVersion": obj["apiVersion"], "fieldsType": "FieldsV1", "fieldsV1": to_fields_v1(share.paths)}
        | {"manager": manager.name, "operation": manager.operation}
        | ({"subresource": manager.subresource} if manager.subresource else {})
        | ({"time": share.time} if share.time else {})
        for manager, share in sorted(owners.items(), key=lambda pair: (pair[0].operation, pair[1].time or "", pair[0]))
        if share.paths
    ]
    return with_fields(obj, "metadata", managedFields=entries or None)


def without_owners(obj: Obj) -> Obj:
    """The object as kubectl shows it. `obj` need not be well formed."""
    meta = obj.get("metadata")
    is_managed = isinstance(meta, dict) and "managedFields" in meta
    return with_fields(obj, "metadata", managedFields=None) if is_managed else obj


def ownable(paths: set[Path], kind: Kind, subresource: str) -> set[Path]:
    """The paths that a write can own. A built-in kind's status is written only through its subresource."""
    return {
        path
        for path in paths - UNOWNED
        if not (path[0] == "f:metadata" and path[1] in UNOWNED_METADATA)
        and (kind.custom or (path[0] == "f:status") == (subresource == "status"))
    }


def blank(schema: Obj) -> Obj:
    """What Go has of an object before anything is written in it. Creating the object does not claim these fields."""
    schema = resolve(schema)
    if "name" not in schema or "properties" not in schema:
        return {}
    return {name: blank(schema["properties"][name]) or None for name in never_absent(schema)}


def recorded(request: "AdmissionRequest", manager: Manager | None, sent: Obj, obj: Obj) -> Obj:
    """`obj`, ready to store, with the owners that it has once `manager` has written `sent`."""
    old = request.old
    if manager and manager.operation == "Apply":  # `apply` has worked them out
        owners = owners_of(sent)
    elif old is None:
        if manager is None:
            return obj
        owners = _after_update(request, manager, {}, sent)
    elif "managedFields" not in old["metadata"]:
        return obj
    elif sent["metadata"].get("managedFields") == [{}] and not request.subresource:  # how a client clears them
        return without_owners(obj)
    else:
        given = {} if request.subresource else owners_of(sent)
        owners = _after_update(request, manager or CONTROLLERS, given or owners_of(old), sent)
    if old and without_owners(obj) == without_owners(old) and _untimed(owners) == _untimed(owners_of(old)):
        return obj
    return with_owners(obj, owners)


def _untimed(owners: Owners) -> dict[Manager, set[Path]]:
    return {manager: share.paths for manager, share in owners.items() if share.paths}


def _after_update(request: "AdmissionRequest", manager: Manager, owners: Owners, sent: Obj) -> Owners:
    cluster, kind = request.cluster, request.kind
    schema = schema_for(cluster.store, sent, kind.resource)
    compared = differences(without_owners(request.old or blank(schema)), without_owners(sent), schema)
    changed, removed = (ownable(paths, kind, manager.subresource) for paths in compared)
    owners = {owner: Share(share.paths - changed - removed, share.time) for owner, share in owners.items()}
    if changed:
        owners[manager] = Share(owners.get(manager, Share(set())).paths | changed, timestamp(cluster.now))
    cluster.spend(PATH_COST * sum(len(share.paths) for share in owners.values()))
    return _capped(owners)


def _capped(owners: Owners) -> Owners:
    """Merge the oldest updaters into one, so that the list cannot grow for ever."""
    updaters = [owner for owner, share in owners.items() if owner.operation == "Update" and share.paths]
    if len(updaters) <= MOST_UPDATERS:
        return owners
    by_age = sorted(set(updaters) - {ANCIENT}, key=lambda owner: (owners[owner].time or "", owner))
    oldest = by_age[: 1 - MOST_UPDATERS]
    paths = {path for owner in (ANCIENT, *oldest) if owner in owners for path in owners[owner].paths}
    kept = {owner: share for owner, share in owners.items() if owner not in oldest}
    return kept | {ANCIENT: Share(paths, owners[oldest[-1]].time)}
