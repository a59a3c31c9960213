"""The cluster autoscaler's default settings, what it remembers between scans, and how it reports."""

from typing import TYPE_CHECKING, TypedDict

from scheduling.engine.api.objects import Key, Obj, condition, dig
from scheduling.engine.controllers.cluster_autoscaler.pools import POOLS
from scheduling.engine.controllers.ownership import report
from scheduling.engine.records import Records
from scheduling.engine.store import Store

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "cluster-autoscaler"
SCAN_INTERVAL = 10
EXPENDABLE_BELOW = -10  # a pod's priority
UTILIZATION_THRESHOLD = 0.5
UNNEEDED_TIME = 600
UNREADY_TIME = 1200
DELAY_AFTER_ADD = 600
DELAY_AFTER_FAILURE = 180
SYSTEM_POD_WAIT = 3600
MOST_LEAVING = 10  # at once, of which one may need a drain
OK_UNREADY_COUNT, MOST_UNREADY_PERCENT = 3, 45
SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict"
SAFE_VOLUMES = "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"
SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled"


class Memory(TypedDict):
    unneeded: dict[str, int]  # since when, by a node's uid
    added: int | None  # the latest scale-up
    failed: int | None  # the latest scale-down that failed
    refused: dict[str, list[str]]  # each NotTriggerScaleUp message, with the uids of the pods that were given it


class Removal(TypedDict):
    """A node that is being drained and deleted."""

    uid: str
    since: int
    is_empty: bool
    was_cordoned: bool


MEMORY = Key("sim.ClusterAutoscaler", "", "memory")
MEMORIES = Records(MEMORY.kind, Memory)
REMOVALS = Records("sim.LeavingNode", Removal)


def memory_of(store: Store) -> Memory:
    return MEMORIES.get(store, MEMORY) or {"unneeded": {}, "added": None, "failed": None, "refused": {}}


def removal_key(node: str) -> Key:
    return Key(REMOVALS.kind, "", node)


def scan_after(time: int) -> int:
    """The first scan that is later than `time`."""
    return (time // SCAN_INTERVAL + 1) * SCAN_INTERVAL


def tell(cluster: "Cluster", subject: Obj, reason: str, message: str, type_: str = "Normal") -> None:
    report(cluster, subject, NAME, reason, message, type_)


def request_scan(cluster: "Cluster") -> None:
    """Have the next scan take place. It is a countdown while a pod waits for it, so that the board's clock runs."""
    if not POOLS.all(cluster.store):
        return
    due = cluster.timer(NAME, MEMORY)
    due = min(scan_after(cluster.now), cluster.now + SCAN_INTERVAL if due is None else due)
    cluster.set_timer(NAME, MEMORY, due, background=not any(map(is_unschedulable, cluster.store.pods_on(""))))


def is_unschedulable(pod: Obj) -> bool:
    return dig(condition(pod, "PodScheduled"), "reason") == "Unschedulable" and not pod["spec"].get("nodeName")
