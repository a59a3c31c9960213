"""Validation of decoded and defaulted objects, with Kubernetes' messages in its order."""

from collections.abc import Callable

from scheduling.engine.api import custom_schemas
from scheduling.engine.api.errors import Errors, FieldError
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.request import AdmissionRequest
from scheduling.engine.api.resize import check_resize
from scheduling.engine.api.validation import (
    autoscalers,
    cluster,
    cron_jobs,
    policies,
    services,
    storage,
    updates,
    workloads,
)
from scheduling.engine.api.validation.metadata import check_metadata
from scheduling.engine.api.validation.pods import check_pod, check_pod_from_template, check_template

CHECKS: dict[str, Callable[[Obj], Errors]] = {
    "ConfigMap": cluster.check_config_keys,
    "CronJob": cron_jobs.check_cron_job,
    "CustomResourceDefinition": cluster.check_definition,
    "DaemonSet": workloads.check_daemon_set,
    "Deployment": workloads.check_deployment,
    "HorizontalPodAutoscaler": autoscalers.check_autoscaler,
    "Job": workloads.check_job,
    "LimitRange": policies.check_limit_range,
    "Node": cluster.check_node,
    "PersistentVolume": storage.check_volume,
    "PersistentVolumeClaim": storage.check_claim,
    "Pod": check_pod,
    "PodDisruptionBudget": policies.check_budget,
    "PodTemplate": lambda obj: check_template(obj["template"], "template"),
    "PriorityClass": policies.check_priority_class,
    "ReplicaSet": workloads.check_replica_set,
    "ReplicationController": workloads.check_replication_controller,
    "ResourceQuota": policies.check_quota,
    "RuntimeClass": cluster.check_runtime_class,
    "Secret": cluster.check_config_keys,
    "Service": services.check_service,
    "StatefulSet": workloads.check_stateful_set,
    "StorageClass": storage.check_class,
}


def validate(request: AdmissionRequest, obj: Obj) -> list[FieldError]:
    if request.trusted and request.old is not None:
        return []
    check = check_pod_from_template if request.trusted and request.creates("Pod") else CHECKS.get(request.kind.kind)
    errors = [*check_metadata(request.kind, obj["metadata"]), *(check(obj) if check else ())]
    if request.kind.kind == "CronJob" and not request.trusted:  # an import is trusted
        errors += cron_jobs.check_zone_in_schedule(obj, request.old)
    elif request.kind.custom and not request.trusted:
        errors += custom_schemas.check(request.cluster.store, request.kind, obj, request.old)
    check_change = check_resize if request.subresource == "resize" else updates.check_update
    return errors if request.old is None else [*errors, *check_change(obj, request.old)]
