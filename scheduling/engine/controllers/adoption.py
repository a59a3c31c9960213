"""Workloads adopt the unowned objects that their selector matches, and release those that stop matching."""

from typing import TYPE_CHECKING

from scheduling.engine.api.matching import matches, selector_of, selector_of_labels
from scheduling.engine.api.objects import Key, Obj, controller_of, is_terminating, key_of, labels_of, with_fields
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.ownership import controlling, reference_to, without_owner
from scheduling.engine.controllers.watches import differs, keys_in
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

ADOPTERS = {
    "Pod": ("ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job"),
    "ReplicaSet": ("Deployment",),
    "ControllerRevision": ("StatefulSet", "DaemonSet"),
}


def claims(owner: Obj, obj: Obj) -> bool:
    selector = owner["spec"].get("selector")
    if not selector:
        return False
    if owner["kind"] == "StatefulSet" and obj["kind"] == "Pod":
        stem, _, ordinal = obj["metadata"]["name"].rpartition("-")
        if stem != owner["metadata"]["name"] or not ordinal.isdecimal():
            return False
    parse = selector_of_labels if owner["kind"] == "ReplicationController" else selector_of
    return matches(parse(selector), labels_of(obj))


def _candidates(cluster: "Cluster", change: Change) -> list[Key]:
    key, old, new = change
    if new is None:
        return []
    found = []
    if key.kind in ADOPTERS:
        relabelled = old is not None and differs(change, "metadata", "labels")
        if relabelled or (not controller_of(new) and (old is None or controller_of(old))):
            found.append(key)
    for kind, adopters in ADOPTERS.items():
        if key.kind in adopters and differs(change, "spec", "selector"):
            objects = cluster.store.of_kind(kind)
            cluster.spend(len(objects) // 2)
            # Only a ReplicationController's selector can change, and then it may have pods to release.
            found += sorted(
                other
                for other, obj in objects.items()
                if other.namespace == key.namespace and (old or not controller_of(obj))
            )
    return found


def _sync(cluster: "Cluster", key: Key) -> None:
    obj = cluster.store.get(key)
    if obj is None:
        return
    owner = controlling(cluster, obj)
    if owner and owner["kind"] in ADOPTERS[key.kind] and not is_terminating(owner) and not claims(owner, obj):
        obj = cluster.api.write(without_owner(obj, owner["metadata"]["uid"]))
    if not controller_of(obj) and not is_terminating(obj) and (adopter := _adopter(cluster, obj)):
        references = [*obj["metadata"].get("ownerReferences", ()), reference_to(adopter)]
        cluster.api.write(with_fields(obj, "metadata", ownerReferences=references))


def _adopter(cluster: "Cluster", obj: Obj) -> Obj | None:
    key = key_of(obj)
    for kind in ADOPTERS[key.kind]:
        for owner in map(cluster.api.get, keys_in(cluster, kind, key.namespace)):
            cluster.spend(5)
            if not is_terminating(owner) and claims(owner, obj):
                return owner
    return None


CONTROLLER = Controller(
    "adoption", {kind: _candidates for owned, owners in ADOPTERS.items() for kind in (owned, *owners)}, _sync
)
