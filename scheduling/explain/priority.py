"""Why a waiting pod's priority did not get it a node."""

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, controller_of, dig, key_of, priority_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.scheduler.decision import Decision
from scheduling.engine.scheduler.framework import Rejection
from scheduling.explain import phrases
from scheduling.explain.reasons import node_reasons


def why_no_preemption(cluster: Cluster, pod: Obj, decision: Decision, node: str) -> str | None:
    """Why preemption does not help on `node`, the one that comes nearest to fitting.

    None where nobody would have expected preemption there.
    """
    first, own = decision.rejections()[node][0], priority_of(pod)
    outcome = dig(decision.preemption, "outcome")
    has_lower = any(priority_of(other) < own for other in cluster.store.pods_on(node))
    if outcome == "never" and has_lower and first.resolvable:
        return _("No node fits, and its preemptionPolicy is Never, so it waits rather than push other pods out.")
    if outcome != "none" or not first.resolvable:
        return None
    left = dig(decision.preemption, "obstacles", node)
    obstacle = Rejection(*left) if left else first
    blocker = blocking_pod(cluster, pod, obstacle)
    values = {
        "node": node,
        "priority": own,
        "reasons": phrases.clauses(node_reasons([obstacle], [])),
        "pod": blocker and phrases.short_name(key_of(blocker).name),
        "home": dig(blocker, "spec", "nodeName"),
    }
    if blocker and priority_of(blocker) < own and values["home"] not in (None, node):
        text = _(
            "Preemption cannot remove %(pod)s, which keeps it off %(node)s: that pod is on %(home)s, and preemption "
            "looks at one node at a time."
        )
    elif not left and not blocker and dig(controller_of(pod), "kind") == "DaemonSet":
        text = _(
            "No room is kept for a DaemonSet's pod: it does not fit on %(node)s (%(reasons)s), and no pod there has a "
            "lower priority to preempt."
        )
    elif own <= 0 and not has_lower:
        return None
    elif blocker:
        text = _(
            "Preemption cannot remove %(pod)s, which keeps it off %(node)s: its priority is not below %(priority)s."
        )
    elif not left:
        text = _("It does not fit on %(node)s (%(reasons)s), and no pod there has a priority below its %(priority)s.")
    elif obstacle.code == "pod-affinity" and all(each.code != obstacle.code for each in decision.rejections()[node]):
        text = _(
            "Preemption gives up on %(node)s, because the pod that it must be near has a lower priority too. "
            "Preemption supposes all such pods gone, and then its affinity fails."
        )
    else:
        text = _(
            "Preemption cannot help on %(node)s: it would not fit even with every pod of lower priority gone "
            "(%(reasons)s)."
        )
    return text % values


def priority_note(pod: Obj, decision: Decision) -> str | None:
    """Say so if preemption had no part to play, although the pod's priority suggests that it might."""
    outcome = dig(decision.preemption, "outcome")
    if (
        outcome == "none"
        and priority_of(pod) > 0
        and not any(each[0].resolvable for each in decision.rejections().values())
    ):
        return _("Its priority does not help: preemption only removes pods, and no pod is what keeps it out.")
    return None


def blocking_pod(cluster: Cluster, pod: Obj, rejection: Rejection) -> Obj | None:
    """The other pod that a rejection names."""
    namespace = rejection.evidence.get("namespace", key_of(pod).namespace)
    return cluster.store.get(Key("Pod", namespace, rejection.evidence.get("pod", "")))
