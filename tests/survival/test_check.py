"""The check's answers are what the cluster does when the thing is really done."""

import json
from pathlib import Path

import pytest

from clustersim.cli import main
from scheduling.engine.api.objects import is_active
from scheduling.engine.cluster import Cluster
from scheduling.engine.survival import room
from scheduling.engine.survival.losses import Harm
from scheduling.engine.survival.report import check
from scheduling.terminal.scenario import play
from scheduling.terminal.session import run_step
from scheduling.terminal.survival_text import loss_command, report_text
from tests.scripts import random_scenario

PLENTY = 50_000_000
ZONE = "--label=topology.kubernetes.io/zone="
NODES = f"sim node add a1 a2 {ZONE}a; sim node add b1 {ZONE}b"


def workload(name, replicas, cpu, kind="Deployment", **spec):
    container = {"name": "main", "image": "nginx", "resources": {"requests": {"cpu": cpu}}}
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], **spec}}
    body = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    manifest = {"apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name}, "spec": body}
    return f"echo '{json.dumps(manifest)}' | kubectl apply -f -"


def cluster_after(*commands):
    cluster = Cluster.empty()
    for command in (NODES, *commands):
        assert run_step(cluster, command).exit == 0, command
    return cluster


def harms(cluster, place):
    loss = next(each for each in check(cluster, PLENTY).losses if place == (each.zone or each.nodes[0]))
    return loss, {(one.harm, one.subject.name): one.pods for one in loss.findings}


def pending(cluster):
    return sum(map(is_active, cluster.store.pods_on("")))


@pytest.mark.parametrize(
    ("commands", "more", "bound", "said"),
    [
        ([workload("web", 2, "600m")], 7, "nodes", "3 Insufficient cpu"),
        ([workload("web", 2, "0")], 328, "nodes", "3 Too many pods"),
        ([workload("web", 0, "600m", "StatefulSet")], 9, "nodes", "3 Insufficient cpu"),
        ([workload("web", 7, "1")], 0, "nodes", "3 Insufficient cpu"),
        ([workload("web", 1, "600m", nodeName="a1")], 2, "kubelet", "cpu"),
        (["kubectl create quota q --hard=cpu=3", workload("web", 2, "600m")], 3, "admission", "exceeded quota: q"),
        (["kubectl create quota q --hard=pods=99", workload("web", 2, "600m")], 7, "nodes", "Insufficient cpu"),
        (
            [
                "kubectl create priorityclass high --value=9",
                workload("filler", 3, "1500m"),
                workload("web", 0, "500m", priorityClassName="high"),
            ],
            3,
            "nodes",
            "3 Insufficient cpu",
        ),
    ],
)
def test_room_and_what_limits_it(commands, more, bound, said):
    found = check(cluster_after(*commands), PLENTY).rooms[-1]
    assert (found.workload.name, found.more, found.bound) == ("web", more, bound)
    assert said in found.message


def test_a_pod_that_is_preempted_and_finds_no_room_is_counted():
    cluster = cluster_after(
        "kubectl create priorityclass high --value=9",
        workload("web", 1, "1500m", priorityClassName="high"),
        workload("filler", 2, "1500m"),
    )
    assert harms(cluster, "a1")[1] == {(Harm.PREEMPTED, "filler"): 1, (Harm.PENDING, "filler"): 1}


def test_bare_stateful_and_tolerant_pods_are_told_apart():
    on_b = {"nodeSelector": {"kubernetes.io/hostname": "b1"}}
    cluster = cluster_after(
        f"kubectl run solo --image=nginx --overrides='{json.dumps({'spec': on_b})}'",
        workload("db", 1, "100m", "StatefulSet", **on_b),
        workload("limpet", 1, "100m", tolerations=[{"operator": "Exists"}], **on_b),
    )
    assert harms(cluster, "b")[1] == {
        (Harm.LOST, "solo"): 1,
        (Harm.TERMINATING, "db"): 1,
        (Harm.UNEVICTED, "limpet"): 1,
    }
    assert harms(cluster, "a")[0].survives


def test_a_budget_is_breached_until_the_replacements_run():
    cluster = cluster_after(workload("web", 3, "100m"), "kubectl create pdb web --selector=app=web --min-available=2")
    assert harms(cluster, "b")[0].survives
    loss, found = harms(cluster, "a")
    (breach,) = loss.breaches
    assert (found, loss.survives, breach.healthy, breach.desired, breach.recovers) == ({}, False, 1, 2, True)
    assert 300 <= breach.seconds <= 310


def test_a_job_that_fails_is_lost_and_a_refused_replacement_is_stuck():
    on_b = {"nodeSelector": {"kubernetes.io/hostname": "b1"}}
    pod = {"restartPolicy": "Never", "containers": [{"name": "c", "image": "busybox", "command": ["sleep", "9000"]}]}
    spec = {"backoffLimit": 0, "template": {"spec": pod | on_b}}
    job = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "once"}, "spec": spec}
    cluster = cluster_after(
        f"echo '{json.dumps(job)}' | kubectl apply -f -",
        workload("web", 1, "100m", **on_b),
        "kubectl create quota none --hard=pods=0",
    )
    assert harms(cluster, "b")[1] == {(Harm.LOST, "once"): 1, (Harm.REFUSED, "web"): 1}


