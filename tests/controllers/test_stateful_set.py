import pytest

from scheduling.engine.api.objects import ZONE_LABEL, key_of
from scheduling.engine.controllers.pod_control import refusal
from scheduling.engine.happenings import What
from tests.controllers.support import get, happened, names, placements, states, workload
from tests.support import cluster_of, create, node_of, pod, run

CLAIM = "PersistentVolumeClaim"


def with_storage(replicas=2, storage_class=None, **spec):
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    templates = [{"metadata": {"name": "data"}, "spec": {**claim, "storageClassName": storage_class}}]
    return workload("StatefulSet", replicas=replicas, volumeClaimTemplates=templates, **spec)


def test_pods_come_up_from_the_bottom_and_go_from_the_top():
    cluster = cluster_of("a")
    create(cluster, workload("StatefulSet", replicas=3, minReadySeconds=5))
    cluster.advance(60)
    assert [(h.subject.name, h.at) for h in happened(cluster, What.STARTED)] == [
        ("web-0", 0),
        ("web-1", 5),
        ("web-2", 10),
    ]
    run(cluster, "kubectl scale statefulset web --replicas=0")
    assert [h.subject.name for h in happened(cluster, What.DELETED)] == ["web-2", "web-1", "web-0"]


def test_a_set_waits_for_a_stranger_that_has_its_pods_name():
    cluster = cluster_of("a")
    create(cluster, pod("web-0"), workload("StatefulSet"))
    assert refusal(cluster, key_of(get(cluster, "StatefulSet"))) == 'pods "web-0" already exists'
    run(cluster, "kubectl delete pod web-0")
    assert get(cluster, "StatefulSet")["status"]["readyReplicas"] == 1


def test_adding_the_provisioner_frees_a_set_that_was_waiting_for_volumes():
    cluster = cluster_of("a", "b")
    create(cluster, with_storage())
    assert states(cluster) == {"web-0": "Pending"}
    run(cluster, "sim provisioner add")
    assert placements(cluster) == ["Running a", "Running b"]
    assert [claim["status"]["phase"] for claim in cluster.store.all(CLAIM)] == ["Bound", "Bound"]


@pytest.mark.parametrize("binding", ["Immediate", "WaitForFirstConsumer"])
def test_the_provisioner_can_take_over_a_class_from_a_tutorial(binding):
    cluster = cluster_of("a")
    nfs = {"metadata": {"name": "nfs"}, "provisioner": "example.com/nfs", "volumeBindingMode": binding}
    create(cluster, {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", **nfs}, with_storage(1, "nfs"))
    assert states(cluster) == {"web-0": "Pending"}
    run(cluster, "sim provisioner add --name nfs")
    assert states(cluster) == {"web-0": "Running"}


@pytest.mark.parametrize(("reach", "node"), [("local", None), ("zonal", "c"), ("network", "b")])
def test_an_evicted_pod_can_only_go_where_its_volume_reaches(reach, node):
    east, west = ({"labels": {ZONE_LABEL: zone}} for zone in ("east", "west"))
    cluster = cluster_of(a=east, b=west, c=east)
    run(cluster, f"sim provisioner add {reach}")
    create(cluster, with_storage(1))
    run(cluster, "kubectl taint node a x:NoExecute")
    assert node_of(cluster, "web-0") == node


@pytest.mark.parametrize(
    ("policy", "after_scaling", "after_deleting"),
    [({}, 2, 2), ({"whenScaled": "Delete"}, 1, 1), ({"whenDeleted": "Delete"}, 2, 0)],
)
def test_claims_and_their_volumes_go_as_the_retention_policy_says(policy, after_scaling, after_deleting):
    cluster = cluster_of("a")
    run(cluster, "sim provisioner add")
    create(cluster, with_storage(persistentVolumeClaimRetentionPolicy=policy))
    run(cluster, "kubectl scale statefulset web --replicas=1")
    assert len(names(cluster, CLAIM)) == len(names(cluster, "PersistentVolume")) == after_scaling
    run(cluster, "kubectl delete statefulset web")
    assert len(names(cluster, CLAIM)) == len(names(cluster, "PersistentVolume")) == after_deleting


def test_deleting_the_claim_and_the_pod_moves_a_pod_off_a_lost_disk():
    cluster = cluster_of("a", "b")
    run(cluster, "sim provisioner add")
    create(cluster, with_storage(1))
    run(cluster, "kubectl cordon a", "kubectl delete pvc data-web-0 --wait=false")
    assert get(cluster, CLAIM, "data-web-0")["metadata"]["finalizers"] == ["kubernetes.io/pvc-protection"]
    run(cluster, "kubectl delete pod web-0")
    assert placements(cluster) == ["Running b"]
