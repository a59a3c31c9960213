"""Joining, following, and asking the room."""

import html
import re
import time

import pytest
from django.http import HttpResponse
from django.urls import reverse

from scheduling.models import Classroom, Scenario, Vote
from scheduling.views.classroom.joining import VISITOR_GUESSES
from tests.classroom.support import EVICT, Lesson
from tests.views.support import LocalTab, has_node, submit, visit

ADDRESS_GUESSES = 15  # lowered, to spare requests


def join(tab, code):
    return tab.request("GET", f"/join/?code={code}")


@pytest.fixture
def known_code(lesson, monkeypatch):
    """And no allowance is earned back meanwhile."""
    now = time.monotonic()
    monkeypatch.setattr("scheduling.views.rates.monotonic", lambda: now)
    monkeypatch.setattr("scheduling.views.classroom.joining.ADDRESS_GUESSES", ADDRESS_GUESSES)
    Classroom.objects.update(code="ABC234")


@pytest.mark.parametrize("typed", ["ABC234", "abc+234", "+abc-234+", "%EF%BC%A1bc%EF%BC%9234"])
def test_a_code_is_taken_however_it_is_typed(lesson, known_code, typed):
    assert join(LocalTab(), typed).headers["Location"] == lesson.url("class")


def test_a_code_is_taken_as_part_of_the_address(lesson, known_code):
    assert "data-showing" in LocalTab().open("/join/abc234/").text
    assert LocalTab().request("GET", "/join/ZZZ999/").status == 404


def test_a_student_who_copies_the_projectors_address_is_shown_the_way_in(lesson):
    answer = LocalTab().request("GET", lesson.teacher.base, headers={"Accept": "text/html"})
    assert (answer.status, "Join a class" in answer.text) == (404, True)


def test_a_scenario_that_a_class_sees_says_so_outside_the_projector_view(lesson):
    tab, address = lesson.teacher.beside(), lesson.classroom.scenario.get_absolute_url()
    for is_shown in (True, False):
        assert ("“My class” sees this scenario" in tab.open(address).text) == is_shown
        assert ("the presentation will end" in tab.request("GET", reverse("my-scenarios")).text) == is_shown
        submit(tab, lesson.url("teach-stop"))


def test_one_who_guesses_is_stopped_without_shutting_out_the_room(lesson, known_code):
    guesser = visit()
    answers = [join(guesser, "ZZZ999").status for _ in range(2 * VISITOR_GUESSES)]
    assert answers[:VISITOR_GUESSES] == [404] * VISITOR_GUESSES
    assert join(guesser, "ABC234").status == answers[-1] == 429
    assert {join(LocalTab(), "ABC234").status for _ in range(2 * ADDRESS_GUESSES)} == {302}


def test_guessing_without_cookies_is_stopped_by_address_and_the_link_still_works(lesson, known_code):
    assert [join(LocalTab(), "ZZZ999").status for _ in range(ADDRESS_GUESSES)] == [404] * ADDRESS_GUESSES
    assert join(LocalTab(), "ABC234").status == 429
    assert has_node(LocalTab().open(lesson.url("class")), "node-1")


def test_presenting_something_else_keeps_the_code_and_drops_the_question(lesson):
    assert "Just now" in lesson.teacher.request("GET", lesson.url("teach-choose")).text
    lesson.ask()
    other = lesson.teacher.beside()
    other.open("/examples/drain/")
    other.open(other.attempt("present").headers["Location"])
    assert Classroom.objects.get().scenario.origin == "example:drain"
    assert "data-about" not in LocalTab().open(lesson.url("class")).text
    assert lesson.ask().status == 409
    assert lesson.teacher.request("GET", lesson.teacher.base).headers["Location"] == other.base


