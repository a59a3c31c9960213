"""The descheduler's dialog, and what the board says afterwards."""

import re

from scheduling.engine.departures import departures
from scheduling.explain.leaving import eviction_text
from tests.board.support import answers, buttons, get, stored_cluster, submit, words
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
    assert "The descheduler runs every 300 s. The descheduler evicted nothing." in words(started.text)
    assert answers(tab, "descheduler")["policy"] == "running"
    assert "The descheduler is stopped." in words(tab.post("run", command=buttons(started)["Stop it"]).text)


def test_a_running_policy_comes_through_a_portable_link(tab):
    submit(tab, "descheduler", policy="duplicates", when="start")
    dialog = tab.request("GET", f"/links/{share_path(tab).split('/')[2]}?kind=portable")
    link, reader = re.search(r'http://testserver/open/#[^"]+', dialog.text)[0], visit()
    page = reader.open(send(reader, "/open/", link=link).headers["HX-Redirect"])
    assert "The descheduler runs every 300 s." in page.text
    assert "RemoveDuplicates" in reader.run("sim descheduler show").text
