"""The few words about a pod that go on the board itself."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, is_active, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.machines import is_stopped
from scheduling.engine.scheduler.config import profiles
from scheduling.engine.scheduler.decision import decision_of
from scheduling.engine.scheduler.framework import Rejection
from scheduling.engine.scheduler.running import is_scheduler_stopped
from scheduling.explain import phrases
from scheduling.explain.cluster_remedies import has_claims
from scheduling.explain.health import Health, health_of
from scheduling.explain.pod import decision_now
from scheduling.explain.pool_growth import arrival
from scheduling.explain.reasons import no_node_fits, node_reasons, reason_text, tied_to
from scheduling.explain.scores import total
from scheduling.explain.verdicts import closest_first, verdicts


class Note(NamedTuple):
    fits: bool
    text: str


def node_notes(cluster: Cluster, key: Key) -> dict[str, Note]:
    """How each node stands toward the pod now, which is what the board shows."""
    pod = cluster.store.get(key)
    decision = decision_now(cluster, key) if pod and is_active(pod) else None
    if pod is None or decision is None:
        return {}
    if decision.refusal:
        return {
            node.name: Note(False, reason_text(Rejection(*decision.refusal))) for node in cluster.store.of_kind("Node")
        }
    scores = decision.scores()
    notes = {}
    for node, _failed, reasons in verdicts(pod, decision):
        values = {"reasons": phrases.clauses(reasons), "points": total(scores.get(node, []))}
        if node == pod["spec"].get("nodeName"):
            text = _("Runs here, and would get %(points)s points now") if node in scores else _("Runs here")
            if reasons:
                text = _("Runs here, but would not be let in now: %(reasons)s")
            if pod["status"]["phase"] == "Pending":
                text = _("Bound here, but not started")
            elif health_of(pod) in (Health.BLOCKED, Health.CRASHING):
                text = _("Bound here, but not running")
            elif is_stopped(cluster, node):
                text = _("Ran here when the node was last heard from")
            notes[node] = Note(True, text % values)
        elif reasons:
            notes[node] = Note(False, phrases.clauses(reasons))
        else:
            notes[node] = Note(
                True, (_("Would fit now, with %(points)s points") if scores else _("Would fit now")) % values
            )
    return notes


def decision_notes(cluster: Cluster, key: Key) -> dict[str, Note]:
    """How each node stood when the pod was scheduled, which is what a replay shows."""
    pod, decision = cluster.store.get(key), decision_of(cluster, key)
    if pod is None or decision is None or decision.node is None:
        return node_notes(cluster, key)
    scores = decision.scores()
    notes = {}
    for node, _failed, reasons in verdicts(pod, decision):
        if node == decision.node:
            text = _("Chosen, with %(points)s points") if node in scores else _("Chosen")
        else:
            text = _("Fits, with %(points)s points") if node in scores else _("Fits")
        is_rejected = bool(reasons) and node != decision.node  # a preemptor's node was full until it made room
        told = phrases.clauses(reasons) if is_rejected else text % {"points": total(scores.get(node, []))}
        notes[node] = Note(not is_rejected, told)
    return notes


def short_reason(cluster: Cluster, pod: Obj) -> str:
    """Why a pod has no node."""
    if pod["spec"].get("schedulingGates"):
        return _("Held by a scheduling gate.")
    if pod["spec"].get("nodeName"):
        return _("There is no node named %(nodeName)s.") % pod["spec"]
    if is_scheduler_stopped(cluster) and pod["spec"]["schedulerName"] in profiles(cluster):
        return _("The scheduler is stopped.")
    if pod["status"].get("nominatedNodeName"):
        return _("Waiting for room on %(nominatedNodeName)s.") % pod["status"]
    if coming := arrival(cluster, pod):
        return _("Waiting for a new node of the pool %(pool)s.") % {"pool": coming[0]}
    decision = decision_of(cluster, key_of(pod))
    if decision is None:
        return _("No built-in scheduler is named %(schedulerName)s.") % pod["spec"]
    if decision.node:
        return _("Waiting for its volume.") if has_claims(pod["spec"]) else _("Waiting for the scheduler.")
    if decision.refusal:
        return reason_text(Rejection(*decision.refusal))
    tolerations, nearest = pod["spec"].get("tolerations", []), closest_first(pod, decision)
    if not nearest:
        return no_node_fits(decision, tolerations)
    reasons = node_reasons(decision.rejections()[nearest[0]], tolerations)
    text = (
        _("Only for %(node)s: %(reason)s") if tied_to(decision) else _("No node fits. Closest is %(node)s: %(reason)s")
    )
    return text % {"node": nearest[0], "reason": reasons[0]}
