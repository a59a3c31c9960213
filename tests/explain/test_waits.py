"""What is said when kubectl wait or kubectl rollout status gives up."""

import pytest

from scheduling.explain.failures import explanations
from scheduling.terminal.session import run_step
from tests.explain.stories import claim, story, workload
from tests.support import pod

BIG = workload("Deployment", "web", 3, cpu="50")
MENDED = [workload("StatefulSet", "db", 1, cpu="50"), "kubectl set resources sts/db --requests=cpu=100m"]
JOB = "kubectl create job report --image=app"


@pytest.mark.parametrize(
    ("steps", "goal", "said"),
    [
        ([BIG], "deploy/web --for=condition=Available", "with no node. 0/1 nodes are available: 1 Insufficient cpu."),
        (
            [pod("p", schedulerName="packer")],
            "pod/p --for=condition=Ready",
            "named packer, and there is none built in.",
        ),
        ([claim()], "pvc/data --for=jsonpath={.status.phase}=Bound", "The claim data has no volume yet."),
        (["sim node stop a; sleep 60"], "node/a --for=condition=Ready", "Node a is stopped."),
        ([pod("p")], "pod/p --for=condition=Running", "Ready=True, ContainersReady=True, PodScheduled=True."),
        ([pod("p")], "pod/p --for=jsonpath={.status.phase}=running", "For p, that value is “Running”."),
        ([pod("p")], "pod/p --for=jsonpath={.status.phaze}", "p has no such field."),
        ([pod("p")], "pod/p --for=delete", "Nothing has deleted p: kubectl wait only watches."),
        ([], "ns/default --for=condition=Ready", "default has no conditions."),
    ],
)
def test_a_wait_that_gives_up_says_what_stood_in_its_way(steps, goal, said):
    _clock, hint = run_step(story("a", *steps), f"kubectl wait {goal}").hints
    assert str(hint.message).endswith(said)


def test_a_job_that_runs_on_is_offered_its_end():
    cluster, wait = story("a", JOB), "kubectl wait job/report --for=condition=Complete"
    run_step(cluster, run_step(cluster, wait).hints[-1].command)
    assert run_step(cluster, wait).exit == 0


@pytest.mark.parametrize(
    ("steps", "command", "cause"),
    [
        (MENDED, "rollout status sts/db", "Pod db-0: It was made from an older template"),
        ([BIG], "wait deploy/web --for=condition=Available", "It asks for 50 CPU, and the largest node has only 2."),
        ([claim()], "wait pvc/data --for=jsonpath={.status.phase}=Bound", "has no StorageClass to make it a volume"),
    ],
)
def test_the_caption_of_the_step_gives_the_deciding_cause(steps, command, cause):
    cluster = story("a", *steps)
    assert cause in explanations(run_step(cluster, f"kubectl {command}").hints, cluster)[0]
