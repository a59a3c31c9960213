"""A check's report in plain words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.objects import ZONE_LABEL, Key, dig
from scheduling.engine.cluster import Cluster
from scheduling.engine.scheduler.decision import Decision
from scheduling.engine.survival.losses import Breach, Finding, Harm, Loss
from scheduling.engine.survival.report import Report
from scheduling.engine.survival.room import Bound, Room
from scheduling.explain import phrases
from scheduling.explain.reasons import no_node_fits
from scheduling.explain.refusals import refusal_text
from scheduling.terminal.kubectl.context import current_namespace


def name_of(cluster: Cluster, key: Key) -> str:
    return key.name if key.namespace == current_namespace(cluster) else str(key)


def loss_title(loss: Loss) -> str:
    return phrases.domain(ZONE_LABEL, loss.zone) if loss.zone else loss.nodes[0]


def verdict(report: Report) -> tuple[str, str]:
    """A tone and a sentence."""
    if report.failures:
        wording = _("No. It would not survive losing %(places)s.")
        return "bad", wording % {"places": phrases.listing(map(loss_title, report.failures), most=4)}
    if report.survives and report.losses[0].zone:
        return "good", _("Yes. It would survive losing any one node or zone.")
    if report.survives:
        return "good", _("Yes. It would survive losing any one node.")
    if report.zones_left_out or report.nodes_left_out:
        return "warn", _("Undecided. No loss that was tried does harm, but some were left out.")
    if report.losses and not report.unplaced:
        return "warn", _("Undecided. There is no pod for a loss to harm.")
    if report.losses:
        return "warn", _("Undecided. No loss makes it worse, but some pods do not run even now.")
    return "warn", _("There is no running node to lose.")


def caveats(cluster: Cluster, report: Report) -> Iterator[str]:
    if count := report.unplaced:
        yield ngettext(
            "%(count)s pod would end up Pending or refused even with nothing lost. The table leaves it out.",
            "%(count)s pods would end up Pending or refused even with nothing lost. The table leaves them out.",
            count,
        ) % {"count": count}
    if report.only_zone:
        wording = _("Every node is in zone %(zone)s, so losing it would lose everything. That is not counted.")
        yield wording % {"zone": report.only_zone}
    zones = [phrases.domain(ZONE_LABEL, zone) for zone in report.zones_left_out]
    if places := zones + report.nodes_left_out:
        yield _("The cluster is large, so these losses were not tried: %(names)s.") % {"names": phrases.listing(places)}
    if workloads := [name_of(cluster, key) for key in report.workloads_left_out]:
        yield _("Room was not counted for %(names)s.") % {"names": phrases.listing(workloads)}


def finding_text(cluster: Cluster, finding: Finding) -> str:
    count = finding.pods
    match finding.harm:
        case Harm.PENDING:
            text = ngettext("%(count)s pod stays Pending.", "%(count)s pods stay Pending.", count) % {"count": count}
            return f"{text} {_why_pending(cluster, finding.subject, finding.decision)}".strip()
        case Harm.LOST if finding.subject.kind == "Job":
            return _("The Job fails, and is not tried again.")
        case Harm.LOST:
            return _("Lost for good, as nothing here recreates it.")
        case Harm.REFUSED:
            return refusal_text(finding.message)
        case Harm.TERMINATING:
            text = ngettext(
                "%(count)s pod is stuck Terminating until its node is deleted or marked out of service.",
                "%(count)s pods are stuck Terminating until their node is deleted or marked out of service.",
                count,
            )
        case Harm.UNEVICTED:
            text = ngettext(
                "%(count)s pod is not evicted, as it tolerates a dead node, or too many nodes are down.",
                "%(count)s pods are not evicted, as they tolerate a dead node, or too many nodes are down.",
                count,
            )
        case Harm.PREEMPTED:
            text = ngettext(
                "%(count)s pod is preempted to make room for a higher priority.",
                "%(count)s pods are preempted to make room for a higher priority.",
                count,
            )
    return text % {"count": count}


def breach_text(breach: Breach) -> str:
    if breach.recovers:
        wording = _("Healthy pods fall to %(healthy)s, below the budget's %(desired)s, for %(seconds)s s.")
    else:
        wording = _("Healthy pods fall to %(healthy)s, and stay below the budget's %(desired)s.")
    return wording % breach._asdict()


def limit_text(cluster: Cluster, room: Room) -> str:
    """Why the replica after the last that fits does not."""
    match room.bound:
        case Bound.NODES:
            return _why_pending(cluster, room.workload, room.decision) or _("No scheduler tries its next pod.")
        case Bound.ADMISSION:
            return refusal_text(room.message)
        case Bound.KUBELET:
            return _("Its node refuses the next pod: %(message)s") % {"message": room.message}
        case Bound.ROLLOUT:
            return _("Not counted during a rollout.")
    return _("Not counted further.")


def _why_pending(cluster: Cluster, subject: Key, decision: Decision | None) -> str:
    if decision is None:
        return ""
    if decision.node:
        return _("Waiting for its volume.")
    obj = cluster.store.get(subject)
    return no_node_fits(decision, dig(dig(obj, "spec", "template") or obj, "spec", "tolerations", default=[]))
