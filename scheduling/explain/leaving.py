"""Why a pod had to go, or is about to, and who takes its place."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, controller_of, dig, key_of, node_key, seconds_at
from scheduling.engine.api.taints import taint_text
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers import pod_gc
from scheduling.engine.controllers.kubelet import machine, termination
from scheduling.engine.controllers.taint_eviction import Countdown
from scheduling.engine.departures import Departure, departures
from scheduling.engine.happening_data import (
    Removal,
)
from scheduling.engine.happenings import Cause
from scheduling.engine.machines import is_stopped
from scheduling.engine.scheduler.decision import Decision
from scheduling.explain import phrases
from scheduling.explain.ailments import stopping_until
from scheduling.explain.descheduling import ground_text
from scheduling.explain.layout import Cell, Table
from scheduling.explain.tolerance import OUTAGE_TAINTS


def departure_of(cluster: Cluster, pod: Obj) -> Departure | None:
    uid = pod["metadata"]["uid"]
    return next((record for record in departures(cluster) if record["pod"]["metadata"]["uid"] == uid), None)


def last_departure(cluster: Cluster, key: Key) -> Departure | None:
    return next((record for record in reversed(departures(cluster)) if key_of(record["pod"]) == key), None)


def eviction_text(departure: Removal) -> str:
    """Why a pod was evicted. A `Departure` says more than a happening's data, because it has the pod."""
    taint, pod, by = departure.get("taint"), departure.get("pod"), departure.get("by", "").partition("/")[2]
    facts = {**departure, "taint": taint and taint_text(taint), "by": by}
    match Cause(departure["cause"]):
        case Cause.TAINT if departure["toleration"] is None:
            return _("Evicted from %(node)s at once, because it does not tolerate the taint %(taint)s.") % facts
        case Cause.TAINT:
            seconds = phrases.duration(max(dig(departure["toleration"], "tolerationSeconds", default=0), 0))
            text = _("Evicted from %(node)s, because it tolerates the taint %(taint)s for only %(seconds)s.")
            return text % {**facts, "seconds": seconds}
        case Cause.PREEMPTION if pod is None:
            return _("Preempted on %(node)s to make room for %(by)s.") % facts
        case Cause.PREEMPTION:
            return _(
                "Preempted on %(node)s to make room for %(by)s, whose priority of %(by_priority)s is above its own "
                "%(own)s."
            ) % {**facts, "own": dig(pod, "spec", "priority", default=0)}
        case Cause.EVICTION_API if departure.get("autoscaler"):
            return _("Evicted by the cluster autoscaler, to remove the unneeded node %(node)s.") % facts
        case Cause.NODE_GONE if departure.get("autoscaler"):
            return _("It was expendable, and went when the cluster autoscaler removed %(node)s.") % facts
        case Cause.EVICTION_API if "descheduler" in departure:
            return ground_text(departure["descheduler"])
        case Cause.EVICTION_API:
            return _("Evicted from %(node)s on request, as a drain does it.") % facts
        case Cause.PRESSURE if "limit" in departure:
            return _("Evicted by the kubelet, because it wrote more to disk than its limit of %(limit)s.") % facts
        case Cause.PRESSURE:
            text = _("Evicted by the kubelet, because %(node)s ran low on %(resource)s.")
            return text % {**facts, "resource": phrases.resource_name(departure["resource"])}
        case Cause.NODE_GONE:
            return _("Removed, because there is no node named %(node)s.") % facts
        case Cause.OUT_OF_SERVICE:
            return _("Removed by force, because %(node)s was marked out of service.") % facts
        case Cause.DAEMON_UNFIT if facts["taint"]:
            return _("Its DaemonSet took it off %(node)s, because it does not tolerate the taint %(taint)s.") % facts
    return _("Its DaemonSet took it off %(node)s, whose labels no longer match.") % facts


def succession_text(pod: Obj, replacement: str | None) -> str:
    owner = controller_of(pod)
    if owner is None:
        return _("It is a bare pod: no controller owns it, so nothing recreates it.")
    if replacement:
        text = _("Pods never move. Its %(kind)s made a new one, %(replacement)s, in its place.")
        return text % {**owner, "replacement": replacement}
    if owner["kind"] == "DaemonSet":
        return _("A DaemonSet runs one pod on each node that suits it, so none is made elsewhere.")
    if owner["kind"] == "StatefulSet":
        return _("A StatefulSet never runs two pods of one name, so it makes a new one only once this one is gone.")
    return _("Its %(kind)s has not made a replacement.") % owner


