"""My scenarios: everything that a visitor owns, and renaming, copying and removing it."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scheduling.models import Scenario, Share
from scheduling.models.scenarios import IN_LAB
from scheduling.storage import actions, writes
from scheduling.views.acting import act, make_copy
from scheduling.views.params import posted_title
from scheduling.views.stage import Stage
from scheduling.views.visitors import owner_of, visitor_of


@require_safe
def my_scenarios(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    if owner is None:
        return render(request, "links/mine.html")
    scenarios = owner.scenarios.exclude(IN_LAB).annotate(steps=F("tip__number"), last=F("head__summary"))
    context = {
        "scenarios": scenarios.order_by("-updated"),
        "shares": owner.shares.annotate(steps=F("step__number"), last=F("step__summary")).order_by("-created"),
        "classrooms": owner.classrooms.order_by("-updated"),
        "presented": set(owner.classrooms.values_list("scenario", flat=True)),
        "just_now": timezone.now() - timedelta(minutes=1),
    }
    return render(request, "links/mine.html", context)


@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest, slug: str) -> HttpResponse:
    scenario = _own_scenario(request, slug)
    if request.method == "GET":
        context = {"heading": _("Rename this scenario"), "label": _("Title"), "name": scenario.title}
        return render(request, "site/rename.html", context)
    act(request, Stage.of_scenario(scenario), actions.rename(posted_title(request)))
    return HttpResponse(headers={"HX-Refresh": "true"})


@require_POST
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    stage = Stage.of_scenario(_own_scenario(request, slug))
    make_copy(request, replace(stage, title=_("Copy of %(title)s") % {"title": stage.title}))
    return redirect("my-scenarios")


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    writes.delete(_own_scenario(request, slug))
    return redirect("my-scenarios")


@require_POST
def withdraw(request: HttpRequest, slug: str) -> HttpResponse:
    get_object_or_404(Share, slug=slug, owner__browsers=visitor_of(request).digest).delete()
    return redirect("my-scenarios")


def _own_scenario(request: HttpRequest, slug: str) -> Scenario:
    return get_object_or_404(Scenario.objects.exclude(IN_LAB), slug=slug, owner__browsers=visitor_of(request).digest)
