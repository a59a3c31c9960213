"""Server-side apply: works out the object that a manager's configuration leads to, or the conflicts that stop it."""

from contextlib import suppress
from typing import TYPE_CHECKING

from scheduling.engine.api.autoscalers import as_version
from scheduling.engine.api.decoding import Decoder
from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.go_format import go_json
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.managed.checks import faults
from scheduling.engine.api.managed.merging import merged, pruned
from scheduling.engine.api.managed.owners import (
    PATH_COST,
    Manager,
    Owners,
    Share,
    blank,
    ownable,
    owners_of,
    with_owners,
    without_owners,
)
from scheduling.engine.api.managed.paths import Path, differences, path_text, schema_for, stated, values_by_path
from scheduling.engine.api.objects import Obj, annotations_of, dig, timestamp, with_annotations, with_fields
from scheduling.engine.api.strategies import LAST_APPLIED, last_applied

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

KUBECTL = "kubectl"
CLIENT_SIDE = Manager("kubectl-client-side-apply")
UNKNOWN = Manager("before-first-apply")
LAST_APPLIED_PATH = ("f:metadata", "f:annotations", f"f:{LAST_APPLIED}")


class FieldConflict(ApiError):
    """The refusal of an apply that would change fields which other managers own."""

    def __init__(self, conflicts: dict[Manager, set[Path]], api_version: str) -> None:
        fields = {
            _manager_text(manager, api_version): [path_text(path) for path in sorted(paths, key=_leaves_first)]
            for manager, paths in sorted(conflicts.items())
        }
        self.causes = [
            {"reason": "FieldManagerConflict", "message": f"conflict with {owner}", "field": path}
            for owner, paths in fields.items()
            for path in paths
        ]
        first = self.causes[0]
        if len(self.causes) == 1:
            text = f"1 conflict: {first['message']}: {first['field']}"
        else:
            lists = ("\n- ".join([f"conflicts with {owner}:", *paths]) for owner, paths in fields.items())
            text = f"{len(self.causes)} conflicts: " + "\n".join(lists)
        super().__init__("Conflict", f"Apply failed with {text}", first["field"].removeprefix("."))

    def status(self) -> Obj:
        return {**super().status(), "details": {"causes": self.causes}}


def applied(cluster: "Cluster", kind: Kind, live: Obj | None, wanted: Obj, manager: Manager, force: bool) -> Obj:
    """The object to write, with its new owners. It has yet to be decoded and admitted."""
    schema = schema_for(cluster.store, wanted, kind.resource)
    _check(wanted, schema)
    live = live and as_version(live, wanted["apiVersion"])
    owners = (owners_of(live) or _first_owners(cluster, kind, live, schema)) if live else {}
    old = without_owners(live or {"metadata": {}})
    before = owners.pop(manager, Share(set()))
    claimed = ownable(stated(wanted, schema), kind, manager.subresource)
    owned = claimed.union(*(share.paths for share in owners.values()))
    cluster.spend(PATH_COST * len(owned))
    new = pruned(merged(old, wanted, schema), schema, before.paths - claimed, owned)
    changed, removed = (ownable(paths, kind, manager.subresource) for paths in differences(old, new, schema))
    is_handover = manager.name == KUBECTL and LAST_APPLIED in annotations_of(old)
    contested = changed - _as_last_applied(old, last_applied(old), schema) if is_handover else changed
    conflicts = {owner: paths for owner, share in owners.items() if (paths := share.paths & contested)}
    if conflicts and not force:
        raise FieldConflict(conflicts, wanted["apiVersion"])
    owners = {owner: Share(share.paths - changed - removed, share.time) for owner, share in owners.items()}
    owners[manager] = Share(claimed, timestamp(cluster.now) if changed or removed else before.time)
    if is_handover:  # kept up to date, so that client-side apply can be taken up again
        others = {key: text for key, text in annotations_of(wanted).items() if key != LAST_APPLIED}
        text = go_json(with_fields(wanted, "metadata", annotations=others or None))
        new = with_annotations(new, {LAST_APPLIED: text + "\n"})
    return with_owners(new, owners)


def _check(wanted: Obj, schema: Obj) -> None:
    if dig(wanted, "metadata", "managedFields") is not None:
        raise ApiError("BadRequest", "metadata.managedFields must be nil", "metadata.managedFields")
    if found := list(faults(wanted, schema)):
        group, _, version = wanted["apiVersion"].rpartition("/")
        name = "/".join(str(dig(wanted, "metadata", field, default="")) for field in ("namespace", "name"))
        text = found[0] if len(found) == 1 else "\n  ".join(["errors:", *found])
        subject = f"{name}; {group}/{version}, Kind={wanted['kind']}"
        raise ApiError("", f"failed to create typed patch object ({subject}): {text}", found[0][1:].partition(": ")[0])


def _first_owners(cluster: "Cluster", kind: Kind, live: Obj, schema: Obj) -> Owners:
    """The owners of an object whose writers were not recorded. Only client-side apply leaves word of what it set."""
    everything = ownable(differences(blank(schema), live, schema)[0], kind, "")
    client_side: set[Path] = set()
    if LAST_APPLIED in annotations_of(live):
        with suppress(ApiError):
            written = Decoder().decode(last_applied(live) | {"apiVersion": live["apiVersion"], "kind": live["kind"]})
            client_side = everything & (
                _as_last_applied(live, written, schema) | {LAST_APPLIED_PATH, LAST_APPLIED_PATH[:2]}
            )
    now = timestamp(cluster.now)
    return {CLIENT_SIDE: Share(client_side, now), UNKNOWN: Share(everything - client_side, now)}


def _as_last_applied(live: Obj, written: Obj, schema: Obj) -> set[Path]:
    """The fields that still have the value which client-side apply gave them."""
    if any(faults(written, schema)):
        return set()
    return values_by_path(written, schema).keys() - differences(live, written, schema)[0]


def _manager_text(manager: Manager, api_version: str) -> str:
    through = f" with subresource {quote(manager.subresource)}" if manager.subresource else ""
    return quote(manager.name) + through + (f" using {api_version}" if manager.operation == "Update" else "")


def _leaves_first(path: Path) -> list[tuple[bool, str]]:
    return [(depth < len(path), step) for depth, step in enumerate(path, 1)]
