"""Describing the kinds that make pods."""

from collections import Counter

from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.selectors import workload_selector
from scheduling.engine.api.tables.cells import NONE, UNSET, joined, pairs
from scheduling.engine.api.tables.rows import count, selector_cell
from scheduling.engine.api.tables.workload_rows import job_duration
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.deployment.replica_sets import runs_template
from scheduling.terminal.kubectl.client import Client
from scheduling.terminal.kubectl.describers.parts import (
    Lines,
    columns,
    controlled_by,
    field,
    identity,
    labels_and_annotations,
    optional,
    section,
)
from scheduling.terminal.kubectl.describers.pod import pod_template
from scheduling.terminal.kubectl.printers.layout import long_date

PHASE_WORDS = {"Running": "Running", "Pending": "Waiting", "Succeeded": "Succeeded", "Failed": "Failed"}
NODE_COUNTS = {
    "Desired Number of Nodes Scheduled": "desiredNumberScheduled",
    "Current Number of Nodes Scheduled": "currentNumberScheduled",
    "Number of Nodes Scheduled with Up-to-date Pods": "updatedNumberScheduled",
    "Number of Nodes Scheduled with Available Pods": "numberAvailable",
    "Number of Nodes Misscheduled": "numberMisscheduled",
}


def deployment(cluster: Cluster, obj: Obj) -> Lines:
    spec = obj["spec"]
    counts = {"updated": "updatedReplicas", "total": "replicas", "available": "availableReplicas"}
    counts["unavailable"] = "unavailableReplicas"
    yield from identity(obj)
    yield _created(obj)
    yield from labels_and_annotations(obj)
    yield _selector(obj)
    yield _replicas(obj, counts)
    yield field("StrategyType", dig(spec, "strategy", "type"))
    yield field("MinReadySeconds", spec.get("minReadySeconds", 0))
    if rolling := dig(spec, "strategy", "rollingUpdate"):
        limits = f"{rolling.get('maxUnavailable')} max unavailable, {rolling.get('maxSurge')} max surge"
        yield field("RollingUpdateStrategy", limits)
    yield from pod_template(spec["template"])
    yield from _conditions(obj)
    if replica_sets := Client(cluster).owned_by(obj, "ReplicaSet"):
        replica_sets.sort(key=lambda found: found["metadata"]["creationTimestamp"])
        new = [found for found in replica_sets if runs_template(found, obj)][:1]
        yield field("OldReplicaSets", _replica_sets_text([found for found in replica_sets if found not in new]))
        yield field("NewReplicaSet", _replica_sets_text(new))


def _replica_sets_text(replica_sets: list[Obj]) -> str:
    texts = (
        f"{found['metadata']['name']} ({count(found, 'replicas')}/{found['spec']['replicas']} replicas created)"
        for found in replica_sets
    )
    return ", ".join(texts) or NONE


def replica_set(cluster: Cluster, obj: Obj) -> Lines:
    yield from identity(obj)
    yield _selector(obj)
    yield from labels_and_annotations(obj)
    yield from controlled_by(obj)
    yield field("Replicas", f"{count(obj, 'replicas')} current / {obj['spec']['replicas']} desired")
    yield _pods_status(cluster, obj)
    yield from pod_template(obj["spec"]["template"])
    yield from _conditions(obj)


def daemon_set(cluster: Cluster, obj: Obj) -> Lines:
    yield from identity(obj)
    yield _selector(obj)
    yield field("Node-Selector", joined(pairs(dig(obj, "spec", "template", "spec", "nodeSelector"))))
    yield from labels_and_annotations(obj)
    yield from (f"{title}: {count(obj, name)}" for title, name in NODE_COUNTS.items())
    yield _pods_status(cluster, obj)
    yield from pod_template(obj["spec"]["template"])


def stateful_set(cluster: Cluster, obj: Obj) -> Lines:
    spec = obj["spec"]
    yield from identity(obj)
    yield _created(obj)
    yield _selector(obj)
    yield from labels_and_annotations(obj)
    yield _replicas(obj, {"total": "replicas"})
    yield field("Update Strategy", dig(spec, "updateStrategy", "type"))
    yield from optional("  Partition", dig(spec, "updateStrategy", "rollingUpdate", "partition"))
    yield _pods_status(cluster, obj)
    yield from pod_template(spec["template"])
    claims = spec.get("volumeClaimTemplates", ())
    yield from section("Volume Claims", (line for claim in claims for line in _claim_template(claim)))


