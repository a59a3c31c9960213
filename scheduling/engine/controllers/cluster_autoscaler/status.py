"""The ConfigMap cluster-autoscaler-status, which also carries the Events that concern no single pod or node."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Key, Obj, is_ready, key_of
from scheduling.engine.controllers.cluster_autoscaler import pools, state
from scheduling.engine.controllers.cluster_autoscaler.survey import is_healthy

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

STATUS = Key("ConfigMap", "kube-system", "cluster-autoscaler-status")


def publish(cluster: "Cluster") -> None:
    """Write the status. It has none of upstream's times, so it changes only when there is news."""
    store = cluster.store
    members, coming = pools.members(store), [boot["pool"] for boot in pools.BOOTS.all(store).values()]
    lines = ["autoscalerStatus: Running", "clusterWide:", *_lines(cluster, store.all("Node"), len(coming), "")]
    lines.append("nodeGroups:")
    for name, pool in pools.scaling_pools(store).items():
        target = len(members[name]) + coming.count(name)
        sizes = f"\n    cloudProviderTarget: {target}\n    minSize: {pool['min']}\n    maxSize: {pool['max']}"
        lines += [f"- name: {name}", *_lines(cluster, members[name], coming.count(name), sizes)]
    data = {"status": "\n".join(lines) + "\n"}
    if old := store.get(STATUS):
        cluster.api.write({**old, "data": data})
        return
    meta = {"name": STATUS.name, "namespace": STATUS.namespace}
    with suppress(ApiError):  # a quota may refuse it
        cluster.api.create({"apiVersion": "v1", "kind": STATUS.kind, "metadata": meta, "data": data}, trusted=True)


def _lines(cluster: "Cluster", nodes: list[Obj], coming: int, sizes: str) -> Iterator[str]:
    unneeded = state.memory_of(cluster.store)["unneeded"]
    staying = [node for node in nodes if not cluster.store.get(state.removal_key(key_of(node).name))]
    ready = sum(map(is_ready, staying))
    yield f"  health:\n    status: {'Healthy' if is_healthy(nodes) else 'Unhealthy'}"
    yield f"    nodeCounts:\n      registered:\n        total: {len(nodes)}\n        ready: {ready}"
    if leaving := len(nodes) - len(staying):
        yield f"        beingDeleted: {leaving}"
    if unready := len(staying) - ready:
        yield f"        unready:\n          total: {unready}"
    yield f"      unregistered: {coming}{sizes}"
    yield f"  scaleUp:\n    status: {'InProgress' if coming else 'NoActivity'}"
    if candidates := sum(node["metadata"]["uid"] in unneeded for node in nodes):
        yield f"  scaleDown:\n    status: CandidatesPresent\n    candidates: {candidates}"
    else:
        yield "  scaleDown:\n    status: NoCandidates"


def tell(cluster: "Cluster", reason: str, message: str, type_: str = "Normal") -> None:
    if status := cluster.store.get(STATUS):
        state.tell(cluster, status, reason, message, type_)
