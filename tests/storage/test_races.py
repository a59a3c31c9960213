"""Two workers change the same rows at once. Only PostgreSQL interleaves them: SQLite takes one writer at a time."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from scheduling.models import AssignedLab, Assignment, Attempt, Classroom, Owner, Question, Scenario
from scheduling.storage import actions, class_questions, class_results, classes, writes
from scheduling.storage.errors import Refusal
from scheduling.storage.places import Place
from tests.storage.support import copy_of, played

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL: run .ci/postgres")


def room():
    """What can be done in a class with an open question and one vote. Each has read its own rows, as a request has."""
    scenario = copy_of(played("kubectl run web --image=nginx"))
    place, voter, newcomer = Place.head_of(scenario), Owner.objects.create(), Owner.objects.create()
    classroom = classes.create(scenario.owner, "Test")
    classes.show(classroom, scenario)
    asked = (place, "default", "web", "", ["a", "b"])
    class_questions.ask(classroom, *asked)
    question = Question.objects.get(classroom=classroom)
    class_questions.vote(classroom, question, voter, "a")
    taught, followed = (Classroom.objects.select_related("scenario").get(pk=classroom.pk) for _ in range(2))

    def assign(assignment):
        class_results.assign(assignment, [AssignedLab(lab="first-taint", title="Taints", tasks=3)])

    assign(assignment := Assignment(classroom=classroom, title="Test"))
    class_results.enrol(classroom, voter, "Bo", "")
    student = classroom.students.get()
    attempt = Attempt.objects.create(owner=voter, lab="first-taint", scenario=scenario)
    withdrawn = Assignment.objects.get(pk=assignment.pk)
    doomed = Scenario.objects.get(pk=scenario.pk)
    return {
        "vote": lambda: class_questions.vote(followed, question, newcomer, "a"),
        "vote again": lambda: class_questions.vote(followed, question, voter, "b"),
        "enrol": lambda: class_results.enrol(followed, newcomer, "Mei", ""),
        "progress": lambda: class_results.copy_to_classes(attempt),
        "remove student": lambda: class_results.remove_student(student),
        "reassign": lambda: assign(assignment),
        "withdraw": lambda: class_results.withdraw(withdrawn),
        "ask": lambda: class_questions.ask(followed, *asked),
        "dismiss": lambda: class_questions.close(taught),
        "stop presenting": lambda: classes.show(taught, None),
        "delete class": lambda: classes.delete(taught),
        "command": lambda: writes.perform(scenario, actions.command("kubectl drain a b --force"), writes.Author()),
        "delete scenario": lambda: writes.delete(doomed),
    }


def in_another_worker(action):
    try:
        with suppress(Refusal):
            action()
    finally:
        connection.close()


def someone_waits():
    cursor = connection.connection.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
    return cursor.fetchone()[0] > 0


def interrupt(first, second, after):
    """Runs `second` as far as it can go after that many of `first`'s queries. False if `first` has fewer."""
    queries, started = itertools.count(1), []

    def pause(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if next(queries) == after:
            started.append(worker.submit(in_another_worker, second))
            while not (started[0].done() or someone_waits()):
                time.sleep(0.002)
        return result

    with ThreadPoolExecutor(1) as worker, connection.execute_wrapper(pause), suppress(Refusal):
        first()
    for other in started:
        other.result()
    return bool(started)


@pytest.mark.parametrize(
    "pair",
    [
        ("vote", "dismiss"),
        ("vote again", "dismiss"),
        ("vote", "stop presenting"),
        ("vote again", "delete class"),
        ("enrol", "delete class"),
        ("progress", "remove student"),
        ("progress", "delete class"),
        ("reassign", "withdraw"),
        ("ask", "stop presenting"),
        ("ask", "delete class"),
        ("command", "delete scenario"),
    ],
    ids=" and ".join,
)
def test_each_is_done_or_refused_wherever_the_other_interrupts_it(transactional_db, pair):
    for names in (pair, pair[::-1]):
        after = 1
        while interrupt(*map(room().get, names), after):
            after += 1
        assert after > 1
