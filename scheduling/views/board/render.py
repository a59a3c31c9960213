"""A whole page, or an update to one."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from scheduling.engine.scheduler.config import get_config
from scheduling.explain.narration import narrate
from scheduling.explain.replay import beats
from scheduling.views.board.chips import Chips
from scheduling.views.board.forms.nodes import EFFECTS
from scheduling.views.board.fragments import render_tight
from scheduling.views.board.grid import render_grid
from scheduling.views.board.inspector import render_inspector
from scheduling.views.board.objects import render_objects
from scheduling.views.stage import Stage

SPEEDS = (1, 5, 20, 60)
TICKS_SHOWN = 40
FAILURE_SHOWN = 1500
COMPLAINT_SHOWN = 240


def render_page(request: HttpRequest, stage: Stage) -> HttpResponse:
    once = {"inspector": render_inspector(stage, request.GET), "effects": EFFECTS.values()}
    return render(request, stage.template, _context(stage) | once)


def render_update(stage: Stage) -> str:
    """The same for every tab: what one tab has selected, it fetches for itself."""
    moves = beats(stage.happenings) if stage.advanced else {}
    return render_to_string(
        "board/update.html", _context(stage) | {"beats": json.dumps(moves), "failure": _failure(stage)}
    )


def _failure(stage: Stage) -> str:
    """What to say beside the button or form whose command failed."""
    if stage.result is None:
        return ""
    lines = [*(hint.message.render(_) for hint in stage.result.hints), stage.result.stderr.strip()[-FAILURE_SHOWN:]]
    return "\n".join(filter(None, lines)) or _("The command failed. The terminal has its output.")


def _context(stage: Stage) -> dict[str, Any]:
    chips, last = Chips(stage.cluster), stage.history.last
    return {
        "stage": stage,
        "narration": _narration(stage),
        "board": render_grid(chips, stage.can_edit),
        "objects": render_objects(chips, stage.can_edit),
        "now": f"{stage.clock.now:.2f}",
        "next_speed": next((speed for speed in SPEEDS if speed > stage.clock.speed), SPEEDS[0]),
        "summary": stage.history[stage.position].summary,
        "ticks": _ticks(stage.position, last) if 0 < last <= TICKS_SHOWN else "",
        "progress": f"{100 * stage.position / (last or 1):.2f}",
    }


@cache
def _ticks(position: int, last: int) -> SafeString:
    ticks = [(f"{100 * number / last:.2f}", number > position) for number in range(last + 1)]
    return render_tight("board/ticks.html", {"ticks": ticks})


def _narration(stage: Stage) -> str:
    if stage.position > 0:
        return _step_told(stage)
    has_pods = bool(stage.cluster.store.of_kind("Pod"))
    if stage.origin or not stage.can_edit:  # a lab has its own task to set
        return _("Choose a pod to see why it is there.") if has_pods else _("There are no pods yet.")
    if has_pods:
        return _("Add a taint to a node and watch what its pods do, or choose a pod to see why it is there.")
    return _("There are no pods yet. Add a workload and watch where the scheduler puts it.")


def _set_scheduler(stage: Stage) -> bool:
    """The command is looked at first, because the earlier cluster may have to be loaded."""
    return "scheduler" in stage.command and get_config(stage.previous()) != get_config(stage.cluster)


def _step_told(stage: Stage) -> str:
    """A command can change things and still fail, as a blocked drain does."""
    result = stage.place.state.step.result
    if not (result.exit or stage.happenings) and _set_scheduler(stage):
        return _("The scheduler's settings were saved. They count from the next pod on: running pods stay.")
    if not result.exit or not result.stderr.strip():
        return narrate(stage.cluster, stage.happenings)
    lines = result.stderr.strip().splitlines()
    error = next((line for line in lines if line.lower().startswith("error")), lines[-1])
    complaint = Truncator(" ".join(hint.message.render(_) for hint in result.hints) or error).chars(COMPLAINT_SHOWN)
    told = narrate(stage.cluster, stage.happenings, is_whole_step=False) if stage.happenings else ""
    return format_html('{} <b class="bad">{}</b> {}', told, _("The command failed."), complaint)
