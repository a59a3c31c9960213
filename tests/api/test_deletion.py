"""Grace periods and the eviction subresource, in states that no recording can reach."""

import pytest

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import condition, is_terminating, timestamp
from tests.support import cluster_of, create, pod, pod_key, run


@pytest.fixture
def cluster():
    cluster = cluster_of("node-a", "node-b")
    create(cluster, *(pod(name, labels={"app": "web"}, nodeName=f"node-{name}") for name in "ab"))
    return cluster


def test_deleting_again_shortens_the_grace_period_but_never_lengthens_it(cluster):
    deadlines = [cluster.api.delete(pod_key("a"), grace=g)["metadata"]["deletionTimestamp"] for g in (None, 90, 5)]
    assert deadlines == [timestamp(30), timestamp(30), timestamp(5)]


def test_evictions_made_together_draw_on_one_budget(cluster):
    run(cluster, "kubectl create pdb web --selector=app=web --min-available=1")
    assert condition(cluster.api.evict(pod_key("a")), "DisruptionTarget")["reason"] == "EvictionByEvictionAPI"
    with pytest.raises(ApiError, match="would violate the pod's disruption budget"):
        cluster.api.evict(pod_key("b"))


def test_a_pending_pod_is_evicted_whatever_its_budget_says(cluster):
    create(cluster, pod("c", cpu="9", labels={"app": "web"}))
    run(cluster, "kubectl create pdb web --selector=app=web --min-available=3")
    cluster.api.evict(pod_key("c"))
    assert cluster.store.get(pod_key("c")) is None


def test_an_unready_pod_under_an_unmet_budget_is_evicted_only_with_always_allow(cluster):
    run(cluster, "kubectl create pdb web --selector=app=web --min-available=2", "sim node stop node-a", "sleep 60")
    with pytest.raises(ApiError, match="would violate"):
        cluster.api.evict(pod_key("a"))
    run(cluster, """kubectl patch pdb web -p '{"spec":{"unhealthyPodEvictionPolicy":"AlwaysAllow"}}'""")
    assert is_terminating(cluster.api.evict(pod_key("a")))


def test_a_write_from_a_stale_copy_is_a_conflict(cluster):
    stale = cluster.api.get(pod_key("a"))
    run(cluster, "kubectl label pod a tier=front")
    with pytest.raises(ApiError, match="the object has been modified"):
        cluster.api.update(stale)
