"""Whatever was drawn before, a cluster looks as it would on a server that had just started."""

import json

import pytest
from django.utils import translation

from scheduling.engine.cluster import Cluster
from scheduling.terminal.scenario import new_cluster
from scheduling.terminal.session import run_step
from scheduling.views.board import fragments
from scheduling.views.board.chips import Chips
from scheduling.views.board.grid import render_grid
from tests.scripts import random_scenario

VIEWS = [("en", True), ("en", False), ("zh-hans", True)]
ON_B = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": ["b"]}]}
VOLUME = {
    "apiVersion": "v1",
    "kind": "PersistentVolume",
    "metadata": {"name": "disk"},
    "spec": {
        "capacity": {"storage": "1Gi"},
        "accessModes": ["ReadWriteOnce"],
        "local": {"path": "/data"},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [ON_B]}},
    },
}
# Most of these change how a card or an evicted pod looks, and leave the node and its pods as they were.
FROM_AFAR = [
    "sim node add a; sim node add b; kubectl create deployment web --image=nginx --replicas=2",
    "kubectl config set-context --current --namespace=kube-system",
    "kubectl config set-context --current --namespace=default",
    f"echo '{json.dumps(VOLUME)}' | kubectl apply -f -",
    "kubectl set resources deployment web --requests=cpu=900",
    "kubectl rollout undo deployment web",
    "sim load deployment/web --cpu 1 --shape spike --for 5s",
    "sleep 5",
    "kubectl cordon a",
    "kubectl create pdb web --selector=app=web --min-available=9",
    "kubectl delete pdb web",
    "kubectl create quota none --hard=pods=0",
    "sim node stop a",
    "kubectl taint node a gone:NoExecute",
    "kubectl delete quota none; sleep 10",
    "sim node start a",
]


def drawings(cluster):
    for language, editable in VIEWS:
        with translation.override(language):
            yield render_grid(Chips(cluster), editable)


def check(cluster, commands, monkeypatch):
    for command in commands:
        result = run_step(cluster, command)
        remembered = list(drawings(cluster))
        with monkeypatch.context() as patch:
            patch.setattr(fragments._drawings, "get", lambda key: None)
            patch.setattr(fragments._drawings, "put", lambda key, entry: entry)
            assert remembered == list(drawings(cluster)), command
        yield result.exit


def test_a_card_is_redrawn_for_a_change_elsewhere(monkeypatch):
    assert not any(check(Cluster.empty(), FROM_AFAR, monkeypatch))


@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_stale_in_a_random_scenario(seed, monkeypatch):
    scenario = random_scenario(seed)
    assert 0 in list(check(new_cluster(scenario), scenario.steps, monkeypatch))
