"""Boots machines until they join, and drains and deletes nodes, once the autoscaler has decided to."""

from typing import TYPE_CHECKING

from scheduling.engine.api.deletion import marked_for_deletion
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import (
    EPOCH,
    Key,
    Obj,
    dig,
    is_terminating,
    key_of,
    node_key,
    priority_of,
    seconds_at,
    with_fields,
)
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.cluster_autoscaler import pools, state, status
from scheduling.engine.controllers.cluster_autoscaler.blockers import must_move
from scheduling.engine.controllers.cluster_autoscaler.state import REMOVALS, Removal, removal_key, tell
from scheduling.engine.controllers.ownership import wake_at
from scheduling.engine.happenings import Cause, What
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "node-pools"
BOOTING = Key(pools.BOOTS.kind, "", "all")  # one timer, so that machines ordered together join together
DELAY_AFTER_TAINT = 5
EVICTION_RETRY, EVICTION_PATIENCE = 10, 120
LONGEST_GRACE, HEADROOM = 600, 30


def boot(cluster: "Cluster", pool: pools.Pool, count: int, pods: int) -> None:
    """Start `count` machines, for so many Pending pods."""
    due = cluster.now + pool["boot"]
    for name in pools.take_names(cluster, pool["name"], count):
        pools.BOOTS.put(cluster.store, pools.boot_key(name), {"pool": pool["name"], "since": cluster.now, "due": due})
        node = {"kind": "Node", "metadata": {"name": name, "uid": ""}}
        cluster.emit(What.AUTOSCALED, node, step="ordered", pool=pool["name"], pods=pods)
    time_boots(cluster)


def time_boots(cluster: "Cluster") -> None:
    wake_at(cluster, NAME, BOOTING, *(each["due"] for each in pools.BOOTS.all(cluster.store).values()))


def _join(cluster: "Cluster") -> None:
    for name, machine in pools.booting(cluster.store).items():
        if cluster.store.get(node_key(name)):  # someone has taken its name
            cluster.store.remove(pools.boot_key(name))
            pools.BOOTS.put(cluster.store, pools.boot_key(*pools.take_names(cluster, machine["pool"], 1)), machine)
    for name, machine in pools.booting(cluster.store).items():
        if machine["due"] > cluster.now:
            break
        cluster.store.remove(pools.boot_key(name))
        pool = pools.scaling_pools(cluster.store)[machine["pool"]]
        try:
            node = pools.add_node_from(cluster, pool["template"], name)
        except ApiError as error:  # meanwhile someone has taken the last room
            message = f"Scale-up failed for group {pool['name']}: {error.message}"
            status.tell(cluster, "FailedToScaleUpGroup", message, "Warning")
            state.request_scan(cluster)
        else:
            cluster.emit(What.AUTOSCALED, node, step="joined", pool=pool["name"])
    time_boots(cluster)


def with_mark(node: Obj, key: str, effect: str, now: int) -> Obj:
    """The node with one of the autoscaler's taints, whose value is the Unix time."""
    taint = {"key": key, "value": str(int(EPOCH.timestamp()) + now), "effect": effect}
    return with_fields(node, "spec", taints=[*dig(without_mark(node, key), "spec", "taints", default=()), taint])


def without_mark(node: Obj, key: str) -> Obj:
    taints = dig(node, "spec", "taints", default=[])
    kept = [taint for taint in taints if taint["key"] != key]
    return node if kept == taints else with_fields(node, "spec", taints=kept or None)


def begin_removal(cluster: "Cluster", node: Obj, pool: str, is_empty: bool) -> None:
    removal: Removal = {
        "uid": node["metadata"]["uid"],
        "since": cluster.now,
        "is_empty": is_empty,
        "was_cordoned": dig(node, "spec", "unschedulable", default=False),
    }
    REMOVALS.put(cluster.store, removal_key(key_of(node).name), removal)
    cluster.emit(What.AUTOSCALED, node, step="leaving", pool=pool)
    marked = with_mark(node, pools.TO_BE_DELETED, "NoSchedule", cluster.now)
    cluster.api.write(with_fields(marked, "spec", unschedulable=True))
    tell(cluster, node, "ScaleDown", "marked the node as toBeDeleted/unschedulable")
    cluster.set_timer(NAME, key_of(node), cluster.now + DELAY_AFTER_TAINT)


def cancel_removal(cluster: "Cluster", node: Obj) -> None:
    if removal := REMOVALS.get(cluster.store, removal_key(key_of(node).name)):
        _forget_removal(cluster, key_of(node))
        node = with_fields(node, "spec", unschedulable=removal["was_cordoned"] or None)
        cluster.api.write(without_mark(node, pools.TO_BE_DELETED))


def release(cluster: "Cluster", node: Obj) -> None:
    """Take back whatever the autoscaler has begun with a node."""
    cancel_removal(cluster, cluster.api.write(without_mark(node, pools.DELETION_CANDIDATE)))


