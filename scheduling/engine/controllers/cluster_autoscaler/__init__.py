"""The cluster autoscaler: adds nodes for Pending pods, and removes those that are not needed.

The real one scans every 10 s. This one skips the scans that could only repeat the last one's answer.
"""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Key, Obj, is_finished, key_of, node_key, with_fields
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.cluster_autoscaler import lifecycle, pools, state, status
from scheduling.engine.controllers.cluster_autoscaler.scale_down import Standing
from scheduling.engine.controllers.cluster_autoscaler.scale_up import Growth
from scheduling.engine.controllers.cluster_autoscaler.state import MEMORIES, MEMORY, NAME, REMOVALS, tell
from scheduling.engine.controllers.cluster_autoscaler.survey import survey
from scheduling.engine.controllers.ownership import wake_at
from scheduling.engine.controllers.watches import differs
from scheduling.engine.happenings import What
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

CHANGED = MEMORY._replace(name="news")
INPUTS = (
    "DaemonSet", "LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim", "PodDisruptionBudget",
    "StorageClass",
)  # fmt: skip


def set_pool(cluster: "Cluster", pool: pools.Pool) -> None:
    """Have a pool scale, or change how it does."""
    if pools.POOLS.get(cluster.store, pools.pool_key(pool["name"])) != pool:
        pools.POOLS.put(cluster.store, pools.pool_key(pool["name"]), pool)
        cluster.emit(
            What.AUTOSCALED, _subject(pool["name"]), step="set", pool=pool["name"], min=pool["min"], max=pool["max"]
        )
        state.request_scan(cluster)


def remove_pool(cluster: "Cluster", name: str) -> None:
    """Stop scaling a pool. Its nodes stay, and its machines that are still booting are switched off."""
    store = cluster.store
    for node in pools.members(store).get(name, ()):
        lifecycle.release(cluster, node)
        node = cluster.api.get(key_of(node))
        labels = {key: value for key, value in node["metadata"]["labels"].items() if key != pools.POOL_LABEL}
        cluster.api.write(with_fields(node, "metadata", labels=labels))
    for machine, boot in pools.booting(store).items():
        if boot["pool"] == name:
            store.remove(pools.boot_key(machine))
    lifecycle.time_boots(cluster)
    store.remove(pools.pool_key(name))
    cluster.emit(What.AUTOSCALED, _subject(name), step="unset", pool=name)
    if pools.POOLS.all(store):
        state.request_scan(cluster)
    elif store.get(MEMORY) or cluster.timer(NAME, MEMORY) is not None:
        store.remove(MEMORY)
        cluster.cancel_timer(NAME, MEMORY)
        if store.get(status.STATUS):
            cluster.api.delete(status.STATUS)


def _subject(pool: str) -> Obj:
    return {"kind": pools.POOLS.kind, "metadata": {"name": pool, "uid": ""}}


def _scan(cluster: "Cluster") -> None:
    store, now = cluster.store, cluster.now
    found, before = survey(cluster, now, cluster.spend), state.memory_of(store)
    if not store.get(status.STATUS):
        status.publish(cluster)
    refused = _grow(cluster, found.growth, before["refused"])
    _mark(cluster, found.standings, before["unneeded"])
    unneeded = {name: each for name, each in found.standings.items() if each.reason == "unneeded"}
    for name in _shrink(cluster, unneeded):
        del unneeded[name]
    memory: state.Memory = {
        "unneeded": {cluster.api.get(node_key(name))["metadata"]["uid"]: each.since for name, each in unneeded.items()},
        "added": now if any(order.pods for order in found.growth.orders) else before["added"],
        "failed": before["failed"],
        "refused": refused,
    }
    if memory != store.get(MEMORY):
        MEMORIES.put(store, MEMORY, memory)
    status.publish(cluster)
    times = [each.due for each in unneeded.values()]
    times += [blocker.until or 0 for each in found.standings.values() for blocker in each.blockers]
    wake_at(cluster, NAME, MEMORY, background=min((time for time in times if time > now), default=None))
    if found.growth.orders:  # their pools are larger now, and may have a node to spare
        state.request_scan(cluster)


