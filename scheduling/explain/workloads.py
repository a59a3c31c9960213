"""Reasons for what has no pod to click: a skipped node, a refused pod, a stuck rollout, a blocked drain."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from scheduling.engine.api.budgets import count_failure
from scheduling.engine.api.objects import (
    Obj,
    condition,
    controller_of,
    dig,
    is_active,
    is_terminating,
    key_of,
    node_key,
)
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.backoff import backed_off_until
from scheduling.engine.controllers.daemon_set.placement import daemon_spec, why_skipped
from scheduling.engine.controllers.deployment.replica_sets import runs_template
from scheduling.engine.controllers.ownership import controlling
from scheduling.engine.controllers.pod_control import refusal
from scheduling.engine.scheduler.decision import decision_of
from scheduling.explain import phrases
from scheduling.explain.ailments import ailment_of, lasting_sickness
from scheduling.explain.budgets import refused_evictions
from scheduling.explain.claims import CLAIM, VOLUME, claim_notes
from scheduling.explain.cron_jobs import cron_notes
from scheduling.explain.headline import headline
from scheduling.explain.health import health_of, name_and_state
from scheduling.explain.leaving import stuck_text
from scheduling.explain.outages import outage_notes
from scheduling.explain.outdated import held_back, is_rolling
from scheduling.explain.pool_growth import arrival
from scheduling.explain.refusals import refusal_text
from scheduling.explain.rejected import last_failure
from scheduling.explain.requests import request_warnings
from scheduling.explain.skew import hard_spreads, skew_notes
from scheduling.explain.staying import why_still_there
from scheduling.explain.tolerance import untolerated_text

PODS_ASKED = 30


class Skipped(NamedTuple):
    node: str
    reason: str
    by_taint: bool  # a selector skips nodes on purpose; a taint often does so unnoticed


def notes(cluster: Cluster, obj: Obj) -> list[str]:
    """What is amiss with a workload, a node, a budget, a claim or a volume. Empty where all is as one would expect."""
    if obj["kind"] == "Node":
        return [
            *outage_notes(cluster, key_of(obj).name),
            *drain_obstacles(cluster, obj),
            *_absent_daemons(cluster, obj),
        ]
    if obj["kind"] == "PodDisruptionBudget":
        return [failure.render(_)] if (failure := count_failure(cluster.store, obj)) else []
    if obj["kind"] in (CLAIM, VOLUME):
        return claim_notes(cluster, obj)
    if obj["kind"] == "CronJob":
        return [*cron_notes(cluster, obj), *_held_up_pod(cluster, obj)]
    if dig(obj, "spec", "template", "spec", "containers") is None:
        return []
    return [
        *_held_up_pod(cluster, obj),
        *troubles(cluster, obj),
        *uneven_spread(cluster, obj),
        *held_back(cluster, obj),
        *skip_notes(skipped_nodes(cluster, obj)),
    ]


def troubles(cluster: Cluster, workload: Obj) -> list[str]:
    found = [*dict.fromkeys(_refusals(cluster, workload)), *stuck_rollout(cluster, workload)]
    if workload["kind"] == "StatefulSet":
        found += _waiting_in_line(cluster, workload)
    return [*found, *request_warnings(workload["spec"]["template"]["spec"])]


def uneven_spread(cluster: Cluster, workload: Obj) -> Iterator[str]:
    if hard_spreads(workload["spec"]["template"]["spec"]):
        yield from skew_notes(cluster, workload, pods_of(cluster, workload))


def _held_up_pod(cluster: Cluster, workload: Obj) -> Iterator[str]:
    """The headline of one pod that waits or is sick, or that stays where it should not. It speaks for the others."""
    pods = sorted(
        filter(is_active, pods_of(cluster, workload)), key=lambda pod: ("nodeName" in pod["spec"], not health_of(pod))
    )
    for pod in pods[:PODS_ASKED]:
        decision = decision_of(cluster, key_of(pod))
        if "nodeName" not in pod["spec"] or ailment_of(cluster, pod) or any(why_still_there(cluster, pod, decision)):
            yield about(pod, headline(cluster, pod, decision))
            return


def about(pod: Obj, text: str) -> str:
    return _("Pod %(pod)s: %(text)s") % {"pod": phrases.short_name(key_of(pod).name), "text": text}


def workload_of(cluster: Cluster, pod: Obj) -> Obj | None:
    """The pod's controller or, behind a ReplicaSet, its Deployment."""
    owner = controlling(cluster, pod)
    return (controlling(cluster, owner) or owner) if owner and owner["kind"] == "ReplicaSet" else owner


def pods_of(cluster: Cluster, workload: Obj) -> list[Obj]:
    return [
        pod for maker in _makers(cluster, workload) for pod in cluster.store.owned_by(maker["metadata"]["uid"], "Pod")
    ]


def stuck_rollout(cluster: Cluster, workload: Obj) -> Iterator[str]:
    if is_rolling(workload) and (sick := lasting_sickness(cluster, pods_of(cluster, workload))):
        yield _(
            "The rollout is stuck: %(pod)s is not ready (%(status)s), and the next pod waits for it."
        ) % name_and_state(sick)
    if workload["kind"] != "Deployment":
        return
    if sum(bool(each["spec"].get("replicas")) for each in _makers(cluster, workload)) < 2:
        return
    waiting = [pod for pod in pods_of(cluster, workload) if is_active(pod) and _has_no_node(cluster, pod)]
    allowed = dig(workload, "spec", "strategy", "rollingUpdate", "maxUnavailable", default=0)
    current = (each for each in _makers(cluster, workload) if runs_template(each, workload))
    if workload["spec"].get("paused"):
        yield _("The rollout is paused.")
    elif waiting and any(arrival(cluster, pod) for pod in waiting):
        return
    elif waiting:
        yield _(
            "The rollout is stuck: %(pod)s is Pending, and maxUnavailable (%(allowed)s, rounded down) lets no more old "
            "pods go until a new one runs."
        ) % {"pod": phrases.short_name(waiting[0]["metadata"]["name"]), "allowed": allowed}
    elif sick := lasting_sickness(cluster, [pod for each in current for pod in pods_of(cluster, each)]):
        yield _(
            "The rollout is stuck: %(pod)s is not ready (%(status)s), and maxUnavailable (%(allowed)s, rounded down) "
            "lets no more old pods go until a new one is."
        ) % {**name_and_state(sick), "allowed": allowed}


