"""The scheduling queue: tries each waiting pod, and acts on the outcome."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.bindings import Comparison
from scheduling.engine.api.objects import Key, Obj, condition, key_of, with_condition, with_fields
from scheduling.engine.happening_data import Evidence
from scheduling.engine.happenings import Cause, What
from scheduling.engine.records import row
from scheduling.engine.scheduler import binding
from scheduling.engine.scheduler.attempt import Attempt, attempt
from scheduling.engine.scheduler.config import profiles
from scheduling.engine.scheduler.cycle import Cycle, ScoreTable
from scheduling.engine.scheduler.decision import DECISION, describe, stored_decision
from scheduling.engine.scheduler.framework import ClusterView
from scheduling.engine.scheduler.preemption import Candidate
from scheduling.engine.scheduler.profile import Profile
from scheduling.engine.scheduler.running import is_scheduler_stopped
from scheduling.engine.scheduler.shape import DEFAULT_SCHEDULER, Shape
from scheduling.engine.scheduler.snapshot import ASSUMPTION, PodInfo, Snapshot
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

# Besides nodes and pods, a change to one of these may change whether a pod fits.
OTHER_INPUTS = {"Namespace", "PersistentVolume", "PersistentVolumeClaim", "Service", "StorageClass"}
PODS_FOR_ANOTHER_VICTIM = 100
COST_A_POD, COST_A_NODE, COST_TO_PREPARE_A_NODE = 50, 2, 12
COST_TO_QUEUE, COST_TO_PREPARE = 5, 100


class Victim(NamedTuple):
    key: Key
    scheduler: str
    evidence: Evidence


@dataclass
class SchedulerCache:
    """What the scheduler keeps between passes. All that lasts is in the cluster's store."""

    snapshot: Snapshot | None = None
    stale: dict[Key, None] = field(default_factory=dict)
    due: bool = False
    arrivals: set[Key] = field(default_factory=set)  # pods that are new since the last pass
    victims: dict[Key, Victim] = field(default_factory=dict)  # empty again by the end of each settling
    scored: list[ScoreTable] = field(default_factory=list)

    def copy(self) -> "SchedulerCache":
        return SchedulerCache(self.snapshot and self.snapshot.copy(), self.stale.copy(), self.due, self.arrivals.copy())


