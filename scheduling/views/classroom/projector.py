"""The projector: the teacher's own board, with the class looking on."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scheduling.models import Classroom, Scenario
from scheduling.storage import actions, classes
from scheduling.storage.errors import Refusal
from scheduling.views import board
from scheduling.views.acting import act
from scheduling.views.classroom import state
from scheduling.views.classroom.access import owned_class
from scheduling.views.classroom.joining import invitation
from scheduling.views.mounting import View
from scheduling.views.params import whole_number
from scheduling.views.stage import Role, Stage

LONGEST_SELECTION = 600


def presenter_stage(request: HttpRequest, slug: str, scenario: str) -> Stage:
    """The stage on the teacher's projector.

    The address names the scenario, so that a tab left open never changes one that it does not show.
    """
    classroom = owned_class(request, slug)
    # The scenario of `serve --kubeconfig` is no browser's, and was presented through its link.
    is_theirs = Q(owner=classroom.owner_id) | Q(pk=classroom.scenario_id)
    return _stage(classroom, get_object_or_404(Scenario, is_theirs, slug=scenario))


def while_presenting(view: Callable[[HttpRequest, Classroom, Stage], HttpResponseBase]) -> View:
    @wraps(view)
    def with_stage(request: HttpRequest, slug: str, scenario: str) -> HttpResponseBase:
        stage = presenter_stage(request, slug, scenario)
        classroom = stage.extras["classroom"]
        if classroom.scenario != stage.scenario:
            raise Refusal(_("The class is no longer shown this scenario. Reload the page."), 409)
        return view(request, classroom, stage)

    return with_stage


@require_safe
def page(request: HttpRequest, slug: str, scenario: str) -> HttpResponse:
    classroom = owned_class(request, slug)
    if classroom.scenario is None or classroom.scenario.slug != scenario:
        return redirect(classroom.projector_url)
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
    """Record what the projector has selected, and which frame of a slow motion it shows."""
    frame, earlier_frame = whole_number(request.POST.get("frame")), state.frame_of(classroom, stage)
    selection = {name: request.POST.get(name, "")[:LONGEST_SELECTION] for name in state.SELECTION}
    is_regrouped = selection["group"] != state.selection_of(classroom)["group"]
    shown = selection | {"frame": frame, "version": whole_number(request.POST.get("version"))}
    classes.change(classroom, focus=shown, taught=timezone.now())
    if frame is None and (earlier_frame is not None or is_regrouped):
        # Followers need their board drawn again, and one rendering then serves them all.
        return HttpResponse(board.render_update(act(request, stage, actions.touch)))
    return HttpResponse(status=204)


def _stage(classroom: Classroom, scenario: Scenario) -> Stage:
    base = reverse("presenter:page", args=[classroom.slug, scenario.slug])
    return state.class_stage(classroom, scenario, Role.OWNER, base=base, template="classroom/projector.html")
