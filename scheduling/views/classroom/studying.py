"""A student's side of an assignment: giving a name, and the labs."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scheduling.models import Classroom, Student
from scheduling.storage import class_results
from scheduling.storage.errors import Refusal
from scheduling.storage.labs import find_lab
from scheduling.views import board, rates
from scheduling.views.classroom import news
from scheduling.views.classroom.access import any_class, go_to, student_in
from scheduling.views.classroom.names import clean_names
from scheduling.views.labs.pages import Card
from scheduling.views.labs.sources import lab_stage
from scheduling.views.stage import Stage
from scheduling.views.visitors import ensure_owner, visitor_of


def assigned_stage(request: HttpRequest, slug: str, lab: str) -> Stage:
    """The student's one cluster for that lab, with the way back to the class."""
    classroom = any_class(slug)
    get_object_or_404(class_results.assigned(classroom).filter(lab=lab)[:1])
    if student_in(request, classroom) is None:
        raise Refusal(_("Join the class first: open its link, choose Labs and give a nickname."), 403)
    stage = lab_stage(request, lab)
    return replace(stage, template="classroom/assigned_lab.html", extras=stage.extras | {"classroom": classroom})


@require_safe
def lab_page(request: HttpRequest, slug: str, lab: str) -> HttpResponse:
    """One who was sent a lab's address gives a nickname first."""
    classroom = any_class(slug)
    if student_in(request, classroom) is None:
        return redirect(classroom.labs_url)
    return board.render_page(request, replace(assigned_stage(request, slug, lab), base=request.path))


@require_http_methods(["GET", "HEAD", "POST"])
def labs(request: HttpRequest, slug: str) -> HttpResponse:
    classroom = any_class(slug)
    student = student_in(request, classroom)
    if request.method != "POST":
        return _page(request, classroom, student)
    typed = {name: request.POST.get(name, "") for name in ("nickname", "number")}
    try:
        nickname, number = clean_names(typed["nickname"], typed["number"], _asks_number(classroom))
        if student is None:
            rates.count_creation(request)
        class_results.enrol(classroom, ensure_owner(request), nickname, number or (student.number if student else ""))
    except Refusal as refusal:
        return _page(request, classroom, student, refusal.status, typed=typed, error=refusal.text)
    return redirect(classroom.labs_url)


@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """The teacher keeps the results so far, and sees nothing more."""
    any_class(slug).students.filter(owner__browsers=visitor_of(request).digest).update(owner=None)
    return go_to(request, reverse("classes"))


def _asks_number(classroom: Classroom) -> bool:
    return classroom.assignments.filter(asks_student_id=True).exists()


def _page(
    request: HttpRequest, classroom: Classroom, student: Student | None, status: int = 200, **form: Any
) -> HttpResponse:
    done = dict(student.results.values_list("lab", "tasks_done")) if student else {}
    asks_number = _asks_number(classroom)
    context = {
        "classroom": classroom,
        "student": student,
        "typed": student,
        "asks_number": asks_number,
        "must_register": student is None or (asks_number and not student.number),
        "stamp": str(news.stamp(classroom)),
        "is_asking": news.is_asking(classroom),
        "assignments": [
            (
                assignment,
                [
                    Card(entry.lab, lab, done.get(entry.lab, 0), number)
                    for number, entry in enumerate(assignment.labs.all(), 1)
                    if (lab := find_lab(entry.lab))
                ],
            )
            for assignment in classroom.assignments.prefetch_related("labs")
        ],
    }
    return render(request, "classroom/labs.html", context | form, status=status)
