"""How many more replicas of a workload fit on the nodes as they are, with no pod pushed out."""

from dataclasses import dataclass, replace
from enum import StrEnum

from scheduling.engine.api.errors import ApiError, SimulatorLimit
from scheduling.engine.api.objects import Key, Obj, condition, dig, is_active, is_terminating, key_of, with_fields
from scheduling.engine.api.scale import SCALABLE
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.pod_control import pod_from, refusal
from scheduling.engine.limits import LimitExceeded
from scheduling.engine.scheduler.attempt import Attempt
from scheduling.engine.scheduler.config import CONFIG, CONFIGS, get_config
from scheduling.engine.scheduler.cycle import Cycle
from scheduling.engine.scheduler.decision import Decision, decision_of, describe
from scheduling.engine.scheduler.snapshot import NodeInfo
from scheduling.engine.survival.trials import makers_of, top_of

LARGEST_BATCH = 32
COST_TO_FILTER, COST_A_POD = 15, 2


class Bound(StrEnum):
    """What ends a count."""

    NODES = "nodes"  # the next pod stays Pending
    ADMISSION = "admission"  # the API server refuses it
    KUBELET = "kubelet"  # its node refuses it
    ROLLOUT = "rollout"  # not counted, as the replicas are not alike
    UNCOUNTED = "uncounted"  # more may fit


@dataclass(frozen=True)
class Room:
    workload: Key
    replicas: int
    more: int = 0
    bound: Bound = Bound.UNCOUNTED
    message: str = ""  # Kubernetes' own
    decision: Decision | None = None


def scalable_workloads(cluster: Cluster) -> list[Obj]:
    found = (obj for kind in SCALABLE for obj in cluster.store.of_kind(kind).values())
    own = (obj for obj in found if top_of(cluster, obj) is obj and not is_terminating(obj))
    return sorted(own, key=lambda obj: (key_of(obj).namespace, key_of(obj).name, obj["kind"]))


def room_for(trial: Cluster, key: Key) -> Room:
    """Scale a workload up on `trial` until a pod finds no place. If the work runs out, the count so far stands."""
    workload = trial.api.get(key)
    room = Room(key, workload["spec"]["replicas"])
    if sum(bool(maker["spec"]["replicas"]) for maker in makers_of(trial, workload)) > 1:
        return replace(room, bound=Bound.ROLLOUT)
    _hold_still(trial, key)
    known = set(trial.store.of_kind("Pod"))
    try:
        while batch := min(room.more + 1, LARGEST_BATCH, trial.limits.pods - len(trial.store.of_kind("Pod"))):
            wanted = room.replicas + room.more + batch
            trial.api.update(with_fields(trial.api.get(key), "spec", replicas=wanted), trusted=True)
            trial.settle()
            makers = makers_of(trial, trial.api.get(key))
            pods = [pod for maker in makers for pod in trial.store.owned_by(maker["metadata"]["uid"], "Pod")]
            placed = [pod for pod in pods if is_active(pod) and pod["spec"].get("nodeName")]
            room = replace(room, more=max(len(placed) - room.replicas, 0))
            if len(placed) < wanted:
                return _with_obstacle(trial, room, makers, pods)
            if room.more == 1:
                newest = next((pod for pod in placed if key_of(pod) not in known), None)
                if newest and (counted := _count_node_by_node(trial, room, makers, newest)):
                    return counted
    except (LimitExceeded, SimulatorLimit):
        pass
    return room


def _hold_still(trial: Cluster, key: Key) -> None:
    """Turn off preemption and the autoscalers of pods, and let a StatefulSet make its pods all at once."""
    off = {"postFilter": {"disabled": [{"name": "*"}]}}
    entries = get_config(trial).get("profiles") or [{}]
    CONFIGS.put(trial.store, CONFIG, {"profiles": [{**e, "plugins": e.get("plugins", {}) | off} for e in entries]})
    for scaler in list(trial.store.of_kind("HorizontalPodAutoscaler")):
        trial.store.remove(scaler)
    if key.kind == "StatefulSet":
        trial.api.write(with_fields(trial.api.get(key), "spec", podManagementPolicy="Parallel"))


def _with_obstacle(trial: Cluster, room: Room, makers: list[Obj], pods: list[Obj]) -> Room:
    if waiting := [pod for pod in pods if is_active(pod) and not pod["spec"].get("nodeName")]:
        message = dig(condition(waiting[0], "PodScheduled"), "message", default="")
        return replace(room, bound=Bound.NODES, message=message, decision=decision_of(trial, key_of(waiting[0])))
    if refused := next(filter(None, (refusal(trial, key_of(maker)) for maker in makers)), None):
        return replace(room, bound=Bound.ADMISSION, message=refused)
    if failed := [pod for pod in pods if pod["status"]["phase"] == "Failed"]:
        return replace(room, bound=Bound.KUBELET, message=failed[-1]["status"].get("message", ""))
    return room


def _count_node_by_node(trial: Cluster, room: Room, makers: list[Obj], newest: Obj) -> Room | None:
    """Finish the count by asking the filters about each node alone, which is many times quicker than scaling.

    None where one replica's place bears on another's, through affinity, spread, volumes or room that is promised.
    """
    found = trial.scheduler.dry_run(key_of(newest))
    maker = next(maker for maker in makers if maker["spec"]["replicas"])
    if found is None or dig(maker, "spec", "template", "spec", "nodeName"):
        return None
    cycle, shape = found.cycle, found.cycle.pod
    is_entangled = shape.affinity or shape.anti_affinity or shape.claims or shape.disks
    is_spread = any(plugin.name == "PodTopologySpread" and plugin.filters for plugin in cycle.plugins.values())
    if is_entangled or is_spread or any(pod["status"].get("nominatedNodeName") for pod in trial.store.pods_on("")):
        return None
    full, more = Attempt(cycle), -1  # the dry run has taken the newest pod off its node
    for node in cycle.around.snapshot.nodes.values():
        filled = _filled(trial, cycle, node)
        more += len(filled.pods) - len(node.pods)
        if rejection := cycle.verdict(filled):
            full.rejected[filled] = rejection
    if any(quota.namespace == room.workload.namespace for quota in trial.store.of_kind("ResourceQuota")):
        pod = pod_from(maker, maker["spec"]["template"])
        for admitted in range(more + 1):  # admission comes first, so it also decides a tie
            try:
                trial.api.create(pod, trusted=True)
            except (LimitExceeded, SimulatorLimit):
                return replace(room, more=room.more + admitted)
            except ApiError as error:
                return replace(room, more=room.more + admitted, bound=Bound.ADMISSION, message=error.message)
    decision = describe(full, trial.now)
    return replace(room, more=room.more + more, bound=Bound.NODES, message=full.message(), decision=decision)


def _filled(trial: Cluster, cycle: Cycle, node: NodeInfo) -> NodeInfo:
    """The node with replicas added until a filter turns the next one away, found by doubling and then halving."""
    if cycle.verdict(node):
        return node
    step, is_growing = 1, True
    while step:
        trial.spend(COST_TO_FILTER + COST_A_POD * step)
        fuller = _with_replicas(cycle, node, step)
        if cycle.verdict(fuller):
            is_growing = False
        else:
            node = fuller
        step = step * 2 if is_growing else step // 2
    return _with_replicas(cycle, node, 1)


def _with_replicas(cycle: Cycle, node: NodeInfo, count: int) -> NodeInfo:
    numbers = range(len(node.pods), len(node.pods) + count)
    return node.changed([(Key("Pod", cycle.pod.namespace, f"#{number}"), cycle.pod) for number in numbers], +1)
