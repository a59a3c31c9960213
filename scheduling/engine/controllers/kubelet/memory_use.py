"""Kills a container that uses more memory than its limit, and has a node evict when its pods use more than it has."""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Key, Obj, annotations_of, is_active, is_ready, with_fields
from scheduling.engine.api.quantity import format_quantity
from scheduling.engine.api.resources import allocatable
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.kubelet import machine, pressure
from scheduling.engine.controllers.ownership import wake_at
from scheduling.engine.load import loads, next_change
from scheduling.engine.store import Change
from scheduling.engine.usage import MEMORY_USAGE, Meter, is_measured, limit_of, working_container

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "memory-use"
# On a pod whose MEMORY_USAGE was set here, with the value that it had before, or else empty.
BEFORE_LOAD = "clustersim/memory-usage-before-load"
CHECK, CHANGED = Key("Node", "", "check"), Key("Node", "", "changed")
COST_A_POD = 15


def check_soon(cluster: "Cluster") -> None:
    """Check in a second, by when a pod that has just gone has been replaced and its share is no longer the others'."""
    wake_at(cluster, NAME, CHECK, background=cluster.now + 1)


def check(cluster: "Cluster") -> None:
    meter = Meter(cluster)
    cluster.spend(COST_A_POD * len(cluster.store.of_kind("Pod")))
    for pod in filter(is_active, cluster.store.all("Pod")):
        _state_excess(cluster, pod, meter)
    times = [next_change(load, cluster.now) for load in loads(cluster.store) if "memory" in load["peak"]]
    for node in cluster.store.all("Node") if is_measured(cluster) else ():
        name = node["metadata"]["name"]
        is_outgrown = meter.node(name).memory > allocatable(node).get("memory", 0) > 0
        if is_outgrown and is_ready(node) and machine.is_running(cluster, name):
            times.append(pressure.outgrow(cluster, node))
    wake_at(cluster, NAME, CHECK, background=min(filter(None, times), default=None))


def _state_excess(cluster: "Cluster", pod: Obj, meter: Meter) -> None:
    """Put a share that is above the limit in the annotation that containers go by, and take it out once it fits."""
    share, notes = meter.share(pod), annotations_of(pod)
    wanted = share.amounts.get("memory", 0) if share else 0
    if share and 0 < limit_of(pod, working_container(pod, share.load), "memory") < wanted:
        own = {BEFORE_LOAD: notes.get(BEFORE_LOAD, notes.get(MEMORY_USAGE, ""))}
        notes = notes | own | {MEMORY_USAGE: format_quantity(-(-wanted // 2**20) * 2**20, binary=True)}
    elif BEFORE_LOAD in notes:
        before = {MEMORY_USAGE: notes[BEFORE_LOAD]} if notes[BEFORE_LOAD] else {}
        notes = {name: value for name, value in notes.items() if name not in (BEFORE_LOAD, MEMORY_USAGE)} | before
    else:
        return
    cluster.api.write(with_fields(pod, "metadata", annotations=notes or None))


def _sync(cluster: "Cluster", key: Key) -> None:
    (check if key == CHECK else check_soon)(cluster)


def _while_measured(cluster: "Cluster", change: Change) -> list[Key]:
    return [CHANGED] if is_measured(cluster) else []


CONTROLLER = Controller(NAME, dict.fromkeys(("Pod", "Node"), _while_measured), _sync)
