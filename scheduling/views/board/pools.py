"""The strip above the nodes: each pool that scales, and its machines that are booting."""

from typing import NamedTuple
from urllib.parse import urlencode

from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler import pools

BOOTS_SHOWN = 8


class PoolRow(NamedTuple):
    pool: pools.Pool
    size: int
    dialog: str
    booting: list[tuple[str, int]]  # a name, and when it joins
    more: int


def pool_dialog(name: str) -> str:
    return f"~/forms/pool-size?{urlencode({'pool': name})}"


def pool_rows(cluster: Cluster) -> list[PoolRow]:
    scaling = pools.scaling_pools(cluster.store)
    members = pools.members(cluster.store) if scaling else {}
    rows = []
    for name, pool in scaling.items():
        booting = [(node, boot["due"]) for node, boot in pools.booting(cluster.store).items() if boot["pool"] == name]
        shown, more = booting[:BOOTS_SHOWN], len(booting[BOOTS_SHOWN:])
        rows.append(PoolRow(pool, len(members[name]), pool_dialog(name), shown, more))
    return rows
