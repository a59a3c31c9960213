"""What one tab asks for by itself: the inspector, and the frames of a replay."""

import json

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import What
from scheduling.explain.narration import narrate
from scheduling.explain.phrases import short_name
from scheduling.explain.replay import Frame, Phase, cluster_at, frames
from scheduling.explain.summary import decision_notes
from scheduling.views.board.chips import Chips
from scheduling.views.board.grid import render_grid
from scheduling.views.board.inspector import node_marks, render_inspector
from scheduling.views.mounting import stage_view
from scheduling.views.params import whole_number
from scheduling.views.stage import Stage


@require_safe
@stage_view
def inspector(request: HttpRequest, stage: Stage) -> HttpResponse:
    return HttpResponse(render_inspector(stage, request.GET))


@require_safe
@stage_view
def replay(request: HttpRequest, stage: Stage) -> HttpResponse:
    return HttpResponse(render_replay(stage, whole_number(request.GET.get("frame")) or 0))


def render_replay(stage: Stage, number: int) -> str:
    """A frame `number` past the end gives the last."""
    every = frames(stage.happenings)
    index = min(number, len(every) - 1)
    frame = every[index]
    cluster = cluster_at(frame, stage.previous(), stage.cluster, stage.happenings)
    context = {
        "board": render_grid(Chips(cluster), editable=False),
        "index": index,
        "count": len(every),
        "phase": _phase_names()[frame.phase],
        "caption": _caption(stage, frame),
        "marks": json.dumps(_marks(stage.cluster, frame)),
    }
    return render_to_string("board/replay.html", context)


def _phase_names() -> dict[Phase, str]:
    return {
        Phase.BEFORE: _("Before"),
        Phase.CHANGE: _("Change"),
        Phase.EVICT: _("Evict"),
        Phase.CREATE: _("Create"),
        Phase.CHOOSE: _("Filter and score"),
        Phase.BIND: _("Bind"),
        Phase.AFTER: _("After"),
    }


def _caption(stage: Stage, frame: Frame) -> str:
    if frame.phase is Phase.BEFORE:
        return _("About to run: %(command)s") % {"command": stage.history[stage.position].summary}
    if frame.phase in (Phase.CHANGE, Phase.AFTER):
        return narrate(stage.cluster, frame.shown, is_whole_step=frame.phase is Phase.AFTER)
    first = frame.shown[0]
    names = {"pod": short_name(first.subject.name), "node": first.data.get("node")}
    captions = {
        What.EVICTED: _("The marked pods have to leave, at once or when their time is up."),
        What.TIMER_SET: _("The marked pods have to leave, at once or when their time is up."),
        What.DELETED: _("Pods are deleted."),
        What.CREATED: _("New pods are created. Each has its own name, and has yet to be scheduled."),
        What.UNSCHEDULABLE: _("The scheduler checks every node for %(pod)s, and none fits."),
        What.NOMINATED: _("%(pod)s would fit on %(node)s if pods of lower priority left it."),
        What.BOUND: _("The scheduler drops the nodes that cannot take %(pod)s, and scores the rest."),
    }
    return (_("%(pod)s is bound to %(node)s.") if frame.phase is Phase.BIND else captions[first.what]) % names


def _marks(cluster: Cluster, frame: Frame) -> Obj:
    if frame.phase in (Phase.BEFORE, Phase.AFTER):
        return {}
    chosen = [f"pod-{one.uid}" if one.subject.kind == "Pod" else f"node-{one.subject.name}" for one in frame.shown]
    return {
        "chosen": chosen,
        "nodes": node_marks(decision_notes(cluster, frame.shown[0].subject)) if frame.phase is Phase.CHOOSE else {},
    }
