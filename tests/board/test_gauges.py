"""Use on the board, the load form, the chart, and the report of *Will it survive?*."""

import html
import re

from scheduling.engine import trends
from scheduling.engine.cluster import Cluster
from scheduling.models import Scenario
from scheduling.terminal.session import run_step
from tests.board.support import answers, card, get, stored_cluster, submit, words

WEB = "Deployment/default/web"  # five pods of 0.4 CPU, in the first cluster
DAY = "kubectl autoscale deployment web --cpu=50% --min=2 --max=9; sim load deploy/web --cpu 2 --shape wave; sleep 24h"


def run(tab, command):
    return tab.post("run", command=command)


def chart(answer):
    return [
        html.unescape(text) for text in re.findall(r'role="img" aria-label="([^"]*)"><path class="area"', answer.text)
    ]


def test_with_no_load_nothing_is_drawn_or_stored(tab):
    answer = run(tab, "kubectl scale deployment web --replicas=6; sleep 1h")
    assert not re.search('gauge|in-use|node-use|id="chart"|use-legend', answer.text)
    assert not {"sim.Trend", "sim.Chart"} & set(stored_cluster().store.kinds())


def test_use_follows_the_load_though_no_pod_changes(tab):
    answer = submit(tab, "load", WEB, pattern="spike", cpu="5", base_cpu="500m", spike_minutes="2")
    assert "sim load deployment/web --cpu=5 --shape=spike --base-cpu=500m --for=2m" in words(answer.text)
    assert "CPU: 1 used, 0.4 requested, no limit" in card(answer, "node-1")
    assert "CPU: 0.1 used, 0.4 requested" in card(run(tab, "sleep 2m"), "node-1")
    assert "Used0.5" in words(get(tab, "inspector", object=WEB).text)
    assert answers(tab, "load", WEB)["base_cpu"] == "0.5"
    assert "used" not in card(run(tab, "sim node stop node-1"), "node-1")
    assert not re.search('gauge|id="chart"', submit(tab, "load", WEB, pattern="off").text)


def test_a_pod_at_its_limit_says_so(tab):
    answer = run(tab, "kubectl set resources deployment web --limits=cpu=600m; sim load deploy/web --cpu 9")
    assert "CPU: 0.6 used, 0.4 requested, at its limit" in words(answer.text)


def test_the_chart_shows_the_inside_of_one_sleep_and_follows_undo(tab):
    drawn = chart(run(tab, DAY))
    assert "the highest 11" in drawn[0]  # with the two of db
    assert drawn[1] == "Nodes: 6 throughout."
    assert chart(get(tab, "")) == drawn
    assert Scenario.objects.get().size < 100_000
    assert chart(tab.post("undo")) == []
    assert chart(tab.post("redo")) == drawn
    assert chart(run(tab, "sim chart off")) == []


def test_samples_are_bounded_and_a_short_spike_outlasts_the_thinning():
    cluster = Cluster.empty()
    run_step(cluster, "sim chart on; sim node add a; sleep 1; sim node add b c d; sleep 1; kubectl delete node b c d")
    run_step(cluster, "for i in {1..130}; do sleep 60; sim node add b; sleep 60; kubectl delete node b; done")
    counts = [count for _, count in trends.trends(cluster)["nodes"]]
    assert 40 < len(counts) <= trends.MOST_SAMPLES
    assert (max(counts), counts[-1]) == (4, 1)
    assert run_step(cluster, "sim chart | head -3").stdout.split()[-4:] == ["1s", "0", "4", "0"]


def test_looking_at_an_unsampled_cluster_with_a_cronjob_changes_nothing():
    cluster = Cluster.empty()
    run_step(cluster, "kubectl create cronjob yearly --image=busybox --schedule=@yearly")
    assert trends.trends(cluster)
    stored = Cluster.of({key: obj for key, obj in cluster.store.items() if key.kind != trends.TRENDS.kind})
    assert not run_step(stored, "kubectl get pods").changed


def test_a_row_of_the_report_can_be_tried(tab):
    row = re.search(r'id="losing-node-node-1".*?</tr>', get(tab, "survival/report").text, re.DOTALL)[0]
    assert "batch Lost for good" in words(row)
    assert "db 1 pod is stuck Terminating" in words(row)
    assert re.search(r"db-0\W*Terminating", card(run(tab, re.search('data-command="([^"]*)"', row)[1]), "node-1"))
    assert "losing-node-node-1" not in get(tab, "survival/report").text
