"""Ask the room, from the projector."""

import unicodedata

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from scheduling.explain.phrases import short_name
from scheduling.models import Classroom
from scheduling.models.classroom import OBJECT_NAME_LENGTH
from scheduling.storage import class_questions
from scheduling.storage.errors import Refusal
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.views import board
from scheduling.views.acting import act
from scheduling.views.classroom.projector import while_presenting
from scheduling.views.classroom.state import render_state
from scheduling.views.stage import Stage

PODS_OFFERED = 200
LONGEST_COMMAND = 4_000


@require_http_methods(["GET", "HEAD", "POST"])
@while_presenting
def ask(request: HttpRequest, classroom: Classroom, stage: Stage) -> HttpResponse:
    home = current_namespace(stage.cluster)
    if request.method != "POST":
        return _dialog(request, stage, home)
    namespace, pod = _pod_named(request.POST.get("pod", ""), stage, home)
    command = request.POST.get("command", "").replace("\r\n", "\n").replace("\0", "").strip()
    if len(command) > LONGEST_COMMAND:
        raise Refusal(_("That is too long to show. Save it as a file, and ask about applying the file."), 422)
    choices = class_questions.choices_for(stage.cluster, namespace, pod, command)
    stage = act(request, stage, class_questions.stop_clock)
    class_questions.ask(classroom, stage.place, namespace, pod, command, choices)
    return _respond(classroom, stage)


@require_POST
@while_presenting
def reveal(request: HttpRequest, classroom: Classroom, stage: Stage) -> HttpResponse:
    question = class_questions.current(classroom)
    if question and not question.actual:
        stage = act(request, stage, class_questions.run_command(question))
        class_questions.reveal(classroom, question, stage.place)
    return _respond(classroom, stage)


@require_POST
@while_presenting
def dismiss(request: HttpRequest, classroom: Classroom, stage: Stage) -> HttpResponse:
    class_questions.close(classroom)
    return HttpResponse(render_state(classroom, stage))


def _pod_named(typed: str, stage: Stage, home: str) -> tuple[str, str]:
    """Its namespace and full name. The shorter name that the board shows will do."""
    namespace, _slash, pod = unicodedata.normalize("NFKC", typed).strip().lower().removeprefix("pod/").rpartition("/")
    if not pod or not (namespace + pod).isprintable() or len(namespace + pod) > OBJECT_NAME_LENGTH:
        raise Refusal(_("Name the pod that you are asking about."), 422)
    names = [found["metadata"]["name"] for found in stage.cluster.store.all("Pod", namespace or home)]
    full_names = {short_name(name): name for name in names} | {name: name for name in names}
    return namespace or home, full_names.get(pod, pod)


def _dialog(request: HttpRequest, stage: Stage, home: str) -> HttpResponse:
    pods = [pod["metadata"] for pod in stage.cluster.store.all("Pod")[:PODS_OFFERED]]
    # A lesson that was prepared and rewound has its next command waiting.
    upcoming = stage.history.steps(stage.position + 1, stage.position + 1, defer=["records"])
    context = {
        "pods": [f"{pod['namespace']}/{pod['name']}".removeprefix(f"{home}/") for pod in pods],
        "pod": request.GET.get("pod", "").removeprefix(f"{home}/"),
        "command": upcoming[0].result.command if upcoming else "",
    }
    return render(request, "classroom/dialogs/ask.html", context)


def _respond(classroom: Classroom, stage: Stage) -> HttpResponse:
    return HttpResponse(board.render_update(stage) + render_state(classroom, stage))
