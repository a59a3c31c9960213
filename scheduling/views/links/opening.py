"""Opening a portable link. It takes a click, so that neither a crawler nor another site can make a scenario."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from scheduling.storage import portable
from scheduling.storage.errors import Refusal
from scheduling.views.acting import make_copy
from scheduling.views.stage import Role, Stage

STEPS_SHOWN = 6


@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "links/open.html")
    link = portable.decode(request.POST.get("link", ""), settings.LIMITS.input_bytes)
    copy = make_copy(request, Stage(link.file.title or _("Untitled scenario"), link.play(), Role.OWNER))
    assert copy.scenario
    query = "?" + urlencode({"pod": link.pod}, safe="/") if link.pod else ""
    return HttpResponse(headers={"HX-Redirect": copy.scenario.get_absolute_url() + query})


@require_POST
def contents(request: HttpRequest) -> HttpResponse:
    """What a link holds, without running or storing any of it."""
    text = request.POST.get("link", "")
    if not text.strip():
        return HttpResponse()
    try:
        link = portable.decode(text, settings.LIMITS.input_bytes)
    except Refusal as refusal:
        return render(request, "links/contents.html", {"error": refusal.text})
    steps = [step.strip().partition("\n")[0] for step in link.file.steps[link.setup_steps :]]
    context = {"title": link.file.title, "steps": steps[:STEPS_SHOWN], "more": max(len(steps) - STEPS_SHOWN, 0)}
    return render(request, "links/contents.html", context)
