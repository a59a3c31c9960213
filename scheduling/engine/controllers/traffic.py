"""Sets and takes off loads, and reports each step of a spike or a wave, so that a playing clock stops to show it."""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Key
from scheduling.engine.controllers import pod_autoscaler
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.kubelet import memory_use
from scheduling.engine.controllers.ownership import wake_at
from scheduling.engine.happenings import What
from scheduling.engine.load import LOADS, Load, level, load_key, load_of, next_change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "traffic"


def set_load(cluster: "Cluster", workload: Key, load: Load | None) -> None:
    """Give a workload a load, or with None take its load off."""
    if load:
        LOADS.put(cluster.store, load_key(workload), load)
    else:
        cluster.store.remove(load_key(workload))
    _report(cluster, workload)
    memory_use.check_soon(cluster)
    pod_autoscaler.notice_load(cluster, workload)


def _report(cluster: "Cluster", key: Key) -> None:
    load = load_of(cluster.store, key)
    if workload := cluster.store.get(key):
        cluster.emit(What.LOAD_CHANGED, workload, amounts=dict(level(load, cluster.now)) if load else {})
    wake_at(cluster, NAME, key, background=next_change(load, cluster.now) if load else None)


CONTROLLER = Controller(NAME, {}, _report)
