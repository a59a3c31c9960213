import pytest

from tests.controllers.support import names, placements, workload
from tests.support import cluster_of, create, pod, run


def test_foreground_deletion_keeps_the_owner_until_its_last_pod_is_gone():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment"))
    run(cluster, "sim node stop a", "kubectl delete deployment web --cascade=foreground --wait=false")
    assert (names(cluster, "Deployment"), placements(cluster)) == (["web"], ["Terminating a"])
    run(cluster, "sim node start a")
    assert names(cluster, "Deployment") + names(cluster, "ReplicaSet") + names(cluster) == []


@pytest.mark.parametrize("kind", ["Deployment", "ReplicationController", "StatefulSet", "DaemonSet"])
def test_orphans_are_adopted_as_they_are_by_a_new_owner(kind):
    cluster = cluster_of("a")
    create(cluster, workload(kind))
    before = [found["metadata"]["uid"] for found in cluster.store.all("Pod")]
    run(cluster, f"kubectl delete {kind} web --cascade=orphan")
    create(cluster, workload(kind))
    assert [found["metadata"]["uid"] for found in cluster.store.all("Pod")] == before
    run(cluster, f"kubectl delete {kind} web")
    assert names(cluster) + names(cluster, "ControllerRevision") == []


@pytest.mark.parametrize(
    ("api_version", "kind", "left"), [("apps/v1", "ReplicaSet", []), ("example.com/v1", "Zoo", ["p"])]
)
def test_a_pod_whose_owner_is_missing_goes_unless_the_kind_is_unknown(api_version, kind, left):
    cluster = cluster_of("a")
    stray = pod("p")
    stray["metadata"]["ownerReferences"] = [{"apiVersion": api_version, "kind": kind, "name": "gone", "uid": "1"}]
    create(cluster, stray)
    assert names(cluster) == left


def test_a_namespace_stays_terminating_while_a_pod_is_stuck_in_it():
    cluster = cluster_of("a")
    run(cluster, "kubectl create namespace team", "kubectl create deployment web -n team --image=nginx")
    run(cluster, "sim node stop a", "kubectl delete namespace team --wait=false")
    assert "team" in names(cluster, "Namespace")
    run(cluster, "sim node start a")
    assert not [key for key, _ in cluster.store.items() if "team" in key]
