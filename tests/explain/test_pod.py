import pytest

from scheduling.explain.pod import explain
from scheduling.explain.summary import Note, node_notes, short_reason
from scheduling.explain.text import why_text
from tests.support import cluster_of, create, pod, pod_key, run


def texts(table):
    return [[(cell.text, cell.mark) if cell.mark else cell.text for cell in row] for row in table.rows]


def test_a_pending_pod_names_the_taint_and_every_reason_of_each_node():
    cluster = cluster_of("a", b={"taints": ["team=blue:NoSchedule"], "cpu": "1"})
    create(cluster, pod("resident", cpu="1500m"), pod("p", cpu="1500m", tolerations=[{"key": "team", "value": "red"}]))
    assert explain(cluster, pod_key("p")).headline == (
        "No node fits: 1 node has no room for 1.5 CPU; 1 node has a taint that it does not tolerate "
        "(team=blue:NoSchedule)."
    )
    assert node_notes(cluster, pod_key("p")) == {
        "a": Note(False, "Needs 1.5 CPU, 0.5 free"),
        "b": Note(False, "Tolerates team=red, but the taint is team=blue; Needs 1.5 CPU, has 1 in all"),
    }


def test_the_near_miss_is_marked_field_by_field():
    cluster = cluster_of(a={"taints": ["team=blue:NoSchedule"]})
    create(cluster, pod("p", tolerations=[{"key": "team", "value": "red"}]))
    assert texts(explain(cluster, pod_key("p")).focus[0]) == [
        ["taint", "team", "blue", "NoSchedule"],
        ["near miss", ("team", "good"), ("red", "bad"), ("any", "good")],
    ]


def test_a_node_that_could_never_hold_the_pod_is_not_the_closest():
    cluster = cluster_of(a={"cpu": "4"}, b={"cpu": "8"})
    create(cluster, pod("resident", cpu="6"), pod("p", cpu="5"))
    assert short_reason(cluster, cluster.store.get(pod_key("p"))) == "No node fits. Closest is b: Needs 5 CPU, 2 free"


def test_the_closest_node_is_the_one_whose_taint_the_toleration_was_meant_for():
    cluster = cluster_of(a={"taints": ["team=red:NoSchedule"]}, b={"taints": ["team=green:NoExecute"]})
    create(cluster, pod("p", tolerations=[{"key": "team", "value": "green", "effect": "NoSchedule"}]))
    assert short_reason(cluster, cluster.store.get(pod_key("p"))) == (
        "No node fits. Closest is b: Tolerates team=green:NoSchedule, but the taint is team=green:NoExecute"
    )


def test_a_full_node_that_the_pod_asks_for_is_closer_than_one_that_it_does_not():
    cluster = cluster_of("a", "b")
    create(cluster, pod("hog", cpu="2", nodeName="b"), pod("p", cpu="1", nodeSelector={"kubernetes.io/hostname": "b"}))
    assert short_reason(cluster, cluster.store.get(pod_key("p"))).startswith("No node fits. Closest is b: Needs 1 CPU")


def test_a_toleration_that_kubernetes_added_is_no_near_miss():
    cluster = cluster_of("a", "b")
    run(cluster, "sim node stop a", "sleep 52")
    create(cluster, pod("p"))
    assert node_notes(cluster, pod_key("p"))["a"] == Note(False, "Taint …/unreachable:NoSchedule is not tolerated")


def test_a_running_pod_keeps_its_decision_and_says_where_it_would_go_now():
    cluster = cluster_of("a", "b")
    create(cluster, pod("p"))
    run(cluster, "kubectl taint node a x:NoSchedule")
    found = explain(cluster, pod_key("p"))
    assert found.headline.startswith("a tied with b at 395 points.")
    assert found.today == (
        "Scheduled afresh now, it would go to b, as a no longer fits (Taint x:NoSchedule is not tolerated)."
    )


def test_an_eviction_gives_its_taint_toleration_deadline_and_successor():
    cluster = cluster_of("a")
    timed = {"key": "x", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 70}
    create(cluster, pod("p", tolerations=[timed]))
    run(cluster, "kubectl taint node a x:NoExecute")
    assert explain(cluster, pod_key("p")).headline.startswith("It will be evicted at 01:10")

    run(cluster, "sleep 70")

    found = explain(cluster, pod_key("p"))
    assert found.headline == "Evicted from a, because it tolerates the taint x:NoExecute for only 70 s."
    assert [row[1] for row in texts(found.focus[0])] == ["x:NoExecute", "x:NoExecute", "70", "01:10", "nobody"]


def test_preemption_lists_candidates_victims_the_spared_and_the_deciding_rule():
    cluster = cluster_of("a", "b")
    run(cluster, "kubectl create priorityclass mid --value=10", "kubectl create priorityclass high --value=99")
    create(cluster, pod("dear", cpu="2", nodeName="a", priorityClassName="mid"))
    create(cluster, pod("cheap", cpu="1500m", nodeName="b"), pod("tiny", cpu="100m", nodeName="b"))
    create(cluster, pod("p", cpu="1", priorityClassName="high"))
    table = explain(cluster, pod_key("p")).focus[0]
    assert texts(table) == [[("b", "best"), "cheap (0)", "tiny (0)"], ["a", "dear (10)", "–"]]
    assert table.note == "b beat a because its most important victim has a lower priority."


def test_an_init_container_is_named_as_the_source_of_a_request():
    cluster = cluster_of("a")
    setup = {"name": "setup", "image": "app", "resources": {"requests": {"cpu": "1"}}}
    create(cluster, pod("p", cpu="100m", memory="512Mi", initContainers=[setup]))
    assert texts(explain(cluster, pod_key("p")).tables[-1]) == [
        ["CPU", "1", "init container setup, which needs more than the rest together"],
        ["memory", "512Mi", "main: as written"],
    ]


@pytest.mark.parametrize(
    ("spec", "headline"),
    [
        ({"schedulingGates": [{"name": "review"}]}, "The scheduler will not look at it until its scheduling gates"),
        ({"schedulerName": "other"}, "It waits for a scheduler named other, and there is none built in."),
        ({"nodeName": "a"}, "It came with its node, a, already set"),
        ({"nodeName": "typo"}, "Its nodeName is typo, and there is no such node."),
        ({"nodeName": "a", "cpu": "3"}, "It was sent to a without the scheduler's checks, and the kubelet"),
    ],
)
def test_a_pod_that_the_scheduler_never_saw_says_why(spec, headline):
    cluster = cluster_of("a")
    create(cluster, pod("p", **spec))
    assert explain(cluster, pod_key("p")).headline.startswith(headline)


def test_why_finds_a_pod_by_its_workload_and_refuses_an_unknown_name():
    cluster = cluster_of("a")
    run(cluster, "kubectl create deployment web --image=web")
    assert "a was the only node that fitted" in why_text(cluster, "web").splitlines()[0]
    with pytest.raises(LookupError, match="There is no pod named we"):
        why_text(cluster, "we")
