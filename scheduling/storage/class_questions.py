"""Ask the room: a question, one vote each, and the reveal."""

from django.db import transaction
from django.utils.translation import gettext as _

from scheduling.engine.cluster import Cluster
from scheduling.labs import predictions
from scheduling.labs.checks import named
from scheduling.live.hub import Notice, publish
from scheduling.models import Classroom, Owner, Question, Scenario
from scheduling.storage import actions, classes, clock
from scheduling.storage.actions import Action, Plan
from scheduling.storage.errors import Refusal
from scheduling.storage.history import History
from scheduling.storage.places import Place
from scheduling.terminal.session import run_step

ERROR_SHOWN = 600


def current(classroom: Classroom) -> Question | None:
    return Question.objects.filter(classroom=classroom).first()


def is_open(question: Question, scenario: Scenario | None) -> bool:
    """Once the board has moved, the answer is there for all to see."""
    return not question.actual and scenario is not None and scenario.head_id == question.step_id


def choices_for(cluster: Cluster, namespace: str, pod: str, command: str) -> list[str]:
    """Tries the command on a copy, so that a slip is found before the room has voted on it."""
    later, fates = cluster.copy(), [predictions.PENDING, predictions.EVICTED]
    if command:
        result = run_step(later, command)
        if not result.changed:
            complaint = result.stderr.strip()[-ERROR_SHOWN:]
            raise Refusal(f"{_('That command would change nothing.')}\n{complaint}".strip(), 422)
        if not named(cluster, "pod", namespace, pod) and not named(later, "pod", namespace, pod):
            raise Refusal(_("There is no pod “%(pod)s”, before or after that command.") % {"pod": pod}, 422)
        actual = predictions.outcome(cluster, later, namespace, pod).actual
        if actual == predictions.REFUSED:
            text = _("That command deletes “%(pod)s”, so no answer would be right. Name a workload or another pod.")
            raise Refusal(text % {"pod": pod}, 422)
        if actual == predictions.FAILED:
            fates.append(actual)
    nodes = {node["metadata"]["name"] for state in (cluster, later) for node in state.store.all("Node")}
    return [*sorted(nodes), *fates]


def stop_clock(scenario: Scenario, place: Place) -> Plan | None:
    """Until the next command, so that no countdown ends while the room thinks."""
    if scenario.anchor is None:
        return None
    mode = scenario.clock_mode
    clock.adjust(scenario, place.cluster, playing=False)
    scenario.clock_mode = mode
    return Plan(place.state)


@transaction.atomic
def ask(classroom: Classroom, place: Place, namespace: str, pod: str, command: str, choices: list[str]) -> None:
    close(classroom)
    Question.objects.create(
        classroom=classroom, step_id=place.state.step.id, namespace=namespace, pod=pod, command=command, choices=choices
    )


@transaction.atomic
def close(classroom: Classroom) -> None:
    classes.lock(classroom)
    classes.change(classroom)
    Question.objects.filter(classroom=classroom).delete()


def votable(classroom: Classroom, number: int | None, choice: str) -> Question:
    """`number` names the question that the voter's page shows."""
    question = current(classroom)
    if question is None or question.pk != number or not is_open(question, classroom.scenario):
        raise Refusal(_("Voting on this question has closed."), 409)
    if choice not in question.choices:
        raise Refusal(_("Pick a node, Pending or Evicted."))
    return question


def vote(classroom: Classroom, question: Question, owner: Owner, choice: str) -> None:
    """A second vote replaces the first."""
    with transaction.atomic():
        classes.lock(classroom)
        if not Question.objects.select_for_update().filter(pk=question.pk, actual="").first():
            raise Refusal(_("Voting on this question has closed."), 409)
        if not question.votes.filter(owner=owner).update(choice=choice):
            classes.require_room(question.votes.count())
            question.votes.create(owner=owner, choice=choice)
    publish(Notice(classroom.teacher_topic))


def run_command(question: Question) -> Action:
    """Only from where the question was asked: a double click, or typing it first, must not run it twice."""

    def plan(scenario: Scenario, place: Place) -> Plan | None:
        is_due = question.command and place.state.step.id == question.step_id
        return actions.command(question.command)(scenario, place) if is_due else None

    return plan


def reveal(classroom: Classroom, question: Question, place: Place) -> None:
    if place.state.step.id == question.step_id:
        raise Refusal(_("Nothing has changed yet. Make your change, then reveal."), 409)
    history = History.ending_at(question.step_id)
    found = predictions.outcome(history.state(history.last).cluster, place.cluster, question.namespace, question.pod)
    Question.objects.filter(pk=question.pk, actual="").update(actual=found.actual, tied=list(found.tied))
    classes.change(classroom)
