"""The one sentence that says where a pod stands, and the four phases that led there."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.bindings import is_bound_by_hand
from scheduling.engine.api.objects import Obj, dig, is_finished, key_of, node_key
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet.admission import is_static
from scheduling.engine.scheduler.config import profiles
from scheduling.engine.scheduler.decision import Decision
from scheduling.engine.scheduler.decision_data import PreemptionData
from scheduling.explain import phrases
from scheduling.explain.ailments import ailment_of
from scheduling.explain.causes import causes
from scheduling.explain.containers import ailment_notes, ailment_text, failure_text
from scheduling.explain.layout import Phase
from scheduling.explain.other_schedulers import comparison_of
from scheduling.explain.pool_growth import arrival_text, refusal_text
from scheduling.explain.reasons import no_node_fits
from scheduling.explain.rejected import is_rejected, rejection_text
from scheduling.explain.scores import margin_text, total
from scheduling.explain.staying import why_still_there


def headline(cluster: Cluster, pod: Obj, decision: Decision | None) -> str:
    """For a pod that is not on its way out."""
    return lead(cluster, pod, decision)[0]


def lead(cluster: Cluster, pod: Obj, decision: Decision | None) -> list[str]:
    """The headline, which is the deciding cause if there is one, and then what else belongs at the top."""
    if is_finished(pod):
        return [_finished(pod, decision), *filter(None, [failure_text(pod)])]
    if ailment := ailment_of(cluster, pod):
        return [
            ailment_text(cluster, pod, ailment),
            *ailment_notes(pod, ailment),
            *why_still_there(cluster, pod, decision),
        ]
    if "nodeName" in pod["spec"]:
        return [*why_still_there(cluster, pod, decision), standing(cluster, pod, decision)]
    found = causes(cluster, pod, decision)
    texts = [cause.text for rank, cause in enumerate(found) if cause.is_hidden or not rank]
    # A tally of one kind of rejection would only repeat the cause.
    if not found or decision is None or len({code for code, *_rest in decision.groups} - {"not-named"}) > 1:
        texts.insert(1, standing(cluster, pod, decision))
    return list(filter(None, [arrival_text(cluster, pod), *texts, refusal_text(cluster, pod)]))


def standing(cluster: Cluster, pod: Obj, decision: Decision | None) -> str:
    """What the scheduler made of an active pod, without looking for a cause behind it."""
    if decision is None:
        return _undecided(cluster, pod)
    if decision.node is None:
        return _waiting(pod, decision)
    if not pod["spec"].get("nodeName"):
        return _("%(node)s was chosen, and the pod waits for its volume to be made there.") % {"node": decision.node}
    if decision.by_nomination and decision.preemption and decision.preemption["candidates"]:
        victims = [
            phrases.short_name(victim["pod"].partition("/")[2])
            for victim in decision.preemption["candidates"][0]["victims"]
        ]
        text = _("No node fitted, so it preempted %(victims)s to get onto %(node)s.")
        if _lacked_room(decision):
            text = _("No node had room, so it preempted %(victims)s and took the room on %(node)s.")
        return text % {"victims": phrases.listing(victims), "node": decision.node}
    if decision.rows:
        return margin_text(decision)
    return _("%(node)s was the only node that fitted, so nothing was scored.") % {"node": decision.node}


def pipeline(pod: Obj, decision: Decision) -> list[Phase]:
    passed = 0 if decision.by_nomination else decision.feasible
    filtered = _("%(passed)s of %(nodes)s") % {"passed": passed, "nodes": decision.nodes}
    best = next(iter(decision.scores().values()), None)
    node = pod["spec"].get("nodeName")
    return [
        Phase(_("Filter"), filtered, "good" if passed else "bad"),
        Phase(_("Score"), _("best %(points)s") % {"points": total(best)}, "good") if best else Phase(_("Score"), "–"),
        _preempt_phase(decision.preemption),
        Phase(_("Bind"), node, "good") if node else Phase(_("Bind"), "–"),
    ]


def _lacked_room(decision: Decision) -> bool:
    """Preemption also clears a host port, or a pod that it must keep away from."""
    return any(each.code == "resources" for each in decision.rejections().get(decision.node or "", ()))


def _preempt_phase(preemption: PreemptionData | None) -> Phase:
    if preemption is None:
        return Phase(_("Preempt"), "–")
    if preemption["candidates"]:
        count = len(preemption["candidates"][0]["victims"])
        return Phase(_("Preempt"), ngettext("%(count)s victim", "%(count)s victims", count) % {"count": count}, "good")
    return Phase(_("Preempt"), _("not allowed") if preemption["outcome"] == "never" else _("no victims"), "bad")


def _waiting(pod: Obj, decision: Decision) -> str:
    if dig(decision.preemption, "outcome") == "waiting":
        return _("It has preempted pods on %(nominatedNodeName)s, and waits for them to be gone.") % pod["status"]
    return no_node_fits(decision, pod["spec"].get("tolerations", []))


def _finished(pod: Obj, decision: Decision | None) -> str:
    status, node = pod["status"], pod["spec"].get("nodeName")
    if status["phase"] == "Succeeded":
        return _("It ran to completion on %(node)s, and holds no room there any more.") % {"node": node}
    if is_rejected(pod):
        return rejection_text(pod, was_scheduled=decision is not None)
    return _("It failed on %(node)s, and holds no room there any more.") % {"node": node}


def _undecided(cluster: Cluster, pod: Obj) -> str:
    spec = pod["spec"]
    if gates := spec.get("schedulingGates"):
        text = _("The scheduler will not look at it until its scheduling gates are removed: %(gates)s.")
        return text % {"gates": phrases.listing(gate["name"] for gate in gates)}
    if not spec.get("nodeName"):
        if spec["schedulerName"] in profiles(cluster):
            return _("The scheduler is stopped, so nothing chooses a node for it.")
        return _("It waits for a scheduler named %(schedulerName)s, and there is none built in.") % spec
    if cluster.store.get(node_key(spec["nodeName"])) is None:
        return _("Its nodeName is %(nodeName)s, and there is no such node. It will soon be removed.") % spec
    if is_static(pod):
        return (
            _(
                "It is a static pod: the kubelet of %(nodeName)s runs it from a file, without the scheduler. "
                "Deleting it removes only its mirror in the API, which the kubelet makes again."
            )
            % spec
        )
    if comparison_of(cluster, key_of(pod)):
        return _("It names the scheduler %(schedulerName)s, and a Binding gave it %(nodeName)s.") % spec
    if is_bound_by_hand(cluster, key_of(pod)):
        return _("A Binding gave it %(nodeName)s, so no filter or score was run.") % spec
    return (
        _(
            "It came with its node, %(nodeName)s, already set (by nodeName or by an import), so no filter or score "
            "was run."
        )
        % spec
    )
