"""The lists of workloads and of other objects beside the board."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.kinds import kind_named
from scheduling.engine.api.objects import Key, Obj, condition, dig, key_of, labels_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.backoff import backed_off_until
from scheduling.engine.controllers.cluster_autoscaler.status import STATUS
from scheduling.engine.controllers.kubelet.admission import is_static
from scheduling.engine.controllers.pod_control import refusal
from scheduling.engine.store import is_record
from scheduling.explain.ailments import lasting_sickness
from scheduling.explain.budget_selection import selects_no_pod
from scheduling.explain.commands import sim
from scheduling.explain.descheduling import schedule_text
from scheduling.explain.health import Health, health_of
from scheduling.explain.workloads import pods_of
from scheduling.views.board.chips import Chips
from scheduling.views.board.commands import kubectl_on
from scheduling.views.board.fragments import fragment, panel
from scheduling.views.board.owners import WORKLOAD_KINDS
from scheduling.views.board.selection import selector_for

ROWS_SHOWN = 60
SCALABLE_KINDS = ("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController")
SHOWN_ELSEWHERE = ("Pod", "Node", "Event", "ControllerRevision", *WORKLOAD_KINDS)
BUILT_IN = {
    *(("Namespace", name) for name in ("default", "kube-system", "kube-public", "kube-node-lease")),
    *(("PriorityClass", name) for name in ("system-cluster-critical", "system-node-critical")),
    ("ServiceAccount", "default"),
    ("Service", "kubernetes"),
    ("ConfigMap", "kube-root-ca.crt"),
    (STATUS.kind, STATUS.name),
}
ENFORCE_LABEL = "pod-security.kubernetes.io/enforce"


class Row(NamedTuple):
    key: Key
    hue: str
    summary: str
    trouble: str = ""
    retry_at: int | None = None
    fewer: str = ""  # the commands that scale it
    more: str = ""
    is_short: bool = False  # of ready pods

    @property
    def selector(self) -> str:
        return selector_for(self.key)


def render_objects(chips: Chips, editable: bool) -> SafeString:
    cluster, owners = chips.cluster, chips.owners
    others = _other_objects(cluster)
    shown = sorted(owners.workloads, key=lambda obj: not _is_short(obj))[:ROWS_SHOWN]
    workloads = [workload_row(cluster, obj, owners.hue(obj), editable) for obj in shown]
    workloads.sort(key=lambda row: not row.trouble)

    def drawn(rows: list[Row]) -> SafeString:
        return mark_safe("".join(fragment("board/object_row.html", row, chips.language) for row in rows))

    context = {
        "workloads": drawn(workloads),
        "more_workloads": len(owners.workloads[ROWS_SHOWN:]),
        "has_bare_pods": any(
            owners.workload_of(pod) is None and not is_static(pod) for pod in cluster.store.of_kind("Pod").values()
        ),
        "others": drawn([Row(key_of(obj), "", summary(cluster, obj)) for obj in others[:ROWS_SHOWN]]),
        "more_others": len(others[ROWS_SHOWN:]),
        "provisioner": sim("provisioner", "add") if editable and _lacks_provisioner(cluster) else "",
        "is_measured": bool(chips.gauges),
        "descheduler": schedule_text(cluster),
        "editable": editable,
    }
    return panel("board/objects.html", chips.language, **context)


def workload_row(cluster: Cluster, workload: Obj, hue: str, editable: bool) -> Row:
    key = key_of(workload)
    makers = [key, *map(key_of, cluster.store.owned_by(workload["metadata"]["uid"], "ReplicaSet"))]
    retry_at = next(filter(None, (backed_off_until(cluster, maker) for maker in makers)), None)
    row = Row(key, hue, summary(cluster, workload), _trouble(cluster, workload, makers, retry_at), retry_at)
    row = row._replace(is_short=_is_short(workload))
    if not editable or key.kind not in SCALABLE_KINDS:
        return row
    replicas = workload["spec"]["replicas"]
    fewer, more = (kubectl_on(cluster, "scale", key, f"--replicas={max(replicas + by, 0)}") for by in (-1, 1))
    return row._replace(fewer=fewer if replicas else "", more=more)


def _is_short(workload: Obj) -> bool:
    status = workload.get("status") or {}
    if workload["kind"] == "DaemonSet":
        return bool(status.get("numberReady", 0) < status.get("desiredNumberScheduled", 0))
    return workload["kind"] in SCALABLE_KINDS and status.get("readyReplicas", 0) < workload["spec"]["replicas"]


def _trouble(cluster: Cluster, workload: Obj, makers: list[Key], retry_at: int | None) -> str:
    if retry_at:
        return _("Its pods keep failing. Next try in")
    if any(refusal(cluster, maker) for maker in makers):
        return _("The API server refuses its pods")
    if dig(condition(workload, "Progressing"), "status") == "False":
        return _("Its rollout is stuck")
    if dig(condition(workload, "Failed"), "status") == "True":
        return _("It has failed")
    return _sickness(cluster, workload)


def _sickness(cluster: Cluster, workload: Obj) -> str:
    """What ails its pods for good. One that is only starting is no trouble."""
    status = workload.get("status", {})
    present = status.get("replicas", status.get("currentNumberScheduled", status.get("active", 0)))
    if status.get("readyReplicas", status.get("numberReady", status.get("ready", 0))) >= present:
        return ""
    found = lasting_sickness(cluster, pods_of(cluster, workload))
    if found is None:
        return ""
    if health_of(found) is Health.CRASHING:
        return _("A pod keeps crashing")
    return _("A pod is not ready") if health_of(found) is Health.UNREADY else _("A pod cannot start")


def summary(cluster: Cluster, obj: Obj) -> str:
    """The one fact about an object that matters most for placement."""
    spec, status = obj.get("spec") or {}, obj.get("status") or {}
    match obj["kind"]:
        case "DaemonSet":
            return _ready(status.get("numberReady", 0), status.get("desiredNumberScheduled", 0))
        case kind if kind in SCALABLE_KINDS:
            return _ready(status.get("readyReplicas", 0), spec["replicas"])
        case "Job":
            counts = {"done": status.get("succeeded", 0), "wanted": spec.get("completions", 1)}
            return _("%(done)s of %(wanted)s completed") % counts
        case "CronJob":
            return _("suspended") if spec["suspend"] else spec["schedule"]
        case "PodDisruptionBudget" if selects_no_pod(cluster, obj):
            return _("selects no pod")
        case "PodDisruptionBudget":
            allowed = status.get("disruptionsAllowed", 0)
            return ngettext("allows %(count)s eviction", "allows %(count)s evictions", allowed) % {"count": allowed}
        case "HorizontalPodAutoscaler":
            bounds = {"least": spec.get("minReplicas", 1), "most": spec.get("maxReplicas", 0)}
            return _("%(least)s to %(most)s pods") % bounds
        case "ResourceQuota":
            hard = sorted(status.get("hard", {}).items())
            return ", ".join(f"{name} {dig(status, 'used', name, default='0')}/{most}" for name, most in hard)
        case "PriorityClass":
            return str(obj.get("value", 0))
        case "PersistentVolumeClaim" | "PersistentVolume":
            return " · ".join(filter(None, (status.get("phase"), dig(spec, "claimRef", "name"))))
        case "StorageClass":
            return obj.get("volumeBindingMode", "")
        case "Namespace":
            return labels_of(obj).get(ENFORCE_LABEL, "")
    return "" if _is_simulated(cluster, obj["kind"]) else _("kept, but not simulated")


def _ready(ready: int, wanted: int) -> str:
    return _("%(ready)s of %(wanted)s ready") % {"ready": ready, "wanted": wanted}


def _is_simulated(cluster: Cluster, kind: str) -> bool:
    found = kind_named(cluster.store, kind)
    return found is not None and found.simulated


def _other_objects(cluster: Cluster) -> list[Obj]:
    kinds = [kind for kind in cluster.store.kinds() if kind not in SHOWN_ELSEWHERE and not is_record(kind)]
    kinds.sort(key=lambda kind: not _is_simulated(cluster, kind))
    return [
        obj
        for kind in kinds
        for obj in cluster.store.all(kind)
        if (kind, obj["metadata"]["name"]) not in BUILT_IN or ENFORCE_LABEL in labels_of(obj)
    ]


def _lacks_provisioner(cluster: Cluster) -> bool:
    claims = cluster.store.of_kind("PersistentVolumeClaim").values()
    is_awaited = any(dig(claim, "status", "phase") == "Pending" for claim in claims)
    return is_awaited and not cluster.store.of_kind("StorageClass")
