"""Each `report-*` case is a real confusion. At its low point, the cause must be the first thing said."""

from dataclasses import replace

import pytest

from scheduling.engine.api.objects import Key, key_of
from scheduling.explain.fixes import fixes
from scheduling.explain.notices import notices
from scheduling.explain.pod import explain
from scheduling.explain.workloads import notes
from scheduling.terminal.scenario import load_scenario, play
from tests.support import CASES


def after(case, steps):
    scenario = load_scenario((CASES / f"report-{case}.yaml").read_text(encoding="utf-8"))
    return list(play(replace(scenario, steps=scenario.steps[:steps])))[-1][0]


def pod_on(cluster, node):
    return key_of(cluster.store.pods_on(node)[0])


@pytest.mark.parametrize(
    ("case", "steps", "node", "cause"),
    [
        ("affinity-terms-are-alternatives", 2, "node-1", "node-1 fails “disk NotIn (slow)” but meets “stage NotIn"),
        ("limit-becomes-request", 1, "", "It asks for 3 CPU because it has a limit and no request"),
        ("memory-in-millibytes", 1, "node-1", "A memory request of 512m reserves 1 byte"),
        ("preferred-affinity-outvoted", 3, "node-1", "put node-2 ahead by 200 points, but the other scores put node-1"),
        ("rollout-blocked-by-anti-affinity", 2, "", "maxUnavailable (25%, rounded down) lets no more old pods go"),
        ("spread-counts-tainted-node", 1, "", "control-plane is closed to it by a taint, yet the spread still counts"),
        ("statefulset-on-dead-node", 5, "node-1", "Stuck Terminating: node-1 is down"),
        ("toleration-does-not-attract", 3, "general", "allowed on reserved, but a toleration does not draw a pod"),
    ],
)
def test_a_pod_names_the_cause(case, steps, node, cause):
    cluster = after(case, steps)
    found = explain(cluster, pod_on(cluster, node))
    assert cause in " ".join([found.headline, *found.notes[:1]])


@pytest.mark.parametrize(
    ("case", "steps", "key", "cause"),
    [
        (
            "daemonset-old-master-key",
            1,
            Key("DaemonSet", "default", "agent"),
            "No pod on control-plane. Tolerates node-role.kubernetes.io/master, "
            "but the taint is node-role.kubernetes.io/control-plane.",
        ),
        ("daemonset-old-master-key", 1, Key("Node", "", "control-plane"), "DaemonSet agent skips this node."),
        ("drain-blocked-by-budget", 4, Key("Node", "", "node-1"), "the budget gateway needs 1 healthy pod"),
        ("statefulset-on-dead-node", 5, Key("StatefulSet", "default", "db"), "db-0 cannot be made again until"),
    ],
)
def test_what_has_no_pod_names_the_cause(case, steps, key, cause):
    cluster = after(case, steps)
    assert cause in notes(cluster, cluster.store.get(key))[0]


@pytest.mark.parametrize(
    ("case", "steps", "cause"),
    [
        ("affinity-terms-are-alternatives", 2, "separate nodeSelectorTerms are alternatives"),
        ("daemonset-old-master-key", 1, "Tolerates node-role.kubernetes.io/master, but the taint is"),
        ("drain-blocked-by-budget", 4, "A drain never starts a spare first"),
        ("limit-becomes-request", 1, "it has a limit and no request"),
        ("memory-in-millibytes", 1, "You probably meant 512Mi"),
        ("preferred-affinity-outvoted", 3, "Its preference was outvoted"),
        ("rollout-blocked-by-anti-affinity", 2, "The rollout is stuck"),
        ("spread-counts-tainted-node", 1, "the spread still counts it"),
        ("statefulset-on-dead-node", 5, "db-0 cannot be made again until the old one is gone"),
        ("toleration-does-not-attract", 3, "a toleration does not draw a pod there"),
    ],
)
def test_the_board_names_the_cause_once_and_unasked(case, steps, cause):
    cluster = after(case, steps)
    workloads = [obj for kind in ("Deployment", "StatefulSet", "DaemonSet") for obj in cluster.store.all(kind)]
    (notice,) = notices(cluster, workloads)
    assert cause in notice.text


@pytest.mark.parametrize(
    ("case", "steps", "node", "fix"),
    [
        ("limit-becomes-request", 1, "", "Request 2 CPU or less"),
        ("rollout-blocked-by-anti-affinity", 2, "", "Let one old pod go first (maxUnavailable: 1)"),
        ("spread-counts-tainted-node", 1, "", "Leave tainted nodes out of the spread (nodeTaintsPolicy: Honor)"),
        ("statefulset-on-dead-node", 5, "node-1", "Mark node-1 out of service"),
    ],
)
def test_the_usual_cure_is_offered(case, steps, node, fix):
    cluster = after(case, steps)
    assert fix in [each.text for each in fixes(cluster, pod_on(cluster, node))]
