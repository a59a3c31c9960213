"""Binds each PersistentVolumeClaim to a volume, and keeps a deleted one for as long as a pod uses it."""

from typing import TYPE_CHECKING

from scheduling.engine.api import volumes
from scheduling.engine.api.admission.default_storage_class import default_class
from scheduling.engine.api.objects import (
    Key,
    Obj,
    annotations_of,
    dig,
    is_terminating,
    key_of,
    with_annotations,
    with_fields,
)
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.finalizers import remove_finalizer
from scheduling.engine.controllers.ownership import report
from scheduling.engine.controllers.volumes.provisioner import provision
from scheduling.engine.controllers.watches import itself
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

CLAIM = "PersistentVolumeClaim"
PROTECTION = "kubernetes.io/pvc-protection"
PROVISIONER_MARKS = ("volume.beta.kubernetes.io/storage-provisioner", "volume.kubernetes.io/storage-provisioner")
SOURCE = "persistentvolume-controller"


def _sync(cluster: "Cluster", key: Key) -> None:
    claim = cluster.store.get(key)
    if claim is None:
        return
    cluster.spend(5 * len(cluster.store.of_kind("PersistentVolume")) * (not volumes.is_bound(claim)))
    if is_terminating(claim) and not _in_use(cluster, key):
        remove_finalizer(cluster, key, PROTECTION)
    elif "volumeName" in claim["spec"]:
        _follow_named_volume(cluster, claim)
    elif volume := volumes.best_volume(cluster.store, claim):
        _bind(cluster, claim, volume)
    elif (
        "storageClassName" not in claim["spec"]
        and not volumes.class_of(claim)
        and (name := default_class(cluster.store))
    ):
        cluster.api.write(with_fields(claim, "spec", storageClassName=name))
    else:
        _ask_for_volume(cluster, claim)


def _follow_named_volume(cluster: "Cluster", claim: Obj) -> None:
    volume = cluster.store.get(Key("PersistentVolume", "", claim["spec"]["volumeName"]))
    if volume and volumes.is_reserved_for(volume, claim):
        _bind(cluster, claim, volume)
    elif volume and "claimRef" not in volume["spec"]:
        if volumes.is_usable(volume, claim) and volumes.class_of(volume) == volumes.class_of(claim):
            _bind(cluster, claim, volume)
    elif dig(claim, "status", "phase") == "Bound":
        cluster.api.write(with_fields(claim, "status", phase="Lost", accessModes=None, capacity=None))
        message = "Bound claim has lost its PersistentVolume. Data on the volume is lost!"
        report(cluster, claim, SOURCE, "ClaimLost", message, "Warning")


def _ask_for_volume(cluster: "Cluster", claim: Obj) -> None:
    name, storage_class = volumes.class_of(claim), volumes.storage_class(cluster.store, claim)
    if not name:
        message = "no persistent volumes available for this claim and no storage class is set"
        report(cluster, claim, SOURCE, "FailedBinding", message)
    elif storage_class is None:
        report(
            cluster, claim, SOURCE, "ProvisioningFailed", f'storageclass.storage.k8s.io "{name}" not found', "Warning"
        )
    elif volumes.waits_for_consumer(cluster.store, claim) and volumes.SELECTED_NODE not in annotations_of(claim):
        report(
            cluster, claim, SOURCE, "WaitForFirstConsumer", "waiting for first consumer to be created before binding"
        )
    else:
        _provision(cluster, claim, storage_class)


def _provision(cluster: "Cluster", claim: Obj, storage_class: Obj) -> None:
    if storage_class["provisioner"] == volumes.NO_PROVISIONER:
        message = f"no volume plugin matched name: {volumes.NO_PROVISIONER}"
        report(cluster, claim, SOURCE, "ProvisioningFailed", message, "Warning")
        return
    claim = with_annotations(claim, dict.fromkeys(PROVISIONER_MARKS, str(storage_class["provisioner"])))
    if volume := provision(cluster, claim, storage_class):
        _bind(cluster, claim, volume)
    else:
        cluster.api.write(claim)
        message = (
            f"Waiting for a volume to be created either by the external provisioner '{storage_class['provisioner']}'"
            " or manually by the system administrator."
        )
        report(cluster, claim, SOURCE, "ExternalProvisioning", message)


def _bind(cluster: "Cluster", claim: Obj, volume: Obj) -> None:
    by_controller = {volumes.BOUND_BY_CONTROLLER: "yes"}
    if "claimRef" not in volume["spec"]:
        volume = with_annotations(volume, by_controller)
    if "volumeName" not in claim["spec"]:
        claim = with_annotations(claim, by_controller)
    cluster.api.write(
        with_fields(with_fields(volume, "spec", claimRef=volumes.claim_reference(claim)), "status", phase="Bound")
    )
    claim = with_fields(
        with_annotations(claim, {volumes.BIND_COMPLETED: "yes"}), "spec", volumeName=key_of(volume).name
    )
    offered = {field: volume["spec"].get(field) for field in ("accessModes", "capacity")}
    cluster.api.write(with_fields(claim, "status", phase="Bound", **offered))


def _in_use(cluster: "Cluster", claim: Key) -> bool:
    pods = cluster.store.of_kind("Pod")
    cluster.spend(len(pods))
    return any(
        key.namespace == claim.namespace and "nodeName" in pod["spec"] and claim.name in volumes.claim_names(pod)
        for key, pod in pods.items()
    )


def _waiting_claims(cluster: "Cluster", change: Change) -> list[Key]:
    claims = cluster.store.of_kind(CLAIM)
    cluster.spend(len(claims))
    return sorted(key for key, claim in claims.items() if not volumes.is_bound(claim))


def _claims_for_volume(cluster: "Cluster", change: Change) -> list[Key]:
    reference = dig(change.new or change.old, "spec", "claimRef")
    if reference is None:
        return _waiting_claims(cluster, change)
    return [Key(CLAIM, reference.get("namespace", ""), reference.get("name", ""))]


def _claims_of_gone_pod(cluster: "Cluster", change: Change) -> list[Key]:
    names = volumes.claim_names(change.old) if change.old and change.new is None else []
    return [Key(CLAIM, change.key.namespace, name) for name in names]


def _claims_for_new_node(cluster: "Cluster", change: Change) -> list[Key]:
    return _waiting_claims(cluster, change) if change.old is None else []


CONTROLLER = Controller(
    "persistent-volume-claim",
    {
        CLAIM: itself,
        "PersistentVolume": _claims_for_volume,
        "StorageClass": _waiting_claims,
        "Pod": _claims_of_gone_pod,
        "Node": _claims_for_new_node,
    },
    _sync,
)
