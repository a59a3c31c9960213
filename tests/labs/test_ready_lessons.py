"""The simulator does not mark multiple choice, so this holds the ready lessons' answers to what it does."""

from functools import cache

import pytest

from scheduling.labs import catalogue
from scheduling.labs.lesson import HowMany, MultipleChoice, Where
from scheduling.labs.lesson_player import play_lesson
from tests.support import run

TAINTS, REQUESTS = "taints-and-tolerations", "requests-selectors-affinity"
PRIORITY, BREAKING = "priority-preemption-eviction", "when-things-break"
LOAD = "answering-load"


@cache
def beats(slug):
    return play_lesson(catalogue.lessons()[slug])


@pytest.mark.parametrize("slug", [TAINTS, REQUESTS, PRIORITY, BREAKING, LOAD])
def test_each_has_notes_for_every_beat_and_all_three_kinds_of_question(slug):
    lesson = catalogue.lessons()[slug]
    assert all(beat.notes for beat in lesson.story)
    assert set(map(type, lesson.questions)) == {Where, HowMany, MultipleChoice}


@pytest.mark.parametrize(
    ("slug", "number", "answer", "command", "printed"),
    [
        (TAINTS, 14, "C", "sleep 590; kubectl get pod cache -o name", "pod/cache\n"),
        (TAINTS, 14, "C", "sleep 600; kubectl get pod cache -o name --ignore-not-found", ""),
        (REQUESTS, 3, "C", "kubectl get pod report -o jsonpath={.status.phase}", "Pending"),
        (REQUESTS, 5, "A", "kubectl get pod bursty capped -o jsonpath={..status.phase}", "Running Pending"),
        (PRIORITY, 7, "C", "kubectl get pod audit -o jsonpath={.spec.nodeName}", "node-4"),
        (PRIORITY, 11, "B", "kubectl get pod audit payment -o name --ignore-not-found", "pod/payment\n"),
        (PRIORITY, 14, "A", "kubectl get pod cache -o jsonpath={.status.reason}", "Evicted"),
        (BREAKING, 4, "C", "kubectl get pod resizer -o jsonpath={..lastState.terminated.reason}", "OOMKilled"),
        (BREAKING, 5, "A", "kubectl get pod search -o 'jsonpath={..ready} {..restartCount}'", "false 0"),
        (BREAKING, 8, "B", "kubectl get node node-1 --no-headers | awk '{print $2}'", "Ready\n"),
        (BREAKING, 11, "D", "kubectl get pod db-0 --no-headers | awk '{print $3}'", "Terminating\n"),
        (LOAD, 5, "B", "sleep 120; kubectl get nodes -o name | wc -l", "3\n"),
        (LOAD, 7, "C", "sleep 120; kubectl get nodes -o name | wc -l", "3\n"),
        (LOAD, 10, "C", "kubectl get nodes -o name | wc -l", "2\n"),
    ],
)
def test_a_named_answer_is_what_happens(slug, number, answer, command, printed):
    played = beats(slug)[number - 1]
    assert (played.solution.right, run(played.after.copy(), command).stdout) == ((answer,), printed)