def test_a_class_can_be_made_first_and_shown_an_example(db):
    teacher = visit()
    page = submit(teacher, reverse("teach-create"), title="Tuesday").headers["Location"]
    classroom = Classroom.objects.get(title="Tuesday")
    assert LocalTab().request("GET", classroom.student_url).headers["Location"] == classroom.labs_url
    teacher.open(submit(teacher, page + "choose", example="drain").headers["Location"])
    teacher.run("sim node add shown")
    assert has_node(LocalTab().open(classroom.student_url), "shown")


def test_try_it_myself_copies_the_moment_shown_and_its_selection(lesson):
    lesson.teacher.run("sim node add first")
    lesson.teacher.run("sim node add second")
    lesson.teacher.post("undo")
    lesson.teacher.attempt("focus", pod="default/batch")
    student = lesson.follower()
    address = submit(student, lesson.url("class-try")).headers["Location"]
    page = student.open(address)
    assert (has_node(page, "first"), has_node(page, "second")) == (True, False)
    assert address.endswith("?pod=default/batch")
    student.run("sim node add theirs")
    assert not has_node(student.open(lesson.url("class")), "theirs")


def test_followers_share_one_rendering_that_brings_the_selection_and_votes_do_not_wake_them(lesson, monkeypatch):
    feeds = []
    monkeypatch.setattr(
        "scheduling.views.classroom.state.event_stream", lambda request, feed: feeds.append(feed) or HttpResponse()
    )
    for tab in (lesson.follower(), lesson.follower(), lesson.teacher):
        tab.request("GET", tab.base + "stream")
    ada, bo, teacher = feeds
    assert (ada.topics, ada.audience) == (bo.topics, bo.audience)
    assert set(teacher.topics) - set(ada.topics) == {lesson.classroom.teacher_topic}
    lesson.teacher.attempt("focus", pod="default/batch")
    update = ada.render(lesson.teacher.version).html
    assert ("inspecting-Pod/default/batch" in update, "data-node=" in update) == (True, False)


def test_each_has_one_vote_and_the_reveal_counts_them(lesson):
    lesson.ask()
    ada, bo, cy = (lesson.follower() for _ in range(3))
    for tab, choice in [(ada, "node-2"), (ada, "Evicted"), (ada, "Evicted"), (bo, "Evicted"), (cy, "Pending")]:
        assert lesson.vote(tab, choice).status == 204
    assert 'data-voted="Evicted"' in ada.open(ada.base).text
    assert "tally" not in ada.open(ada.base).text
    lesson.teacher.post("reveal")
    assert lesson.classroom.question.actual == "Evicted"
    assert "Right answers: 2 of 3." in cy.open(cy.base).text


def test_revealing_twice_runs_the_command_once(lesson):
    lesson.ask("extra", "kubectl run extra --image=nginx")
    lesson.teacher.post("reveal")
    assert "AlreadyExists" not in lesson.teacher.post("reveal").text
    assert lesson.teacher.step == "1"


def test_a_vote_for_any_tied_node_is_right(lesson):
    lesson.teacher.run("sim node add big-1 --cpu 64; sim node add big-2 --cpu 64")
    manifest = "{apiVersion: v1, kind: Pod, metadata: {name: huge}, spec: {containers: [%s]}}"
    container = "{name: c, image: nginx, resources: {requests: {cpu: 32}}}"
    lesson.teacher.run("kubectl delete pod report")
    lesson.ask("huge", f"echo '{manifest % container}' | kubectl apply -f -")
    for choice in ("big-1", "big-2", "node-1"):
        lesson.vote(lesson.follower(), choice)
    assert "Right answers: 2 of 3." in lesson.teacher.post("reveal").text


def test_voting_closes_when_the_teacher_makes_the_change_by_hand(lesson):
    lesson.ask(command="")
    assert lesson.teacher.attempt("reveal").status == 409
    lesson.teacher.run(EVICT)
    assert lesson.vote(lesson.follower(), "Evicted").status == 409
    lesson.teacher.post("reveal")
    assert lesson.classroom.question.actual == "Evicted"


