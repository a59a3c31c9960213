"""Copies of a cluster that share a bounded amount of work."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.ownership import controlling
from scheduling.engine.limits import LimitExceeded

Answer = TypeVar("Answer")


class Trials:
    """Runs trials until `left` operations are used up."""

    def __init__(self, cluster: Cluster, operations: int) -> None:
        self.cluster, self.left = cluster, operations
        self._cost_to_copy = sum(len(cluster.store.of_kind(kind)) for kind in cluster.store.kinds())

    def run(self, trial: Callable[[Cluster], Answer], most: int) -> Answer | None:
        """What `trial` answers of a fresh copy, or None if it takes more than `most` operations or than are left."""
        allowed = min(most, self.left, self.cluster.limits.operations)
        if allowed <= self._cost_to_copy:
            return None
        copy = self.cluster.copy()
        copy.limits = replace(copy.limits, operations=allowed)
        copy.begin()
        try:
            copy.spend(self._cost_to_copy)
            return trial(copy)
        except LimitExceeded:
            return None
        finally:
            self.left -= min(copy.spent, allowed)


def makers_of(cluster: Cluster, workload: Obj) -> list[Obj]:
    """The objects that own a workload's pods."""
    if workload["kind"] == "Deployment":
        return cluster.store.owned_by(workload["metadata"]["uid"], "ReplicaSet")
    return [workload]


def top_of(cluster: Cluster, maker: Obj) -> Obj:
    """A ReplicaSet's Deployment, or else the object itself."""
    parent = controlling(cluster, maker) if maker["kind"] == "ReplicaSet" else None
    return parent if parent and parent["kind"] == "Deployment" else maker
