"""Why a pod is on a node that one would expect it to have left, or never to have reached."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.matching import wants_node
from scheduling.engine.api.objects import Obj, controller_of, dig, key_of, node_key, seconds_at
from scheduling.engine.api.taints import first_toleration, taint_text, untolerated
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler.pools import TO_BE_DELETED
from scheduling.engine.controllers.node_lifecycle import UNSCHEDULABLE
from scheduling.engine.controllers.ownership import controlling, created_at
from scheduling.engine.controllers.taint_eviction import allowed_stay
from scheduling.engine.scheduler.decision import Decision
from scheduling.explain.budgets import refused_evictions
from scheduling.explain.claims import bypassed_claims
from scheduling.explain.outages import outage_notes
from scheduling.explain.tolerance import BUILT_IN, OUTAGE_TAINTS


def why_still_there(cluster: Cluster, pod: Obj, decision: Decision | None) -> Iterator[str]:
    """Why an active pod is still on its node, the most pressing reason first."""
    node = cluster.store.get(node_key(pod["spec"]["nodeName"]))
    if node is None:
        return
    yield from outage_notes(cluster, key_of(node).name)
    yield from unintended_placement(cluster, pod, decision)
    if dig(node, "spec", "unschedulable") and not _is_daemon(pod):
        yield from refused_evictions(cluster, [pod])


def unintended_placement(cluster: Cluster, pod: Obj, decision: Decision | None) -> Iterator[str]:
    """Say how the pod's own spec put or keeps it where it most likely was not meant to be."""
    node = cluster.store.get(node_key(pod["spec"]["nodeName"]))
    yield from bypassed_claims(cluster, pod)
    if node is None or _is_daemon(pod):
        return
    for taint in dig(node, "spec", "taints", default=()):
        values = {"node": key_of(node).name, "taint": taint["key"]}
        if taint["key"] in OUTAGE_TAINTS and taint["effect"] == "NoExecute" and allowed_stay(pod, node) is None:
            yield (
                _("It is never evicted from %(node)s, because it tolerates %(taint)s with no tolerationSeconds.")
                % values
            )
        elif taint["key"] == UNSCHEDULABLE and _came_after(cluster, pod, taint, decision):
            if decision:
                yield _("It tolerates %(taint)s, so neither a cordon nor a drain keeps it off %(node)s.") % values
            else:
                yield (
                    _("Its nodeName skips the scheduler, so neither a cordon nor a drain keeps it off %(node)s.")
                    % values
                )


def not_evicted_by(cluster: Cluster, pod: Obj) -> Iterator[str]:
    """Name a change to a placed pod's node that would keep it out today, and yet evicts nothing."""
    node, spec = cluster.store.get(node_key(pod["spec"]["nodeName"])), pod["spec"]
    if node is None:
        return
    taints = untolerated(dig(node, "spec", "taints", default=()), spec.get("tolerations", []), ["NoSchedule"])
    if own := [taint for taint in taints if not taint["key"].startswith((BUILT_IN, TO_BE_DELETED))]:
        yield _("The taint %(taint)s does not evict it: only NoExecute acts on running pods.") % {
            "taint": taint_text(own[0])
        }
    elif not wants_node(spec, node):
        yield (
            _("%(nodeName)s no longer has the labels that it asks for, but those count only when a pod is placed.")
            % spec
        )


def _came_after(cluster: Cluster, pod: Obj, taint: Obj, decision: Decision | None) -> bool:
    """Whether the pod was put on its node while the node had the taint. An imported pod's nodeName is no sign of it."""
    if "timeAdded" not in taint:
        return False
    since = seconds_at(taint["timeAdded"])
    if decision:
        return decision.at >= since and first_toleration(pod["spec"].get("tolerations", ()), taint) is not None
    if controller_of(pod):
        return created_at(pod) >= since and bool(dig(controlling(cluster, pod), "spec", "template", "spec", "nodeName"))
    return created_at(pod) > since


def _is_daemon(pod: Obj) -> bool:
    return dig(controller_of(pod), "kind") in ("DaemonSet", "Node")
