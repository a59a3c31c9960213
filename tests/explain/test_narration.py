"""What is said of steps whose plain telling would mislead."""

import pytest
from django.utils.html import strip_tags

from scheduling.engine.api.objects import Key
from scheduling.explain.narration import narrate
from scheduling.explain.phrases import clock_time
from scheduling.explain.pod import explain
from scheduling.explain.summary import node_notes, short_reason
from scheduling.explain.workloads import troubles
from scheduling.terminal.session import run_step
from tests.support import cluster_of, create, pod, pod_key, run

WEB = Key("Deployment", "default", "web")


def told(cluster, command):
    return strip_tags(narrate(cluster, run_step(cluster, command).happenings))


def workload(kind, cpu="100m", **spec):
    template = {"metadata": {"labels": {"app": "web"}}, "spec": pod("web", cpu=cpu, **spec)["spec"]}
    spec = {"selector": {"matchLabels": {"app": "web"}}, "template": template}
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": "web"}, "spec": spec}


@pytest.mark.parametrize(
    ("before", "command", "sentence"),
    [
        ([], "kubectl create namespace t", "Namespace t was created."),
        ([], "sim node add c; sim node add d; sim node add e", "3 nodes were created."),
        ([], "kubectl delete node a", "Node a was deleted: its pods are removed once the control plane notices."),
        ([], "kubectl delete node b", "Node b was deleted."),
        (["sim node pressure b disk"], "sim node relieve b", "b no longer reports DiskPressure"),
        (["sim node break b"], "sim node start b", "b is Ready again"),
        (
            ["kubectl taint node a k=v:NoSchedule"],
            "kubectl taint node a k=w:NoSchedule --overwrite",
            "need a toleration",
        ),
    ],
)
def test_a_step_that_moves_no_pod_says_what_it_did(before, command, sentence):
    cluster = cluster_of("a", "b")
    create(cluster, pod("p"))
    for each in before:
        run(cluster, each)
    assert sentence in told(cluster, command)


def test_a_failed_node_is_not_said_to_keep_its_pods():
    cluster = cluster_of("a", "b")
    create(cluster, pod("p"))
    run(cluster, "sim node stop a")
    assert told(cluster, "sleep 52") == "a became NotReady: it takes no new pods, and its own are not evicted yet."
    assert told(cluster, "sleep 5") == (
        "Kubernetes gave a a NoExecute taint for being NotReady: p may stay for 300 s in all, until 05:55."
    )
    assert "Kubernetes lets it wait 300 s" in explain(cluster, pod_key("p")).notes[0]


def test_a_replacement_on_the_node_that_evicted_it_is_explained():
    cluster = cluster_of("a")
    create(cluster, workload("StatefulSet", tolerations=[{"key": "k", "effect": "NoExecute", "tolerationSeconds": 9}]))
    run(cluster, "kubectl taint node a k:NoExecute")
    assert not any("already there" in note for note in explain(cluster, pod_key("web-0")).notes)
    assert told(cluster, "sleep 10") == "web-0 was evicted, and its replacement was let back onto a."
    notes = explain(cluster, pod_key("web-0")).notes
    assert "already there" in notes[0]
    assert notes[-1].startswith("An earlier pod had this name. Evicted from a, because it tolerates")


def test_a_replacement_that_waits_is_told_after_a_deletion():
    cluster = cluster_of("a")
    create(cluster, workload("StatefulSet"))
    run(cluster, "kubectl cordon a")
    assert told(cluster, "kubectl delete pod web-0") == "web-0 was deleted and made again; web-0 is Pending."


def test_a_daemon_is_told_of_its_own_node_alone():
    cluster = cluster_of("a", b={"cpu": "1"})
    create(cluster, workload("DaemonSet", cpu="1500m"))
    (waiting,) = [each for each in cluster.store.all("Pod") if "nodeName" not in each["spec"]]
    assert short_reason(cluster, waiting) == "Only for b: Needs 1.5 CPU, has 1 in all"
    assert explain(cluster, pod_key(waiting["metadata"]["name"])).headline == (
        "It may run only on b, and does not fit there. Needs 1.5 CPU, has 1 in all."
    )


def test_nobody_replaces_a_daemon_that_a_taint_evicted():
    cluster = cluster_of("a")
    create(cluster, workload("DaemonSet"))
    name = cluster.store.all("Pod")[0]["metadata"]["name"]
    run(cluster, "kubectl taint node a k:NoExecute")
    assert [cell.text for cell in explain(cluster, pod_key(name)).focus[0].rows[-1]] == ["Replaced by", "nobody"]


def test_a_full_quota_is_told_once_with_its_figures():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment"))
    run(cluster, "kubectl create quota q --hard=pods=1", "kubectl scale deploy web --replicas=3")
    run(cluster, "kubectl rollout restart deploy web")
    (text,) = troubles(cluster, cluster.store.get(WEB))
    assert text.startswith("The quota q has no room for its next pod (pods: 1 of 1 used, 1 more needed)")


def test_a_quota_that_needs_a_limit_names_it():
    cluster = cluster_of("a")
    run(cluster, "kubectl create quota q --hard=limits.cpu=1")
    create(cluster, workload("Deployment"))
    assert troubles(cluster, cluster.store.get(WEB))[0].startswith("The quota q counts limits.cpu, so pods that state")


def test_memory_without_a_unit_is_flagged():
    cluster = cluster_of("a")
    create(cluster, pod("p", memory="512"))
    assert "512 has no unit" in explain(cluster, pod_key("p")).notes[0]


def test_a_pods_own_node_has_points_to_compare_with_the_others():
    cluster = cluster_of("a", "b")
    create(cluster, pod("p", cpu="1"))
    home, other = (note.text for note in node_notes(cluster, pod_key("p")).values())
    assert home == f"Runs here, and would get {other.split()[-2]} points now"


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        ("kubectl delete pod p; sim load pod/q --cpu=850m", "The load on q is now 0.85 CPU; p was deleted."),
        ("kubectl cordon a; kubectl delete pod p", "a was cordoned; p was deleted."),
        ("kubectl create namespace t; kubectl run r --image=x", "Namespace t was created; r was placed on a."),
        ("sim pod evict p; kubectl cordon a", "a was cordoned; p was evicted and nothing recreates it."),
        (
            "kubectl taint node a k:NoExecute",
            "a got a NoExecute taint: 2 pods were evicted and nothing recreates them.",
        ),
    ],
)
def test_a_colon_stands_only_between_a_cause_and_its_effect(command, sentence):
    cluster = cluster_of("a")
    run(cluster, "kubectl run p --image=x; kubectl run q --image=x")
    assert told(cluster, command) == sentence


def test_a_workload_is_named_before_the_objects_that_come_with_it():
    parts = ["secret generic s", "configmap c", "service clusterip web --tcp=80", "deployment web --image=x"]
    sentence = told(cluster_of("a"), "; ".join(f"kubectl create {part}" for part in parts))
    assert sentence.startswith("Deployment web was created; Secret s was created; 2 more things changed: ")


@pytest.mark.parametrize(("seconds", "text"), [(59, "00:59"), (3599, "59:59"), (3600, "1:00:00"), (90330, "25:05:30")])
def test_a_time_has_hours_from_the_first_hour_on(seconds, text):
    assert clock_time(seconds) == text
