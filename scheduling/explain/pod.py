"""Why is this pod here? Everything that the page and `clustersim why` say about one pod."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, condition, dig, is_active, is_terminating, key_of, node_key
from scheduling.engine.api.resize import PENDING
from scheduling.engine.api.taints import first_toleration
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet.admission import is_static
from scheduling.engine.controllers.taint_eviction import countdown
from scheduling.engine.departures import Departure
from scheduling.engine.machines import is_stopped
from scheduling.engine.scheduler.decision import Decision, decision_of, describe
from scheduling.explain import leaving, phrases
from scheduling.explain.ailments import ailment_of
from scheduling.explain.containers import ailment_message, container_table, later_phases, restart_notes
from scheduling.explain.evidence import evidence_tables, preemption_table
from scheduling.explain.headline import lead, pipeline, standing
from scheduling.explain.layout import Phase, Table
from scheduling.explain.other_schedulers import comparison_notes, comparison_tables
from scheduling.explain.pool_growth import pools_table
from scheduling.explain.pool_shrinking import pod_outlook
from scheduling.explain.priority import priority_note
from scheduling.explain.reasons import node_reasons
from scheduling.explain.rejected import is_rejected
from scheduling.explain.requests import request_warnings, requests_table
from scheduling.explain.rollouts import why_deadlocked
from scheduling.explain.shadowing import shadow_notes
from scheduling.explain.staying import not_evicted_by
from scheduling.explain.surprises import surprises
from scheduling.explain.tolerance import taint_table
from scheduling.explain.verdicts import Verdict, closest_first, verdicts
from scheduling.explain.workloads import stuck_rollout, uneven_spread, workload_of


@dataclass
class Explanation:
    pod: Obj
    headline: str
    decision: Decision | None = None
    notes: list[str] = field(default_factory=list)
    pipeline: list[Phase] = field(default_factory=list)
    message: str = ""  # Kubernetes' own
    today: str = ""  # for a placed pod: whether the decision would be the same now
    verdicts: list[Verdict] = field(default_factory=list)
    focus: list[Table] = field(default_factory=list)  # shown first: an eviction, a preemption, one node's taints
    tables: list[Table] = field(default_factory=list)
    placement: str = ""  # why this node, where the headline is about its containers instead


def explain(cluster: Cluster, key: Key, node: str | None = None) -> Explanation | None:
    """Explain a live or an evicted pod. `node` is one that the reader asks about."""
    pod = cluster.store.get(key)
    if pod is None:
        gone = leaving.last_departure(cluster, key)
        return _of_evicted(gone) if gone else None
    departure = leaving.departure_of(cluster, pod)
    if is_terminating(pod):
        found = _of_evicted(departure) if departure else Explanation(pod, "")
        found.notes.insert(0, found.headline)
        found.pod, found.headline = pod, leaving.stuck_text(cluster, pod)
        found.notes = list(filter(None, found.notes))
        return found
    if departure:  # the kubelet leaves the pods that it evicts behind, as Failed
        return _of_evicted(departure)
    found = _of_live(cluster, pod, node)
    if is_active(pod):
        _add_caveats(cluster, found)
    return found


def decision_now(cluster: Cluster, key: Key) -> Decision | None:
    """What the scheduler would decide for the pod today, if it had no node. It never sees a static pod."""
    if (pod := cluster.store.get(key)) and is_static(pod):
        return None
    found = cluster.scheduler.dry_run(key)
    return describe(found, cluster.now, whole=True) if found else None


def _of_evicted(departure: Departure) -> Explanation:
    pod, replacement = departure["pod"], departure["replacement"]
    found = Explanation(pod, leaving.eviction_text(departure), notes=[leaving.succession_text(pod, replacement)])
    if taint := departure.get("taint"):
        found.focus = [
            leaving.eviction_table(pod, taint, departure.get("toleration"), departure.get("deadline"), replacement),
            taint_table(departure["node"] or "", [taint], pod["spec"].get("tolerations", [])),
        ]
    return found


def _of_live(cluster: Cluster, pod: Obj, asked: str | None) -> Explanation:
    key, home = key_of(pod), pod["spec"].get("nodeName")
    decision = decision_of(cluster, key)
    first, *rest = lead(cluster, pod, decision)
    found = Explanation(pod, first, decision, [*rest, *_notes(cluster, pod, decision)], message=_message(pod, decision))
    if timer := countdown(cluster, key):
        found.notes = [*leaving.countdown_notes(timer, decision), found.headline, *found.notes]
        found.headline = leaving.countdown_text(timer)
        found.focus.append(leaving.eviction_table(pod, timer["taint"], timer["toleration"], timer["due"], None))
    if decision:
        found.pipeline = pipeline(pod, decision)
        found.verdicts = verdicts(pod, decision)
        if decision.preemption and decision.preemption["candidates"]:
            found.focus.append(preemption_table(decision.preemption))
        found.tables = evidence_tables(decision, sorted({*decision.rejected, *decision.scores(), *decision.tied}))
    found.focus += filter(None, [pools_table(cluster, pod)])
    found.focus += comparison_tables(cluster, pod)
    if home and not is_rejected(pod):
        _add_containers(cluster, found)
    found.tables.append(requests_table(cluster, pod))
    now = decision_now(cluster, key) if home and is_active(pod) else decision
    if now and home and is_active(pod):
        found.today = _today(pod, now)
    if now:
        node = asked or home or pod["status"].get("nominatedNodeName") or next(iter(closest_first(pod, now)), None)
        taints = [row["taints"] for row in now.overviews.get("TaintToleration", ()) if row["node"] == node]
        found.focus += [taint_table(node or "", each, pod["spec"].get("tolerations", [])) for each in taints]
    return found


def _add_containers(cluster: Cluster, found: Explanation) -> None:
    """Carry the explanation on past Bind."""
    pod = found.pod
    ailment = ailment_of(cluster, pod)
    if found.pipeline or ailment:
        found.pipeline += later_phases(pod, ailment)
    if ailment is None:
        found.notes += restart_notes(pod) if is_active(pod) else ()
        return
    found.message = ailment_message(pod, ailment) or found.message
    found.placement = standing(cluster, pod, found.decision)
    found.focus[:0] = filter(None, [container_table(cluster, pod, ailment)])


def _add_caveats(cluster: Cluster, found: Explanation) -> None:
    """Add what the scheduler's decision cannot tell: a node that has gone, and tolerations that do not count."""
    pod = found.pod
    tolerations, node = pod["spec"].get("tolerations", []), cluster.store.get(node_key(pod["spec"].get("nodeName", "")))
    notes = list(shadow_notes(tolerations, dig(node, "spec", "taints", default=[])))
    timer = countdown(cluster, key_of(pod))
    if timer and timer["toleration"] != first_toleration(tolerations, timer["taint"]):
        notes.append(_("Its tolerations have changed since, but a running countdown keeps its time."))
    found.notes = [*notes, *found.notes]
    if leaving.is_stranded(cluster, pod):
        found.headline, found.today, found.notes, found.focus = leaving.stranded_text(cluster, pod), "", [], []


