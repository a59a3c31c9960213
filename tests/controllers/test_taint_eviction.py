import pytest

from scheduling.engine.departures import departures
from scheduling.engine.happenings import What
from tests.controllers.support import happened, names, placements, tolerating, workload
from tests.support import cluster_of, create, pod, pod_key, reloaded, run


def deadline(cluster):
    return cluster.timer("taint-eviction", pod_key("p"))


@pytest.mark.parametrize(
    ("tolerations", "survives", "due"),
    [
        ([tolerating("x"), tolerating("y")], True, None),
        ([tolerating("x", 60), tolerating("y", 20)], True, 20),
        ([tolerating("x", 60), tolerating("x"), tolerating("y")], True, 60),
        ([tolerating("x", -5), tolerating("y")], False, None),
        ([tolerating("x")], False, None),
    ],
)
def test_the_first_matching_toleration_of_each_taint_sets_the_deadline(tolerations, survives, due):
    cluster = cluster_of("a")
    create(cluster, pod("p", tolerations=tolerations))
    run(cluster, "kubectl taint node a x:NoExecute y:NoExecute")
    assert (names(cluster) == ["p"], deadline(cluster)) == (survives, due)


def test_a_running_timer_is_never_shortened_and_survives_a_reload():
    cluster = cluster_of("a")
    create(cluster, pod("p", tolerations=[tolerating("x", 60), tolerating("y", 0)]))
    run(cluster, "kubectl taint node a x:NoExecute", "kubectl taint node a y:NoExecute")
    cluster = reloaded(cluster)
    cluster.advance(57)
    assert names(cluster) == ["p"]
    cluster.advance(1)
    assert [(record["taint"]["key"], record["deadline"]) for record in departures(cluster)] == [("x", 60)]


def test_removing_the_taint_cancels_the_timer_and_tainting_again_starts_afresh():
    cluster = cluster_of("a")
    create(cluster, pod("p", tolerations=[tolerating("x", 60)]))
    run(cluster, "kubectl taint node a x:NoExecute", "sleep 30", "kubectl taint node a x-")
    assert (len(happened(cluster, What.TIMER_CANCELLED)), cluster.next_deadline()) == (1, None)
    run(cluster, "kubectl taint node a x:NoExecute")
    assert deadline(cluster) == 93


def test_an_eviction_and_its_replacement_are_told_in_order():
    cluster = cluster_of("a", "b")
    create(cluster, workload("Deployment"))
    result = run(cluster, "kubectl taint node a x:NoExecute")
    told = [happening.what.value for happening in result.happenings if happening.what is not What.EVENT]
    assert told == ["tainted", "evicted", "created", "replaced", "bound", "started"]
    assert [record["replacement"] for record in departures(cluster)] == names(cluster)


def test_pods_named_to_a_dead_tainted_node_do_not_pile_up_at_once():
    cluster = cluster_of("b", a={"taints": ["x:NoExecute"]})
    run(cluster, "sim node stop a")
    create(cluster, workload("Deployment", template={"nodeName": "a"}))
    assert placements(cluster) == ["Terminating a"] * 2


def test_a_taint_costs_the_same_however_many_pods_other_nodes_hold():
    def cost(bystanders):
        cluster = cluster_of("a", "b")
        create(cluster, pod("p", nodeName="a"), workload("Deployment", replicas=bystanders, template={"nodeName": "b"}))
        run(cluster, "kubectl taint node a x:NoExecute")
        return cluster.spent

    assert cost(60) == cost(1)


@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "Job"])
@pytest.mark.parametrize("template", [{"nodeName": "a"}, {"tolerations": [tolerating("x", 0)]}])
def test_a_workload_whose_pods_are_evicted_on_arrival_backs_off_until_the_taint_goes(kind, template):
    cluster = cluster_of(a={"taints": ["x:NoExecute"]})
    create(cluster, workload(kind, template=template))
    assert [happening.data["due"] for happening in happened(cluster, What.BACKED_OFF)] == [10]
    run(cluster, "sleep 15", "kubectl taint node a x-")
    assert (placements(cluster), cluster.next_deadline()) == ([], 30)
    cluster.advance(13)
    assert placements(cluster) == ["Running a"]
