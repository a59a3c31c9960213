"""Following a tutorial or the lesson on scaling: hints, a node's CPU running out, pictures and early answers."""

import pytest

from scheduling.engine.usage import Meter
from scheduling.explain.narration import narrate
from scheduling.terminal.session import run_step
from scheduling.views.board.use_panel import use_context
from scheduling.views.pictures.slide import slide
from tests.support import run
from tests.usage.support import AUTOSCALE, AUTOSCALER, WEB, replicas, rows, web_commands, with_web

LOAD = "sim load deploy/web --cpu 400m"
CRON = "kubectl create cronjob hello --image=busybox --schedule='*/5 * * * *'"


def offers(cluster, command):
    return [hint.command for hint in run_step(cluster, command).hints]


def test_a_wait_is_offered_only_if_the_line_has_not_waited():
    cluster = with_web()
    run(cluster, AUTOSCALE)
    assert offers(cluster, LOAD) == ["sleep 60"]
    assert offers(cluster, f"{LOAD} --shape wave; sleep 1h") == []
    assert offers(cluster.copy(), f"{CRON}; sleep 10m") == []
    run(cluster, *offers(cluster, CRON))
    assert len(cluster.store.all("Job")) == 1


@pytest.mark.parametrize("flags", ["", "-it --rm"])
def test_a_load_generator_is_offered_a_load_and_stopping_it_an_idle_one(flags):
    cluster = with_web()
    generator = f"kubectl run g {flags} --image=busybox -- sh -c 'while sleep 0.01; do wget -q -O- http://web; done'"
    assert not any(offers(cluster.copy(), generator))
    run(cluster, AUTOSCALE)
    run(cluster, offers(cluster, generator)[-1], "sleep 60")
    assert replicas(cluster) == 8
    run(cluster, *offers(cluster, "sim load deploy/web --off"), "sleep 6m")
    assert replicas(cluster) == 1


def test_installing_a_metrics_server_is_said_to_be_needless():
    hints = run_step(with_web(), "minikube addons enable metrics-server").hints
    assert "No metrics server needs installing" in hints[-1].message.template


@pytest.mark.parametrize(
    ("web", "other", "expected"),
    [("1", "500m", [1000, 500, 400]), ("500", "500", [400, 1200, 400]), ("500", "600m", [1000, 600, 400])],
)
def test_pods_divide_a_nodes_cpu_by_their_requests(web, other, expected):
    cluster = with_web(1)
    run(cluster, *web_commands(1, "--requests=cpu=300m", "other"), *web_commands(1, "--requests=cpu=400m", "calm"))
    run(cluster, f"sim load deploy/web --cpu {web}", f"sim load deploy/other --cpu {other}")
    uses = {pod["metadata"]["labels"]["app"]: Meter(cluster).pod(pod).cpu for pod in cluster.store.all("Pod")}
    assert [uses[name] for name in ("web", "other", "calm")] == expected
    assert rows(cluster, "kubectl top nodes --no-headers")[0][1] == f"{sum(expected)}m"
    assert use_context(cluster, cluster.store.get(WEB), editable=False)["is_starved"] == (web == "500")


def test_an_autoscaler_sees_cpu_that_another_namespace_gives_back():
    cluster = with_web(1)
    run(
        cluster,
        "kubectl create ns b",
        *(f"{line} -n b" for line in web_commands(1)),
        "sim load deploy/web --cpu 9 -n b",
    )
    run(cluster, "sim load deploy/web --cpu 9", "kubectl autoscale deployment web --cpu=50% --max=1", "sleep 5m")

    def seen():
        return cluster.store.get(AUTOSCALER)["status"]["currentMetrics"][0]["resource"]["current"]["averageValue"]

    assert seen() == "1"
    run(cluster, "kubectl delete deploy web -n b", "sleep 20")
    assert seen() == "2"


def test_an_autoscaler_is_created_before_it_acts():
    cluster = with_web()
    run(cluster, LOAD)
    told = narrate(cluster, run(cluster, f"{AUTOSCALE}; sleep 60").happenings)
    assert told.index("was created") < told.index("autoscaler took")


def test_a_picture_shows_use_only_under_load():
    cluster = with_web(2, "--requests=cpu=800m")
    assert "used" not in slide(cluster)
    run(cluster, LOAD)
    picture = slide(cluster)
    assert (picture.count(">25%<"), picture.count("fill-opacity")) == (2, 2)
    assert "0.4 used, 1.6 requested" in picture


@pytest.mark.django_db
def test_a_panel_does_not_answer_a_lessons_question(client):
    def panel(beat):
        return client.get(f"/lessons/answering-load/{beat}/inspector", {"object": "Node//node-2"}).text

    assert "minimum of 2" in panel("10/answer")
    assert "node-2" in panel("10") and "minimum of 2" not in panel("10")
