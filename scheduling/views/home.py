"""The front door, the starter cluster, and a visitor's own scenarios."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scheduling.models import Classroom, Scenario
from scheduling.models.scenarios import SANDBOX
from scheduling.models.steps import STEP_FORMAT
from scheduling.storage import served
from scheduling.storage.lab_keys import is_exam
from scheduling.storage.labs import slug_in
from scheduling.storage.starter import starter
from scheduling.views import board
from scheduling.views.labs.sources import withholding_of
from scheduling.views.stage import Stage
from scheduling.views.visitors import owner_of, visitor_of


def starter_stage(request: HttpRequest) -> Stage:
    return Stage.unstored(_("My first cluster"), starter(), base=reverse("starter:page"))


def own_stage(request: HttpRequest, slug: str) -> Stage:
    scenario = get_object_or_404(Scenario, slug=slug, owner__browsers=visitor_of(request).digest)
    key = slug_in(scenario.origin)
    if is_exam(key):
        raise Http404
    return _owners_stage(scenario, withholding_of(request, key) if key else {})


def served_stage(request: HttpRequest, slug: str, secret: str) -> Stage:
    scenario = served.find(slug, secret)
    if scenario is None:
        raise Http404
    return _owners_stage(scenario, {})


def _owners_stage(scenario: Scenario, extras: dict[str, Any]) -> Stage:
    shown_to = SimpleLazyObject(lambda: Classroom.objects.filter(scenario=scenario))  # only a whole page asks
    return Stage.of_scenario(scenario, template="classroom/own_scenario.html", extras={"shown_to": shown_to} | extras)


@require_safe
def home(request: HttpRequest) -> HttpResponseBase:
    owner = owner_of(request)
    if owner and (latest := owner.scenarios.filter(SANDBOX, tip__format__lte=STEP_FORMAT).order_by("-updated").first()):
        return redirect(latest)
    return board.render_page(request, starter_stage(request))


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Scenario.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