def _claim_template(claim: Obj) -> Lines:
    yield field("Name", dig(claim, "metadata", "name", default=""))
    yield field("StorageClass", dig(claim, "spec", "storageClassName", default=""))
    yield field("Labels", joined(pairs(dig(claim, "metadata", "labels"))))
    yield field("Annotations", joined(pairs(dig(claim, "metadata", "annotations"))))
    yield field("Capacity", dig(claim, "spec", "resources", "requests", "storage", default="<default>"))
    yield field("Access Modes", dig(claim, "spec", "accessModes", default=[]))


def job(cluster: Cluster, obj: Obj) -> Lines:
    spec, status = obj["spec"], obj.get("status", {})
    yield from identity(obj)
    yield _selector(obj)
    yield from labels_and_annotations(obj)
    yield from controlled_by(obj)
    yield from optional("Parallelism", spec.get("parallelism"))
    yield field("Completions", spec.get("completions", UNSET))
    yield from optional("Completion Mode", spec.get("completionMode"))
    yield from optional("Suspend", spec.get("suspend"))
    yield from optional("Backoff Limit", spec.get("backoffLimit"))
    yield from optional("TTL Seconds After Finished", spec.get("ttlSecondsAfterFinished"))
    if "startTime" in status:
        yield field("Start Time", long_date(status["startTime"]))
    if "completionTime" in status:
        yield field("Completed At", long_date(status["completionTime"]))
        yield field("Duration", job_duration(obj, cluster.now))
    if "activeDeadlineSeconds" in spec:
        yield field("Active Deadline Seconds", f"{spec['activeDeadlineSeconds']}s")
    active, ready, succeeded, failed = (count(obj, name) for name in ("active", "ready", "succeeded", "failed"))
    yield field("Pods Statuses", f"{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed")
    yield from pod_template(spec["template"])


def cron_job(cluster: Cluster, obj: Obj) -> Lines:
    spec, status = obj["spec"], obj.get("status", {})
    job_spec, deadline = spec["jobTemplate"]["spec"], spec.get("startingDeadlineSeconds")
    yield from identity(obj)
    yield from labels_and_annotations(obj)
    yield field("Schedule", spec["schedule"])
    yield field("Concurrency Policy", spec["concurrencyPolicy"])
    yield field("Suspend", str(spec["suspend"]))
    yield field("Successful Job History Limit", spec["successfulJobsHistoryLimit"])
    yield field("Failed Job History Limit", spec["failedJobsHistoryLimit"])
    yield field("Starting Deadline Seconds", UNSET if deadline is None else f"{deadline}s")
    yield field("Selector", UNSET)
    yield field("Parallelism", job_spec.get("parallelism", UNSET))
    yield field("Completions", job_spec.get("completions", UNSET))
    if "activeDeadlineSeconds" in job_spec:
        yield field("Active Deadline Seconds", f"{job_spec['activeDeadlineSeconds']}s")
    yield from pod_template(job_spec["template"])
    yield field("Last Schedule Time", long_date(last) if (last := status.get("lastScheduleTime")) else UNSET)
    yield field("Active Jobs", ", ".join(each["name"] for each in status.get("active", ())) or NONE)


def _created(obj: Obj) -> str:
    return field("CreationTimestamp", long_date(obj["metadata"].get("creationTimestamp")))


def _selector(obj: Obj) -> str:
    return field("Selector", selector_cell(workload_selector(obj)))


def _replicas(obj: Obj, counts: dict[str, str]) -> str:
    others = (f"{count(obj, name)} {word}" for word, name in counts.items())
    return field("Replicas", " | ".join((f"{obj['spec']['replicas']} desired", *others)))


def _pods_status(cluster: Cluster, obj: Obj) -> str:
    phases = Counter(dig(pod, "status", "phase") for pod in Client(cluster).owned_by(obj, "Pod"))
    return field("Pods Status", " / ".join(f"{phases[phase]} {word}" for phase, word in PHASE_WORDS.items()))


def _conditions(obj: Obj) -> Lines:
    conditions = dig(obj, "status", "conditions", default=[])
    if rows := [(f"{found['type']} ", found["status"], found.get("reason", "")) for found in conditions]:
        yield from section("Conditions", columns(("Type", "Status", "Reason"), rows))
