"""The roster, the results, and what they outlast."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from scheduling.models import Attempt, LabResult, Scenario, Student
from scheduling.storage.cleanup import clean_up
from scheduling.views.classroom.roster import STUCK_TRIES, roster_of
from scheduling.views.classroom.spreadsheet import as_text
from tests.classroom.support import FIRST_GOAL, LAB, finish
from tests.views.support import submit, visit


def standings(lesson):
    return {row.name: [(cell.status, cell.text) for cell in row.cells] for row in roster_of(lesson.assignment).rows}


def let_pass(minutes):
    ago = timedelta(minutes=minutes)
    LabResult.objects.update(task_began=F("task_began") - ago, updated=F("updated") - ago)
    Attempt.objects.update(advanced=F("advanced") - ago, updated=F("updated") - ago)


def test_the_roster_says_who_is_where(lesson):
    lesson.assign(LAB, "drain")
    lesson.student("Ada")
    lesson.student("Ada").run(FIRST_GOAL)
    finish(lesson.student("Bo"))
    failing = lesson.student("Cy")
    failing.post("fork")  # as the page does when it opens
    for _ in range(STUCK_TRIES):
        failing.run("kubectl taint node node-1")
    waiting = ("not-started", "Not started")
    assert standings(lesson) == {
        "Ada": [waiting, waiting],
        "Ada (2)": [("working", "Task 2 of 4"), waiting],
        "Bo": [("finished", "Finished"), waiting],
        "Cy": [("stuck", "Task 1 of 4"), waiting],
    }
    failing.open(lesson.url("class-lab:page", "drain"))
    failing.run("sim node add elsewhere")
    assert [status for status, _ in standings(lesson)["Cy"]] == ["stopped", "working"]


def test_time_makes_a_student_stuck_but_not_the_time_that_they_were_away(lesson):
    lesson.assign()
    ada = lesson.student("Ada")
    ada.run("sim node add try-1")
    seen = []
    for minutes in (4, 2, 600):
        let_pass(minutes)
        seen.append(standings(lesson)["Ada"][0][0])
    ada.run("sim node add try-2")
    assert [*seen, standings(lesson)["Ada"][0][0]] == ["working", "stuck", "stopped", "working"]


def test_work_done_before_joining_or_before_the_assignment_counts(lesson):
    early = visit(f"/labs/{LAB}/")
    finish(early)
    lesson.assign("drain")
    lesson.student("Ada", tab=early)
    lesson.assign(LAB)
    late = visit(f"/labs/{LAB}/")
    late.run(FIRST_GOAL)
    lesson.student("Bo", tab=late)
    assert [row["tasks_done"] for row in lesson.results()] == ["4", "1"]


def test_a_restart_keeps_the_best_progress_and_the_first_predictions(lesson):
    lesson.assign()
    ada = lesson.student("Ada")
    ada.run(FIRST_GOAL)
    ada.post("lab/answer", task=1, answer="node-1")
    ada.post("lab/restart")
    assert lesson.results()[0]["tasks_done"] == "2"
    finish(ada)
    [row] = lesson.results()
    assert (row["status"], row["predictions_right"], row["predictions_made"]) == ("finished", "1", "2")


def test_results_outlast_every_scenario_and_the_cleanup(lesson):
    lesson.assign()
    lesson.ask()
    finish(lesson.student("Ada", "17"))
    before = lesson.results()
    Scenario.objects.all().delete()
    clean_up(timezone.now() + timedelta(days=999))
    assert lesson.results() == before
    assert [before[0][name] for name in ("nickname", "student_id", "status")] == ["Ada", "17", "finished"]


def test_withheld_solutions_are_refused_wherever_the_student_asks(lesson):
    lesson.assign(withholds_solutions="on")
    ada = lesson.student("Ada")
    assert "Show the solution" not in ada.open(ada.base).text
    assert ada.attempt("lab/solution", task=0).status == 403
    ada.open(f"/labs/{LAB}/")
    assert ada.attempt("lab/solution", task=0).status == 403
    assert ada.request("GET", reverse("lab-download", args=[LAB])).status == 403
    submit(lesson.teacher, lesson.url("assignment-edit", lesson.assignment.pk), lab=LAB)
    ada.post("lab/solution", task=0)
    assert lesson.results()[0]["solutions_shown"] == "1"


def test_a_student_id_is_asked_for_once_an_assignment_wants_it(lesson):
    lesson.assign()
    ada = lesson.student("Ada")
    lesson.assign(asks_student_id="on")
    assert 'id="register"' in ada.request("GET", lesson.url("class-labs")).text
    assert submit(ada, lesson.url("class-labs"), nickname="Ada").status == 422
    lesson.student("Ada", " \uff11\uff12 ", tab=ada)
    assert Student.objects.get().number == "12"


@pytest.mark.parametrize("nickname", ["", " \u200b\u202e\0", "x" * 41])
def test_a_nickname_must_be_visible_and_short(lesson, nickname):
    lesson.assign()
    assert submit(visit(), lesson.url("class-labs"), nickname=nickname).status == 422


def test_a_hostile_nickname_stays_text(lesson):
    lesson.assign()
    ada = lesson.student('="><img src=x>', "<i>")
    ada.run(FIRST_GOAL)
    board = lesson.url("student-board:page", Student.objects.get().pk, LAB)
    pages = [lesson.read("assignment"), lesson.teacher.request("GET", board)]
    pages += [ada.request("GET", path) for path in (lesson.url("class-labs"), reverse("classes"))]
    assert {("<img src=x" in page.text, "&lt;img src=x" in page.text) for page in pages} == {(False, True)}
    assert lesson.results()[0]["nickname"] == "'=\"><img src=x>"


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((risky, f"'{risky}") for risky in ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1", " =1"]),
        *((number, f"'{number}") for number in ["007", "202400000000000001", "1e5", "3-4", "1/2", "1.50"]),
        ("a;=1+1", "a;'=1+1"),
        *((plain, plain) for plain in ["", "小明", "Mary-Jo", "20240017", "S007"]),
    ],
)
def test_a_spreadsheet_neither_runs_nor_rewrites_a_cell(value, cell):
    assert as_text(value) == cell


def test_an_assignment_needs_labs_that_exist(lesson):
    assert submit(lesson.teacher, lesson.url("teach-assign")).status == lesson.assign("nothing").status == 422
    assert lesson.assignment is None


def test_a_withdrawn_assignments_results_come_back_with_its_labs(lesson):
    lesson.assign()
    finish(lesson.student("Ada"))
    submit(lesson.teacher, lesson.url("assignment-withdraw", lesson.assignment.pk))
    assert lesson.assignment is None
    lesson.assign()
    assert lesson.results()[0]["status"] == "finished"


def test_a_full_class_says_so(lesson, monkeypatch):
    monkeypatch.setattr("scheduling.storage.classes.MOST_STUDENTS", 1)
    lesson.assign()
    ada = lesson.student("Ada")
    assert submit(visit(), lesson.url("class-labs"), nickname="Bo").status == 409
    lesson.student("Ada L.", tab=ada)


def test_removing_a_student_or_the_class_leaves_students_their_own_work(lesson):
    lesson.assign()
    finish(lesson.student("Ada"))
    submit(lesson.teacher, lesson.url("student-remove", Student.objects.get().pk))
    assert lesson.results() == []
    submit(lesson.teacher, lesson.url("teach-delete"))
    assert lesson.teacher.request("GET", lesson.url("class")).status == 404
    assert Attempt.objects.get().finished
