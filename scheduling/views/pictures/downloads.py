"""Offering the step shown as a picture. It is the stage's own cluster, so it shows nothing that the board may not."""

import html
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.html import conditional_escape, strip_tags
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from scheduling.labs.lesson_player import pointed_in
from scheduling.views.board.captions import narration_of
from scheduling.views.board.selection import selected_key
from scheduling.views.lessons.telling import picture_caption
from scheduling.views.mounting import stage_view
from scheduling.views.params import page_query
from scheduling.views.pictures.slide import slide
from scheduling.views.stage import Stage


@require_safe
@stage_view
def picture_dialog(request: HttpRequest, stage: Stage) -> HttpResponse:
    """The picture of what the page shows: its step, its selection and the resource that it sizes blocks by."""
    shown = {name: value for name, value in page_query(request).items() if name in ("pod", "object", "view")}
    query = urlencode({"step": stage.position, "version": stage.version, **shown})
    context = {"url": f"{stage.url('picture')}?{query}", "file": _file_name(stage), "caption": _caption(stage)}
    return render(request, "pictures/dialog.html", context)


@require_safe
@stage_view
def picture(request: HttpRequest, stage: Stage) -> HttpResponse:
    resource = "memory" if request.GET.get("view") == "memory" else "cpu"
    shown = stage.beat_shown()
    pointed = pointed_in(shown[0], stage.cluster) if shown else []
    svg = slide(stage.cluster, _caption(stage), resource, pointed, selected_key(request.GET))
    headers = {"Content-Disposition": content_disposition_header(True, f"{_file_name(stage)}.svg")}
    return HttpResponse(svg, content_type="image/svg+xml; charset=utf-8", headers=headers)


def _caption(stage: Stage) -> str:
    """A lesson's caption, or the step's sentence. The first step's only says what to click, so the title stands in."""
    shown = stage.beat_shown()
    markup = (shown and picture_caption(*shown)) or (narration_of(stage) if stage.position else stage.title)
    return " ".join(html.unescape(strip_tags(conditional_escape(markup))).split())


def _file_name(stage: Stage) -> str:
    return f"{slugify(stage.title, allow_unicode=True) or 'cluster'}-{stage.position}"


urlpatterns = [
    path("picture", picture_dialog, name="picture_dialog"),
    path("picture.svg", picture, name="picture"),
]