def test_a_pool_makes_up_for_a_loss_but_gives_no_room():
    cluster = cluster_after(workload("web", 3, "1500m"))
    assert harms(cluster, "b")[1] == {(Harm.PENDING, "web"): 1}
    assert run_step(cluster, "sim pool add spare --min=0 --max=1").exit == 0
    loss, found = harms(cluster, "b")
    assert (found, loss.nodes_added, check(cluster, PLENTY).rooms[0].more) == ({}, 1, 0)
    assert harms(cluster, "a")[1] == {(Harm.PENDING, "web"): 1}


def test_what_is_wrong_anyway_is_not_blamed_on_a_loss():
    report = check(cluster_after(workload("huge", 2, "9")), PLENTY)
    assert (report.unplaced, report.failures, report.survives) == (2, [], None)


@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_doing_it_in_a_random_scenario(seed, monkeypatch):
    *_, (cluster, _) = play(random_scenario(seed, steps=12))
    before = dict(cluster.store.items())
    report = check(cluster, PLENTY)
    assert dict(cluster.store.items()) == before
    assert report.losses
    for loss in report.losses:
        real = cluster.copy()
        run_step(real, loss_command(loss))
        assert pending(real) <= report.unplaced + sum(one.pods for one in loss.of(Harm.PENDING))
        assert pending(real) >= sum(one.pods for one in loss.of(Harm.PENDING))
    monkeypatch.setattr(room, "_count_node_by_node", lambda *_: None)
    scaled = check(cluster, PLENTY).rooms
    assert [(one.more, one.bound) for one in report.rooms] == [(one.more, one.bound) for one in scaled]


def test_the_work_is_bounded_and_what_was_left_out_is_named():
    cluster = cluster_after("sim node add n{1..20}", workload("web", 40, "100m"))
    report = check(cluster, 60_000)
    assert report.spent <= 60_000
    assert 0 < len(report.nodes_left_out) < 23
    assert len(report.nodes_left_out) + sum(not loss.zone for loss in report.losses) == 23
    assert report.survives is None
    assert "Left out to bound the work, nodes: " in report_text(report)


def test_sim_check_only_looks():
    result = run_step(cluster_after(workload("web", 2, "600m")), "sim check")
    assert not result.changed
    assert result.stdout.endswith("It survives the loss of any one node or zone.\n")


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("nodes: [{name: a}, {name: b}]\nsteps: [kubectl create deployment web --image=nginx]", 0, "It survives"),
        ("nodes: [{name: a}, {name: b}]\nsteps: [kubectl run solo --image=nginx]", 1, "pod/solo: 1 lost for good"),
        (workload("web", 9, "1").split("'")[1], 1, "three were assumed"),
        ("nodes: [{name: a}]", 1, "no pod to harm"),
        ("hello", 2, "kind not set]\n"),
        ("title: Empty", 1, "no running node"),
        ("nodes: [{nmae: a}]", 2, "nmae"),
        ("apiVersion: v1\nkind: Pod\nmetadata: {name: p}", 2, "spec.containers"),
        ("", 2, "empty"),
    ],
)
def test_the_command_line(tmp_path, capsys, text, status, said):
    (tmp_path / "in.yaml").write_text(text)
    assert main(["check", str(tmp_path / "in.yaml")]) == status
    printed = capsys.readouterr()
    assert said in (printed.err if status == 2 else printed.out)


def test_the_pods_of_manifests_become_ready_before_anything_is_lost(tmp_path, capsys):
    manifest = json.loads(workload("db", 3, "3", "StatefulSet").split("'")[1])
    probe = {"tcpSocket": {"port": 80}, "initialDelaySeconds": 20}
    manifest["spec"]["template"]["spec"]["containers"][0]["readinessProbe"] = probe
    selector = manifest["spec"]["selector"]
    budget = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "db"}}
    budget["spec"] = {"selector": selector, "maxUnavailable": 1}
    (tmp_path / "in.yaml").write_text(f"{json.dumps(manifest)}\n---\n{json.dumps(budget)}")
    main(["check", "--json", str(tmp_path / "in.yaml")])
    losses = json.loads(capsys.readouterr().out)["losses"]
    assert [(len(each["stuck"]), each["below_budget"]) for each in losses] == [(1, [])] * 6


def test_a_dump_in_several_files_as_json(capsys):
    files = sorted(map(str, (Path(__file__).parents[1] / "editor/dump_by_kind").glob("*.yaml")))
    status = main(["check", "--json", *files])
    report = json.loads(capsys.readouterr().out)
    assert status == (0 if report["survives"] else 1)
    assert not report["nodes_assumed"]
    assert "api" in [each["name"] for each in report["room"]]
    assert all(each["command"].startswith("sim node stop ") for each in report["losses"])
