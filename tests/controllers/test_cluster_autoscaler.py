"""Node pools, and the cluster autoscaler's growing and shrinking of them."""

from dataclasses import replace

import pytest

from scheduling.engine.api.objects import Key, dig, node_key
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.state import SAFE_TO_EVICT, SAFE_VOLUMES, scan_after
from scheduling.engine.controllers.cluster_autoscaler.status import STATUS
from scheduling.engine.controllers.cluster_autoscaler.survey import survey
from scheduling.engine.events import events
from scheduling.manifests.yaml_text import load_documents
from scheduling.terminal.exporting import manifests_text
from scheduling.terminal.scenario import new_cluster
from scheduling.terminal.session import run_step
from tests.scripts import random_scenario
from tests.support import cluster_of, create, node_of, pod, reloaded, run

HOST = "kubernetes.io/hostname"


def pooled(*flags):
    cluster = cluster_of()
    run(cluster, *(f"sim pool add {each}" for each in flags))
    return cluster


def workload(name, replicas=1, kind="Deployment", namespace="default", annotations=None, cpu="100m", **spec):
    meta = {"labels": {"app": name}, "annotations": annotations or {}}
    body = {
        "selector": {"matchLabels": {"app": name}},
        "template": {"metadata": meta, "spec": pod(name, cpu=cpu, **spec)["spec"]},
        **({} if kind == "DaemonSet" else {"replicas": replicas}),
    }
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name, "namespace": namespace}, "spec": body}


def nodes(cluster):
    return sorted(key.name for key in cluster.store.of_kind("Node"))


def taints(cluster, node):
    return [taint["key"] for taint in dig(cluster.store.get(node_key(node)), "spec", "taints", default=[])]


def told(cluster, reason):
    return sorted({event["message"] for event in events(cluster) if event["reason"] == reason})


def standing(cluster, node):
    return survey(cluster, scan_after(cluster.now)).standings[node]


def until(cluster, time):
    cluster.advance(time - cluster.now)


def test_the_scan_after_an_order_counts_the_booting_machine():
    cluster = pooled("w --min 1 --boot 5m")
    run(cluster, "kubectl taint node w-1 old:NoSchedule")
    create(cluster, pod("a"))
    until(cluster, 20)
    assert pools.DELETION_CANDIDATE in taints(cluster, "w-1")


def test_pending_pods_bring_as_few_nodes_as_hold_them_after_the_boot():
    cluster = pooled("w --boot 90s")
    create(cluster, workload("big", 2, cpu="1200m"), workload("small", 4, cpu="400m"))
    assert min(cluster.countdowns().values()) == 10
    until(cluster, 99)
    assert (nodes(cluster), list(pools.booting(cluster.store))) == ([], ["w-1", "w-2"])
    assert min(cluster.countdowns().values()) == 100
    assert told(cluster, "TriggeredScaleUp") == ["pod triggered scale-up: [{w 0->2 (max: 10)}]"]
    until(cluster, 200)
    assert (nodes(cluster), cluster.store.pods_on("")) == (["w-1", "w-2"], [])
    assert cluster.next_deadline() is None


def test_a_booting_node_is_counted_for_later_pods():
    cluster = pooled("w")
    for name, booting in (("a", 1), ("b", 1), ("c", 2)):
        create(cluster, pod(name, cpu="1"))
        cluster.advance(10)
        assert len(pools.booting(cluster.store)) == booting


def test_the_pool_that_wastes_least_grows_and_another_takes_the_rest():
    cluster = pooled("huge --cpu 16", "snug --cpu 4 --max 1", "tiny --cpu 1")
    create(cluster, pod("a", cpu="3500m"), pod("b", cpu="3500m"))
    orders = survey(cluster, 10).growth.orders
    assert [(each.pool["name"], each.nodes) for each in orders] == [("snug", 1), ("huge", 1)]


