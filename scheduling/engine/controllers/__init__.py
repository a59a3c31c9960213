"""The control loops, one a file, in the order that settling runs them."""

from scheduling.engine.controllers import (
    adoption,
    cluster_autoscaler,
    cron_job,
    daemon_set,
    deployment,
    descheduler,
    disruption,
    garbage_collector,
    job,
    kubelet,
    namespace,
    node_eviction,
    node_lifecycle,
    pod_autoscaler,
    pod_gc,
    replica_set,
    resource_quota,
    stateful_set,
    taint_eviction,
    traffic,
)
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.cluster_autoscaler import lifecycle
from scheduling.engine.controllers.job import tracking
from scheduling.engine.controllers.kubelet import memory_use, pressure, resizing, runtime, static_pods, storage_limit
from scheduling.engine.controllers.volumes import claims, ephemeral, reclaim

# A controller runs only once those before it are idle, so each sees the finished work of those it builds on.
CONTROLLERS: list[Controller] = [
    static_pods.CONTROLLER,
    kubelet.CONTROLLER,
    runtime.CONTROLLER,
    runtime.CONTAINERS_CONTROLLER,
    storage_limit.CONTROLLER,
    resizing.CONTROLLER,
    pressure.CONTROLLER,
    taint_eviction.CONTROLLER,
    node_lifecycle.CONTROLLER,
    node_eviction.CONTROLLER,
    pod_gc.CONTROLLER,
    namespace.CONTROLLER,
    garbage_collector.CONTROLLER,
    reclaim.CONTROLLER,
    claims.CONTROLLER,
    ephemeral.CONTROLLER,
    tracking.CONTROLLER,
    adoption.CONTROLLER,
    replica_set.CONTROLLER,
    replica_set.LEGACY_CONTROLLER,
    deployment.CONTROLLER,
    daemon_set.CONTROLLER,
    stateful_set.CONTROLLER,
    job.CONTROLLER,
    cron_job.CONTROLLER,
    disruption.CONTROLLER,
    resource_quota.CONTROLLER,
    traffic.CONTROLLER,
    memory_use.CONTROLLER,
    pod_autoscaler.CONTROLLER,
    lifecycle.CONTROLLER,
    cluster_autoscaler.CONTROLLER,
    descheduler.CONTROLLER,
]