def _has_no_node(cluster: Cluster, pod: Obj) -> bool:
    return pod["status"]["phase"] == "Pending" and not cluster.store.get(node_key(pod["spec"].get("nodeName", "")))


def _makers(cluster: Cluster, workload: Obj) -> list[Obj]:
    if workload["kind"] == "Deployment":
        return cluster.store.owned_by(workload["metadata"]["uid"], "ReplicaSet")
    if workload["kind"] == "CronJob":
        return cluster.store.owned_by(workload["metadata"]["uid"], "Job")
    return [workload]


def _refusals(cluster: Cluster, workload: Obj) -> Iterator[str]:
    makers = _makers(cluster, workload)
    for maker in makers:
        if message := refusal(cluster, key_of(maker)):
            others = [each for each in makers if each is not maker and each["spec"]["replicas"]]
            is_rollout = bool(others) and not any(refusal(cluster, key_of(each)) for each in others)
            yield refusal_text(message, is_rollout and runs_template(maker, workload))
        if (due := backed_off_until(cluster, key_of(maker))) is not None:
            loop = _(
                "Its pods fail as soon as they arrive. A real cluster would keep making more; here the next try is at "
                "%(time)s."
            ) % {"time": phrases.clock_time(due)}
            failure = last_failure(cluster, maker)
            yield f"{about(*failure)} {loop}" if failure else loop


def _skipped(spec: Obj, node: Obj) -> Skipped | None:
    skip, name = why_skipped(spec, node), node["metadata"]["name"]
    if skip is None:
        return None
    if skip.reason == "taint":
        return Skipped(name, untolerated_text(spec["tolerations"], skip.taints[0]), True)
    if skip.reason == "node-name":
        return Skipped(name, _("Its nodeName names another node"), False)
    return Skipped(name, _("Its node selector or affinity does not match"), False)


def skipped_nodes(cluster: Cluster, workload: Obj) -> list[Skipped]:
    """The nodes that a DaemonSet has no pod on, and wants none on."""
    if workload["kind"] != "DaemonSet":
        return []
    spec = daemon_spec(workload)
    served = {pod["spec"].get("nodeName") for pod in pods_of(cluster, workload)}
    others = (node for node in cluster.store.all("Node") if node["metadata"]["name"] not in served)
    return list(filter(None, (_skipped(spec, node) for node in others)))


def skip_notes(skipped: Iterable[Skipped]) -> Iterator[str]:
    by_reason: dict[str, list[str]] = {}
    for each in skipped:
        by_reason.setdefault(each.reason, []).append(each.node)
    for reason, nodes in by_reason.items():
        yield _("No pod on %(nodes)s. %(reason)s.") % {"nodes": phrases.listing(nodes), "reason": reason}


def _absent_daemons(cluster: Cluster, node: Obj) -> Iterator[str]:
    present = {dig(controller_of(pod), "uid") for pod in cluster.store.pods_on(node["metadata"]["name"])}
    for daemon_set in cluster.store.all("DaemonSet"):
        if daemon_set["metadata"]["uid"] not in present and (skip := _skipped(daemon_spec(daemon_set), node)):
            values = {**daemon_set["metadata"], "reason": skip.reason}
            yield _("DaemonSet %(name)s skips this node. %(reason)s.") % values


def _waiting_in_line(cluster: Cluster, stateful_set: Obj) -> Iterator[str]:
    pods = pods_of(cluster, stateful_set)
    for pod in filter(is_terminating, pods):
        yield _("%(pod)s cannot be made again until the old one is gone. %(reason)s") % {
            "pod": pod["metadata"]["name"],
            "reason": stuck_text(cluster, pod),
        }
    unready = [pod for pod in pods if is_active(pod) and dig(condition(pod, "Ready"), "status") != "True"]
    if unready and len(pods) < stateful_set["spec"].get("replicas", 1):
        yield _("Its pods start in order, so the rest wait for %(name)s.") % unready[0]["metadata"]


def drain_obstacles(cluster: Cluster, node: Obj) -> list[str]:
    return [*held_by_budgets(cluster, node), *_held_by_bare_pods(cluster, node)]


def _left_by_drain(cluster: Cluster, node: Obj) -> list[Obj]:
    """The pods still on a cordoned node, DaemonSets' aside: what a drain leaves when it cannot finish."""
    pods = cluster.store.pods_on(node["metadata"]["name"]) if dig(node, "spec", "unschedulable") else []
    return [pod for pod in pods if is_active(pod) and dig(controller_of(pod), "kind") != "DaemonSet"]


def held_by_budgets(cluster: Cluster, node: Obj) -> Iterator[str]:
    return refused_evictions(cluster, _left_by_drain(cluster, node))


def _held_by_bare_pods(cluster: Cluster, node: Obj) -> Iterator[str]:
    if bare := [key_of(pod).name for pod in _left_by_drain(cluster, node) if controller_of(pod) is None]:
        yield _("A drain needs --force here, because nothing would recreate %(pods)s.") % {
            "pods": phrases.listing(bare)
        }
