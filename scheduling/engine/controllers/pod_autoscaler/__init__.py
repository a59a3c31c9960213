"""The HorizontalPodAutoscaler controller.

The real one looks every 15 s. This one keeps those times, but leaves out the looks that could only repeat the last.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scheduling.engine.api.autoscalers import HPA, as_stored, source_of, target_key
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Key, Obj, dig, key_of
from scheduling.engine.api.scale import SCALABLE
from scheduling.engine.api.validation.autoscalers import check_autoscaler
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.ownership import report, wake_at
from scheduling.engine.controllers.pod_autoscaler import memory, pace, status
from scheduling.engine.controllers.pod_autoscaler.memory import MEMORIES, PERIOD, Memory
from scheduling.engine.controllers.pod_autoscaler.proposals import has_just_become_ready
from scheduling.engine.controllers.pod_autoscaler.verdict import Outcome, Verdict, assess
from scheduling.engine.controllers.watches import differs, keys_in
from scheduling.engine.happenings import What
from scheduling.engine.load import loads, next_change
from scheduling.engine.store import Change
from scheduling.engine.usage import is_measured

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "horizontal-pod-autoscaler"
COST_A_POD = 10


def autoscalers_of(cluster: "Cluster", workload: Key) -> list[Obj]:
    return [each for each in cluster.store.all(HPA, workload.namespace) if target_key(each) == workload]


def notice_load(cluster: "Cluster", workload: Key) -> None:
    """Set the workload's autoscalers to work, and have all others look again, after its load has changed."""
    for autoscaler in autoscalers_of(cluster, workload):
        _stop_resting(cluster, autoscaler)
    for namespace in sorted({key.namespace for key in MEMORIES.all(cluster.store)}):
        _look_soon(cluster, namespace)


def _stop_resting(cluster: "Cluster", autoscaler: Obj) -> None:
    """Set an autoscaler to work, unless it is invalid, as one that an earlier release stored may be."""
    if memory.recall(cluster, autoscaler) is None and not any(check_autoscaler(autoscaler)):
        memory.keep(cluster, autoscaler, memory.blank(cluster, autoscaler))


def _look_soon(cluster: "Cluster", namespace: str) -> None:
    for key in keys_in(cluster, HPA, namespace):
        cluster.spend(COST_A_POD)
        if known := memory.recall(cluster, cluster.api.get(key)):
            wake_at(cluster, NAME, key, background=memory.look_from(known, cluster.now + 1))


def sync(cluster: "Cluster", key: Key) -> None:
    """Take a look, when its timer is due. A key without a name says that something in its namespace has changed."""
    if not key.name:
        _look_soon(cluster, key.namespace)
    elif (stored := cluster.store.get(key)) and (known := memory.recall(cluster, stored)):
        cluster.spend(COST_A_POD * len(cluster.store.of_kind("Pod")))
        _look(cluster, as_stored(stored), known)


def _look(cluster: "Cluster", autoscaler: Obj, known: Memory) -> None:
    verdict, target = assess(cluster, autoscaler, known, cluster.now), cluster.store.get(target_key(autoscaler))
    wants_change = verdict.replicas != verdict.current
    refusal = _scale(cluster, autoscaler, verdict) if wants_change else ""
    after = status.updated(autoscaler, target, verdict, cluster.now, refusal)
    if _troubles(after) != _troubles(autoscaler):  # a real one warns at every look
        for reason, message in status.warnings(autoscaler, target, verdict):
            report(cluster, autoscaler, NAME, reason, message, "Warning")
    cluster.api.write(after)
    change = 0 if refusal else verdict.replicas - verdict.current
    known = _remembered(autoscaler["spec"], known, verdict, change, cluster.now)
    memory.keep(cluster, autoscaler, known)
    due = min(
        (at for at in _turning_points(cluster, autoscaler, known, verdict, change) if at > cluster.now), default=None
    )
    wake_at(cluster, NAME, key_of(autoscaler), background=due and memory.look_from(known, due))


def _troubles(autoscaler: Obj) -> list[object]:
    conditions, metrics = (dig(autoscaler, "status", field, default=()) for field in ("conditions", "currentMetrics"))
    failing = (each for each in conditions if each["status"] == "False" and each["type"] != "ScalingLimited")
    return [*(each.get("message") for each in failing), *(at for at, each in enumerate(metrics) if not each["type"])]


