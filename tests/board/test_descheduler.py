"""The descheduler's dialog, and what the board says afterwards."""

import re

import pytest
from django.utils import translation

from scheduling.engine.departures import departures
from scheduling.explain.descheduling import schedule_text
from scheduling.explain.failures import failure_lines
from scheduling.explain.leaving import eviction_text
from scheduling.templatetags.terminal import hints_to_show
from scheduling.terminal.session import run_step
from tests.board.support import answers, buttons, get, stored_cluster, submit, words
from tests.support import cluster_of
from tests.views.support import share_path, visit
from tests.views.support import submit as send


def test_the_dialog_previews_a_policy_and_the_evicted_pod_tells_why(tab):
    submit(tab, "taint", "Node//node-1", effect="NoSchedule")
    draft = words(get(tab, "forms/descheduler/draft", policy="rules", when="run").text)
    reason = "It does not tolerate the taint maintenance=true:NoSchedule of node-1."
    assert f"{reason} Its replacement would land on" in draft and "would be Pending." in draft
    assert "The descheduler ran RemovePodsViolatingNodeTaints" in words(submit(tab, "descheduler", policy="rules").text)
    told = [eviction_text(departure) for departure in departures(stored_cluster())]
    assert f"Evicted from node-1 by the descheduler's RemovePodsViolatingNodeTaints. {reason}" in told


def test_the_dialog_starts_it_and_the_board_then_offers_to_stop_it(tab):
    started = submit(tab, "descheduler", policy="rules", when="start")
    assert "The descheduler runs every 5 min. The descheduler evicted nothing." in words(started.text)
    assert answers(tab, "descheduler")["policy"] == "running"
    assert "The descheduler is stopped." in words(tab.post("run", command=buttons(started)["Stop it"]).text)


def test_a_running_policy_comes_through_a_portable_link(tab):
    submit(tab, "descheduler", policy="duplicates", when="start")
    dialog = tab.request("GET", f"/links/{share_path(tab).split('/')[2]}?kind=portable")
    link, reader = re.search(r'http://testserver/open/#[^"]+', dialog.text)[0], visit()
    page = reader.open(send(reader, "/open/", link=link).headers["HX-Redirect"])
    assert "The descheduler runs every 5 min." in page.text
    assert "RemoveDuplicates" in reader.run("sim descheduler show").text


@pytest.mark.parametrize(("language", "has_hint"), [("en", False), ("zh-hans", True)])
def test_a_fault_in_a_policy_is_a_hint_only_as_a_translation(language, has_hint):
    policy = "sim descheduler policy duplicates | sed s/RemoveDuplicates/RemoveTwins/"
    result = run_step(cluster_of("a", "b"), f"{policy} | sim descheduler run -")
    with translation.override(language):
        assert "RemoveTwins" in result.stderr
        assert bool(hints_to_show(result)) == has_hint
        assert len(failure_lines(result.hints, result.stderr)) == 1 + has_hint


@pytest.mark.parametrize(("interval", "said"), [("45s", "45 s"), ("150s", "150 s"), ("30m", "30 min"), ("6h", "6 h")])
def test_the_interval_is_told_in_a_unit_that_is_exact(interval, said):
    cluster = cluster_of("a", "b")
    run_step(cluster, f"sim descheduler policy duplicates | sim descheduler start - --interval={interval}")
    assert schedule_text(cluster) == f"The descheduler runs every {said}."
