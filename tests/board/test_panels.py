"""The inspector and slow motion."""

import html
import json
import re

import pytest

from tests.board.support import buttons, card, failure, get, words
from tests.views.support import row_counts


def marks(answer):
    return json.loads(html.unescape(re.search(r'data-marks="([^"]*)"', answer.text)[1]))


def test_a_pending_pod_marks_every_node_with_its_reason_and_looking_stores_nothing(tab):
    nodes = marks(get(tab, "inspector", pod="default/report"))["nodes"]
    assert len(nodes) == 6
    assert nodes["node-5"] == ["bad", "Tolerates team=red, but the taint is team=blue"]
    assert row_counts() == {}


def test_why_not_there_offers_a_change_that_puts_the_pod_there(tab):
    panel = get(tab, "inspector", pod="default/cache", node="node-5")
    assert "Why not on node-5? Taint team=blue:NoSchedule is not tolerated" in words(panel.text)
    assert "cache" in card(tab.run(buttons(panel)["Apply"]), "node-5")


@pytest.mark.parametrize(
    "selector", ["Node//node-3", "Pod/default/cache", "Deployment/default/web", "StatefulSet/default/db"]
)
def test_every_action_that_is_offered_works(tab, selector):
    tab.run("kubectl rollout restart deployment/web statefulset/db")
    offered = buttons(get(tab, "inspector", object=selector))
    assert len(offered) >= 5
    for label, command in offered.items():
        assert (label, failure(tab.run(command))) == (label, "")
        tab.post("goto", step=1)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({"pod": "default/report", "tab": "events"}, "FailedScheduling"),
        ({"pod": "default/report", "tab": "yaml"}, "kind: Pod"),
        ({"object": "Node//node-1"}, "topology.kubernetes.io/zone=a"),
        ({"object": "StatefulSet/default/db"}, "maintenance:NoExecute"),
        ({"pod": "default/<i>gone"}, "<i>gone There is no such Pod at this step."),
    ],
)
def test_each_tab_shows_its_part(tab, query, text):
    assert text in words(get(tab, "inspector", **query).text)


def test_slow_motion_takes_a_step_apart_and_shows_each_decision_as_it_was_made(tab):
    tab.run("kubectl delete pod report")
    tab.run("kubectl taint node node-1 maintenance:NoExecute")
    frames = [get(tab, "replay", frame=number) for number in range(7)]
    phases = [re.search(r"\d/7 · ([^<]*)", frame.text)[1] for frame in frames]
    assert phases == ["Before", "Change", "Evict", "Create", "Filter and score", "Bind", "After"]
    assert ["batch" in card(frame, "node-1") for frame in frames] == [True, True, *[False] * 5]
    assert "Waiting for the scheduler." in frames[3].text
    nodes = marks(frames[4])["nodes"]
    assert nodes["node-1"] == ["bad", "Taint maintenance:NoExecute is not tolerated"]
    assert nodes["node-2"][1].startswith("Chosen, with ")
