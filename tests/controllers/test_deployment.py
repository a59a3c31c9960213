import re

import pytest

from scheduling.engine.api.objects import annotations_of
from scheduling.engine.controllers.deployment.replica_sets import surge_and_unavailable
from scheduling.engine.happenings import What
from tests.controllers.support import get, happened, names, placements, reason, workload
from tests.support import cluster_of, create, run

NEW_IMAGE = "kubectl set image deployment/web main=nginx:2"


def moves(cluster):
    return [(happening.data["before"], happening.data["after"]) for happening in happened(cluster, What.SCALED)]


def test_names_use_kubernetes_alphabet_and_lengths():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment"))
    assert re.fullmatch(r"web-[4-9bcdf]{10}-[bcdfghjklmnpqrstvwxz2456789]{5}", names(cluster)[0])


@pytest.mark.parametrize(
    ("replicas", "surge", "unavailable", "expected"),
    [(10, "25%", "25%", (3, 2)), (1, "25%", "25%", (1, 0)), (3, 0, "10%", (0, 1)), (2, 1, 5, (1, 2))],
)
def test_surge_rounds_up_and_unavailability_down_but_never_both_to_zero(replicas, surge, unavailable, expected):
    strategy = {"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}
    assert surge_and_unavailable({"spec": {"replicas": replicas, "strategy": strategy}}) == expected


def test_a_rolling_update_swaps_one_pod_at_a_time():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment", replicas=2))
    run(cluster, NEW_IMAGE)
    assert moves(cluster) == [(0, 1), (2, 1), (1, 2), (1, 0)]
    assert {happening.data["cause"] for happening in happened(cluster, What.DELETED)} == {"rollout"}
    assert cluster.next_deadline() is None


def test_min_ready_seconds_paces_a_rollout_on_the_clock():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment", replicas=2, minReadySeconds=10))
    cluster.advance(10)
    run(cluster, f"{NEW_IMAGE}; sleep 60")
    assert [happening.at for happening in happened(cluster, What.SCALED)] == [10, 20, 20, 30]


def test_recreate_waits_for_a_pod_that_is_stuck_terminating():
    cluster = cluster_of("a", "b")
    create(cluster, workload("Deployment", strategy={"type": "Recreate"}))
    run(cluster, "sim node stop a", NEW_IMAGE)
    assert placements(cluster) == ["Terminating a"]
    run(cluster, "sim node start a")
    assert placements(cluster) == ["Running a"]
    assert len(names(cluster, "ReplicaSet")) == 2


def test_a_stuck_rollout_passes_its_deadline_and_recovers_when_it_can():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment", template={"cpu": "3"}))
    cluster.advance(600)
    assert reason(get(cluster, "Deployment"), "Progressing") == "ReplicaSetUpdated"
    cluster.advance(1)
    assert reason(get(cluster, "Deployment"), "Progressing") == "ProgressDeadlineExceeded"
    assert cluster.next_deadline() is None
    run(cluster, "sim node add big --cpu 4")
    assert reason(get(cluster, "Deployment"), "Progressing") == "NewReplicaSetAvailable"


def test_losing_pods_after_a_rollout_starts_no_deadline():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment"))
    run(cluster, "kubectl taint node a x:NoExecute")
    assert reason(get(cluster, "Deployment"), "Available") == "MinimumReplicasUnavailable"
    assert cluster.next_deadline() is None


def test_going_back_reuses_the_replica_set_under_a_new_revision():
    cluster = cluster_of("a")
    create(cluster, workload("Deployment"))
    (first,) = names(cluster, "ReplicaSet")
    run(cluster, NEW_IMAGE, "kubectl set image deployment/web main=nginx")
    run(cluster, "kubectl annotate deployment web kubernetes.io/change-cause=back")
    assert annotations_of(get(cluster, "ReplicaSet", first)) == {
        "deployment.kubernetes.io/desired-replicas": "1",
        "deployment.kubernetes.io/max-replicas": "2",
        "deployment.kubernetes.io/revision": "3",
        "deployment.kubernetes.io/revision-history": "1",
        "kubernetes.io/change-cause": "back",
    }
