"""Showing a stage: the whole page, one update, or a stream of them."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from scheduling.live.streams import Feed, Gone, Update
from scheduling.storage.errors import Refusal
from scheduling.views import board
from scheduling.views.mounting import load_stage, stage_view
from scheduling.views.params import whole_number
from scheduling.views.stage import Stage
from scheduling.views.streaming import event_stream


def respond(stage: Stage) -> HttpResponse:
    return HttpResponse(board.render_update(stage))


@require_safe
@stage_view
def page(request: HttpRequest, stage: Stage) -> HttpResponse:
    return board.render_page(request, stage)


@require_safe
@stage_view
def update(request: HttpRequest, stage: Stage) -> HttpResponse:
    version = whole_number(request.GET.get("version"))
    return respond(stage if version is None else stage.since(version))


@require_safe
@stage_view
def stream(request: HttpRequest, stage: Stage) -> HttpResponseBase:
    if stage.scenario is None:
        return HttpResponse(status=204)  # tells an EventSource not to try again

    def render(version: int) -> Update | None:
        try:
            latest = load_stage(request)
        except (Http404, PermissionDenied, Refusal) as error:
            raise Gone from error
        if latest.version == version:
            return None
        return Update(latest.version, board.render_update(latest.since(version)))

    return event_stream(request, Feed((stage.scenario.topic,), (stage.base, stage.role), render))
