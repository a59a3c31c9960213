"""The *Will it survive?* dialog. It opens at once, and asks for its report then and after each change."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import Cluster
from scheduling.engine.survival.losses import STUCK, Harm, Loss
from scheduling.engine.survival.report import WORK_WHILE_SOMEONE_WAITS, check
from scheduling.engine.survival.room import Bound, Room
from scheduling.explain import survival as words
from scheduling.terminal.survival_text import loss_command
from scheduling.views.board.commands import kubectl_on
from scheduling.views.mounting import stage_view
from scheduling.views.stage import Stage

LOSSES_SHOWN = 30
LINES_SHOWN = 6


@require_safe
@stage_view
def dialog(request: HttpRequest, stage: Stage) -> HttpResponse:
    stage.require_edit()
    return render(request, "board/dialogs/survival.html")


@require_safe
@stage_view
def report(request: HttpRequest, stage: Stage) -> HttpResponse:
    stage.require_edit()
    cluster = stage.cluster
    found = check(cluster, WORK_WHILE_SOMEONE_WAITS)
    losses = found.losses
    if len(losses) > LOSSES_SHOWN:
        losses = sorted(losses, key=lambda loss: loss.survives)
    tone, verdict = words.verdict(found)
    context = {
        "stage": stage,
        "tone": tone,
        "verdict": verdict,
        "caveats": list(words.caveats(cluster, found)),
        "losses": [_loss_row(cluster, loss) for loss in losses[:LOSSES_SHOWN]],
        "more_losses": len(losses[LOSSES_SHOWN:]),
        "rooms": [_room_row(cluster, room) for room in found.rooms],
    }
    return render(request, "board/dialogs/survival_report.html", context)


def _loss_row(cluster: Cluster, loss: Loss) -> Obj:
    lines = [(words.name_of(cluster, one.subject), words.finding_text(cluster, one)) for one in loss.findings]
    lines += [(words.name_of(cluster, one.budget), words.breach_text(one)) for one in loss.breaches]
    return {
        "id": f"zone-{loss.zone}" if loss.zone else f"node-{loss.nodes[0]}",
        "title": words.loss_title(loss),
        "tags": list(_tags(loss)),
        "lines": lines[:LINES_SHOWN],
        "more_lines": len(lines[LINES_SHOWN:]),
        "command": loss_command(loss),
    }


def _tags(loss: Loss) -> Iterator[tuple[str, str]]:
    """A tone and a few words for each kind of outcome."""

    def pods(*harms: Harm) -> int:
        return sum(finding.pods for finding in loss.of(*harms))

    if loss.survives:
        yield "good", _("Survives")
    budgets, added = len(loss.breaches), loss.nodes_added
    for tone, count, wording in (
        ("bad", pods(Harm.PENDING), _("%(count)s Pending")),
        ("bad", pods(Harm.LOST), _("%(count)s lost for good")),
        ("bad", pods(*STUCK), _("%(count)s stuck")),
        ("bad", budgets, ngettext("below %(count)s budget", "below %(count)s budgets", budgets)),
        ("warn", pods(Harm.PREEMPTED), _("%(count)s preempted")),
        ("accent", added, ngettext("the autoscaler adds %(count)s node", "the autoscaler adds %(count)s nodes", added)),
    ):
        if count:
            yield tone, wording % {"count": count}


def _room_row(cluster: Cluster, room: Room) -> Obj:
    scale = kubectl_on(cluster, "scale", room.workload, f"--replicas={room.replicas + room.more}")
    more = {Bound.ROLLOUT: "?", Bound.UNCOUNTED: f"≥ {room.more}"}.get(room.bound, str(room.more))
    return {
        "name": words.name_of(cluster, room.workload),
        "replicas": room.replicas,
        "more": more,
        "limit": words.limit_text(cluster, room),
        "command": scale if 0 < room.more <= cluster.limits.pods - len(cluster.store.of_kind("Pod")) else "",
    }
