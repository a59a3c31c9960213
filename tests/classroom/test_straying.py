"""Starting over, leaving, withdrawing and deleting: the class's records and pages stay true."""

import json
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from scheduling.models import Attempt, Classroom, Scenario, Student
from scheduling.views.classroom.roster import STUCK_TRIES, roster_of
from tests.classroom.support import EVICT, FIRST_GOAL, LAB, finish, homework
from tests.views.support import has_node, submit, visit

MARKS = ["status", "tasks_done", "predictions_right", "predictions_made", "finished_utc"]


def marks(lesson):
    return [[row[name] for name in MARKS] for row in lesson.results()]


def file_of(tab):
    return submit(tab, reverse("hand-in"), nickname="Zed", lab=LAB).body


def page(tab, path):
    return tab.request("GET", path, headers={"Accept": "text/html"})


@pytest.fixture
def ada(lesson):
    lesson.assign()
    tab = lesson.student("Ada", "7")
    tab.run(FIRST_GOAL)
    return tab


@pytest.fixture
def news(lesson, ada, monkeypatch):
    """What a student in the lab would hear."""
    feeds = []
    monkeypatch.setattr(
        "scheduling.views.classroom.news.event_stream", lambda request, feed: feeds.append(feed) or HttpResponse()
    )
    ada.request("GET", f"{lesson.url('class-news')}?lab={LAB}")
    return lambda: feeds[0].render(-1).html


def test_present_goes_to_the_class_last_taught(lesson):
    teacher = lesson.teacher
    submit(teacher, lesson.url("teach-stop"))
    other = submit(teacher, reverse("teach-create"), title="Other").headers["Location"]
    submit(teacher, other + "rename", title="Renamed")
    submit(teacher, other + "assign", lab=LAB)
    teacher.open("/examples/drain/")
    assert lesson.slug in teacher.attempt("present").headers["Location"]
    submit(teacher, other + "choose")
    submit(teacher, lesson.url("teach-rename"), title="Edited")
    assert teacher.attempt("present").headers["Location"].startswith(other)


def test_the_file_the_roster_and_the_csv_agree_after_each_restart(lesson, ada):
    ada.post("lab/answer", task=1, answer="node-1")
    for is_finished in (False, True):
        ada.post("lab/restart")
        if is_finished:
            finish(ada)
            ada.post("lab/restart")
        lesson.check(file_of(ada))
        joined, handed_in = marks(lesson)
        assert joined == handed_in
        assert joined[:4] == (["finished", "4", "1", "2"] if is_finished else ["started", "2", "0", "1"])
        cells = [row.cells[0] for row in roster_of(lesson.assignment).rows]
        assert [cell.text for cell in cells] == ["Finished" if is_finished else "Task 3 of 4"] * 2
        assert [cell.steps[:2] for cell in cells] == [["done", "wrong"]] * 2


def test_one_who_starts_over_and_then_joins_has_their_first_predictions(lesson):
    tab = visit(f"/labs/{LAB}/")
    tab.run(FIRST_GOAL)
    tab.post("lab/answer", task=1, answer="node-1")
    tab.post("lab/restart")
    finish(tab)
    lesson.assign()
    lesson.student("Bo", tab=tab)
    assert marks(lesson)[0][:4] == ["finished", "4", "1", "2"]


def test_old_tries_make_nobody_stuck(lesson):
    lesson.assign()
    bo = lesson.student("Bo")
    bo.post("fork")
    for _ in range(STUCK_TRIES):
        bo.run("kubectl taint node node-1")
    bo.run(FIRST_GOAL)
    bo.post("lab/restart")
    roster = lesson.read("assignment-roster").text
    assert ("is-stuck" in roster, "Started over: on task 1" in roster) == (False, True)
    assert lesson.results()[0]["failed_tries"] == str(STUCK_TRIES)


def test_a_files_finish_time_is_when_the_lab_was_finished(lesson):
    lesson.assign()
    tab, then = visit(f"/labs/{LAB}/"), timezone.now() - timedelta(days=3)
    finish(tab)
    Attempt.objects.update(finished=then)
    lesson.check(file_of(tab))
    assert lesson.results()[0]["finished_utc"] == f"{then:%Y-%m-%d %H:%M:%S}"


@pytest.mark.parametrize("claim", [{}, {"finished": "0001-01-01T00:00:00+14:00"}, {"finished": "9999-01-01T00:00:00Z"}])
def test_a_file_with_no_believable_time_counts_without_one(lesson, claim):
    """The first release's files have none."""
    lesson.assign()
    file = json.loads(homework())
    file["labs"] = [{name: file["labs"][0][name] for name in ("lab", "title", "digest", "moves")} | claim]
    lesson.check(json.dumps(file).encode())
    assert marks(lesson) == [["finished", "4", "2", "2", ""]]