def _message(pod: Obj, decision: Decision | None) -> str:
    if decision and pod["spec"].get("nodeName") and is_active(pod):
        return f"Successfully assigned {key_of(pod)} to {decision.node}"
    return pod["status"].get("message") or dig(condition(pod, "PodScheduled"), "message", default="")


def _notes(cluster: Cluster, pod: Obj, decision: Decision | None) -> Iterator[str]:
    node, workload = pod["spec"].get("nodeName"), workload_of(cluster, pod)
    yield from comparison_notes(cluster, pod)
    if node and is_active(pod):
        yield from pod_outlook(cluster, pod)
        yield from not_evicted_by(cluster, pod)
    if node and is_active(pod) and is_stopped(cluster, node):
        yield _("%(node)s is down. The pod's status is only the last that its kubelet reported.") % {"node": node}
    if is_active(pod) and (resize := condition(pod, PENDING)):
        text = _(
            "Its resize is Deferred: it keeps its old size until %(node)s has room. Kubernetes evicts nothing for it."
        )
        if resize.get("reason") == "Infeasible":
            text = _("Its resize is Infeasible: it asks for more than all of %(node)s, so it keeps its old size.")
        yield text % {"node": node}
    if namesake := leaving.last_departure(cluster, key_of(pod)):  # choosing it in the tray leads here
        yield _("An earlier pod had this name. %(fate)s") % {"fate": leaving.eviction_text(namesake)}
    yield from request_warnings(pod["spec"])
    if decision is None or not is_active(pod):
        return
    if node:
        yield from surprises(cluster, pod, decision)
        yield from uneven_spread(cluster, workload) if workload else ()
    elif decision.node is None:
        if workload and not any(why_deadlocked(cluster, pod, decision.rejections())):
            yield from stuck_rollout(cluster, workload)
        yield from filter(None, [priority_note(pod, decision)])


def _today(pod: Obj, now: Decision) -> str:
    home = pod["spec"]["nodeName"]
    if home in now.tied:
        return _("Scheduled afresh now, it could land here again.")
    reasons = node_reasons(now.rejections().get(home, []), pod["spec"].get("tolerations", []))
    values = {"home": home, "node": now.node, "reasons": phrases.clauses(reasons)}
    if now.node is None:
        return _("Scheduled afresh now, it would fit nowhere. Filters apply only when a pod is placed.")
    if reasons:
        return _("Scheduled afresh now, it would go to %(node)s, as %(home)s no longer fits (%(reasons)s).") % values
    return _("Scheduled afresh now, it would go to %(node)s. Kubernetes never moves a running pod for that.") % values
