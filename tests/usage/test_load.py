"""`sim load`, what pods then use, and what outgrown memory leads to."""

import pytest

from scheduling.engine.api.handlers import handle
from scheduling.engine.api.objects import Key, annotations_of, condition, is_ready, node_key
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.load import level, load_of, next_change
from scheduling.engine.next_event import next_event
from scheduling.engine.usage import Meter
from scheduling.terminal.session import run_step
from tests.support import run
from tests.usage.support import WEB, rows, web_commands, with_web


def cpu_of(cluster):
    return sorted(Meter(cluster).pod(pod).cpu for pod in cluster.store.all("Pod"))


def test_ready_pods_share_the_load_up_to_their_limits_and_others_use_their_request():
    cluster = with_web(2, "--requests=cpu=100m --limits=cpu=300m")
    run(cluster, *web_commands(1, "--requests=cpu=70m", "other"), "sim load deploy/web --cpu 401m")
    assert cpu_of(cluster) == [70, 200, 200]
    run(cluster, "sim load deploy/web --cpu 2")
    assert cpu_of(cluster) == [70, 300, 300]
    assert rows(cluster, "kubectl top nodes --no-headers") == [["a", "670m", "33%", "0Mi", "0%"]]


def test_a_spike_goes_back_to_the_load_before_it():
    cluster = with_web(1)
    run(cluster, "sim load deploy/web --cpu 30m", "sim load deploy/web --cpu 1 --shape spike --for 60s")
    assert (cpu_of(cluster), cluster.countdowns()) == ([1000], {})
    run(cluster, f"sleep {next_event(cluster) - cluster.now}")
    assert (cpu_of(cluster), next_event(cluster)) == ([30], None)


def test_a_wave_changes_only_when_it_says_and_peaks_halfway():
    cluster = with_web(1)
    run(cluster, "sim load deploy/web --cpu 100 --shape wave --period 1000s")
    load = load_of(cluster.store, WEB)
    times = range(load["since"], load["since"] + 1001)
    levels = [level(load, at)["cpu"] for at in times]
    assert (levels[0], levels[500], levels[1000]) == (20_000, 100_000, 20_000)
    changes = {at for at, before, after in zip(times[1:], levels, levels[1:], strict=False) if before != after}
    assert changes == {next_change(load, at) for at in times[:-1]}


def test_the_metrics_api_is_there_only_while_a_load_is_and_cannot_be_written():
    cluster = with_web(1)
    listing = ApiRequest("list", Key("PodMetrics", "default", ""))
    assert handle(cluster, listing).code == 404
    run(cluster, "sim load deploy/web --cpu 80m")
    (metrics,) = handle(cluster, listing).body["items"]
    assert metrics["containers"] == [{"name": "nginx", "usage": {"cpu": "80m", "memory": "64Mi"}}]
    assert handle(cluster, listing._replace(verb="create", body=metrics)).code == 405
    assert rows(cluster, "sim load")[1] == ["default", "deployment/web", "steady", "80m", "-", "1"]
    run(cluster, "sim load deploy/web --off")
    refused = run_step(cluster, "kubectl top pods")
    assert (refused.stderr, refused.hints[0].command) == ("error: Metrics API not available\n", "sim load --help")


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("web --cpu 1", "not of the form KIND/NAME"),
        ("svc/web --cpu 1", "cannot take load"),
        ("deploy/none --cpu 1", "not found"),
        ("deploy/web", "needs --cpu or --memory"),
        ("deploy/web --cpu lots", "is not an amount"),
        ("deploy/web --cpu=-1", "must be from 0"),
        ("deploy/web --cpu 1 --shape zigzag", "not one of steady, spike, wave"),
        ("deploy/web --cpu 1 --for 5m", "--for needs --shape spike"),
        ("deploy/web --cpu 1 --shape spike --for 0s", "--for must be from 1s"),
        ("deploy/web --cpu 1 --shape wave --period 0", "--period must be from 10m0s"),
        ("deploy/web --cpu 1 --shape wave --period 1s", "must be from 10m0s"),
        ("deploy/web --cpu 1 --shape wave --base-cpu 2", "at least as large"),
        ("deploy/web --cpu 1 -c other", "choose from nginx"),
        ("deploy/web --off", "has no load"),
    ],
)
def test_a_bad_load_gets_its_cause(words, error):
    assert error in run_step(with_web(0), f"sim load {words}").stderr


def test_a_share_above_the_limit_is_oom_killed_until_more_pods_share_it():
    cluster = with_web(2, "--limits=memory=100Mi")
    run(cluster, "sim load deploy/web --memory 300Mi", "sleep 30")
    reasons = "kubectl get pods -o jsonpath='{.items[*].status.containerStatuses[0].lastState.terminated.reason}'"
    assert rows(cluster, reasons) == [["OOMKilled"] * 2]
    run(cluster, "kubectl scale deploy web --replicas=3", "sleep 120")
    assert [(is_ready(pod), annotations_of(pod)) for pod in cluster.store.all("Pod")] == [(True, {})] * 3


def test_an_outgrown_node_evicts_the_pod_furthest_above_its_request_and_recovers():
    cluster = with_web(1)
    run(cluster, "kubectl run small --image=nginx", "kubectl run big --image=nginx")
    run(cluster, "sim load pod/small --memory 300Mi", "sim load pod/big --memory 660Mi", "sleep 20")

    def state():
        failed = [pod["metadata"]["name"] for pod in cluster.store.all("Pod") if pod["status"]["phase"] == "Failed"]
        return condition(cluster.store.get(node_key("a")), "MemoryPressure")["status"], failed

    assert state() == ("False", [])  # exactly full
    run(cluster, "sim load pod/big --memory 700Mi", "sleep 60")
    assert (state(), cluster.countdowns()) == (("True", ["big"]), {})
    run(cluster, "sleep 300")
    assert (state(), cluster.next_deadline()) == (("False", ["big"]), None)
