"""Which pods keep the autoscaler from draining their node."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from scheduling.engine.api.budgets import budgets_of
from scheduling.engine.api.objects import Key, Obj, annotations_of, controller_of, dig, is_active, key_of
from scheduling.engine.api.pods import MIRROR
from scheduling.engine.controllers.cluster_autoscaler.state import (
    SAFE_TO_EVICT,
    SAFE_VOLUMES,
    SYSTEM_POD_WAIT,
    scan_after,
)
from scheduling.engine.controllers.ownership import created_at

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

REPLICATED = ("Job", "ReplicaSet", "ReplicationController", "StatefulSet")


class Blocker(NamedTuple):
    reason: Literal["owner-gone", "bare", "system", "not-safe", "local-storage", "budget"]
    pod: Key
    name: str = ""  # of the owner's kind, the volume or the budget
    until: int | None = None


def must_move(pod: Obj) -> bool:
    """Whether a pod needs a place elsewhere when its node goes."""
    return is_active(pod) and MIRROR not in annotations_of(pod) and dig(controller_of(pod), "kind") != "DaemonSet"


def blocker_of(cluster: "Cluster", pod: Obj, charged: Mapping[Key, int]) -> Blocker | None:
    """The first rule that forbids moving the pod. `charged` is what the nodes that go first take of each budget."""
    key, owner, annotations = key_of(pod), controller_of(pod), annotations_of(pod)
    kind = owner["kind"] if owner else ""
    if owner and kind in REPLICATED and not cluster.store.get(Key(kind, key.namespace, owner["name"])):
        return Blocker("owner-gone", key, kind)
    if annotations.get(SAFE_TO_EVICT) == "true":
        return None
    if kind not in REPLICATED:
        return Blocker("bare", key, kind)
    budgets = budgets_of(cluster.store, pod)
    if key.namespace == "kube-system" and not budgets:
        until = scan_after(created_at(pod) + SYSTEM_POD_WAIT)
        return Blocker("system", key, until=until) if cluster.now < until else None
    if annotations.get(SAFE_TO_EVICT) == "false":
        return Blocker("not-safe", key)
    for volume in pod["spec"].get("volumes", ()):
        is_local = "hostPath" in volume or ("emptyDir" in volume and dig(volume, "emptyDir", "medium") != "Memory")
        if is_local and volume["name"] not in annotations.get(SAFE_VOLUMES, "").split(","):
            return Blocker("local-storage", key, volume["name"])
    for budget in budgets:
        if dig(budget, "status", "disruptionsAllowed", default=0) <= charged.get(key_of(budget), 0):
            return Blocker("budget", key, key_of(budget).name)
    return None
