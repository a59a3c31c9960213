"""What the board says unasked: causes that have no pod to click, and manifests that do not mean what they seem to."""

from collections.abc import Iterator
from typing import NamedTuple

from scheduling.engine.api.objects import Key, Obj, controller_of, dig, is_active, is_ready, key_of, node_key
from scheduling.engine.cluster import Cluster
from scheduling.engine.scheduler.decision import decision_of
from scheduling.explain.cluster_remedies import HIGHEST_USER_PRIORITY, has_claims
from scheduling.explain.outages import outages
from scheduling.explain.outdated import held_back
from scheduling.explain.pool_shrinking import unneeded_notes
from scheduling.explain.requests import request_warnings
from scheduling.explain.staying import unintended_placement
from scheduling.explain.surprises import unintended_effects
from scheduling.explain.tolerance import own_tolerations
from scheduling.explain.workloads import held_by_budgets, notes, skip_notes, skipped_nodes, troubles, uneven_spread

# Reading each pod's decision on every redraw suits only a cluster of a lesson's size.
MOST_PODS_READ = 100


class Notice(NamedTuple):
    subject: Key
    text: str
    is_trouble: bool


def notices(cluster: Cluster, workloads: list[Obj]) -> list[Notice]:
    """Everything that the board says unasked, troubles first."""
    found = [
        Notice(key_of(node), text, True)
        for node in cluster.store.all("Node")
        for text in held_by_budgets(cluster, node)
    ]
    told = {notice.text for notice in found}
    for key, budget in sorted(cluster.store.of_kind("PodDisruptionBudget").items()):
        found += (Notice(key, text, True) for text in notes(cluster, budget) if text not in told)
    found += (Notice(node_key(outage.nodes[0]), outage.text, True) for outage in outages(cluster))
    found += (Notice(key, text, False) for key, text in unneeded_notes(cluster))
    if len(cluster.store.of_kind("Pod")) <= MOST_PODS_READ:
        found += _of_pods(cluster)  # before the workloads, whose troubles often only follow from a pod's
        found += (Notice(key_of(each), text, False) for each in workloads for text in uneven_spread(cluster, each))
    for workload in workloads:
        found += _of_workload(cluster, workload)
    return sorted(found, key=lambda notice: not notice.is_trouble)


def _of_workload(cluster: Cluster, workload: Obj) -> Iterator[Notice]:
    key = key_of(workload)
    yield from (Notice(key, text, True) for text in troubles(cluster, workload))
    yield from (Notice(key, text, False) for text in held_back(cluster, workload))
    runs_nowhere = not dig(workload, "status", "currentNumberScheduled")
    unnoticed = (each for each in skipped_nodes(cluster, workload) if each.by_taint or runs_nowhere)
    yield from (Notice(key, text, runs_nowhere) for text in skip_notes(unnoticed))


def _of_pods(cluster: Cluster) -> Iterator[Notice]:
    """The notices about pods. One replica speaks for the others, and one waiting replica is enough to ask about."""
    told: set[tuple[str, bool]] = set()
    closed = {
        key.name
        for key, node in cluster.store.of_kind("Node").items()
        if dig(node, "spec", "unschedulable") or not is_ready(node)
    }
    for pod in filter(is_active, cluster.store.all("Pod")):
        key, spec, owner = key_of(pod), pod["spec"], controller_of(pod)
        is_waiting = "nodeName" not in spec
        if owner is None:
            yield from (Notice(key, text, True) for text in request_warnings(spec))
        family = ((owner or pod["metadata"])["uid"], is_waiting)
        is_systems = spec.get("priority", 0) > HIGHEST_USER_PRIORITY  # such as CoreDNS, whose rules are meant
        if family in told or not (is_waiting or (_may_surprise(spec, closed) and not is_systems)):
            continue
        decision = decision_of(cluster, key)
        texts = unintended_effects(cluster, pod, decision) if decision else []
        if not is_waiting:
            texts[:0] = unintended_placement(cluster, pod, decision)
        if texts or is_waiting:
            told.add(family)
        yield from (Notice(key, text, is_waiting) for text in texts[:1])


def _may_surprise(spec: Obj, closed_nodes: set[str]) -> bool:
    """Whether a placed pod's decision is worth a look. That of an ordinary pod on an ordinary node is not."""
    is_choosy = "affinity" in spec or bool(own_tolerations(spec.get("tolerations", [])))
    return is_choosy or spec["nodeName"] in closed_nodes or has_claims(spec)