class Scheduler:
    """Places a cluster's waiting pods."""

    def __init__(self, cluster: "Cluster", cache: SchedulerCache | None = None) -> None:
        self.cluster = cluster
        self._kept = cache or SchedulerCache()

    @property
    def cache(self) -> SchedulerCache:
        return self._kept

    @property
    def scored(self) -> list[ScoreTable]:
        """The scores of each pod that this step placed."""
        return self._kept.scored

    def copy(self, cluster: "Cluster") -> "Scheduler":
        """A scheduler for `cluster`, with a copy of what this one keeps."""
        return Scheduler(cluster, self._kept.copy())

    def notice(self, change: Change) -> None:
        key = change.key
        if key.kind in ("Pod", "Node"):
            self._kept.stale[key] = None
        self._kept.due |= key.kind in OTHER_INPUTS
        if key.kind == "Pod" and change.new is None:
            self.forget(key)

    def forget(self, pod: Key) -> None:
        """Drop what was decided for a pod that has gone, or that someone else has bound."""
        self.cluster.store.remove(pod._replace(kind=DECISION))
        self.cluster.store.remove(pod._replace(kind=ASSUMPTION))

    def retry_all(self) -> None:
        self._kept.due = True

    def run(self) -> bool:
        """Try the new pods, or all that wait if anything has changed that could matter. True if the cluster changed."""
        kept = self._kept
        if is_scheduler_stopped(self.cluster):
            return False
        concluded = binding.conclude_assumptions(self.cluster)
        kept.stale.update(dict.fromkeys(concluded))
        if kept.stale and kept.snapshot is None:
            kept.due = True
        snapshot = self._fresh_snapshot() if kept.stale or kept.due or kept.arrivals else None
        if snapshot and (kept.due or kept.arrivals):
            only = None if kept.due else kept.arrivals
            kept.due, kept.arrivals = False, set()
            self._try_all(snapshot, only)
        if kept.victims:
            for key in list(kept.victims)[: _victims_per_pass(self._fresh_snapshot())]:
                self._evict(kept.victims.pop(key))
            kept.due = True
        return bool(self.cluster.store.journal) or kept.due

    def compare(self, key: Key, node: str) -> Comparison | None:
        """What the default scheduler makes of a waiting pod and of `node`. None unless it names another scheduler."""
        cluster, known = self.cluster, profiles(self.cluster)
        if cluster.api.get(key)["spec"]["schedulerName"] in known:
            return None
        if (found := self.dry_run(key, known.get(DEFAULT_SCHEDULER) or Profile.of({}))) is None:
            return None
        cycle, snapshot = found.cycle, found.cycle.around.snapshot
        cluster.spend(COST_TO_PREPARE + COST_TO_PREPARE_A_NODE * len(snapshot.nodes) + len(snapshot.pods))
        info, rejections = snapshot.nodes.get(node), [cycle.refusal] if cycle.refusal else []
        if info and not rejections and (first := found.rejected.get(info) or cycle.verdict(info, None)):
            rejections = cycle.every_rejection(info, first)
        return {
            "default": vars(describe(found, cluster.now)),
            "fits": info is not None and not rejections,
            "rejections": [row(each) for each in rejections],
        }

    def dry_run(self, key: Key, profile: Profile | None = None) -> Attempt | None:
        """Where the pod would go if it were scheduled now, as if it were not placed. None if no profile takes it."""
        snapshot = self._fresh_snapshot().copy()
        pod = snapshot.pods.get(key)
        profile = profile or (profiles(self.cluster).get(pod.shape.scheduler_name) if pod else None)
        if pod is None or profile is None or pod.obj["spec"].get("schedulingGates"):
            return None
        snapshot.remove_pod(key)
        obj = with_fields(pod.obj, "status", nominatedNodeName=None) if pod.node else pod.obj
        cycle = Cycle(pod.shape, profile, ClusterView(self.cluster.store, snapshot))
        return attempt(cycle, obj, _nominees(self._queue(snapshot)))

    @property
    def has_work(self) -> bool:
        """Whether it has changes still to look at in this settling."""
        kept = self._kept
        return bool(kept.due or kept.stale or kept.arrivals) and not is_scheduler_stopped(self.cluster)

    def snapshot(self) -> Snapshot:
        """The cluster as the scheduler sees it now. Copy it before changing it."""
        unseen = (change.key for change in self.cluster.store.journal if change.key.kind in ("Pod", "Node"))
        self._kept.stale.update(dict.fromkeys(unseen))
        self._kept.due |= bool(self._kept.stale) and self._kept.snapshot is None
        return self._fresh_snapshot()

    def _fresh_snapshot(self) -> Snapshot:
        kept = self._kept
        if kept.snapshot is None:
            kept.snapshot = Snapshot.of(self.cluster.store)
        elif kept.stale:
            kept.arrivals.update(key for key in kept.stale if key.kind == "Pod" and key not in kept.snapshot.pods)
            kept.due |= kept.snapshot.refresh(self.cluster.store, kept.stale)
        kept.stale = {}
        return kept.snapshot

    def _queue(self, snapshot: Snapshot) -> list[PodInfo]:
        """The pods to schedule: by priority, then those that have waited before newcomers, then by name."""
        pods = (snapshot.pods.get(key_of(obj)) for obj in self.cluster.store.pods_on(""))
        waiting = [pod for pod in pods if pod and not pod.node and not pod.shape.terminating]
        ready = [pod for pod in waiting if not pod.obj["spec"].get("schedulingGates")]
        return sorted(ready, key=lambda pod: (-pod.shape.priority, "conditions" not in pod.obj["status"]))

    def _try_all(self, snapshot: Snapshot, only: set[Key] | None) -> None:
        """Try each waiting pod in order. Those outside `only` are passed over until a placement changes the picture."""
        queue, known = self._queue(snapshot), profiles(self.cluster)
        nominees = {key_of(pod): (pod, shape) for pod, shape in _nominees(queue)}
        self.cluster.spend(COST_TO_QUEUE * len(queue))
        around = ClusterView(self.cluster.store, snapshot, self.cluster.spend)
        may_preempt = not self._kept.victims
        cycle: Cycle | None = None
        failure: str | None = None  # holds for the next replica too, until a pod is placed or nominated
        for waiting in queue:
            key, shape = key_of(waiting.obj), waiting.shape
            if shape.scheduler_name not in known or not (only is None or self._kept.due or key in only):
                continue
            if cycle is None or cycle.pod is not shape or shape.claims:
                self.cluster.spend(
                    COST_TO_PREPARE + COST_TO_PREPARE_A_NODE * len(snapshot.nodes) + len(snapshot.placed)
                )
                cycle, failure = Cycle(shape, known[shape.scheduler_name], around), None
            pod = self.cluster.store.get(key) or waiting.obj  # a preemptor may have cleared its nomination
            if failure and key not in nominees:
                if not self._kept.victims:
                    self._report(pod, failure)
                continue
            self.cluster.spend(COST_A_POD + COST_A_NODE * len(snapshot.nodes) + len(nominees))
            found = attempt(cycle, pod, list(nominees.values()), may_preempt=may_preempt)
            if found.node:
                found.break_tie(self.cluster.tie_order)
                self._place(pod, found)
                nominees.pop(key, None)
                failure = None
            elif found.preemption and found.preemption.candidates:
                self._nominate(pod, found, found.preemption.candidates[0], nominees)
                failure = None
                if len(self._kept.victims) >= _victims_per_pass(snapshot):
                    return
            else:
                message = found.message()
                failure = failure if key in nominees else message
                if not self._kept.victims:  # otherwise it is tried again once they are all gone
                    hopeless = found.preemption is not None and found.preemption.outcome == "none"
                    self._report(with_fields(pod, "status", nominatedNodeName=None) if hopeless else pod, message)

    def _place(self, pod: Obj, found: Attempt) -> None:
        assert found.node is not None
        cluster, key = self.cluster, key_of(pod)
        decision = describe(found, cluster.now)
        if earlier := stored_decision(cluster, key):
            decision.preemption = earlier.preemption
            if found.by_nomination:  # the filters that led to preempting are the story; this cycle skipped them
                decision.groups, decision.rejected = earlier.groups, earlier.rejected
        cluster.store.put(key._replace(kind=DECISION), vars(decision))
        if found.totals:
            columns = [(column.plugin, column.weight, bytes(column.normalized)) for column in found.columns]
            self.scored.append(ScoreTable(key, [node.name for node in found.feasible], columns))
        binding.bind(cluster, pod, found.node.obj)
        self._kept.due |= found.cycle.around.snapshot.refresh(cluster.store, [key])
        found.cycle.account(found.node, [(key, found.cycle.pod)], +1)
        found.cycle.preemption_trials.clear()

    def _nominate(self, pod: Obj, found: Attempt, chosen: Candidate, nominees: dict[Key, tuple[Obj, Shape]]) -> None:
        cluster, key, priority = self.cluster, key_of(pod), found.cycle.pod.priority
        cluster.store.put(key._replace(kind=DECISION), vars(describe(found, cluster.now)))
        self._report(with_fields(pod, "status", nominatedNodeName=chosen.node), found.message())
        cluster.emit(What.NOMINATED, pod, node=chosen.node, victims=[str(victim.key) for victim in chosen.victims])
        evidence: Evidence = {"by": str(key), "by_uid": pod["metadata"]["uid"], "by_priority": priority}
        for each in chosen.victims:  # two preemptors may choose the same one
            self._kept.victims.setdefault(each.key, Victim(each.key, found.cycle.pod.scheduler_name, evidence))
        nominees[key] = (cluster.api.get(key), found.cycle.pod)
        for other, shape in list(nominees.values()):
            if shape.priority < priority and other["status"]["nominatedNodeName"] == chosen.node:
                cluster.api.write(with_fields(other, "status", nominatedNodeName=None))
                del nominees[key_of(other)]

    def _evict(self, victim: Victim) -> None:
        cluster = self.cluster
        if cluster.store.get(victim.key):
            cluster.api.delete(victim.key, cause=Cause.PREEMPTION, evidence=victim.evidence)
        # One that was terminating already needs the mark too, or it would be preempted again without end.
        if pod := cluster.store.get(victim.key):
            message = f"{victim.scheduler}: preempting to accommodate a higher priority pod"
            details = {"reason": "PreemptionByScheduler", "message": message}
            cluster.api.write(with_condition(pod, cluster.now, "DisruptionTarget", "True", **details))

    def _report(self, pod: Obj, message: str) -> None:
        before = condition(pod, "PodScheduled")
        if before is None or before.get("message") != message:
            self.cluster.emit(What.UNSCHEDULABLE, pod, message=message)
        details = {"reason": "Unschedulable", "message": message}
        self.cluster.api.write(with_condition(pod, self.cluster.now, "PodScheduled", "False", **details))


def _victims_per_pass(snapshot: Snapshot) -> int:
    """How many victims leave between two passes of the queue.

    In a small cluster it is one, as the first to go may open up another node. A pass and the controllers' turn take
    longer in a large one, so there several pods preempt at once, as they do under kube-scheduler.
    """
    return 1 + len(snapshot.pods) // PODS_FOR_ANOTHER_VICTIM


def _nominees(queue: list[PodInfo]) -> list[tuple[Obj, Shape]]:
    return [(pod.obj, pod.shape) for pod in queue if pod.obj["status"].get("nominatedNodeName")]
