"""What can be done to the selected object. The first few are buttons, and the rest go in a menu."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, dig, is_active, is_ready, is_terminating, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.control_plane import scheduler_pods
from scheduling.engine.controllers.cluster_autoscaler.pools import pool_name
from scheduling.engine.controllers.kubelet.pressure import shortages
from scheduling.engine.controllers.kubelet.static_pods import file_of
from scheduling.engine.controllers.pod_autoscaler import autoscalers_of
from scheduling.engine.machines import is_stopped
from scheduling.engine.scheduler.running import is_scheduler_stopped
from scheduling.explain.commands import in_namespace, kubectl, sim
from scheduling.explain.leaving import is_stranded
from scheduling.explain.workloads import pods_of
from scheduling.views.board.commands import kubectl_on
from scheduling.views.board.objects import SCALABLE_KINDS
from scheduling.views.board.owners import WORKLOAD_KINDS
from scheduling.views.board.pools import pool_dialog
from scheduling.views.board.selection import selector_for
from scheduling.views.board.tolerations import toleration_form

ROLLING_KINDS = ("Deployment", "StatefulSet", "DaemonSet")
OUT_OF_SERVICE = "node.kubernetes.io/out-of-service"
UNGATE = ("--type=merge", "-p", '{"spec":{"schedulingGates":null}}')


class MenuItem(NamedTuple):
    """A menu entry that runs `command`, or opens the form at `dialog`."""

    label: str
    command: str = ""
    dialog: str = ""
    help: str = ""
    is_common: bool = False
    group: str = ""  # a line parts it from a neighbour of another group


def actions_for(cluster: Cluster, obj: Obj, workload: Obj | None) -> list[MenuItem]:
    """The actions that an object's menu offers. `workload` is the one that `obj` belongs to, if it is a pod."""
    key = key_of(obj)
    if key.kind == "Pod":
        own = _pod_actions(cluster, obj, workload)
    elif key.kind == "Node":
        own = _node_actions(cluster, obj)
    else:
        own = _other_actions(cluster, obj)
    actions = [*scheduler_actions(cluster, key), *own]
    is_short = sum(action.is_common for action in actions) < 3 and not dig(obj, "spec", "schedulingGates")
    orphan = kubectl_on(cluster, "delete", key, "--cascade=orphan")
    keeping = [MenuItem(_("Delete, but keep its pods"), orphan, group="object")] if key.kind in WORKLOAD_KINDS else []
    return [
        *actions,
        MenuItem(_("Edit YAML"), kubectl_on(cluster, "edit", key), is_common=not (actions or keeping), group="object"),
        *keeping,
        MenuItem(_("Delete"), kubectl_on(cluster, "delete", key), is_common=is_short, group="object"),
    ]


def scheduler_actions(cluster: Cluster, key: Key) -> list[MenuItem]:
    """Stop, on the scheduler's pod. Start is also on its node, as the pod is gone by then."""
    pods = scheduler_pods(cluster)
    if not is_scheduler_stopped(cluster):
        stop = MenuItem(_("Stop the scheduler"), sim("scheduler", "stop"), is_common=True)
        return [stop] if key in pods.values() else []
    start = MenuItem(_("Start the scheduler"), sim("scheduler", "start"), is_common=True)
    return [start] if key in pods.values() or (key.kind == "Node" and key.name in pods) else []


def _form(name: str, key: Key) -> str:
    return f"~/forms/{name}?{urlencode({'target': selector_for(key)})}"


def _pod_actions(cluster: Cluster, pod: Obj, workload: Obj | None) -> Iterator[MenuItem]:
    key = key_of(pod)
    if is_terminating(pod):
        command = kubectl_on(cluster, "delete", key, "--force", "--grace-period=0")
        yield MenuItem(_("Force delete"), command, is_common=True)
    if file := file_of(cluster, pod):
        yield MenuItem(_("Remove its file"), sim("static", "remove", pod["spec"]["nodeName"], file))
    if file or not is_active(pod):
        return
    is_gated = bool(pod["spec"].get("schedulingGates"))
    if is_gated:
        yield MenuItem(_("Remove its gates"), kubectl_on(cluster, "patch", key, *UNGATE), is_common=True)
    yield MenuItem(_("Add a toleration"), dialog=toleration_form(pod, workload), is_common=not is_gated)
    yield MenuItem(_("Add a label"), dialog=_form("label", key))
    if pod["status"].get("phase") == "Running" and not is_stranded(cluster, pod):
        target = [key.name, *in_namespace(cluster, key.namespace)]
        yield MenuItem(
            _("Evict"), sim("pod", "evict", *target), help=_("Like a drain, this respects disruption budgets.")
        )
        yield MenuItem(_("Finish"), sim("pod", "finish", *target), help=_("Its containers exit with code 0."))
        yield MenuItem(_("Fail"), sim("pod", "fail", *target), help=_("Its containers exit with an error."))


