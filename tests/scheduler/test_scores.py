import pytest

from scheduling.engine.scheduler.config import set_config
from scheduling.engine.scheduler.decision import decision_of
from tests.support import cluster_of, create, node_of, pod, pod_key, run

PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"


def points(cluster, name, plugin):
    scores = decision_of(cluster, pod_key(name)).scores()
    return {node: score.weighted for node, row in scores.items() for score in row if score.plugin == plugin}


def near(app, weight):
    term = {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": app}}}
    return {"weight": weight, "podAffinityTerm": term}


def test_balance_keeps_the_floating_point_order_of_upstream():
    size = {"cpu": "10", "memory": "10Gi"}
    cluster = cluster_of(a=size, b=size)
    create(cluster, pod("p", cpu="1", memory="8Gi"))
    assert points(cluster, "p", "NodeResourcesBalancedAllocation") == {"a": 64, "b": 64}


def test_pod_affinity_is_normalised_in_floating_point_so_that_29_of_100_gives_28():
    cluster = cluster_of("a", "b", "c")
    create(cluster, pod("x", labels={"app": "x"}, nodeName="a"), pod("y", labels={"app": "y"}, nodeName="b"))
    create(cluster, pod("p", affinity={"podAffinity": {PREFERRED: [near("x", 100), near("y", 29)]}}))
    assert points(cluster, "p", "InterPodAffinity") == {"a": 200, "b": 56, "c": 0}


@pytest.mark.parametrize(("requests", "score"), [({}, 95), ({"cpu": "0", "memory": "0"}, 100)])
def test_only_an_absent_request_is_scored_as_the_nominal_one(requests, score):
    cluster = cluster_of("a", "b")
    create(cluster, pod("p", **requests))
    assert points(cluster, "p", "NodeResourcesFit") == {"a": score, "b": score}


def test_a_tie_goes_to_the_lowest_name_and_every_tied_node_is_recorded():
    cluster = cluster_of("c", "b", "d", a={"taints": ["x:PreferNoSchedule"]})
    create(cluster, pod("p"))
    decision = decision_of(cluster, pod_key("p"))
    assert (decision.node, decision.tied, decision.ties) == ("b", ["b", "c", "d"], 3)


def test_a_lone_feasible_node_is_not_scored():
    cluster = cluster_of("a", b={"taints": ["x:NoSchedule"]})
    result = run(cluster, "kubectl run p --image=app")
    assert (node_of(cluster, "p"), result.scored) == ("a", [])


def test_a_large_cluster_keeps_the_ten_best_scores_and_counts_its_rejections():
    tainted = {f"t{number:02}": {"taints": ["x:NoSchedule"]} for number in range(20)}
    cluster = cluster_of(*(f"n{number:02}" for number in range(40)), **tainted)
    create(cluster, pod("p"))
    decision = decision_of(cluster, pod_key("p"))
    assert (len(decision.rows), decision.ties, sorted(decision.rejected)) == (10, 40, ["t00", "t01"])
    assert decision.groups == [["taint", ["node(s) had untolerated taint(s)"], 20]]


def test_counts_in_the_pending_message_are_sorted_as_text():
    tainted = {f"t{number}": {"taints": ["x:NoSchedule"]} for number in range(10)}
    cluster = cluster_of("a", "b", **tainted)
    create(cluster, pod("p", cpu="3"))
    message = cluster.store.get(pod_key("p"))["status"]["conditions"][0]["message"]
    assert message.startswith("0/12 nodes are available: 10 node(s) had untolerated taint(s), 2 Insufficient cpu. ")


def test_a_new_profile_takes_up_the_pods_that_named_it():
    cluster = cluster_of("a")
    create(cluster, pod("p", schedulerName="other"))
    assert node_of(cluster, "p") is None

    set_config(cluster, {"profiles": [{"schedulerName": "other"}]})
    cluster.settle()

    assert node_of(cluster, "p") == "a"
