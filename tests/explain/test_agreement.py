"""Explanations against the recordings: what the page says must be what the real control plane did."""

import json
import re

import pytest
from observe import masked

from scheduling.engine.api.objects import is_active, key_of
from scheduling.engine.departures import departures
from scheduling.engine.happenings import What
from scheduling.explain.pod import explain
from scheduling.explain.workloads import notes
from scheduling.terminal.scenario import load_scenario, play
from tests.support import CASES


def check_waiting(found, recorded):
    key, decision = key_of(found.pod), found.decision
    assert masked(f"{key} ") + found.message in recorded.get("pending", [masked(f"{key} ") + found.message])
    if decision.refusal or not decision.nodes:
        return
    assert len(found.verdicts) == decision.nodes
    assert all(verdict.reasons for verdict in found.verdicts)
    firsts = [reason for rejections in decision.rejections().values() for reason in rejections[0].reasons]
    for reason in set(firsts):
        assert re.search(rf"[:,] {firsts.count(reason)} {re.escape(reason)}[,.]", found.message)


def check_placed(found, recorded):
    key, decision = key_of(found.pod), found.decision
    if decision is None:
        assert f" Binding gave it {found.pod['spec']['nodeName']}" in found.headline
        return
    assert decision.node == found.pod["spec"]["nodeName"]
    assert decision.node in found.headline or "evicted at" in found.headline
    for node, scores in decision.scores().items() if "scores" in recorded else ():
        points = (f"{score.plugin}={score.weighted}" for score in sorted(scores) if score.weighted)
        assert " ".join([masked(str(key)), node, *points]) in recorded["scores"]


@pytest.mark.parametrize("case", sorted(CASES.glob("*.json")), ids=lambda case: case.stem)
def test_each_explanation_agrees_with_the_recorded_decision(case):
    scenario = load_scenario(case.with_suffix(".yaml").read_text(encoding="utf-8"))
    steps = json.loads(case.read_text(encoding="utf-8"))["steps"]
    for (cluster, result), step in zip(play(scenario), steps, strict=True):
        if not result.changed:
            continue
        bound = {each.uid for each in result.happenings if each.what is What.BOUND}
        for pod in cluster.store.all("Pod"):
            if pod["metadata"]["uid"] in bound or pod["status"]["phase"] != "Running" or not is_active(pod):
                found = explain(cluster, key_of(pod))
                assert found.headline
                if found.decision and not found.decision.node:
                    check_waiting(found, step["facts"])
                elif pod["metadata"]["uid"] in bound and is_active(pod):
                    check_placed(found, step["facts"])
        for departure in departures(cluster):
            assert explain(cluster, key_of(departure["pod"])).headline
        for kind in ("Node", "Deployment", "DaemonSet", "StatefulSet", "Job"):
            assert all(note for obj in cluster.store.all(kind) for note in notes(cluster, obj))