def _forget_removal(cluster: "Cluster", key: Key) -> None:
    cluster.store.remove(removal_key(key.name))
    cluster.cancel_timer(NAME, key)


def _remove(cluster: "Cluster", key: Key) -> None:
    """Take a node's removal as far as it can go now."""
    node, removal = cluster.store.get(key), REMOVALS.get(cluster.store, removal_key(key.name))
    if node is None or removal is None or removal["uid"] != node["metadata"]["uid"]:
        _forget_removal(cluster, key)
        return
    if pools.pool_name(node) not in pools.scaling_pools(cluster.store):  # it has left its pool since the last scan
        release(cluster, node)
        return
    if cluster.timer(NAME, key) is None:  # evictions are tried only when the timer fires
        refused = [pod for pod in cluster.store.pods_on(key.name) if _is_evictable(pod) and not _evict(cluster, pod)]
        if refused and cluster.now >= removal["since"] + DELAY_AFTER_TAINT + EVICTION_PATIENCE:
            _give_up(cluster, node, refused)
            return
        if refused:
            cluster.set_timer(NAME, key, cluster.now + EVICTION_RETRY)
            return
    elif cluster.now < removal["since"] + DELAY_AFTER_TAINT or any(map(_is_evictable, cluster.store.pods_on(key.name))):
        return
    stopping = filter(is_terminating, cluster.store.pods_on(key.name))
    deadline = max((seconds_at(pod["metadata"]["deletionTimestamp"]) + HEADROOM for pod in stopping), default=0)
    deadline = min(deadline, removal["since"] + DELAY_AFTER_TAINT + EVICTION_PATIENCE + LONGEST_GRACE + HEADROOM)
    if deadline > cluster.now:
        cluster.set_timer(NAME, key, deadline)
    else:
        _delete(cluster, node, removal)


def _is_evictable(pod: Obj) -> bool:
    return must_move(pod) and priority_of(pod) >= state.EXPENDABLE_BELOW


def _evict(cluster: "Cluster", pod: Obj) -> bool:
    grace = min(pod["spec"].get("terminationGracePeriodSeconds", 30), LONGEST_GRACE)
    try:
        cluster.api.evict(key_of(pod), grace=grace, evidence={"autoscaler": True})
    except ApiError:
        return False
    tell(cluster, pod, "ScaleDown", "deleting pod for node scale down")
    return True


def _give_up(cluster: "Cluster", node: Obj, refused: list[Obj]) -> None:
    for pod in refused:
        tell(cluster, pod, "ScaleDownFailed", "failed to delete pod for ScaleDown", "Warning")
    cluster.emit(What.AUTOSCALED, node, step="failed", pool=pools.pool_name(node) or "")
    cancel_removal(cluster, node)
    state.MEMORIES.put(cluster.store, state.MEMORY, {**state.memory_of(cluster.store), "failed": cluster.now})


def _delete(cluster: "Cluster", node: Obj, removal: Removal) -> None:
    key = key_of(node)
    _forget_removal(cluster, key)
    for pod in cluster.store.pods_on(key.name):
        if must_move(pod):  # an expendable one
            cluster.api.delete(key_of(pod), grace=0, cause=Cause.NODE_GONE, evidence={"autoscaler": True})
        else:  # it is no loss, so it does not wait for the pod collector or show as evicted
            cluster.api.write(marked_for_deletion(pod, cluster.now, 0, "Background"))
    tell(cluster, node, "ScaleDown", "nodes removed by cluster autoscaler")
    if removal["is_empty"]:
        status.tell(cluster, "ScaleDownEmpty", f"Scale-down: empty node {key.name} removed")
    else:
        status.tell(cluster, "ScaleDown", f"Scale-down: node {key.name} removed with drain")
    cluster.emit(What.AUTOSCALED, node, step="removed", pool=pools.pool_name(node) or "")
    cluster.api.delete(key)


def _sync(cluster: "Cluster", key: Key) -> None:
    if key == BOOTING:
        _join(cluster)
    else:
        _remove(cluster, key)


def _leaving_node(cluster: "Cluster", change: Change) -> list[Key]:
    """The leaving node that has lost a pod, or that has gone."""
    if change.new is not None or not REMOVALS.all(cluster.store):
        return []
    name = change.key.name if change.key.kind == "Node" else dig(change.old, "spec", "nodeName", default="")
    return [node_key(name)] if cluster.store.get(removal_key(name)) else []


def _node_change(cluster: "Cluster", change: Change) -> list[Key]:
    return [BOOTING] if pools.is_booting(cluster, change.key.name) else _leaving_node(cluster, change)


CONTROLLER = Controller(NAME, {"Node": _node_change, "Pod": _leaving_node}, _sync)
