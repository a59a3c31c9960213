"""What one does to a machine rather than through the API: add, stop, break or start it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from scheduling.engine.api.objects import HOSTNAME_LABEL, Key, Obj, key_of, node_key, with_fields
from scheduling.engine.api.quantity import format_quantity
from scheduling.engine.api.resources import amounts
from scheduling.engine.api.taints import EFFECTS
from scheduling.engine.controllers import kubelet, node_lifecycle
from scheduling.engine.controllers.kubelet import machine, pressure, resizing, runtime, static_pods, storage_limit
from scheduling.engine.happenings import What
from scheduling.engine.records import Records

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

Size = str | int | float
RESERVED = Key("sim.Reserved", "", "kubelets")
RESERVATIONS = Records(RESERVED.kind, dict[str, int])


def parse_taint(text: str) -> Obj:
    """Reads `key[=value]:Effect`, or raises ValueError. The API server checks the key and the value."""
    pair, colon, effect = text.rpartition(":")
    key, _, value = pair.partition("=")
    if not colon or not key:
        raise ValueError(f"invalid taint spec: {text}")
    if effect not in EFFECTS:
        raise ValueError(f"invalid taint effect: {effect}, unsupported taint effect")
    return {"key": key, **({"value": value} if value else {}), "effect": effect}


def add_node(
    cluster: "Cluster",
    name: str,
    *,
    cpu: Size = "2",
    memory: Size = "4Gi",
    pods: Size = 110,
    resources: Mapping[str, Size] | None = None,
    labels: Mapping[str, str] | None = None,
    taints: Iterable[Obj | str] | None = None,
) -> Obj:
    """Register a Ready node. Taints are objects or text. Raises ApiError, or ValueError for a taint's text."""
    node = new_node(cluster, name, {"cpu": cpu, "memory": memory, "pods": pods, **(resources or {})}, labels, taints)
    return machine.register(cluster, cluster.api.create(node))


def new_node(
    cluster: "Cluster",
    name: str,
    resources: Mapping[str, Size],
    labels: Mapping[str, str] | None,
    taints: Iterable[Obj | str] | None,
) -> Obj:
    """The Node that a new machine would register."""
    capacity = {resource: str(size) for resource, size in {**machine.DEFAULT_SIZE, **resources}.items()}
    own = {HOSTNAME_LABEL: name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", **(labels or {})}
    parsed = [parse_taint(taint) if isinstance(taint, str) else taint for taint in taints or ()]
    node = {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": own},
        "spec": {"taints": parsed} if parsed else {},
        "status": {"capacity": capacity, "allocatable": _allocatable(cluster, capacity)},
    }
    return node_lifecycle.with_beta_labels(node)


def reserve_on_every_node(cluster: "Cluster") -> None:
    """Keep the eviction thresholds back from pods, on the nodes that reserve nothing and on those added later."""
    RESERVATIONS.put(cluster.store, RESERVED, pressure.THRESHOLDS)
    for node in cluster.store.all("Node"):
        if (capacity := node["status"].get("capacity")) and capacity == node["status"].get("allocatable"):
            cluster.api.write(with_fields(node, "status", allocatable=_allocatable(cluster, capacity)))


def _allocatable(cluster: "Cluster", capacity: dict[str, str]) -> dict[str, str]:
    reserved = RESERVATIONS.get(cluster.store, RESERVED)
    if reserved is None:
        return capacity
    sizes = amounts(capacity)
    left = {
        "memory": format_quantity(max(0, sizes.get("memory", 0) - reserved["memory_bytes"]), True),
        "ephemeral-storage": str(sizes.get("ephemeral-storage", 0) * (100 - reserved["disk_percent"]) // 100),
    }
    return {resource: left.get(resource, size) for resource, size in capacity.items()}


def is_stopped(cluster: "Cluster", name: str) -> bool:
    return machine.stopped_since(cluster, name) is not None


def stop_node(cluster: "Cluster", name: str) -> None:
    """Cut the power. The control plane only notices once heartbeats have been missing for a while."""
    node = machine.register(cluster, cluster.api.get(node_key(name)))
    if not is_stopped(cluster, name):
        machine.update_machine(cluster, name, stopped=cluster.now)
        cluster.emit(What.NODE_STOPPED, node)
        pressure.end(cluster, name)
        node_lifecycle.sync(cluster, node_key(name))


def break_node(cluster: "Cluster", name: str) -> None:
    """Make the kubelet report that it is not ready, which is noticed at once."""
    unready = {"Ready": ("False", "KubeletNotReady", "container runtime is down")}
    machine.post_conditions(cluster, cluster.api.get(node_key(name)), unready)
    node_lifecycle.mark_pods_unready(cluster, name)


def start_node(cluster: "Cluster", name: str) -> None:
    """Boot a stopped machine. On a running one, this ends any pressure or other ill health."""
    node = cluster.api.get(node_key(name))
    if is_stopped(cluster, name):
        machine.update_machine(cluster, name, stopped=None)
        cluster.emit(What.NODE_STARTED, node)
    pressure.end(cluster, name)
    machine.post_conditions(cluster, node, machine.HEALTHY)
    resizing.sync(cluster, node_key(name))
    static_pods.sync(cluster, node_key(name))
    kubelet.sync(cluster, node_key(name))
    runtime.resume(cluster, name)
    for pod in cluster.store.pods_on(name):
        storage_limit.sync(cluster, key_of(pod))
    node_lifecycle.sync(cluster, node_key(name))
