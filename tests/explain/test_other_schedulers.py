"""Another scheduler's choices, beside the default scheduler's."""

import pytest
from django.utils.html import strip_tags

from scheduling.explain.narration import narrate
from scheduling.explain.other_schedulers import comparison_of
from scheduling.explain.pod import explain
from tests.support import cluster_of, create, pod, pod_key, reloaded, run


def binding(name, node):
    manifest = f"{{apiVersion: v1, kind: Binding, metadata: {{name: {name}}}, target: {{name: {node}}}}}"
    return f"echo '{manifest}' | kubectl create -f -"


@pytest.fixture
def cluster():
    return cluster_of(small={"cpu": "2"}, large={"cpu": "4"}, gpu={"cpu": "8", "taints": ["gpu=yes:NoSchedule"]})


@pytest.mark.parametrize(
    ("cpu", "node", "told", "noted"),
    [
        ("1", "large", "could have made the same choice", "large scored highest"),
        ("1", "small", "would have chosen large", "would have chosen large. large scored highest"),
        ("1", "gpu", "binding p to gpu broke a filter", "would have ruled out gpu"),
        ("3", "small", "binding p to small broke a filter", "chosen large. It was the only node that fitted."),
        ("6", "gpu", "would have found no node", "would have found no node"),
        ("1", "nowhere", "broke a filter (no such node)", ""),
    ],
)
def test_a_binding_is_compared(cluster, cpu, node, told, noted):
    create(cluster, pod("p", cpu=cpu, schedulerName="mine"))
    happenings = run(cluster, binding("p", node)).happenings
    sentence = strip_tags(narrate(cluster, happenings))
    assert told in sentence
    assert ("broke a filter" in sentence) == (node in ("gpu", "nowhere") or cpu == "3")
    assert noted in " ".join(explain(reloaded(cluster), pod_key("p")).notes)


def test_the_comparison_stays_as_it_was_at_that_moment(cluster):
    create(cluster, pod("p", cpu="1", schedulerName="mine"), pod("q", cpu="1", schedulerName="mine"))
    happenings = run(cluster, f"{binding('p', 'small')}; {binding('q', 'large')}").happenings
    assert "would have chosen otherwise for 1 of 2" in narrate(cluster, happenings)
    run(cluster, "kubectl cordon large")
    rows = explain(cluster, pod_key("p")).focus[0].rows
    assert [[cell.text for cell in row[:2]] for row in rows] == [["mine", "small"], ["default-scheduler", "large"]]


def test_a_pod_of_the_default_scheduler_is_not_compared(cluster):
    run(cluster, "sim scheduler stop", "kubectl run p --image=nginx", binding("p", "small"))
    assert comparison_of(cluster, pod_key("p")) is None
