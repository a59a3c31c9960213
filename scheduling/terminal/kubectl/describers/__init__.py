"""What `kubectl describe` prints for each kind."""

from collections.abc import Callable

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import Cluster
from scheduling.terminal.kubectl.describers import (
    autoscaler,
    endpoints,
    node,
    others,
    pod,
    policies,
    storage,
    workloads,
)
from scheduling.terminal.kubectl.describers.parts import Lines, event_lines
from scheduling.terminal.kubectl.printers.layout import align

DESCRIBERS: dict[str, Callable[[Cluster, Obj], Lines]] = {
    "ConfigMap": others.config_map,
    "CronJob": workloads.cron_job,
    "DaemonSet": workloads.daemon_set,
    "Deployment": workloads.deployment,
    "Endpoints": endpoints.endpoints,
    "EndpointSlice": endpoints.endpoint_slice,
    "HorizontalPodAutoscaler": autoscaler.autoscaler,
    "Job": workloads.job,
    "LimitRange": policies.limit_range,
    "Namespace": policies.namespace,
    "Node": node.node,
    "PersistentVolume": storage.persistent_volume,
    "PersistentVolumeClaim": storage.volume_claim,
    "Pod": pod.pod,
    "PodDisruptionBudget": policies.disruption_budget,
    "PriorityClass": policies.priority_class,
    "ReplicaSet": workloads.replica_set,
    "ReplicationController": workloads.replica_set,
    "ResourceQuota": policies.resource_quota,
    "Service": others.service,
    "StatefulSet": workloads.stateful_set,
    "StorageClass": storage.storage_class,
}
# The rest end with their Events.
WITHOUT_EVENTS = ("LimitRange", "Namespace", "ResourceQuota", "Secret")


def describe(cluster: Cluster, obj: Obj, events: list[Obj] | None) -> str:
    """The description of one object. Without `events`, that section is left out."""
    lines = list(DESCRIBERS.get(obj["kind"], others.generic)(cluster, obj))
    if events is not None and obj["kind"] not in WITHOUT_EVENTS:
        lines += event_lines(events, cluster.now)
    cluster.spend(10 * len(lines))
    return align("\n".join(lines))
