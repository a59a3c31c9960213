import pytest

from scheduling.engine.api.objects import is_active, key_of
from scheduling.engine.happenings import What
from scheduling.explain.fixes import fixes
from scheduling.terminal.scenario import play
from tests.scripts import random_scenario
from tests.support import cluster_of, create, node_of, pod, pod_key, reloaded, run


def offered(cluster, name, node=None):
    return [(fix.text, fix.node) for fix in fixes(cluster, pod_key(name), node)]


def test_each_kind_of_small_change_is_offered_once():
    cluster = cluster_of("busy", "closed", red={"taints": ["team=red:NoSchedule"]})
    create(cluster, pod("resident", cpu="1", nodeName="busy"))
    run(cluster, "kubectl cordon closed")
    create(cluster, pod("p", cpu="1500m"))
    assert offered(cluster, "p") == [
        ("Tolerate team=red", "red"),
        ("Remove the taint team=red from red", "red"),
        ("Request 1 CPU or less", "busy"),
        ("Uncordon closed", "closed"),
        ("Raise its priority to 1000", "busy"),
        ("Add a node", "node-3"),
    ]


def test_the_request_is_shrunk_no_more_than_the_roomiest_node_demands():
    cluster = cluster_of("a", "b")
    create(cluster, pod("big", cpu="1500m", nodeName="a"), pod("small", cpu="200m", nodeName="b"), pod("p", cpu="2"))
    assert offered(cluster, "p")[0] == ("Request 1.8 CPU or less", "b")


def test_side_effects_are_named():
    cluster = cluster_of("a")
    create(cluster, pod("resident", cpu="2"), pod("p", cpu="1"))
    effects = {fix.text: fix.side_effects for fix in fixes(cluster, pod_key("p"))}
    assert effects["Raise its priority to 1000"] == ["Evicts resident.", "The pod is replaced by a new one."]


def test_freeing_a_stuck_bare_pod_does_not_promise_a_replacement():
    cluster = cluster_of("a", "b")
    create(cluster, pod("p"))
    run(cluster, "sim node stop a", "sleep 400")
    assert {tuple(fix.side_effects) for fix in fixes(cluster, pod_key("p"))} == {("Nothing replaces the pod.",)}


def test_a_node_that_fails_twice_needs_two_changes():
    cluster = cluster_of(a={"taints": ["gpu:NoSchedule"]})
    create(cluster, pod("p", nodeSelector={"disk": "ssd"}))
    assert ("Tolerate gpu; Label a with disk=ssd", "a") in offered(cluster, "p", "a")


def test_a_running_pod_that_lost_on_points_is_moved_only_by_selecting_the_node():
    cluster = cluster_of("a", b={"taints": ["spot:PreferNoSchedule"]})
    create(cluster, pod("p"))
    (fix,) = fixes(cluster, pod_key("p"), "b")
    run(cluster, fix.command)
    assert (fix.text, node_of(cluster, "p")) == ("Select b by its hostname label", "b")


def test_a_claim_with_no_volume_is_offered_a_provisioner():
    cluster = cluster_of("a")
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    metadata = {"name": "data", "namespace": "default"}
    create(cluster, {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec})
    create(cluster, pod("p", volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]))
    assert offered(cluster, "p") == [("Add a volume provisioner", "a")]


@pytest.mark.parametrize("seed", range(6))
def test_every_offered_fix_works_on_the_saved_cluster_and_offering_it_changes_nothing(seed):
    cluster = list(play(random_scenario(seed, steps=14)))[-1][0]
    create(cluster, pod("surely-waiting", cpu="5"))
    before = dict(cluster.store.items())
    pods = [key_of(each) for each in cluster.store.pods_on("") if is_active(each)][:4]
    found = [fix for key in pods for fix in fixes(cluster, key)]

    assert found
    assert dict(cluster.store.items()) == before
    for fix in found:
        happenings = run(reloaded(cluster), fix.command).happenings
        assert fix.node in [each.data["node"] for each in happenings if each.what is What.BOUND]
