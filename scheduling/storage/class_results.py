"""Assigning labs, and keeping a class's own record of how far each student has come."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scheduling.engine.cluster import Cluster
from scheduling.labs.lab import Goal, Lab
from scheduling.labs.mistakes import ANSWER, as_default, mistake_at
from scheduling.labs.progress import Progress
from scheduling.models import AssignedLab, Assignment, Attempt, Classroom, LabResult, Owner, Student
from scheduling.storage import classes, grades, sittings
from scheduling.storage.attempts import credit, first_times, runs_of
from scheduling.storage.errors import Refusal
from scheduling.storage.lab_keys import exam_key, homework_key
from scheduling.storage.labs import find_lab, lab_in
from scheduling.terminal.session import Result

MOST_ASSIGNMENTS = 100
MOST_MISTAKES = 10  # that are kept of one student at one task
AWAY_AFTER = timedelta(minutes=20)  # of silence: the student has stopped, and is not waiting for help


def assigned(classroom: Classroom) -> QuerySet[AssignedLab]:
    return AssignedLab.objects.filter(assignment__classroom=classroom)


def assigned_keys(classroom: Classroom) -> set[str]:
    return {own_key or slug for own_key, slug in assigned(classroom).values_list("own_key", "lab")}


def has_begun(assignment: Assignment) -> bool:
    """Whether any student has work that counts for it."""
    keys = [entry.key for entry in assignment.labs.all()] if assignment.pk else []
    results = LabResult.objects.filter(student__classroom=assignment.classroom, lab__in=keys)
    return bool(keys) and (results.exists() or assignment.sittings.exists())


@transaction.atomic
def assign(assignment: Assignment, labs: list[AssignedLab]) -> None:
    """Store a new assignment or a changed one. Earlier work counts, unless it is an exam or has variants."""
    classroom = assignment.classroom
    classes.lock(classroom)
    if assignment.pk is None and classroom.assignments.count() >= MOST_ASSIGNMENTS:
        text = _("A class may have %(limit)d assignments. Delete one to add another.")
        raise Refusal(text % {"limit": MOST_ASSIGNMENTS}, 409)
    known = assigned_keys(classroom)
    kept = dict(assignment.labs.values_list("lab", "own_key")) if has_begun(assignment) else {}
    assignment.save()
    assignment.labs.all().delete()
    keys = {lab.lab: _own_key(assignment, lab.lab) for lab in labs} | kept
    AssignedLab.objects.bulk_create(
        AssignedLab(assignment=assignment, lab=lab.lab, title=lab.title, tasks=lab.tasks, own_key=keys[lab.lab])
        for lab in labs
    )
    sittings.follow_length(assignment)
    _copy_earlier_work(classroom.students.all(), assigned_keys(classroom) - known)
    grades.announce(assignment)
    classes.change(classroom)


@transaction.atomic
def withdraw(assignment: Assignment) -> None:
    classes.lock(assignment.classroom)
    if assignment.minutes:  # its keys are its own, so nothing could bring these back
        LabResult.objects.filter(
            student__classroom=assignment.classroom, lab__in=assignment.labs.values("own_key")
        ).delete()
    assignment.delete()
    classes.change(assignment.classroom)


@transaction.atomic
def remove_student(student: Student) -> None:
    classes.lock(student.classroom)
    student.delete()
    classes.change(student.classroom)


@transaction.atomic
def enrol(classroom: Classroom, owner: Owner, nickname: str, number: str) -> None:
    """Add a student to the class.

    It also changes the name of one who is enrolled, and gives one who left their row back.
    """
    classes.lock(classroom)
    classroom.students.filter(former_owner=owner).update(owner=owner, former_owner=None)
    classes.require_room(classroom.students.exclude(owner=owner).count())
    classroom.students.update_or_create(owner=owner, defaults={"nickname": nickname, "number": number})
    _copy_earlier_work(classroom.students.filter(owner=owner), assigned_keys(classroom))


@transaction.atomic
def leave(classroom: Classroom, owner: Owner) -> None:
    classes.lock(classroom)
    classroom.students.filter(owner=owner).update(owner=None, former_owner=owner)
    classes.change(classroom)


@transaction.atomic
def hand_in(
    classroom: Classroom,
    nickname: str,
    number: str,
    work: dict[AssignedLab, Progress],
    finished: Mapping[AssignedLab, datetime | None] | None = None,
    done_at: Mapping[AssignedLab, Mapping[int, datetime | None]] | None = None,
) -> bool:
    """Record verified work. True if it adds to an earlier file with the same name and ID.

    A file can claim any name, so it never touches the record of a student who joined.
    """
    classes.lock(classroom)
    student = classroom.students.filter(handed_in=True, nickname=nickname, number=number).first()
    is_known = student is not None
    if student is None:
        classes.require_room(classroom.students.count())
        student = classroom.students.create(handed_in=True, nickname=nickname, number=number)
    for lab, progress in work.items():
        result = student.results.get_or_create(lab=lab.key)[0]
        before = result.tasks_done
        _keep_best(result, progress)
        for task in range(before, result.tasks_done):
            if claimed := (done_at or {}).get(lab, {}).get(task) or (finished or {}).get(lab):
                result.done_at[str(task)] = claimed.timestamp()
        result.task, result.updated = result.tasks_done, timezone.now()
        if finished and progress.done >= lab.tasks:
            result.finished = result.finished or finished.get(lab)
        result.save()
        _announce(student, lab.key)
    return is_known


def copy_to_classes(attempt: Attempt, **_: Any) -> None:
    for student in _students_behind(attempt).select_related("classroom"):
        with suppress(Refusal), transaction.atomic():  # the class, or the student, may have just been deleted
            classes.lock(student.classroom)
            if Student.objects.filter(pk=student.pk).exists():
                _copy(student, Attempt.objects.get(pk=attempt.pk))


def note_mistake(attempt: Attempt, lab: Lab, cluster: Cluster, result: Result, **_: Any) -> None:
    """Keep what was wrong with a try at a goal, for the classes that assigned the lab."""
    results = LabResult.objects.filter(student__in=_students_behind(attempt), lab=attempt.lab)
    goal, task = lab.tasks[attempt.tasks_done], str(attempt.tasks_done)
    if not (isinstance(goal, Goal) and results.exists()):
        return
    if mistake := mistake_at(lab, find_lab(attempt.lab) or lab, goal, cluster, result.command):
        with transaction.atomic():
            for one in results.select_for_update():
                known = one.mistakes.setdefault(task, [])
                if mistake not in known and len(known) < MOST_MISTAKES:
                    known.append(mistake)
                    one.save(update_fields=["mistakes"])


def _students_behind(attempt: Attempt) -> QuerySet[Student]:
    entries = AssignedLab.objects.filter(AssignedLab.filed_under(attempt.lab))
    return Student.objects.filter(owner=attempt.owner_id, classroom__in=entries.values("assignment__classroom"))


def _own_key(assignment: Assignment, slug: str) -> str:
    if assignment.minutes:
        return exam_key(slug, assignment.pk)
    varies = assignment.has_variants and (lab := find_lab(slug)) and lab.values
    return homework_key(slug, assignment.classroom_id) if varies else ""


def _copy_earlier_work(students: QuerySet[Student], slugs: Iterable[str]) -> None:
    by_owner = {student.owner_id: student for student in students if student.owner_id}
    for attempt in Attempt.objects.filter(owner__in=by_owner, lab__in=slugs).defer("script"):
        _copy(by_owner[attempt.owner_id], attempt)


@transaction.atomic
def _copy(student: Student, attempt: Attempt) -> None:
    records = {record.index: record for record in attempt.tasks.all()}
    runs, current = runs_of(attempt), records.get(attempt.tasks_done)
    times = {"task_began": attempt.advanced, "updated": attempt.updated}
    result, is_new = LabResult.objects.select_for_update().get_or_create(
        student=student, lab=attempt.lab, defaults=times
    )
    before = result.tasks_done
    best = credit(run.progress for run in runs)
    _note_wrong_answers(result, attempt, best)
    _keep_best(result, best)
    result.tries = {str(index): record.failed_tries for index, record in records.items()}
    result.done_at |= {str(task): time.timestamp() for task, time in first_times(runs).items() if task >= before}
    result.failed_tries = max(result.failed_tries, sum(record.failed_tries for record in records.values()))
    result.solutions_shown = max(result.solutions_shown, sum(record.solution_shown for record in records.values()))
    result.finished = result.finished or (runs[-1].finished if runs else None)
    result.task = attempt.tasks_done
    result.task_tries = current.failed_tries - current.earlier_tries if current else 0
    is_back = attempt.updated - result.updated > AWAY_AFTER
    result.task_began = attempt.updated if is_back else max(result.task_began, attempt.advanced)
    result.updated = attempt.updated
    result.save()
    if is_new or result.tasks_done > before:
        _announce(student, attempt.lab)


def _note_wrong_answers(result: LabResult, attempt: Attempt, progress: Progress) -> None:
    for index, mark in progress.marks.items():
        if not mark.right and str(index) not in result.marks:
            lab, default = lab_in(attempt.scenario.origin), find_lab(attempt.lab)
            answer = as_default(mark.answer, lab, default) if lab and default else mark.answer
            result.mistakes[str(index)] = [[ANSWER, answer]]


def _announce(student: Student, key: str) -> None:
    entries = AssignedLab.objects.filter(AssignedLab.filed_under(key), assignment__classroom=student.classroom_id)
    for entry in entries.select_related("assignment"):
        grades.announce(entry.assignment, student)


def _keep_best(result: LabResult, progress: Progress) -> None:
    """Add `progress` to the class's result, by the rule of `credit`."""
    result.tasks_done = max(result.tasks_done, progress.done)
    result.marks = {str(index): mark.right for index, mark in progress.marks.items()} | result.marks