@pytest.mark.parametrize("route", ["assignment-withdraw", "teach-delete"])
def test_a_student_works_on_when_the_lab_or_the_class_goes(lesson, ada, route):
    copy = submit(ada, lesson.url("class-try")).headers["Location"]
    is_deleted = route == "teach-delete"
    submit(lesson.teacher, lesson.url(route, *([] if is_deleted else [lesson.assignment.pk])))
    assert has_node(ada.run("sim node add still-mine"), "still-mine")
    text = ada.open(ada.base).text
    assert ('<p data-when="withdrawn">' in text, '<template id="class-gone">' in text) == (not is_deleted,) * 2
    assert ada.open(copy).status == 200
    listing = page(ada, lesson.url("class-labs"))
    assert (listing.status, f"/labs/{LAB}/" in listing.text) == (200, True)
    assert ("This class is gone" if is_deleted else "No longer assigned") in listing.text
    stranger = page(visit(), lesson.url("class-lab-page", LAB))
    assert ("This class is gone" if is_deleted else "This lab is not assigned") in stranger.text


def test_a_student_in_a_lab_hears_that_it_was_withdrawn(lesson, news):
    assert news() == "quiet"
    submit(lesson.teacher, lesson.url("assignment-withdraw", lesson.assignment.pk))
    assert news() == "quiet withdrawn"


@pytest.mark.parametrize("is_removed", [True, False])
def test_an_open_page_hears_that_its_student_is_out_of_the_class(lesson, ada, monkeypatch, is_removed):
    feeds, notices = [], []
    monkeypatch.setattr(
        "scheduling.views.classroom.news.event_stream", lambda request, feed: feeds.append(feed) or HttpResponse()
    )
    student = Student.objects.get()
    pages = [page(ada, lesson.url("class-labs")), page(ada, lesson.url("class-lab-page", LAB))]
    (token,) = {re.search(r'data-token="(\w+)"', each.text)[1] for each in pages}
    ada.request("GET", f"{lesson.url('class-news')}?lab={LAB}&roster")
    before = feeds[0].render(-1)
    assert token in before.html.split() and feeds[0].render(before.version) is None
    monkeypatch.setattr("scheduling.storage.classes.publish", notices.append)
    if is_removed:
        submit(lesson.teacher, lesson.url("student-remove", student.pk))
    else:
        submit(ada, lesson.url("class-leave"))
    assert [notice.topic for notice in notices] == list(feeds[0].topics)
    assert token not in feeds[0].render(before.version).html


def test_one_who_leaves_and_rejoins_has_one_row(lesson, ada):
    submit(ada, lesson.url("class-leave"))
    assert 'value="Ada"' in page(ada, lesson.url("class-labs")).text
    lesson.student("Ada L.", tab=ada)
    assert [(row["nickname"], row["tasks_done"]) for row in lesson.results()] == [("Ada L.", "1")]


@pytest.mark.parametrize("since", ["nothing", "worked on", "rejoined"])
def test_the_upgrade_gives_one_who_had_left_their_row_and_nobody_elses(lesson, ada, since):
    namesake = lesson.student("Ada", "7")
    namesake.run("sim node add spare")
    Student.objects.update(owner=None)  # as the first release left a class
    if since == "worked on":
        ada.post("lab/answer", task=1, answer="node-2")
    elif since == "rejoined":
        lesson.student("Again", tab=ada)
    import_module("scheduling.migrations.0007_students_who_left").find_owners(apps, None)
    lesson.student("First", tab=ada)
    lesson.student("Second", tab=namesake)
    rows = {row["nickname"]: row["tasks_done"] for row in lesson.results()}
    kept = {"Ada": "1"} if since == "rejoined" else {}
    assert rows == {"First": "2" if since == "worked on" else "1", "Second": "0", **kept}


@pytest.mark.parametrize("ending", ["change", "deletion"])
def test_the_call_to_vote_ends_with_the_vote(lesson, news, ending, monkeypatch):
    lesson.ask(command="")
    assert news() == "asking"
    woken = []
    for module in ("class_questions", "classes"):
        monkeypatch.setattr(f"scheduling.storage.{module}.publish", lambda notice: woken.append(notice.topic))
    if ending == "change":
        lesson.teacher.run(EVICT)
    else:
        submit(lesson.teacher, reverse("my-delete", args=[lesson.classroom.scenario.slug]))
    assert (Classroom.objects.get().topic in woken, news()) == (True, "quiet")


def test_each_copy_has_a_title_of_its_own(lesson):
    student = lesson.follower()
    for _ in range(2):
        submit(student, lesson.url("class-try"))
    titles = ["My first cluster", "My copy 1: My first cluster", "My copy 2: My first cluster"]
    assert [scenario.title for scenario in Scenario.objects.order_by("pk")] == titles