def test_daemon_pods_take_room_on_a_new_node_and_a_refusal_is_told_once():
    cluster = pooled("w", "full --max 0 --cpu 8", "gpu --cpu 8 --taint gpu:NoSchedule")
    create(cluster, workload("logs", kind="DaemonSet", cpu="500m"), pod("a", cpu="1600m"))
    run(cluster, "sleep 20", "kubectl create namespace news", "sleep 20")
    (event,) = (each for each in events(cluster) if each["reason"] == "NotTriggerScaleUp")
    reasons = "1 Insufficient cpu, 1 max node group size reached, 1 node(s) had untolerated taint(s)"
    assert (event["message"], event["count"]) == (f"pod didn't trigger scale-up: {reasons}", 1)


def test_anti_affinity_brings_a_node_for_each_replica_and_keeps_them():
    cluster, term = pooled("w"), {"topologyKey": HOST, "labelSelector": {"matchLabels": {"app": "a"}}}
    create(
        cluster,
        workload("a", 3, affinity={"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}),
    )
    until(cluster, 10)
    assert len(pools.booting(cluster.store)) == 3
    cluster.advance(3000)
    assert [standing(cluster, node).reason for node in nodes(cluster)] == ["no-place"] * 3


@pytest.mark.parametrize(("priority", "count"), [(-10, 2), (-11, 0)])
def test_expendable_pods_bring_no_node_and_hold_none(priority, count):
    cluster = pooled("w --nodes 1")
    run(cluster, f"kubectl create priorityclass low --value={priority}")
    create(cluster, *(pod(name, cpu="2", priorityClassName="low") for name in "ab"))
    cluster.advance(700)
    assert len(nodes(cluster)) == count


def test_an_empty_node_is_marked_and_goes_after_ten_minutes_with_its_daemon_pod():
    cluster = pooled("w --min 1 --nodes 2")
    create(cluster, workload("logs", kind="DaemonSet"))
    until(cluster, 619)
    assert (taints(cluster, "w-1"), taints(cluster, "w-2")) == ([pools.DELETION_CANDIDATE], [])
    assert cluster.countdowns() == {}
    until(cluster, 620)
    assert pools.TO_BE_DELETED in taints(cluster, "w-1")
    until(cluster, 625)
    assert (nodes(cluster), len(cluster.store.of_kind("Pod"))) == (["w-2"], 1)
    assert standing(cluster, "w-2").reason == "minimum"


@pytest.mark.parametrize(("cpu", "left"), [("1", 1), ("1001m", 2)])
def test_a_node_at_half_is_drained_but_two_never_count_on_each_other(cpu, left):
    cluster = pooled("w --nodes 2")
    create(cluster, workload("a", 2, cpu=cpu))
    cluster.advance(3000)
    assert (len(nodes(cluster)), cluster.store.pods_on("")) == (left, [])
    assert ("deleting pod for node scale down" in told(cluster, "ScaleDown")) is (left == 1)


def test_a_scale_up_puts_off_removals_and_being_needed_resets_the_wait():
    cluster = pooled("w --nodes 1", "big --cpu 8")
    until(cluster, 300)
    create(cluster, pod("big", cpu="6"))
    until(cluster, 400)
    assert (standing(cluster, "w-1").due, standing(cluster, "w-1").delay) == (910, "added")
    create(cluster, pod("a", cpu="1500m", nodeName="w-1"))
    until(cluster, 500)
    assert taints(cluster, "w-1") == []
    run(cluster, "kubectl delete pod a", "sleep 20")
    assert standing(cluster, "w-1").due == 1120


SCRATCH = [{"name": "data", "emptyDir": {}}]


@pytest.mark.parametrize(
    ("obj", "blocker"),
    [
        (pod("a"), "bare"),
        (workload("a", volumes=SCRATCH), "local-storage"),
        (workload("a", volumes=[{"name": "data", "hostPath": {"path": "/"}}]), "local-storage"),
        (workload("a", annotations={SAFE_TO_EVICT: "false"}), "not-safe"),
        (workload("a", namespace="kube-system"), "system"),
        (workload("guarded"), "budget"),
        (workload("a", volumes=[{"name": "data", "emptyDir": {"medium": "Memory"}}]), None),
        (workload("a", volumes=SCRATCH, annotations={SAFE_VOLUMES: "other,data"}), None),
        (workload("a", volumes=SCRATCH, annotations={SAFE_TO_EVICT: "true"}), None),
    ],
)
def test_pods_that_hold_their_node(obj, blocker):
    cluster = pooled("w --nodes 1")
    create(cluster, obj)
    run(cluster, "sim node add spare", "kubectl create pdb p --selector=app=guarded --min-available=1", "sleep 700")
    assert ("w-1" in nodes(cluster)) is bool(blocker)
    if blocker:
        assert [each.reason for each in standing(cluster, "w-1").blockers] == [blocker]
        cluster.advance(3600)
        assert ("w-1" in nodes(cluster)) is (blocker != "system")


def test_an_annotated_node_stays_and_an_unready_one_waits_twenty_minutes():
    cluster = pooled("w --nodes 2")
    run(cluster, "kubectl annotate node w-1 cluster-autoscaler.kubernetes.io/scale-down-disabled=true")
    run(cluster, "sim node stop w-2")
    until(cluster, 1200)
    assert nodes(cluster) == ["w-1", "w-2"]
    until(cluster, 1230)
    assert nodes(cluster) == ["w-1"]


def test_a_drain_that_a_budget_refuses_is_given_up():
    cluster = pooled("w --nodes 1")
    create(cluster, workload("a", annotations={SAFE_TO_EVICT: "true"}))
    run(cluster, "sim node add spare", "kubectl create pdb p --selector=app=a --min-available=1", "sleep 700")
    assert standing(cluster, "w-1").reason == "leaving"
    cluster.advance(60)
    assert told(cluster, "ScaleDownFailed") == ["failed to delete pod for ScaleDown"]
    assert taints(cluster, "w-1") == [pools.DELETION_CANDIDATE]


def test_a_drain_waits_for_a_slow_pod_to_stop():
    cluster = pooled("w --nodes 1")
    create(cluster, workload("a"))
    run(cluster, "sim break deployment/a slow-stop", "sim node add spare")
    until(cluster, standing(cluster, "w-1").due + 10)
    assert "w-1" in nodes(cluster)
    cluster.advance(60)
    assert nodes(cluster) == ["spare"]


def test_nothing_scales_while_most_nodes_are_down():
    cluster = pooled("w --nodes 4")
    run(cluster, "sim node break w-1 w-2 w-3 w-4", "kubectl run a --image=nginx", "sleep 2000")
    assert len(nodes(cluster)) == 4
    assert load_documents(cluster.store.get(STATUS)["data"]["status"])[0].value["clusterWide"]["health"] == {
        "status": "Unhealthy",
        "nodeCounts": {"registered": {"total": 4, "ready": 0, "unready": {"total": 4}}, "unregistered": 0},
    }
    assert "autoscaler" not in manifests_text(cluster).lower()


@pytest.mark.parametrize("label", pools.NAMING_LABELS)
def test_a_pool_is_read_from_labels_but_scales_only_when_asked(label):
    cluster = cluster_of(old={"cpu": "4", "labels": {"beta.kubernetes.io/instance-type": "m5", label: "Big_One"}})
    create(cluster, pod("a", cpu="3"), pod("b", cpu="3"))
    assert run(cluster, "sim pool list").stdout.splitlines()[1].split()[:4] == ["Big_One", "1", "0", "off"]
    assert cluster.next_deadline() is None
    run(cluster, "kubectl cordon old", "sim pool set Big_One --max 2", "sleep 80")
    assert node_of(cluster, "b") == "big-one-1"


def test_a_pool_returns_to_its_minimum_and_a_removed_one_leaves_only_its_nodes():
    cluster = pooled("w --min 1")
    run(cluster, "kubectl delete node w-1", "sleep 80", "sim pool set w --min 0", "sleep 10")
    assert taints(cluster, "w-2") == [pools.DELETION_CANDIDATE]
    run(cluster, "sim pool set w --min 2", "sleep 10", "sim pool remove w", "sleep 100")
    assert (nodes(cluster), taints(cluster, "w-2"), cluster.next_deadline()) == (["w-2"], [], None)
    assert not {pools.POOLS.kind, pools.BOOTS.kind, "sim.ClusterAutoscaler"} & set(cluster.store.kinds())
    assert cluster.store.get(STATUS) is None


def test_a_clone_has_the_size_labels_and_taints_but_not_the_state():
    cluster = cluster_of(**{"node-1": {"cpu": "8", "labels": {"disk": "ssd"}, "taints": ["a=b:NoSchedule"]}})
    run(cluster, "kubectl cordon node-1", "sim node clone node-1 --count 2", "sim node clone node-1 twin")
    twin = cluster.store.get(Key("Node", "", "twin"))
    assert nodes(cluster) == ["node-1", "node-2", "node-3", "twin"]
    assert twin["spec"] == {"taints": [{"key": "a", "value": "b", "effect": "NoSchedule"}]}
    assert twin["status"]["allocatable"]["cpu"] == "8"
    assert {HOST: "twin", "disk": "ssd"}.items() <= twin["metadata"]["labels"].items()


def test_the_limit_on_nodes_holds():
    cluster = pooled("w")
    cluster.limits = replace(cluster.limits, nodes=2)
    create(cluster, workload("a", 3, cpu="2"))
    cluster.advance(20)
    assert told(cluster, "NotTriggerScaleUp") == ["pod didn't trigger scale-up: max total nodes in cluster reached"]
    run(cluster, "sim node add own", "sleep 100")
    assert (nodes(cluster), pools.booting(cluster.store)) == (["own", "w-1"], {})
    assert "room for 0 more" in run_step(cluster, "sim node clone own").stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("pool add w", "already exists"),
        ("pool add Big", "lower-case"),
        ("pool add x --min 3 --max 2", "cannot be above"),
        ("pool add x --min=-1", "negative"),
        ("pool add x --max 1001", "at most 1000 nodes"),
        ("pool add x --nodes 3 --max 2", "would start with 3"),
        ("pool add x --boot 0s", "from 1s to 15m"),
        ("pool add x --cpu lots", "not a quantity"),
        ("pool add x --label 'a b=c'", "metadata.labels"),
        ("pool add x --like w-1 --cpu 4", "cannot be used with --cpu"),
        ("pool add x --join w-1,none", '"none" not found'),
        ("pool set w", "nothing to set"),
        ("pool set ww --max 2", "not found"),
        ("node clone w-1 --count 0", "at least 1"),
        ("node clone w-1 fresh w-1", "already exists"),
    ],
)
def test_bad_input_gets_its_cause_and_changes_nothing(command, cause):
    result = run_step(pooled("w --min 1"), f"sim {command}")
    assert cause in result.stderr
    assert (result.exit, result.changed) == (1, False)


