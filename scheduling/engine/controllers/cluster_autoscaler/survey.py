"""Works out what the autoscaler should do now. It acts on this and the board explains it, so they cannot disagree."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Obj, is_ready, key_of
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.scale_down import Judge, Standing
from scheduling.engine.controllers.cluster_autoscaler.scale_up import Growth, Planner, Prospect, seat_waiting_pods
from scheduling.engine.controllers.cluster_autoscaler.state import MOST_UNREADY_PERCENT, OK_UNREADY_COUNT
from scheduling.engine.controllers.cluster_autoscaler.trial import Spend, Trial

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


@dataclass
class Survey:
    members: dict[str, list[Obj]]
    growth: Growth
    standings: dict[str, Standing]  # by node, in the order of their pools


def is_healthy(nodes: list[Obj]) -> bool:
    unready = sum(not is_ready(node) for node in nodes)
    return unready <= OK_UNREADY_COUNT or 100 * unready <= MOST_UNREADY_PERCENT * len(nodes)


def survey(cluster: "Cluster", scan: int, spend: Spend = lambda operations: None) -> Survey:
    """What the scan at time `scan` finds, if nothing changes until then."""
    store, growth = cluster.store, Growth()
    members = pools.members(store)
    sizes = {name: len(members[name]) for name in pools.scaling_pools(store)}
    for boot in pools.BOOTS.all(store).values():
        sizes[boot["pool"]] += 1
    trial = Trial.of(cluster, spend)
    waiting = seat_waiting_pods(trial, growth.prospects)
    if not is_healthy(list(store.of_kind("Node").values())):
        growth.prospects |= {key: Prospect("halted") for key, _ in waiting}
        halted = {key_of(node).name: Standing("halted", pool) for pool in sizes for node in members[pool]}
        return Survey(members, growth, halted)
    Planner(trial, sizes, growth).plan(waiting)
    adds = any(order.pods for order in growth.orders)
    return Survey(members, growth, Judge(trial, members, sizes, scan, adds).standings())