def stuck_text(cluster: Cluster, pod: Obj) -> str:
    """Why a Terminating pod is still there."""
    node = pod["spec"].get("nodeName", "")
    if due := stopping_until(cluster, pod):
        text = _("It is still stopping, and keeps its room on %(node)s until %(time)s.")
        if termination.exit_code(pod) and due >= seconds_at(pod["metadata"]["deletionTimestamp"]):
            text = _(
                "It is still stopping, and keeps its room on %(node)s until it is killed at %(time)s, after its grace "
                "period of %(grace)s s."
            )
        grace = pod["metadata"].get("deletionGracePeriodSeconds", 0)
        return text % {"node": node, "time": phrases.clock_time(due), "grace": grace}
    if finalizers := pod["metadata"].get("finalizers"):
        return _("Stuck Terminating until its finalizers are removed: %(names)s.") % {
            "names": phrases.listing(finalizers)
        }
    if node and cluster.store.get(node_key(node)) is None:
        return stranded_text(cluster, pod)
    if is_stopped(cluster, node):
        return _("Stuck Terminating: %(node)s is down, so its kubelet cannot confirm that the pod has stopped.") % {
            "node": node
        }
    if node and not machine.runs_containers(cluster, node):
        return _("Stuck Terminating: %(node)s is NotReady, and its kubelet cannot stop containers.") % {"node": node}
    return _("It is shutting down.")


def is_stranded(cluster: Cluster, pod: Obj) -> bool:
    """Whether the pod had started on a node that has since been deleted."""
    node = pod["spec"].get("nodeName")
    return bool(node) and cluster.store.get(node_key(node)) is None and pod["status"].get("phase") != "Pending"


def removal_time(cluster: Cluster, node: str) -> int | None:
    """When the control plane removes the pods of a node that does not exist."""
    return cluster.timer(pod_gc.NAME, node_key(node))


def stranded_text(cluster: Cluster, pod: Obj) -> str:
    node = pod["spec"]["nodeName"]
    return _(
        "Its node, %(node)s, is gone. Kubernetes lists the pod with its last known status until it removes it, at "
        "%(time)s."
    ) % {"node": node, "time": phrases.clock_time(removal_time(cluster, node) or cluster.now)}


def countdown_text(timer: Countdown) -> str:
    return _("It will be evicted at %(time)s: it tolerates the taint %(taint)s for only %(seconds)s.") % {
        "time": phrases.clock_time(timer["due"]),
        "taint": taint_text(timer["taint"]),
        "seconds": phrases.duration(timer["due"] - timer["since"]),
    }


def countdown_notes(timer: Countdown, decision: Decision | None) -> Iterator[str]:
    if timer["taint"]["key"] in OUTAGE_TAINTS:
        yield _("Unless a pod says otherwise, Kubernetes lets it wait 300 s for its node to come back.")
    elif decision and any(
        row["node"] == decision.node and taint_text(timer["taint"]) in map(taint_text, row["taints"])
        for row in decision.overviews.get("TaintToleration", ())
    ):
        yield _(
            "The taint was already there when it was placed. The scheduler ignores tolerationSeconds, so a pod can "
            "be let onto a node that will evict it."
        )


def eviction_table(
    pod: Obj, taint: Obj, toleration: Obj | None, deadline: int | None, replacement: str | None
) -> Table:
    seconds = dig(toleration, "tolerationSeconds")
    owner = controller_of(pod)
    if owner and owner["kind"] == "DaemonSet" and toleration is None:
        owner = None  # it makes no pod for a node whose taint it does not tolerate
    rows = [
        (_("Taint"), Cell(taint_text(taint), code=True)),
        (
            _("Toleration"),
            Cell(phrases.toleration_text(toleration), code=True) if toleration else Cell(_("none"), "bad"),
        ),
        ("tolerationSeconds", Cell("–" if seconds is None else str(seconds))),
        (_("Deadline"), Cell(_("at once") if deadline is None else phrases.clock_time(deadline))),
        (_("Replaced by"), Cell(replacement or (f"{owner['kind']} {owner['name']}" if owner else _("nobody")))),
    ]
    note = _(
        "The first toleration that matches counts. Once a countdown runs, only removing the taint or tolerating it "
        "for good stops it."
    )
    title = _("Eviction of %(pod)s") % {"pod": key_of(pod).name}
    return Table(title, [], [[Cell(name), cell] for name, cell in rows], note if toleration else "")
