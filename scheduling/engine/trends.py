"""Replicas, nodes and Pending pods over simulated time, for the chart.

The samples are records in the store, so undo, reloading and sharing need nothing of their own. Only a change is
sampled, and only in a cluster that changes by itself or whose chart was asked for.
"""

from itertools import groupby
from typing import TYPE_CHECKING, TypedDict

from scheduling.engine.api.objects import Key, dig, is_active
from scheduling.engine.records import Records, row
from scheduling.engine.store import Store

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAMES = ("replicas", "nodes", "pending")
CHARTED_RECORDS = ("sim.Load", "sim.NodePool")
CHARTED_KINDS = (*CHARTED_RECORDS, "HorizontalPodAutoscaler", "CronJob")
REPLICA_FIELDS = {
    "ReplicaSet": "replicas",
    "ReplicationController": "replicas",
    "StatefulSet": "replicas",
    "Job": "active",
}
WINDOW = 48 * 3600
MOST_SAMPLES = 200
SPANS = 48  # thinning keeps up to three samples of each

Sample = tuple[int, int]  # a time, and the count from then on


class Trend(TypedDict):
    samples: list[Sample]


class ChartChoice(TypedDict):
    shown: bool


TRENDS = Records("sim.Trend", Trend)
CHOICE = Key("sim.Chart", "", "chart")
CHOICES = Records(CHOICE.kind, ChartChoice)


def is_charted(store: Store) -> bool:
    choice = CHOICES.get(store, CHOICE)
    return choice["shown"] if choice else _changes_by_itself(store)


def ask_for_chart(cluster: "Cluster", shown: bool) -> None:
    if shown or _changes_by_itself(cluster.store):
        CHOICES.put(cluster.store, CHOICE, {"shown": shown})
    else:
        cluster.store.remove(CHOICE)


def record(cluster: "Cluster") -> None:
    """Sample a settled cluster, or drop the samples of one that is no longer charted."""
    store = cluster.store
    if not is_charted(store):
        for slot in list(TRENDS.all(store)):
            store.remove(slot)
        return
    if not (TRENDS.all(store) or cluster.happenings or any(map(store.of_kind, (CHOICE.kind, *CHARTED_RECORDS)))):
        return  # in a cluster that an earlier release stored, a command that only looks must change nothing
    for name, count in zip(NAMES, _counts(store), strict=True):
        samples = trend["samples"] if (trend := TRENDS.get(store, _slot(name))) else []
        if samples and samples[-1][1] == count:
            continue
        if samples and samples[-1][0] == cluster.now:  # what lasted for no time was never to be seen
            samples = samples[:-1]
        if not samples or samples[-1][1] != count:
            samples = [*samples, row((cluster.now, count))]
        if len(samples) > MOST_SAMPLES:
            samples = _thinned(_since(samples, cluster.now - WINDOW))
        TRENDS.put(store, _slot(name), {"samples": samples})


def trends(cluster: "Cluster") -> dict[str, list[Sample]]:
    """The samples of the last `WINDOW` seconds, by name. Empty unless the cluster is charted."""
    found = {name: TRENDS.get(cluster.store, _slot(name)) for name in NAMES}
    return {name: _since(trend["samples"], cluster.now - WINDOW) for name, trend in found.items() if trend}


def _changes_by_itself(store: Store) -> bool:
    return any(map(store.of_kind, CHARTED_KINDS))


def _counts(store: Store) -> tuple[int, int, int]:
    replicas = sum(
        dig(obj, "status", field, default=0)
        for kind, field in REPLICA_FIELDS.items()
        for obj in store.of_kind(kind).values()
    )
    return replicas, len(store.of_kind("Node")), sum(map(is_active, store.pods_on("")))


def _since(samples: list[Sample], start: int) -> list[Sample]:
    earlier = [count for at, count in samples if at <= start]
    return [row((start, count)) for count in earlier[-1:]] + [sample for sample in samples if sample[0] > start]


def _thinned(samples: list[Sample]) -> list[Sample]:
    """The first sample, and the lowest, highest and last of each span of time, so that no spike is lost.

    Spans are a power of two long and counted from zero, so thinning again keeps what was kept.
    """
    span = 1 << ((samples[-1][0] - samples[0][0]) // SPANS).bit_length()
    kept = {samples[0][0]}
    for _, members in groupby(samples, lambda sample: sample[0] // span):
        ranked = [(count, at) for at, count in members]
        kept |= {min(ranked)[1], max(ranked)[1], ranked[-1][1]}
    return [sample for sample in samples if sample[0] in kept]


def _slot(name: str) -> Key:
    return Key(TRENDS.kind, "", name)
