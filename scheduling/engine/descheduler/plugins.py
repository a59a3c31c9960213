"""The plugins at each extension point, and running a policy through them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Obj
from scheduling.engine.descheduler import duplicates, evictor, lifecycle, spread, utilization, violations
from scheduling.engine.descheduler.cycle import Cycle
from scheduling.engine.descheduler.turn import Turn
from scheduling.engine.message import Message

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

# Every profile's deschedule plugins run before any balance plugin.
POINTS: dict[str, dict[str, Callable[[Turn], None]]] = {
    "deschedule": {
        "RemovePodsViolatingNodeTaints": violations.node_taints,
        "RemovePodsViolatingNodeAffinity": violations.node_affinity,
        "RemovePodsViolatingInterPodAntiAffinity": violations.pod_anti_affinity,
        "PodLifeTime": lifecycle.pod_lifetime,
        "RemoveFailedPods": lifecycle.failed_pods,
        "RemovePodsHavingTooManyRestarts": lifecycle.too_many_restarts,
    },
    "balance": {
        "LowNodeUtilization": utilization.low_node_utilization,
        "HighNodeUtilization": utilization.high_node_utilization,
        "RemoveDuplicates": duplicates.remove_duplicates,
        "RemovePodsViolatingTopologySpreadConstraint": spread.topology_spread,
    },
}


def run_cycle(cluster: "Cluster", policy: Obj) -> Cycle:
    """Evict what a checked policy asks for, without settling in between.

    Each of its `profiles` has `args` by plugin, and the names of the plugins that are enabled at each point.
    """
    cycle = Cycle(cluster, policy)
    if len(cycle.nodes) < 2:
        cycle.findings.append(("", Message("The descheduler does nothing until it sees two Ready nodes.")))
        return cycle
    for point, plugins in POINTS.items():
        for profile in policy["profiles"]:
            guard = evictor.DefaultEvictor(cycle, profile["args"].get(evictor.NAME, {}))
            for name in profile[point]:
                plugins[name](Turn(cycle, guard, name, profile["args"][name]))
    return cycle