@pytest.mark.parametrize("seed", [0])
def test_skipped_scans_and_reloads_change_nothing(seed):
    scenario = random_scenario(seed, steps=10)
    cluster, first = new_cluster(scenario), scenario.nodes[0]["name"]
    run(cluster, f"sim pool add w --max 4 --join {first}", "sim pool add big --max 2 --cpu 8")
    for step in [*scenario.steps, "sleep 700", "kubectl delete deployment,statefulset --all", "sleep 700"]:
        twin = reloaded(cluster)
        for each in (cluster, twin):
            run_step(each, f"{step}; sleep 12")
        assert dict(reloaded(cluster).store.items()) == dict(reloaded(twin).store.items()), step
        found, wakes = survey(cluster, scan_after(cluster.now)), cluster.timers("cluster-autoscaler").values()
        needed = [each.due for each in found.standings.values() if each.reason == "unneeded"]
        needed += [scan_after(cluster.now)] * len(found.growth.orders)
        assert not needed or min(wakes) <= min(needed) or cluster.timers("node-pools"), step


def test_a_scan_sees_where_the_scheduler_put_pods_in_the_same_second():
    cluster = pooled("w --max 2")
    create(cluster, workload("a", 3, cpu="900m"))
    until(cluster, 65)
    run(cluster, "sim pool add other --max 0")  # which brings a scan at 70, as the nodes join
    until(cluster, 70)
    assert [taints(cluster, node) for node in nodes(cluster)] == [[], []]
    assert cluster.next_deadline() is None
