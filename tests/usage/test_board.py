"""An autoscaler's arithmetic in the panels, its form, and the narration."""

import pytest

from scheduling.explain.narration import narrate
from scheduling.explain.pod_autoscaling import reasoning
from scheduling.storage import actions
from tests.board.support import get, submit, words
from tests.storage.support import copy_of, do, played
from tests.support import run
from tests.usage.support import AUTOSCALE, AUTOSCALER, patch, replicas, web_commands, with_web
from tests.views.support import visit


def told(cluster):
    return " ".join(filter(None, (text for line in reasoning(cluster, cluster.store.get(AUTOSCALER)) for text in line)))


def load(cpu):
    return f"sim load deploy/web --cpu {cpu}"


@pytest.mark.parametrize(
    ("commands", "sentences"),
    [
        ([], ["nothing is measured until a workload has a load"]),
        ([load("270m")], ["ceil(3 \N{MULTIPLICATION SIGN} 90% / 50%) = 6", "at 00:18, it scales web from 3 to 6"]),
        ([load("160m")], ["within a tenth", "web stays at 3"]),
        ([load("900m")], ["= 18", "at most double", "from 3 to 6"]),
        ([load("900m"), "sleep 60"], ["Its maximum is 8", "web stays at 8"]),
        ([load("1"), "kubectl set resources deploy web --requests=cpu=0"], ["container nginx requests none"]),
        ([load("900m"), "kubectl cordon a", "sleep 15"], ["3 pods are not ready and count as idle", "have no node"]),
        ([load("30m"), patch("hpa", behavior={"scaleDown": {"selectPolicy": "Disabled"}}), "sleep 400"], ["disables"]),
        (["sim load deploy/web --memory 1Mi"], ["share no load of CPU"]),
        (["kubectl scale deploy web --replicas=0"], ["turns its autoscaler off"]),
        (["kubectl delete deploy web"], ["There is no Deployment web"]),
    ],
)
def test_the_reasoning(commands, sentences):
    cluster = with_web(3)
    run(cluster, AUTOSCALE, *commands, "sleep 0")
    assert [sentence for sentence in sentences if sentence not in told(cluster)] == [], told(cluster)


def test_pods_go_at_the_time_that_the_panel_gives():
    cluster = with_web(3)
    run(cluster, AUTOSCALE, load("150m"), "sleep 50", load("30m"), "sleep 20")
    minutes, seconds = told(cluster).partition("3, until ")[2][:5].split(":")
    cluster.advance(int(minutes) * 60 + int(seconds) - 1 - cluster.now)
    assert replicas(cluster) == 3
    cluster.advance(1)
    assert replicas(cluster) == 1


def test_many_turns_are_told_as_one():
    cluster = with_web(1)
    run(cluster, AUTOSCALE)
    assert words(narrate(cluster, run(cluster, f"{load('400m')}; sleep 60").happenings)) == (
        "The load on web is now 0.4 CPU; the autoscaler took web from 1 to 8, as CPU use was above target: "
        "7 pods were placed."
    )


def test_the_form_makes_an_autoscaler_that_both_panels_explain(db):
    tab = visit()
    tab.run("; ".join([*web_commands(name="shop"), "sim load deploy/shop --cpu 160m"]))
    assert "Autoscale…" in get(tab, "inspector", object="Deployment/default/shop").text
    submit(tab, "autoscale", "Deployment/default/shop", percent=40)
    for kind in ("Deployment", "HorizontalPodAutoscaler"):
        panel = words(get(tab, "inspector", object=f"{kind}/default/shop").text)
        assert "80% / 40%) = 4" in panel and "Autoscale…" not in panel


@pytest.mark.parametrize(("speed", "reached"), [(1, 4), (600, 8)])
def test_a_fast_clock_passes_a_burst_of_scaling_in_one_tick(db, wait, speed, reached):
    scenario = copy_of(played(*web_commands(1), load("400m"), AUTOSCALE))
    do(scenario, actions.set_clock(playing=True, speed=speed))
    wait(60)
    assert replicas(do(scenario, actions.tick).cluster) == reached


def test_a_load_that_moved_on_is_not_told_as_the_cause_of_earlier_scaling():
    cluster = with_web(1)
    run(cluster, AUTOSCALE)
    step = run(cluster, f"{load('400m')}; sleep 60; {load('10m')}")
    assert words(narrate(cluster, step.happenings)).endswith("is now 0.01 CPU; 7 pods were placed.")
