"""Proving a lab by playing it: each goal is unmet before its solution and met after it, and wrong answers fail."""

from collections.abc import Iterator

from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.manifests.fields import FieldError
from scheduling.labs.lab import Goal, Lab, Prediction, Script
from scheduling.labs.predictions import outcome
from scheduling.labs.progress import after, is_met, shortcut
from scheduling.terminal.files import read_file
from scheduling.terminal.session import run_step


def prove(lab: Lab) -> None:
    """Raises FieldError, at the line of the first task that does not hold up."""
    for _ in walk(lab):
        pass


def walk(lab: Lab) -> Iterator[Cluster]:
    """The cluster as each task begins for someone who follows the solutions, proving the task before going on."""
    cluster = lab.start
    for task in lab.tasks:
        yield cluster
        for name in task.show:
            if read_file(cluster, name) is None:
                raise FieldError(Message("The scenario has no file “%(name)s” to show.", name=name), task.line)
        cluster = _prove_goal(lab, task, cluster) if isinstance(task, Goal) else _prove_prediction(task, cluster)


def _prove_prediction(prediction: Prediction, before: Cluster) -> Cluster:
    cluster = after(before, prediction.run)
    found = outcome(before, cluster, prediction.namespace, prediction.pod)
    # A mistyped name looks like a refusal, so a refusal has to be expected in so many words.
    if found.actual != (prediction.expect or found.actual) or (found.actual == "Refused" and not prediction.expect):
        message = Message(
            "The outcome for the pod “%(pod)s” is %(actual)s, which “expect” does not say.",
            pod=prediction.pod,
            actual=found.actual,
        )
        raise FieldError(message, prediction.line)
    return cluster


def _prove_goal(lab: Lab, goal: Goal, before: Cluster) -> Cluster:
    if shortcut(lab, goal, before):
        raise FieldError(Message("A guard objects before the learner has done anything."), goal.line)
    if is_met(lab, goal, before):
        raise FieldError(Message("The goal is met before its solution runs."), goal.line)
    for script in goal.wrong:
        if any(is_met(lab, goal, cluster) for cluster in _play(goal, script, before)):
            raise FieldError(Message("A wrong answer meets the goal: %(command)s", command=script[-1]), goal.line)
    for script in (*goal.also, goal.solution):
        *_, solved = _play(goal, script, before)
        if shortcut(lab, goal, solved):
            raise FieldError(Message("A guard objects to a solution: %(command)s", command=script[-1]), goal.line)
        if not is_met(lab, goal, solved):
            raise FieldError(Message("The goal is not met after a solution: %(command)s", command=script[-1]), goal.line)
    return solved


def _play(goal: Goal, script: Script, cluster: Cluster) -> Iterator[Cluster]:
    """A command that fails would prove nothing, least of all in a wrong answer."""
    cluster = cluster.copy()
    for command in script:
        result = run_step(cluster, command)
        if result.exit:
            message = Message("“%(command)s” fails: %(error)s", command=command, error=result.stderr.strip())
            raise FieldError(message, goal.line)
        yield cluster
