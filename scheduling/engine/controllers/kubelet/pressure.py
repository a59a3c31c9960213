"""A node short of memory, disk or process IDs: its kubelet evicts a pod each pass, and the condition then lingers."""

from typing import TYPE_CHECKING, Literal, NamedTuple, NotRequired, TypedDict

from scheduling.engine.api.objects import Key, Obj, dig, is_active, node_key
from scheduling.engine.api.quantity import format_quantity
from scheduling.engine.api.resources import amount, pod_amounts
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.kubelet import kill, machine
from scheduling.engine.controllers.kubelet.admission import QOS_ORDER, is_critical
from scheduling.engine.controllers.kubelet.annotations import USAGE, stated
from scheduling.engine.controllers.ownership import report, wake_at
from scheduling.engine.happenings import Cause
from scheduling.engine.records import Records
from scheduling.engine.store import Change
from scheduling.engine.usage import Meter, is_measured

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "node-pressure"
SHORTAGE = "sim.Shortage"
PASS_SECONDS = 10
LINGER_SECONDS = 300
# A kubelet's default eviction thresholds, which it keeps out of what is allocatable.
THRESHOLDS = {"memory_bytes": 100 * 2**20, "disk_percent": 10}


class Shortage(TypedDict):
    left: int  # evictions
    due: int  # the next eviction or, with none left, the end of the condition
    by_use: NotRequired[Literal[True]]  # measured use began it, and may do so again and again


SHORTAGES = Records(SHORTAGE, dict[str, Shortage])


class Pressure(NamedTuple):
    condition: str
    resource: str
    reason: str
    message: str


PRESSURES = {
    "memory": Pressure(
        "MemoryPressure", "memory", "KubeletHasInsufficientMemory", "kubelet has insufficient memory available"
    ),
    "disk": Pressure("DiskPressure", "ephemeral-storage", "KubeletHasDiskPressure", "kubelet has disk pressure"),
    "pid": Pressure("PIDPressure", "pids", "KubeletHasInsufficientPID", "kubelet has insufficient PID available"),
}


def begin(cluster: "Cluster", node: Obj, kind: str, evictions: int, *, by_use: bool = False) -> None:
    """Put the node under pressure until `evictions` pods have gone."""
    pressure, name = PRESSURES[kind], node["metadata"]["name"]
    machine.post_conditions(cluster, node, {pressure.condition: ("True", pressure.reason, pressure.message)})
    report(cluster, node, "kubelet", "EvictionThresholdMet", f"Attempting to reclaim {pressure.resource}", "Warning")
    shortage: Shortage = {"left": evictions, "due": cluster.now + (0 if evictions else LINGER_SECONDS)}
    if by_use:
        shortage["by_use"] = True
    SHORTAGES.put(cluster.store, _slot(name), {**shortages(cluster, name), kind: shortage})
    _sync(cluster, node_key(name))


def outgrow(cluster: "Cluster", node: Obj) -> int:
    """Evict a pod, if a pass is due, from a node whose pods use more memory than it has. Returns when to look again."""
    name = node["metadata"]["name"]
    pause = PASS_SECONDS if eviction_order(cluster.store.pods_on(name), "memory") else LINGER_SECONDS - PASS_SECONDS
    if shortage := shortages(cluster, name).get("memory"):
        due = shortage["due"] + (pause if shortage["left"] else pause - LINGER_SECONDS)
        if due > cluster.now:
            return due
    begin(cluster, node, "memory", 1, by_use=True)
    return cluster.now + pause


def end(cluster: "Cluster", name: str) -> None:
    cluster.store.remove(_slot(name))
    cluster.cancel_timer(NAME, node_key(name))


def shortages(cluster: "Cluster", name: str) -> dict[str, Shortage]:
    """A node's shortages, by kind of pressure."""
    return SHORTAGES.get(cluster.store, _slot(name)) or {}


def eviction_order(pods: list[Obj], resource: str, meter: Meter | None = None) -> list[Obj]:
    """The pods in the order of eviction: above their requests first, then by priority, then by the excess."""

    def rank(pod: Obj) -> tuple[bool, int, int, int]:
        excess = _excess(pod, resource, meter) if resource in USAGE else 0
        qos = QOS_ORDER.index(pod["status"].get("qosClass", "BestEffort")) if resource == "memory" else 0
        return excess <= 0, pod["spec"].get("priority", 0), -excess, qos

    return sorted((pod for pod in pods if is_active(pod) and not is_critical(pod)), key=rank)


def _excess(pod: Obj, resource: str, meter: Meter | None) -> int:
    """Its use above its request. Without an annotation a pod uses its request, or a little if it has none."""
    request = pod_amounts(pod["spec"]).get(resource, 0)
    usage = stated(pod, USAGE[resource])
    if meter and (share := meter.share(pod)) and resource in share.amounts:
        usage = meter.pod(pod).memory
    if usage is None:
        return 0 if request else 1
    return usage - request


def _sync(cluster: "Cluster", key: Key) -> None:
    if cluster.store.get(key) is None:
        end(cluster, key.name)
        return
    remaining = {}
    for kind, shortage in sorted(shortages(cluster, key.name).items()):
        pressure = PRESSURES[kind]
        if shortage["due"] > cluster.now:
            remaining[kind] = shortage
        elif shortage["left"]:
            left = shortage["left"] - 1 if _evict_one(cluster, key.name, pressure.resource) else 0
            remaining[kind] = {
                **shortage,
                "left": left,
                "due": cluster.now + (PASS_SECONDS if left else LINGER_SECONDS),
            }
        else:
            machine.post_conditions(
                cluster, cluster.api.get(key), {pressure.condition: machine.HEALTHY[pressure.condition]}
            )
    end(cluster, key.name)
    if remaining:
        SHORTAGES.put(cluster.store, _slot(key.name), remaining)
        countdowns = (shortage["due"] for shortage in remaining.values() if "by_use" not in shortage)
        wake_at(cluster, NAME, key, *countdowns, background=min(shortage["due"] for shortage in remaining.values()))


def _evict_one(cluster: "Cluster", node: str, resource: str) -> bool:
    ranked = eviction_order(cluster.store.pods_on(node), resource, Meter(cluster) if is_measured(cluster) else None)
    if ranked:
        message = f"The node was low on resource: {resource}. {_threshold(cluster.api.get(node_key(node)), resource)}"
        kill(cluster, ranked[0], "Evicted", message, Cause.PRESSURE, {"resource": resource})
    return bool(ranked)


def _threshold(node: Obj, resource: str) -> str:
    """The kubelet's default threshold, and a little less as what was left. Process IDs have no default."""
    disk = amount(resource, dig(node, "status", "capacity", resource, default="0")) * THRESHOLDS["disk_percent"] // 100
    threshold = {"memory": THRESHOLDS["memory_bytes"], "ephemeral-storage": disk}.get(resource)
    if not threshold:
        return ""
    quantity = format_quantity(threshold, True) if resource == "memory" else threshold
    return f"Threshold quantity: {quantity}, available: {threshold * 9 // 10 // 1024}Ki. "


def _slot(name: str) -> Key:
    return Key(SHORTAGE, "", name)


def _deleted_node(cluster: "Cluster", change: Change) -> list[Key]:
    return [change.key] if change.new is None else []


CONTROLLER = Controller(NAME, {"Node": _deleted_node}, _sync)