def _node_actions(cluster: Cluster, node: Obj) -> Iterator[MenuItem]:
    key = key_of(node)
    name = key.name
    if dig(node, "spec", "unschedulable"):
        yield MenuItem(_("Uncordon"), kubectl("uncordon", name), is_common=True)
    else:
        yield MenuItem(_("Cordon"), kubectl("cordon", name), is_common=True)
    yield MenuItem(_("Drain…"), dialog=_form("drain", key), is_common=True)
    if is_stopped(cluster, name):
        yield MenuItem(_("Start"), sim("node", "start", name), is_common=True)
    else:
        yield MenuItem(_("Stop"), sim("node", "stop", name), is_common=True)
        if is_ready(node):
            yield MenuItem(_("Make it NotReady"), sim("node", "break", name))
        else:
            yield MenuItem(_("Make it Ready"), sim("node", "start", name), is_common=True)
    evicts = _("The kubelet evicts a pod, and the node keeps new ones away.")
    yield MenuItem(_("Run short of memory"), sim("node", "pressure", name, "memory"), help=evicts)
    yield MenuItem(_("Run short of disk space"), sim("node", "pressure", name, "disk"), help=evicts)
    if shortages(cluster, name):
        yield MenuItem(_("Relieve the pressure"), sim("node", "relieve", name))
    if all(taint["key"] != OUT_OF_SERVICE for taint in dig(node, "spec", "taints", default=[])):
        command = kubectl("taint", "node", name, f"{OUT_OF_SERVICE}=nodeshutdown:NoExecute")
        yield MenuItem(_("Mark out of service"), command, help=_("Frees the pods that are stuck on a dead node."))
    yield MenuItem(_("Clone…"), dialog=_form("clone", key), group="grow")
    if pool := pool_name(node):
        yield MenuItem(_("Scale its pool…"), dialog=pool_dialog(pool), help=pool, group="grow")
    else:
        purpose = _("For the cluster autoscaler.")
        yield MenuItem(_("Make a pool of it…"), dialog=_form("pool-like", key), help=purpose, group="grow")


def _other_actions(cluster: Cluster, obj: Obj) -> Iterator[MenuItem]:
    key = key_of(obj)
    pods = pods_of(cluster, obj) if key.kind in WORKLOAD_KINDS else []
    if gated := sorted(key_of(pod).name for pod in pods if pod["spec"].get("schedulingGates")):
        command = kubectl("patch", "pod", *gated, *UNGATE, *in_namespace(cluster, key.namespace))
        yield MenuItem(_("Remove its pods' gates"), command, is_common=True)
    if key.kind in SCALABLE_KINDS:
        yield MenuItem(_("Scale…"), dialog=_form("scale", key), is_common=True)
        if not autoscalers_of(cluster, key):
            yield MenuItem(_("Autoscale…"), dialog=_form("autoscale", key))
    if key.kind == "Deployment":
        command = kubectl_on(cluster, "expose", key, "--port=80")
        yield MenuItem(_("Expose as a Service"), command, help=_("The scheduler spreads the pods of one Service."))
    if key.kind in SCALABLE_KINDS or key.kind in ROLLING_KINDS:
        yield MenuItem(_("Add a toleration"), dialog=toleration_form(obj), is_common=True)
    if key.kind in ROLLING_KINDS:
        yield MenuItem(_("Restart"), kubectl_on(cluster, "rollout restart", key), is_common=True)
        yield MenuItem(_("Set the image…"), dialog=_form("image", key), help=_("Starts a rollout."), group="rollout")
        yield MenuItem(_("Undo the last rollout"), kubectl_on(cluster, "rollout undo", key), group="rollout")
        yield MenuItem(_("Show the rollout history"), kubectl_on(cluster, "rollout history", key), group="rollout")
    if key.kind == "Deployment":
        if obj["spec"].get("paused"):
            yield MenuItem(_("Resume rollouts"), kubectl_on(cluster, "rollout resume", key), is_common=True)
        else:
            yield MenuItem(_("Pause rollouts"), kubectl_on(cluster, "rollout pause", key), group="rollout")
    if key.kind == "Namespace":
        yield MenuItem(_("Set Pod Security…"), dialog=f"~/forms/pod-security?namespace={key.name}", is_common=True)