def test_a_vote_needs_the_present_question_and_one_of_its_choices(lesson):
    lesson.ask()
    student, earlier = lesson.follower(), lesson.classroom.question.pk
    lesson.ask("cache")
    assert submit(student, lesson.url("class-vote"), question=earlier, choice="Evicted").status == 409
    assert lesson.vote(student, "node-99").status == 400
    assert not Vote.objects.exists()


def test_a_countdown_waits_while_the_room_thinks(lesson, wait):
    lesson.teacher.run(EVICT)
    wait(10)
    lesson.ask("db-0", "sleep 60")
    wait(600)
    lesson.teacher.post("tick")
    assert lesson.vote(lesson.follower(), "Evicted").status == 204
    lesson.teacher.post("reveal")
    assert lesson.classroom.question.actual == "Evicted"


@pytest.mark.parametrize(
    ("pod", "command", "cause"),
    [
        ("", EVICT, "Name the pod"),
        ("bacth", EVICT, "There is no pod “bacth”"),
        ("batch", "kubectl taint node node-9 a:NoExecute", 'nodes "node-9" not found'),
        ("batch", "kubectl get pods", "would change nothing"),
        ("batch", "kubectl delete pod batch", "no answer would be right"),
    ],
)
def test_a_slip_is_found_before_the_room_is_asked(lesson, pod, command, cause):
    answer = lesson.ask(pod, command)
    assert (answer.status, cause in answer.text) == (422, True)


def test_a_pod_is_named_as_the_board_names_it(lesson):
    shown = re.search(r">(web-\w{5})<", lesson.teacher.open(lesson.teacher.base).text)[1]
    assert f"<strong>{shown}</strong>?" in lesson.ask(f" {shown.upper()} ").text
    assert re.fullmatch(rf"web-\w+-{shown[-5:]}", lesson.classroom.question.pod)


def test_a_pod_deleted_by_hand_is_not_called_refused(lesson):
    lesson.ask(command="")
    lesson.teacher.run("kubectl delete pod batch")
    assert "No such pod" in lesson.teacher.post("reveal").text


def test_the_right_answer_is_on_the_ballot_when_a_node_turns_the_pod_away(lesson):
    spec = "{nodeName: node-1, nodeSelector: {a: b}, containers: [{name: c, image: nginx}]}"
    manifest = f"{{apiVersion: v1, kind: Pod, metadata: {{name: odd}}, spec: {spec}}}"
    lesson.ask("odd", f"echo '{manifest}' | kubectl apply -f -")
    assert lesson.vote(lesson.follower(), "Failed").status == 204
    assert "Right answers: 1 of 1." in lesson.teacher.post("reveal").text


def test_the_list_of_labs_says_when_there_is_a_question(lesson):
    for step, is_asking in [(lesson.assign, False), (lesson.ask, True), (lambda: lesson.teacher.post("reveal"), False)]:
        step()
        assert ("Go and vote" in LocalTab().request("GET", lesson.url("class-labs")).text) == is_asking


def test_a_rewound_lesson_offers_its_next_command(lesson):
    lesson.teacher.run(EVICT)
    assert EVICT + "</textarea>" not in lesson.teacher.request("GET", lesson.teacher.base + "ask").text
    lesson.teacher.post("undo")
    assert EVICT + "</textarea>" in html.unescape(lesson.teacher.request("GET", lesson.teacher.base + "ask").text)


def test_deleting_the_presented_scenario_leaves_the_class(lesson):
    lesson.ask()
    submit(lesson.teacher, reverse("my-delete", args=[lesson.classroom.scenario.slug]))
    assert not Scenario.objects.exists()
    assert LocalTab().request("GET", lesson.url("class")).headers["Location"] == lesson.url("class-labs")


def test_two_teachers_have_a_class_each(lesson):
    assert Lesson().classroom.code != lesson.classroom.code
