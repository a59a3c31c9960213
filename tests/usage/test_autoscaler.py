"""What the recordings of the HorizontalPodAutoscaler do not show."""

import json
import random

import pytest

from scheduling.engine.api.autoscalers import as_v1
from scheduling.engine.controllers import pod_autoscaler
from scheduling.engine.controllers.pod_autoscaler.memory import PERIOD, slot
from scheduling.engine.happenings import What
from scheduling.terminal.paste import heredoc
from tests.support import cluster_of, reloaded, run
from tests.usage.support import AUTOSCALE, AUTOSCALER, patch, replicas, rows, with_web


def random_script(rng):
    def rules():
        policy = {"type": rng.choice(["Pods", "Percent"]), "value": rng.choice([1, 50]), "periodSeconds": 50}
        return {"stabilizationWindowSeconds": rng.choice([0, 40, 100]), "policies": [policy]}

    yield AUTOSCALE
    for _ in range(8):
        shape = rng.choice(["steady", "spike --for 70s", "wave --period 40m"])
        yield f"sim load deploy/web --cpu {rng.randint(10, 500)}m --shape {shape}"
        yield f"sleep {rng.randint(1, 350)}"
        yield rng.choice(
            [
                patch("hpa", behavior={"scaleUp": rules(), "scaleDown": rules()}),
                f"kubectl scale deploy web --replicas={rng.randint(0, 10)}",
                "sim load deploy/web --off; sleep 40",
                "sleep 100",
            ]
        )


@pytest.mark.parametrize("seed", range(4))
def test_leaving_out_looks_changes_nothing(seed, monkeypatch):
    def played():
        cluster, seen = with_web(), []
        for command in random_script(random.Random(seed)):
            happenings = run(cluster, command).happenings
            seen.append(([one for one in happenings if one.what is What.RESCALED], cluster.store.get(AUTOSCALER)))
            cluster = reloaded(cluster)
        return seen

    sparing = played()
    assert any(changes for changes, _ in sparing)
    monkeypatch.setattr(pod_autoscaler, "_turning_points", lambda cluster, *_: [cluster.now + PERIOD])
    assert played() == sparing


def test_a_settled_autoscaler_sets_no_timer_and_a_deleted_one_leaves_nothing():
    cluster = with_web()
    run(cluster, AUTOSCALE, "sim load deploy/web --cpu 200m")
    assert cluster.countdowns() == {}
    run(cluster, "sleep 60")
    assert (replicas(cluster), cluster.next_deadline()) == (4, None)
    run(cluster, "kubectl delete hpa web")
    assert cluster.store.get(slot(AUTOSCALER)) is None


def imported(cluster):
    dump = run(cluster, "kubectl get nodes,deploy,rs,pods,hpa -o yaml").stdout
    fresh = cluster_of()
    run(fresh, heredoc("sim import --replace -", dump))
    return fresh


def stored_by_an_earlier_release(cluster):
    cluster.store.put(AUTOSCALER, as_v1(cluster.store.get(AUTOSCALER)))
    cluster.store.remove(slot(AUTOSCALER))
    cluster.cancel_timer(pod_autoscaler.NAME, AUTOSCALER)
    return reloaded(cluster)


@pytest.mark.parametrize("arrive", [imported, stored_by_an_earlier_release])
def test_one_from_elsewhere_rests_until_its_own_workload_gets_a_load(arrive):
    cluster = with_web()
    run(cluster, f"{AUTOSCALE} --min=3")
    cluster = arrive(cluster)
    run(cluster, "kubectl run other --image=nginx", "sim load pod/other --cpu 1", "sleep 600")
    assert replicas(cluster) == 2
    run(cluster, "sim load deploy/web --cpu 250m", "sleep 60")
    assert replicas(cluster) == 5


@pytest.mark.parametrize("how", ["", "--server-side --force-conflicts"])
def test_applying_v1_changes_the_target_and_keeps_what_v1_cannot_say(how):
    def apply(percent):
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
        spec = {"scaleTargetRef": target, "maxReplicas": 4, "targetCPUUtilizationPercentage": percent}
        obj = {"apiVersion": "autoscaling/v1", "kind": AUTOSCALER.kind, "metadata": {"name": "web"}, "spec": spec}
        return heredoc(f"kubectl apply {how} -f -", json.dumps(obj))

    cluster = with_web()
    run(cluster, apply(60), patch("hpa", behavior={"scaleDown": {"selectPolicy": "Disabled"}}), apply(30))
    assert "<unknown>/30%" in rows(cluster, "kubectl get hpa")[1]
    assert cluster.store.get(AUTOSCALER)["spec"]["behavior"]["scaleDown"]["selectPolicy"] == "Disabled"


def test_two_autoscalers_of_one_workload_stop_each_other():
    cluster = with_web()
    run(cluster, "sim load deploy/web --cpu 100m", AUTOSCALE, f"{AUTOSCALE} --name=rival", "sleep 30")
    run(cluster, "sim load deploy/web --cpu 400m", "sleep 60")
    assert replicas(cluster) == 2
    assert run(cluster, "kubectl describe hpa").stdout.count("False   AmbiguousSelector") == 2
    run(cluster, "kubectl delete hpa rival", "sleep 60")
    assert replicas(cluster) == 8
