import pytest

from scheduling.terminal.completion import complete, needs_more_lines
from tests.support import cluster_of, run


@pytest.fixture(scope="module")
def cluster():
    cluster = cluster_of("node-1", **{"node-2": {"taints": ["team=red:NoSchedule"], "labels": {"disk": "ssd"}}})
    run(cluster, "k create ns dev; k run web --image=nginx; k run api -n dev --image=nginx; touch pod.yaml")
    return cluster


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("kub", "kubectl "),
        ("k get po | gr", "grep "),
        ("for i in 1; do sudo kubectl desc", "describe "),
        ("echo $(k get no", "nodes "),
        ("k rollout und", "undo "),
        ("k get deploym", "deployments "),
        ("k get pods ", "web "),
        ("k -n dev get pods ", "api "),
        ("k describe --namespace=dev pod/", "pod/api "),
        ("k get pods -n dev", "dev "),
        ("k get pods --show-l", "--show-labels "),
        ("k get pods -o ya", "yaml "),
        ("k run x --dry-run=c", "--dry-run=client "),
        ("k get nodes -l di", "disk=ssd "),
        ("k apply -f ", "pod.yaml "),
        ("k cordon ", "node-"),
        ("k drain \\\n --ignore-daemonsets node-2", "node-2 "),
        ("k taint node node-2 t", "team=red:NoSchedule- "),
        ("k taint node node-1 t", "team=red:NoSchedule "),
        ("k taint node node-1 a=b:NoE", "a=b:NoExecute "),
        ("k label node node-2 di", "disk"),
        ("sim no", "node "),
        ("sim node stop n", "node-"),
        ("sim node add x --ta", "--taint "),
        ("sim node pressure node-1 m", "memory "),
        ("cat p", "pod.yaml "),
        ("k get po >p", "pod.yaml "),
        ("k get nothing x", "x"),
    ],
)
def test_tab_completes_as_far_as_the_choices_agree(cluster, line, completed):
    assert complete(cluster, line).replacement == completed


def test_the_choices_are_listed(cluster):
    assert complete(cluster, "k cordon n") == ("n", "node-", ["node-1", "node-2"])


@pytest.mark.parametrize(
    "text", ["cat <<EOF", "cat <<EOF\na", "$ cat <<EOF", "echo \\", "echo 'a", "a |", "a &&", "for i in 1; do", "a $("]
)
def test_an_unfinished_command_waits_for_more(text):
    assert needs_more_lines(text)


@pytest.mark.parametrize("text", ["cat <<EOF\nEOF", "echo 'a'", "echo # it's", "kind: it's", "echo )", "echo ‘a'"])
def test_a_whole_or_hopeless_command_does_not_wait(text):
    assert not needs_more_lines(text)