def _scale(cluster: "Cluster", autoscaler: Obj, verdict: Verdict) -> str:
    """Set the target's replicas. Returns the API's refusal, if there is one."""
    message, leader = status.rescale_message(verdict), verdict.leader
    try:
        target = cluster.api.patch(
            target_key(autoscaler), {"spec": {"replicas": verdict.replicas}}, "merge", strict=False
        )
    except ApiError as error:
        report(cluster, autoscaler, NAME, "FailedRescale", f"{message}; error: {error.message}", "Warning")
        return error.message
    report(cluster, autoscaler, NAME, "SuccessfulRescale", message)
    resource = source_of(leader.metric)["name"] if leader else None
    cluster.emit(What.RESCALED, target, before=verdict.current, after=verdict.replicas, resource=resource)
    return ""


def _remembered(spec: Obj, known: Memory, verdict: Verdict, change: int, now: int) -> Memory:
    """The memory after a look. The replicas that the first look finds count as a recommendation."""
    advice = memory.advice_before(known, now)
    if not advice and verdict.outcome is not Outcome.NO_TARGET:
        advice = {verdict.current: now}
    if verdict.leader:
        longest = max(pace.window(spec, "scaleUp"), pace.window(spec, "scaleDown"))
        advice = {count: at for count, at in advice.items() if at + longest > now} | {verdict.leader.replicas: now}
    changes = [*known["changes"], [change, now]] if change else known["changes"]
    after = Memory(
        uid=known["uid"],
        since=known["since"],
        advice=[[count, at] for count, at in sorted(advice.items())],
        changes=[each for each in changes if each[1] + max(pace.periods(spec), default=0) > now],
    )
    if verdict.leader:
        after["standing"] = verdict.leader.replicas
    return after


def _turning_points(cluster: "Cluster", autoscaler: Obj, known: Memory, verdict: Verdict, change: int) -> Iterator[int]:
    """The times from which a look may end differently, even if no object changes."""
    spec, now = autoscaler["spec"], cluster.now
    if change or any(has_just_become_ready(pod, now) for pod in verdict.pods):
        yield now + PERIOD
    for load in loads(cluster.store) if verdict.metrics else ():  # any of them may compete for a node's CPU
        yield next_change(load, now) or now
    if verdict.leader and verdict.paced and verdict.paced.stabilized != verdict.leader.replicas:
        for way in ("scaleUp", "scaleDown"):
            yield from (at + pace.window(spec, way) for count, at in known["advice"] if count != known["standing"])
    if verdict.paced and verdict.paced.replicas != verdict.paced.stabilized:
        yield from (at + period for _, at in known["changes"] for period in pace.periods(spec))


def _changed_autoscaler(cluster: "Cluster", change: Change) -> list[Key]:
    """Forget a deleted autoscaler, and set a new or edited one to work."""
    is_same = not differs(change, "metadata", "uid")
    if is_same and not differs(change, "spec"):
        return []
    autoscaler, known = cluster.store.get(change.key), MEMORIES.get(cluster.store, memory.slot(change.key))
    if autoscaler is None:
        cluster.store.remove(memory.slot(change.key))
        cluster.cancel_timer(NAME, change.key)
    elif is_same or known is None or known["uid"] != autoscaler["metadata"]["uid"]:
        _stop_resting(cluster, autoscaler)
    return [change.key._replace(name="")]


def _its_namespace(cluster: "Cluster", change: Change) -> list[Key]:
    return [Key(HPA, change.key.namespace, "")] if MEMORIES.all(cluster.store) else []


def _changed_pod(cluster: "Cluster", change: Change) -> list[Key]:
    """The namespaces to look at again. Under load that is all of them, as their pods compete for a node's CPU."""
    if not (memories := MEMORIES.all(cluster.store)) or not is_measured(cluster):
        return _its_namespace(cluster, change)
    return [Key(HPA, namespace, "") for namespace in sorted({key.namespace for key in memories})]


CONTROLLER = Controller(
    NAME, {HPA: _changed_autoscaler, "Pod": _changed_pod, **dict.fromkeys(SCALABLE, _its_namespace)}, sync
)