def _grow(cluster: "Cluster", growth: Growth, told: dict[str, list[str]]) -> dict[str, list[str]]:
    """Order the new nodes, and tell the pods that get none why, unless they have been `told` so."""
    for pool, size, nodes, pods in growth.orders:
        lifecycle.boot(cluster, pool, nodes, len(pods))
        name, target, most = pool["name"], size + nodes, pool["max"]
        if pods:
            message = f"Scale-up: group {name} size set to {target} instead of {size} (max: {most})"
            status.tell(cluster, "ScaledUpGroup", message)
        for key in pods:
            message = f"pod triggered scale-up: [{{{name} {size}->{target} (max: {most})}}]"
            tell(cluster, cluster.api.get(key), "TriggeredScaleUp", message)
    known = {uid: message for message, uids in told.items() for uid in uids}
    refused: dict[str, list[str]] = {}
    for key, prospect in sorted(growth.prospects.items()):
        if prospect.outcome == "refused":
            pod, message = cluster.api.get(key), prospect.message()
            refused.setdefault(message, []).append(pod["metadata"]["uid"])
            if known.get(pod["metadata"]["uid"]) != message:
                tell(cluster, pod, "NotTriggerScaleUp", message)
    return refused


def _mark(cluster: "Cluster", standings: dict[str, Standing], were_unneeded: dict[str, int]) -> None:
    """Keep the DeletionCandidate taint on exactly the unneeded nodes."""
    for node in cluster.store.all("Node"):
        name, was_unneeded = key_of(node).name, node["metadata"]["uid"] in were_unneeded
        standing = standings.get(name)
        if standing is None:
            if was_unneeded or cluster.store.get(state.removal_key(name)):  # it has left its pool
                lifecycle.release(cluster, node)
        elif standing.reason == "unneeded":
            if not was_unneeded:
                cluster.emit(What.AUTOSCALED, node, step="unneeded", pool=standing.pool)
            if lifecycle.without_mark(node, pools.DELETION_CANDIDATE) is node:
                cluster.api.write(lifecycle.with_mark(node, pools.DELETION_CANDIDATE, "PreferNoSchedule", cluster.now))
        elif standing.reason != "leaving" and (clean := lifecycle.without_mark(node, pools.DELETION_CANDIDATE)) != node:
            cluster.emit(What.AUTOSCALED, node, step="kept", pool=standing.pool)
            cluster.api.write(clean)


def _shrink(cluster: "Cluster", unneeded: dict[str, Standing]) -> list[str]:
    """Start to remove the nodes whose time has come, as far as may be done at once, and name them."""
    started = []
    for name, standing in sorted(unneeded.items(), key=lambda each: (bool(each[1].moves), each[1].since)):
        under_way = REMOVALS.all(cluster.store).values()
        is_draining = not all(removal["is_empty"] for removal in under_way)
        if standing.due <= cluster.now and len(under_way) < state.MOST_LEAVING and not (standing.moves and is_draining):
            lifecycle.begin_removal(cluster, cluster.api.get(node_key(name)), standing.pool, not standing.moves)
            if standing.moves:
                pods = ",".join(key.name for key, _ in standing.moves)
                message = (
                    f"Scale-down: removing node {name}, utilization: {standing.share:g}, pods to reschedule: {pods}"
                )
                status.tell(cluster, "ScaleDown", message)
            else:
                status.tell(cluster, "ScaleDownEmpty", f'Scale-down: removing empty node "{name}"')
            started.append(name)
    return started


def _sync(cluster: "Cluster", key: Key) -> None:
    if not pools.POOLS.all(cluster.store):
        return
    if key == CHANGED:
        state.request_scan(cluster)
    elif cluster.scheduler.has_work:  # in this same second, so that it sees where the pods have really gone
        cluster.set_timer(NAME, MEMORY, cluster.now)
    else:
        _scan(cluster)


def _any_change(cluster: "Cluster", change: Change) -> list[Key]:
    return [CHANGED] if pools.POOLS.all(cluster.store) else []


def _pod_change(cluster: "Cluster", change: Change) -> list[Key]:
    """A scan, unless all that changed is how the containers of a placed pod are doing."""
    if not pools.POOLS.all(cluster.store):
        return []
    pod = change.new
    if pod and pod["spec"].get("nodeName") and not is_finished(pod) and not differs(change, "spec"):
        fields = ("labels", "annotations", "ownerReferences", "deletionTimestamp")
        is_resized = differs(change, "status", "observedGeneration")
        return [CHANGED] if is_resized or any(differs(change, "metadata", field) for field in fields) else []
    return [CHANGED]


CONTROLLER = Controller(NAME, {**dict.fromkeys(INPUTS, _any_change), "Pod": _pod_change}, _sync)
