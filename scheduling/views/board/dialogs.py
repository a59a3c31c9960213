"""The views behind the board's dialogs."""

import json
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from scheduling.explain.preview import forecast, outcome_counts, preview
from scheduling.manifests.fields import FieldError
from scheduling.storage.errors import Refusal
from scheduling.views.board.forms import FORMS
from scheduling.views.board.forms.base import CommandForm, problems
from scheduling.views.board.forms.cluster import FIRST_ROWS, scenario_from
from scheduling.views.board.selection import key_from
from scheduling.views.mounting import stage_view
from scheduling.views.page import respond
from scheduling.views.run import apply_command, start_scenario
from scheduling.views.stage import Stage


@require_http_methods(["GET", "POST"])
@stage_view
def form(request: HttpRequest, stage: Stage, name: str) -> HttpResponse:
    if request.method == "GET":
        blank = _form(stage, name, request.GET, bound=False)
        blank.initial = {**blank.initial, **request.GET.dict()}
        context = {"form": blank, "name": name, "target": request.GET.get("target")}
        return render(request, "board/dialogs/form.html", context)
    filled = _form(stage, name, request.POST)
    if not filled.is_valid():
        raise Refusal(problems(filled), 422)
    return respond(_without_line_numbers(apply_command(request, stage, filled.command())))


def _without_line_numbers(stage: Stage) -> Stage:
    """The stage without the hints that name a line.

    Whoever fills in a form sees no YAML to look them up in. The terminal, which shows it, keeps them.
    """
    if stage.result is None:
        return stage
    hints = [hint for hint in stage.result.hints if "line" not in hint.message.values]
    return replace(stage, result=replace(stage.result, hints=hints))


@require_safe
@stage_view
def draft(request: HttpRequest, stage: Stage, name: str) -> HttpResponse:
    """The command that a form would run as it stands and, for some forms, what would come of it."""
    filled = _form(stage, name, request.GET)
    context: dict[str, object] = {"command": filled.command() if filled.is_valid() else ""}
    fates = []
    if filled.is_valid() and filled.has_preview:
        found = preview(stage.cluster, filled.command(), filled.key if name == "drain" else None)
        fates = found.fates
        marks: dict[str, object] = {"pods": {f"pod-{fate.uid}": forecast(fate) for fate in found.fates}}
        if filled.target and filled.target["kind"] == "Node":
            marks["chosen"] = [f"node-{filled.key.name}"]
        context |= {"tally": outcome_counts(found.fates), "preview": found, "marks": json.dumps(marks)}
    if filled.is_valid():
        context["remarks"] = list(filled.remarks(fates))
        context |= {"details": filled.details(), "details_template": filled.details_template}
    return render(request, "board/dialogs/draft.html", context)


def _form(stage: Stage, name: str, data: QueryDict, bound: bool = True) -> CommandForm:
    stage.require_edit()
    if name not in FORMS:
        raise Http404
    kinds, key = FORMS[name].target_kinds, key_from(data.get("target", ""))
    target = stage.cluster.store.get(key) if key and key.kind in kinds else None
    if kinds and target is None:
        raise Refusal(_("That object no longer exists."), 404)
    return FORMS[name](stage.cluster, target, data if bound else None, data)


@require_http_methods(["GET", "POST"])
@stage_view
def new_cluster(request: HttpRequest, stage: Stage) -> HttpResponse:
    stage.require_edit()
    if request.method == "GET":
        return render(request, "board/dialogs/new_cluster.html", {"rows": FIRST_ROWS})
    try:
        started = start_scenario(request, scenario_from(request.POST))
    except FieldError as error:
        raise Refusal(error.message if isinstance(error.message, str) else error.message.render(_), 422) from error
    return HttpResponse(headers={"HX-Redirect": started.base})


@require_safe
@stage_view
def title(request: HttpRequest, stage: Stage) -> HttpResponse:
    stage.require_edit()
    return render(request, "board/dialogs/rename.html", {"stage": stage})
