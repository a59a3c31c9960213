"""The projector: the teacher's own board, with the class looking on."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import wraps
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scheduling.labs import catalogue
from scheduling.models import Classroom, Scenario
from scheduling.storage import actions, classes
from scheduling.storage.errors import Refusal
from scheduling.views import board, rates
from scheduling.views.acting import act, make_copy
from scheduling.views.classroom import state
from scheduling.views.classroom.access import go_to, taught_class
from scheduling.views.classroom.joining import invitation
from scheduling.views.home import starter_stage
from scheduling.views.labs.sources import example_stage
from scheduling.views.mounting import View, stage_view
from scheduling.views.params import whole_number
from scheduling.views.stage import Stage
from scheduling.views.visitors import ensure_owner, visitor_of

LONGEST_SELECTION = 600
RECENT_SCENARIOS = 30
LESSON_GAP = timedelta(hours=1)  # after which the room needs the code again


def presenter_stage(request: HttpRequest, slug: str, scenario: str) -> Stage:
    """The address names the scenario, so that a tab left open never changes one that it does not show."""
    classroom = taught_class(request, slug)
    return _stage(classroom, get_object_or_404(Scenario, slug=scenario, owner=classroom.owner_id))


def projector_url(classroom: Classroom) -> str:
    """The class's own page while nothing is presented."""
    if classroom.scenario is None:
        return classroom.get_absolute_url()
    return reverse("presenter:page", args=[classroom.slug, classroom.scenario.slug])


def while_presenting(view: Callable[[HttpRequest, Classroom, Stage], HttpResponseBase]) -> View:
    @wraps(view)
    def with_stage(request: HttpRequest, slug: str, scenario: str) -> HttpResponseBase:
        stage = presenter_stage(request, slug, scenario)
        classroom = stage.extras["classroom"]
        if classroom.scenario != stage.scenario:
            raise Refusal(_("The class is no longer shown this scenario. Reload the page."), 409)
        return view(request, classroom, stage)

    return with_stage


def new_class(request: HttpRequest, title: str = "") -> Classroom:
    rates.new_scenarios.take(visitor_of(request).address, settings.LIMITS.address_scenarios)
    return classes.create(ensure_owner(request), title or _("My class"))


@require_POST
@stage_view
def present(request: HttpRequest, stage: Stage) -> HttpResponse:
    """From any board. It goes to the class last taught, whose students need no new code."""
    stage.require_edit()
    if stage.embedded:
        raise Refusal(_("Open this scenario in a tab of its own to present it."), 403)
    stage = stage if stage.is_owner else act(request, stage, actions.touch)
    classroom = ensure_owner(request).classrooms.order_by("-updated").first() or new_class(request)
    query = QueryDict(urlsplit(request.headers.get("HX-Current-URL", "")).query)
    return _show(request, classroom, stage.scenario, query)


@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest, slug: str) -> HttpResponse:
    classroom = taught_class(request, slug)
    own = classroom.owner.scenarios.order_by("-updated")
    if request.method != "POST":
        context = {"classroom": classroom, "scenarios": own[:RECENT_SCENARIOS], "examples": catalogue.examples()}
        return render(request, "classroom/dialogs/choose.html", context)
    if "scenario" in request.POST:
        return _show(request, classroom, get_object_or_404(own, slug=request.POST["scenario"].replace("\0", "")))
    example = request.POST.get("example")
    stage = example_stage(request, example) if example else starter_stage(request)
    return _show(request, classroom, make_copy(request, replace(stage, base=example or stage.base)).scenario)


@require_POST
def stop(request: HttpRequest, slug: str) -> HttpResponse:
    classroom = taught_class(request, slug)
    classes.show(classroom, None)
    return go_to(request, classroom.get_absolute_url())


@require_safe
def page(request: HttpRequest, slug: str, scenario: str) -> HttpResponse:
    classroom = taught_class(request, slug)
    if classroom.scenario is None or classroom.scenario.slug != scenario:
        return redirect(projector_url(classroom))
    stage = _stage(classroom, classroom.scenario)
    extras = {"room": state.context_of(classroom, stage), "invitation": invitation(request, classroom)}
    return board.render_page(request, replace(stage, extras=stage.extras | extras))


@require_safe
def stream(request: HttpRequest, slug: str, scenario: str) -> HttpResponseBase:
    stage = presenter_stage(request, slug, scenario)
    return state.stream(request, stage.extras["classroom"], stage)


@require_POST
@while_presenting
def focus(request: HttpRequest, classroom: Classroom, stage: Stage) -> HttpResponse:
    """The projector says what it has selected, and which frame of a slow motion it shows."""
    frame, earlier_frame = whole_number(request.POST.get("frame")), state.frame_of(classroom, stage)
    selection = {name: request.POST.get(name, "")[:LONGEST_SELECTION] for name in state.SELECTION}
    is_regrouped = selection["group"] != state.selection_of(classroom)["group"]
    classes.change(classroom, focus=selection | {"frame": frame, "version": whole_number(request.POST.get("version"))})
    if frame is None and (earlier_frame is not None or is_regrouped):
        # Followers need their board drawn again, and one rendering then serves them all.
        return HttpResponse(board.render_update(act(request, stage, actions.touch)))
    return HttpResponse(status=204)


def _show(
    request: HttpRequest, classroom: Classroom, scenario: Scenario | None, query: QueryDict | None = None
) -> HttpResponse:
    kept = QueryDict(mutable=True)
    kept.update({name: str(query[name]) for name in state.SELECTION if query and query.get(name)})
    if classroom.scenario is None or timezone.now() - classroom.updated > LESSON_GAP:
        kept["invite"] = "1"
    classes.show(classroom, scenario)
    return go_to(request, f"{projector_url(classroom)}?{kept.urlencode(safe='/')}".removesuffix("?"))


def _stage(classroom: Classroom, scenario: Scenario) -> Stage:
    base = reverse("presenter:page", args=[classroom.slug, scenario.slug])
    return Stage.of_scenario(scenario, base=base, template="classroom/projector.html", extras={"classroom": classroom})
