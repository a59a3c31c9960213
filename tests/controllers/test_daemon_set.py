import pytest

from scheduling.engine.controllers.daemon_set.placement import Skip, daemon_spec, why_skipped
from scheduling.engine.happenings import What
from scheduling.engine.machines import parse_taint
from tests.controllers.support import get, happened, names, placements, workload
from tests.support import cluster_of, create, run


@pytest.mark.parametrize(
    ("template", "taint", "expected"),
    [
        ({}, "x:PreferNoSchedule", None),
        ({}, "node.kubernetes.io/unschedulable:NoSchedule", None),
        ({"hostNetwork": True}, "node.kubernetes.io/network-unavailable:NoSchedule", None),
        ({"nodeName": "b"}, "x:NoSchedule", Skip("node-name")),
        ({"nodeSelector": {"disk": "ssd"}}, "x:NoSchedule", Skip("selector")),
        ({}, "x:NoSchedule", Skip("taint", (parse_taint("x:NoSchedule"),), may_stay=True)),
        ({}, "x:NoExecute", Skip("taint", (parse_taint("x:NoExecute"),), may_stay=False)),
    ],
)
def test_why_a_daemon_skips_a_node(template, taint, expected):
    node = {"metadata": {"name": "a"}, "spec": {"taints": [parse_taint(taint)]}}
    assert why_skipped(daemon_spec(workload("DaemonSet", template=template)), node) == expected


def test_an_update_that_cannot_start_takes_down_only_one_node():
    cluster = cluster_of("a", "b", "c")
    create(cluster, workload("DaemonSet"))
    run(cluster, "kubectl set resources daemonset/web --requests=cpu=3")
    assert placements(cluster) == ["Pending -", "Running b", "Running c"]
    assert get(cluster, "DaemonSet")["status"]["updatedNumberScheduled"] == 1


def test_a_surging_update_starts_each_new_pod_before_the_old_one_goes():
    cluster = cluster_of("a", "b")
    strategy = {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
    create(cluster, workload("DaemonSet", updateStrategy=strategy, revisionHistoryLimit=0))
    result = run(cluster, "kubectl set image daemonset/web main=nginx:2")
    told = [
        (h.what.value, h.data["node"])
        for h in result.happenings
        if h.what in (What.STARTED, What.DELETED) and h.subject.kind == "Pod"
    ]
    assert told == [("started", "a"), ("deleted", "a"), ("started", "b"), ("deleted", "b")]
    assert len(names(cluster, "ControllerRevision")) == 1


def test_a_surge_that_the_kubelet_rejects_keeps_the_old_pod_and_backs_off():
    cluster = cluster_of("a")
    strategy = {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
    create(cluster, workload("DaemonSet", updateStrategy=strategy, template={"nodeName": "a", "cpu": "2"}))
    run(cluster, "kubectl set image daemonset/web main=nginx:2")
    assert (placements(cluster), cluster.next_deadline()) == (["Running a"], 10)


def test_a_daemon_that_the_kubelet_rejects_is_retried_on_the_clock():
    cluster = cluster_of("a")
    create(cluster, workload("DaemonSet"))
    run(cluster, "sim node pressure a disk")
    assert (placements(cluster), len(happened(cluster, What.BACKED_OFF))) == ([], 1)
    run(cluster, "sim node relieve a", "sleep 10")
    assert (placements(cluster), cluster.next_deadline()) == (["Running a"], None)
