"""A PersistentVolume's phase: available, bound, and released or deleted once its claim is gone."""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Key, annotations_of, dig, is_terminating, with_fields
from scheduling.engine.api.volumes import is_reserved_for
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.finalizers import remove_finalizer
from scheduling.engine.controllers.volumes.claims import CLAIM
from scheduling.engine.controllers.watches import itself
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

PROTECTION = "kubernetes.io/pv-protection"


def _sync(cluster: "Cluster", key: Key) -> None:
    volume = cluster.store.get(key)
    if volume is None:
        return
    reference = volume["spec"].get("claimRef", {})
    claim = cluster.store.get(Key(CLAIM, reference.get("namespace", ""), reference.get("name", "")))
    if "uid" in reference and claim and is_reserved_for(volume, claim):
        return
    policy = volume["spec"].get("persistentVolumeReclaimPolicy") if "uid" in reference else None
    if is_terminating(volume):
        remove_finalizer(cluster, key, PROTECTION)
    elif policy == "Delete" and "pv.kubernetes.io/provisioned-by" in annotations_of(volume):
        cluster.api.delete(key)
    elif policy == "Delete" and "csi" not in volume["spec"]:  # a CSI volume waits for its driver instead
        message = f'error getting deleter volume plugin for volume "{key.name}": no deletable volume plugin matched'
        cluster.api.write(with_fields(volume, "status", phase="Failed", message=message))
    elif policy == "Recycle":
        cluster.api.write(with_fields(volume, "spec", claimRef=None))
    else:
        cluster.api.write(
            with_fields(volume, "status", phase="Released" if "uid" in reference else "Available", message=None)
        )


def _volume_of_gone_claim(cluster: "Cluster", change: Change) -> list[Key]:
    name = dig(change.old, "spec", "volumeName")
    return [Key("PersistentVolume", "", name)] if name and change.new is None else []


CONTROLLER = Controller("persistent-volume", {"PersistentVolume": itself, CLAIM: _volume_of_gone_claim}, _sync)
