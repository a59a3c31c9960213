"""What an autoscaler concludes at one look. The controller acts on it, and the board explains it."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.autoscalers import HPA, target_key
from scheduling.engine.api.kinds import kind_named
from scheduling.engine.api.matching import matches, selector_of
from scheduling.engine.api.objects import Key, Obj, dig, key_of, labels_of
from scheduling.engine.api.scale import SCALABLE
from scheduling.engine.api.selectors import workload_selector
from scheduling.engine.controllers.pod_autoscaler.memory import Memory, advice_before, recall
from scheduling.engine.controllers.pod_autoscaler.pace import Paced, pace
from scheduling.engine.controllers.pod_autoscaler.proposals import NOT_SERVED, Proposal, Unknown, propose
from scheduling.engine.usage import Meter, is_measured

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


class Outcome(StrEnum):
    NO_TARGET = "no-target"
    DISABLED = "disabled"  # its target has no replicas
    OUT_OF_BOUNDS = "out-of-bounds"
    AMBIGUOUS = "ambiguous"  # another autoscaler selects its pods
    UNKNOWN = "unknown"  # no metric has a value, or one lacks it and the others ask for fewer pods
    COMPUTED = "computed"


class Verdict(NamedTuple):
    outcome: Outcome
    current: int = 0
    replicas: int = 0
    error: str = ""  # of NO_TARGET
    rivals: tuple[Key, ...] = ()
    pods: tuple[Obj, ...] = ()
    metrics: tuple[Proposal | Unknown, ...] = ()
    leader: Proposal | None = None  # the metric that asks for most
    paced: Paced | None = None


def assess(cluster: "Cluster", autoscaler: Obj, memory: Memory, look: int) -> Verdict:
    """The verdict of a look at the time `look`, on the cluster as it is now. `autoscaler` is `as_stored`."""
    spec, store = autoscaler["spec"], cluster.store
    if error := _target_error(cluster, autoscaler):
        return Verdict(Outcome.NO_TARGET, error=error)
    target = cluster.api.get(target_key(autoscaler))
    current = target["spec"]["replicas"]
    if current == 0:
        return Verdict(Outcome.DISABLED)
    if current != (bounded := min(max(current, spec["minReplicas"]), spec["maxReplicas"])):
        return Verdict(Outcome.OUT_OF_BOUNDS, current, bounded)
    namespace = key_of(autoscaler).namespace
    pods = _selected(target, store.all("Pod", namespace))
    rivals = tuple(
        key_of(other)
        for other in store.all(HPA, namespace)
        if key_of(other) != key_of(autoscaler)
        and dig(recall(cluster, other), "advice")
        and not _target_error(cluster, other)
        if _selected(cluster.api.get(target_key(other)), pods)
    )
    if rivals:
        return Verdict(Outcome.AMBIGUOUS, current, current, rivals=rivals)
    meter = Meter(cluster) if is_measured(cluster) else None
    metrics = tuple(propose(metric, namespace, pods, meter, current, look) for metric in spec["metrics"])
    verdict = Verdict(Outcome.UNKNOWN, current, current, pods=tuple(pods), metrics=metrics)
    known = [each for each in metrics if isinstance(each, Proposal)]
    leader = max(known, key=lambda each: each.replicas, default=None)
    if leader is None or (len(known) < len(metrics) and leader.replicas < current):
        return verdict
    advice = advice_before(memory, look) if memory["advice"] else {current: look}
    paced = pace(spec, current, leader.replicas, advice, memory["changes"], look)
    return verdict._replace(outcome=Outcome.COMPUTED, replicas=paced.replicas, leader=leader, paced=paced)


def _selected(workload: Obj, pods: list[Obj]) -> list[Obj]:
    selector = selector_of(workload_selector(workload) or {})
    return [pod for pod in pods if matches(selector, labels_of(pod))]


def _target_error(cluster: "Cluster", autoscaler: Obj) -> str:
    key = target_key(autoscaler)
    group = dig(autoscaler, "spec", "scaleTargetRef", "apiVersion", default="").rpartition("/")[0]
    kind = kind_named(cluster.store, key.kind)
    if kind is None or kind.group != group:
        return f'no matches for kind "{key.kind}" in group "{group}"'
    if key.kind not in SCALABLE:
        return NOT_SERVED
    return "" if cluster.store.get(key) else f'{kind.resource} "{key.name}" not found'
