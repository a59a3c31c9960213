"""A student's side of an assignment: giving a name, and the labs."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from scheduling.models import AssignedLab, Assignment, Classroom, LmsUser, Sitting, Student
from scheduling.storage import class_results, dealing, sittings
from scheduling.storage.errors import Refusal
from scheduling.storage.grades import Grade, grade_from
from scheduling.storage.lab_keys import is_exam, slug_of
from scheduling.storage.labs import find_lab
from scheduling.storage.withholding import is_private_to_another
from scheduling.views import board, rates
from scheduling.views.classroom import news
from scheduling.views.classroom.access import any_class, find_class, go_to, student_in
from scheduling.views.classroom.gone import class_gone
from scheduling.views.classroom.names import clean_names
from scheduling.views.labs.pages import Card
from scheduling.views.labs.sources import learner_stage
from scheduling.views.stage import Stage
from scheduling.views.visitors import ensure_owner, owner_of, visitor_of


class Work(NamedTuple):
    """An assignment as one student sees it."""

    assignment: Assignment
    cards: list[Card]
    grade: Grade | None
    sitting: Sitting | None

    @property
    def is_overdue(self) -> bool:
        return self.assignment.due is not None and self.assignment.due < timezone.now()


def assigned_stage(request: HttpRequest, slug: str, lab: str) -> Stage:
    """The student's one cluster for that lab, with the way back to the class. Work once begun outlasts both."""
    classroom = find_class(slug)
    entry = _entry(classroom, lab)
    key = entry.key if entry else lab

    def first_seed() -> int | None:
        if entry is None:
            raise Refusal(_("This lab is not assigned to the class any more. Reload the page."), 404)
        student = student_in(request, any_class(slug))
        if student is None or student.owner is None:
            raise Refusal(_("Join the class first: open its link, choose Labs and give a nickname."), 403)
        return dealing.seed_for(student.owner, key) if entry.own_key else None

    def token() -> str:  # only a whole page asks
        owner = owner_of(request)
        return news.token(classroom, owner.pk) if classroom and owner else ""

    if is_exam(key):
        raise Http404
    stage = learner_stage(request, key, first_seed)
    extras = {"classroom": classroom, "lab": key, "is_assigned": entry is not None, "token": token}
    return replace(stage, template="classroom/assigned_lab.html", extras=stage.extras | extras)


@require_safe
def lab_page(request: HttpRequest, slug: str, lab: str) -> HttpResponse:
    """The page of an assigned lab. One who was sent a lab's address gives a nickname first."""
    classroom = find_class(slug)
    if classroom and (entry := _entry(classroom, lab)):
        if student_in(request, classroom) is None or is_exam(entry.key):
            return redirect(classroom.labs_url)
    elif learner_stage(request, lab, lambda: None).scenario is None:
        if classroom is None:
            return class_gone(request)
        is_private = is_private_to_another(owner_of(request), slug_of(lab))
        context = {"classroom": classroom, "lab": "" if is_private else slug_of(lab)}
        return render(request, "classroom/not_assigned.html", context, status=404)
    return board.render_page(request, replace(assigned_stage(request, slug, lab), base=request.path))


@require_POST
def start_exam(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Start the student's clock, or go back to their sitting."""
    classroom = any_class(slug)
    student = student_in(request, classroom)
    exam = classroom.assignments.filter(pk=number, minutes__isnull=False).first()
    if student is None or student.owner is None or exam is None:
        return go_to(request, classroom.labs_url)
    return go_to(request, sittings.start(student.owner, exam).get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def labs(request: HttpRequest, slug: str) -> HttpResponse:
    classroom = find_class(slug)
    if classroom is None:
        return class_gone(request)
    student = student_in(request, classroom)
    if request.method != "POST":
        return _page(request, classroom, student)
    typed = {name: request.POST.get(name, "") for name in ("nickname", "number")}
    try:
        nickname, number = clean_names(typed["nickname"], typed["number"], _asks_number(classroom))
        if student and _is_from_lms(student):
            nickname, number = student.nickname, student.number or number
        if student is None:
            rates.count_creation(request)
        class_results.enrol(classroom, ensure_owner(request), nickname, number or (student.number if student else ""))
    except Refusal as refusal:
        return _page(request, classroom, student, refusal.status, typed=typed, error=refusal.text)
    return redirect(classroom.labs_url)


@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """Take the visitor out of the class. The teacher keeps the results so far, and sees nothing more."""
    classroom = any_class(slug)
    if owner := owner_of(request):
        class_results.leave(classroom, owner)
    return go_to(request, reverse("classes"))


def _entry(classroom: Classroom | None, lab: str) -> AssignedLab | None:
    """The assigned lab with that key or, failing that, with that slug."""
    entries = class_results.assigned(classroom).filter(lab=slug_of(lab)) if classroom else ()
    found = sorted(entries, key=lambda entry: (entry.key != lab, is_exam(entry.key)))
    return found[0] if found and lab in (found[0].key, found[0].lab) else None


def _is_from_lms(student: Student) -> bool:
    return LmsUser.objects.filter(owner=student.owner_id or 0, platform__courses__classroom=student.classroom).exists()


def _asks_number(classroom: Classroom) -> bool:
    return classroom.assignments.filter(asks_student_id=True).exists()


def _page(
    request: HttpRequest, classroom: Classroom, student: Student | None, status: int = 200, **form: Any
) -> HttpResponse:
    results = list(student.results.all()) if student else []
    done = {result.lab: result.tasks_done for result in results}
    sat = {one.assignment_id: one for one in Sitting.objects.filter(owner=student.owner_id)} if student else {}
    asks_number = _asks_number(classroom)
    assigned = class_results.assigned_keys(classroom)
    context = {
        "classroom": classroom,
        "student": student,
        "typed": student or classroom.students.filter(former_owner__browsers=visitor_of(request).digest).first(),
        "withdrawn": [
            Card(slug, lab, count)
            for slug, count in done.items()
            if slug not in assigned and not is_exam(slug) and (lab := find_lab(slug))
        ],
        "asks_number": asks_number,
        "is_from_lms": student is not None and _is_from_lms(student),
        "must_register": student is None or (asks_number and not student.number),
        "stamp": str(news.stamp(classroom)),
        "token": news.token(classroom, student.owner_id) if student and student.owner_id else "",
        "is_asking": news.is_asking(classroom),
        "assignments": [
            Work(
                assignment,
                [
                    Card(entry.key, lab, done.get(entry.key, 0), number)
                    for number, entry in enumerate(assignment.labs.all(), 1)
                    if (lab := find_lab(entry.lab))
                ],
                grade_from(assignment, list(assignment.labs.all()), results) if student else None,
                sat.get(assignment.pk),
            )
            for assignment in classroom.assignments.prefetch_related("labs")
        ],
    }
    return render(request, "classroom/labs.html", context | form, status=status)
