"""What the server itself sets on an object of each kind, between admission and validation."""

import json

from scheduling.engine.api import pods
from scheduling.engine.api.defaults import NAMESPACE_NAME_LABEL
from scheduling.engine.api.kinds import CRD, WORKLOADS, kind_named
from scheduling.engine.api.objects import (
    Obj,
    annotations_of,
    dig,
    labels_of,
    timestamp,
    with_annotations,
    with_condition,
    with_fields,
)
from scheduling.engine.api.request import AdmissionRequest

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
VALUES_TOKEN = "clustersim/values"  # on a Secret whose values a server keeps beside the scenario
TEMPLATE_GENERATION = "deprecated.daemonset.template.generation"
SERVER_FIELDS = (
    "uid", "creationTimestamp", "generation", "resourceVersion", "deletionTimestamp", "deletionGracePeriodSeconds",
    "managedFields", "selfLink",
)  # fmt: skip
WITH_GENERATION = WORKLOADS | {
    "CronJob", CRD, "Ingress", "IngressClass", "NetworkPolicy", "Pod", "PodDisruptionBudget", "PodTemplate",
    "PriorityClass",
}  # fmt: skip
FIRST_STATUS: dict[str, Obj] = {
    "DaemonSet": {"currentNumberScheduled": 0, "desiredNumberScheduled": 0, "numberMisscheduled": 0, "numberReady": 0},
    "HorizontalPodAutoscaler": {"currentMetrics": None, "desiredReplicas": 0},
    "Ingress": {"loadBalancer": {}},
    "Namespace": {"phase": "Active"},
    "PersistentVolume": {"phase": "Pending"},
    "PersistentVolumeClaim": {"phase": "Pending"},
    "PodDisruptionBudget": {"currentHealthy": 0, "desiredHealthy": 0, "disruptionsAllowed": 0, "expectedPods": 0},
    "ReplicaSet": {"replicas": 0},
    "ReplicationController": {"replicas": 0},
    "Service": {"loadBalancer": {}},
    "StatefulSet": {"availableReplicas": 0, "replicas": 0},
}


def prepare_for_create(request: AdmissionRequest, obj: Obj, name: str, uid: str) -> Obj:
    kind, now = request.kind.kind, request.cluster.now
    meta = {field: value for field, value in obj["metadata"].items() if field not in SERVER_FIELDS}
    meta.update(name=name, uid=uid, creationTimestamp=timestamp(now))
    if kind in WITH_GENERATION or request.kind.custom:
        meta["generation"] = 1
    obj = {**obj, "metadata": meta}
    if kind == "Pod":
        return pods.new_pod(obj, now)
    if "status" in obj and kind != "Node" and not request.kind.custom:
        obj["status"] = FIRST_STATUS.get(kind, {})
    if kind == "Namespace":
        obj = with_fields(obj, "metadata", labels=labels_of(obj) | {NAMESPACE_NAME_LABEL: name})
        return with_fields(obj, "spec", finalizers=["kubernetes"])
    if kind == "Job":
        return _with_job_labels(obj)
    if kind == "DaemonSet":
        return with_annotations(obj, {TEMPLATE_GENERATION: "1"})
    if kind == CRD and not kind_named(request.cluster.store, obj["spec"]["names"]["kind"]):
        obj = with_fields(obj, "status", acceptedNames=obj["spec"]["names"])
        return with_condition(obj, now, "Established", "True", reason="InitialNamesAccepted")
    return _without_secret_values(obj) if kind == "Secret" else obj


def prepare_for_update(request: AdmissionRequest, obj: Obj, old: Obj) -> Obj:
    kind, before = request.kind.kind, old["metadata"]
    obj = with_fields(obj, "metadata", **{field: before.get(field) for field in SERVER_FIELDS})
    if "status" in old and not request.kind.custom:
        obj["status"] = old["status"]
    if kind == "Namespace" and not request.trusted:
        obj["spec"] = old["spec"]
    if kind == "DaemonSet":
        count = dig(before, "annotations", TEMPLATE_GENERATION, default="1")
        changed = obj["spec"]["template"] != old["spec"]["template"]
        obj = with_annotations(obj, {TEMPLATE_GENERATION: str(int(count) + changed)})
    reannotated = kind == "Deployment" and obj["metadata"].get("annotations") != before.get("annotations")
    if "generation" in before and (obj.get("spec") != old.get("spec") or reannotated):
        obj["metadata"]["generation"] += 1
    return _without_secret_values(obj) if kind == "Secret" else obj


def last_applied(obj: Obj) -> Obj:
    """The object as it was last applied. Empty if the annotation is missing or holds something else."""
    try:
        value = json.loads(annotations_of(obj).get(LAST_APPLIED, "{}"))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _with_job_labels(job: Obj) -> Obj:
    meta, spec = job["metadata"], job["spec"]
    template = spec["template"]
    if not spec["manualSelector"]:
        own = {"controller-uid": meta["uid"], "job-name": meta["name"]}
        own |= {f"batch.kubernetes.io/{key}": value for key, value in own.items()}
        template = with_fields(template, "metadata", labels=own | labels_of(template))
        selector = spec.get("selector", {})
        wanted = {"batch.kubernetes.io/controller-uid": meta["uid"], **selector.get("matchLabels", {})}
        job = with_fields(job, "spec", template=template, selector={**selector, "matchLabels": wanted})
    return with_fields(job, "metadata", labels=labels_of(job) or labels_of(template) or None)


def _without_secret_values(secret: Obj) -> Obj:
    """The Secret with only its keys, because scenarios get shared."""
    blank = dict.fromkeys([*secret.get("data", ()), *secret.get("stringData", ())], "")
    secret = {field: value for field, value in secret.items() if field != "stringData"}
    if blank:
        secret["data"] = blank
    applied = dig(secret, "metadata", "annotations", LAST_APPLIED)
    return with_annotations(secret, {LAST_APPLIED: _blank_applied(applied)}) if applied else secret


def _blank_applied(text: str) -> str:
    try:
        applied = dict(json.loads(text))
        applied |= {field: dict.fromkeys(applied[field], "") for field in ("data", "stringData") if applied.get(field)}
    except (ValueError, TypeError, RecursionError):
        return ""
    return json.dumps(applied, ensure_ascii=False, separators=(",", ":")) + "\n"
