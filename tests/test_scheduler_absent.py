"""Pods whose scheduler is stopped or does not exist, and binding them by hand."""

import json

import pytest

from scheduling.explain.fixes import fixes
from scheduling.explain.pod import explain
from scheduling.explain.summary import short_reason
from scheduling.terminal.session import run_step
from tests.support import cluster_of, create, node_of, pod, pod_key, reloaded, run


def binding(name, node):
    body = {"apiVersion": "v1", "kind": "Binding", "metadata": {"name": name}, "target": {"name": node}}
    return f"echo '{json.dumps(body)}' | kubectl create -f -"


@pytest.fixture
def stopped():
    cluster = cluster_of("a", "b")
    run(cluster, "sim scheduler stop")
    return reloaded(cluster)


def test_a_stopped_scheduler_is_named_everywhere_and_starting_it_is_the_fix(stopped):
    (hint,) = run(stopped, "kubectl run web --image=nginx").hints

    assert node_of(stopped, "web") is None
    assert "the scheduler is stopped" in str(hint.message)
    assert short_reason(stopped, stopped.store.get(pod_key("web"))) == "The scheduler is stopped."
    assert explain(stopped, pod_key("web")).headline.startswith("The scheduler is stopped")
    assert "Unhealthy" in run(stopped, "kubectl get cs").stdout
    assert [fix.command for fix in fixes(stopped, pod_key("web"))] == [hint.command]
    run(stopped, hint.command)
    assert node_of(stopped, "web") == "a"


def test_where_starting_is_not_enough_the_fix_does_both(stopped):
    create(stopped, pod("big", cpu="3"))

    found = fixes(stopped, pod_key("big"))

    assert found
    assert all("sim scheduler start" in fix.command and "&&" in fix.command for fix in found)


def test_a_scheduler_that_does_not_exist_is_named_once():
    cluster = cluster_of("a")

    made = run(cluster, """kubectl run web --image=nginx --overrides='{"spec":{"schedulerName":"mine"}}'""")

    assert [str(hint.message) for hint in made.hints] == [
        "Pod web waits for a scheduler named mine, and there is none built in."
    ]
    assert not run(cluster, "kubectl get pods").hints
    assert [fix.node for fix in fixes(cluster, pod_key("web"))] == ["a"]


def test_a_pod_bound_by_hand_runs_without_a_scheduled_event_and_takes_room(stopped):
    create(stopped, pod("web", cpu="2"), pod("next", cpu="2"))

    run(stopped, binding("web", "a"), "sim scheduler start")

    assert (node_of(stopped, "web"), node_of(stopped, "next")) == ("a", "b")
    assert explain(stopped, pod_key("web")).headline == "A Binding gave it a, so no filter or score was run."
    assert "Scheduled" not in run(stopped, "kubectl events --for pod/web").stdout


def test_the_kubelet_still_refuses_a_bound_pod_that_does_not_fit(stopped):
    create(stopped, pod("big", cpu="3"))

    run(stopped, binding("big", "b"))

    assert stopped.store.get(pod_key("big"))["status"]["reason"] == "OutOfcpu"


@pytest.mark.parametrize("body", ["[]", "a: b", '{"kind":"Binding"}', '{"kind":"Binding","metadata":{"name":"web"}}'])
@pytest.mark.parametrize("path", ["pods/web/binding", "pods/web/eviction", "bindings", "pods"])
def test_a_malformed_raw_request_is_refused(stopped, path, body):
    create(stopped, pod("web"))

    result = run_step(stopped, f"echo '{body}' | kubectl create --raw /api/v1/namespaces/default/{path} -f -")

    assert result.stderr.startswith("Error from server")
    assert not result.changed
