"""Matching claims with volumes: the rules that the scheduler and the volume controller share."""

from collections.abc import Container

from scheduling.engine.api.matching import node_selector_matches, selects
from scheduling.engine.api.objects import Key, Obj, dig, is_terminating, labels_of
from scheduling.engine.api.resources import amount
from scheduling.engine.store import Store

SELECTED_NODE = "volume.kubernetes.io/selected-node"
BIND_COMPLETED = "pv.kubernetes.io/bind-completed"
BOUND_BY_CONTROLLER = "pv.kubernetes.io/bound-by-controller"
CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class"
NO_PROVISIONER = "kubernetes.io/no-provisioner"
REACH = "clustersim/volume-reach"  # marks a StorageClass that the simulator's provisioner serves


def claim_names(pod: Obj) -> list[str]:
    """The claims that a pod mounts, including those made for its generic ephemeral volumes."""
    names = []
    for volume in pod["spec"].get("volumes", ()):
        if "persistentVolumeClaim" in volume:
            names.append(volume["persistentVolumeClaim"]["claimName"])
        elif "ephemeral" in volume:
            names.append(f"{pod['metadata']['name']}-{volume['name']}")
    return names


def class_of(claim_or_volume: Obj) -> str:
    named = dig(claim_or_volume, "spec", "storageClassName", default="")
    return dig(claim_or_volume, "metadata", "annotations", CLASS_ANNOTATION, default=named)


def storage_class(store: Store, claim: Obj) -> Obj | None:
    return store.get(Key("StorageClass", "", class_of(claim)))


def waits_for_consumer(store: Store, claim: Obj) -> bool:
    return dig(storage_class(store, claim), "volumeBindingMode") == "WaitForFirstConsumer"


def is_bound(claim: Obj) -> bool:
    return bool(claim["spec"].get("volumeName")) and dig(claim, "status", "phase") in ("Bound", "Lost")


def requested_bytes(claim: Obj) -> int:
    return amount("storage", dig(claim, "spec", "resources", "requests", "storage", default="0"))


def capacity_bytes(volume: Obj) -> int:
    return amount("storage", dig(volume, "spec", "capacity", "storage", default="0"))


def reaches(volume: Obj, node: Obj) -> bool:
    return node_selector_matches(dig(volume, "spec", "nodeAffinity", "required"), node)


def claim_reference(claim: Obj) -> Obj:
    identity = {field: claim["metadata"][field] for field in ("name", "namespace", "uid")}
    return {"apiVersion": "v1", "kind": claim["kind"], **identity}


def is_reserved_for(volume: Obj, claim: Obj) -> bool:
    reference, meta = volume["spec"].get("claimRef", {}), claim["metadata"]
    same_name = (reference.get("namespace"), reference.get("name")) == (meta["namespace"], meta["name"])
    return same_name and reference.get("uid", meta["uid"]) == meta["uid"]


def best_volume(store: Store, claim: Obj, node: Obj | None = None, taken: Container[str] = ()) -> Obj | None:
    """The volume reserved for `claim`, else the smallest free one that serves it.

    Without a `node`, a claim that waits for its first consumer gets only a volume reserved for it.
    """
    may_choose = node is not None or not waits_for_consumer(store, claim)
    free = []
    for volume in store.all("PersistentVolume"):
        if volume["metadata"]["name"] in taken or not is_usable(volume, claim):
            continue
        reachable = node is None or reaches(volume, node)
        if is_reserved_for(volume, claim):
            return volume if reachable else None
        if may_choose and reachable and _is_on_offer(volume, claim):
            free.append(volume)
    if node is None:  # the controller tries the volumes with the fewest access modes first
        return min(free, key=lambda v: (len(v["spec"].get("accessModes", ())), capacity_bytes(v)), default=None)
    return min(free, key=capacity_bytes, default=None)


def can_provision(store: Store, claim: Obj, node: Obj) -> bool:
    found = storage_class(store, claim)
    if found is None or found.get("provisioner", NO_PROVISIONER) == NO_PROVISIONER:
        return False
    terms = [term.get("matchLabelExpressions", ()) for term in found.get("allowedTopologies", ())]
    labels = labels_of(node)
    return not terms or any(term and all(labels.get(e["key"]) in e.get("values", ()) for e in term) for term in terms)


def is_usable(volume: Obj, claim: Obj) -> bool:
    offered, wanted = volume["spec"], claim["spec"]
    return (
        not is_terminating(volume)
        and capacity_bytes(volume) >= requested_bytes(claim)
        and offered.get("volumeMode", "Filesystem") == wanted.get("volumeMode", "Filesystem")
        and set(wanted.get("accessModes", ())) <= set(offered.get("accessModes", ()))
    )


def _is_on_offer(volume: Obj, claim: Obj) -> bool:
    selector = claim["spec"].get("selector")
    return (
        "claimRef" not in volume["spec"]
        and dig(volume, "status", "phase") == "Available"
        and class_of(volume) == class_of(claim)
        and (selector is None or selects(selector, volume))
    )
