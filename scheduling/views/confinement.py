"""Which of a stage's routes are shut in an exam, and in a lab whose solutions are withheld."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scheduling.models import Owner
from scheduling.storage.attempts import solutions_withheld
from scheduling.storage.errors import Refusal
from scheduling.storage.lab_keys import is_exam
from scheduling.storage.labs import slug_in
from scheduling.views.stage import Stage
from scheduling.views.visitors import owner_of

# Listed by what is open, so that a new route is shut. The editor is what vim and `kubectl edit` open.
IN_EXAM = {
    *("page", "update", "stream", "run", "complete", "unfinished", "tick", "lab-answer", "lab-retry"),
    *("editor", "editor_check", "editor_save", "editor_apply"),
}
# Anywhere else, the why-panel or `clustersim why` would suggest the fix.
TAKE_THE_CLUSTER = {
    *("fork", "share", "present", "lesson-make", "lab-make"),
    *("export", "export_scenario", "export_manifests"),
    *("connect", "connect-key"),
}


def require_open(request: HttpRequest, stage: Stage) -> None:
    route = request.resolver_match.url_name if request.resolver_match else ""
    if route == "fork" and stage.sticky and stage.scenario is None:
        return  # a student's own start
    if stage.in_exam and route not in IN_EXAM:
        raise Refusal(_("An exam has only the terminal."), 403)
    if route in TAKE_THE_CLUSTER and (stage.can_edit or stage.extras.get("solutions_withheld")):
        require_free(request, stage.origin)


def is_confined(owner: Owner | None, origin: str) -> bool:
    key = slug_in(origin)
    return bool(key) and (is_exam(key) or solutions_withheld(owner, key))


def require_free(request: HttpRequest, origin: str) -> None:
    """Refuse to take elsewhere a cluster that must stay in its lab."""
    if slug_in(origin) and is_confined(owner_of(request), origin):
        raise Refusal(_("Your teacher has hidden this lab’s solutions, so its cluster stays here."), 403)
