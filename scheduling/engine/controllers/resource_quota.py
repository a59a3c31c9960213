"""Keeps each ResourceQuota's status: its limits, and how much of them is used."""

from typing import TYPE_CHECKING

from scheduling.engine.api.admission.resource_quota import quota_usage
from scheduling.engine.api.objects import Key, dig, is_finished, with_fields
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.watches import differs, keys_in
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

KIND = "ResourceQuota"


def _sync(cluster: "Cluster", key: Key) -> None:
    quota = cluster.store.get(key)
    if quota is not None:
        hard = dig(quota, "spec", "hard")
        cluster.api.write(with_fields(quota, "status", hard=hard, used=hard and quota_usage(cluster, quota)))


def _quotas_over(cluster: "Cluster", change: Change) -> list[Key]:
    if not cluster.store.of_kind(KIND):
        return []
    if change.key.kind == "Pod":  # being placed and started changes nothing that a quota counts
        counts = change.old is None or change.new is None or is_finished(change.old) != is_finished(change.new)
    else:
        counts = differs(change, "metadata", "uid") or differs(change, "spec")
    return keys_in(cluster, KIND, change.key.namespace) if counts else []


CONTROLLER = Controller("resource-quota", {"*": _quotas_over}, _sync)
