"""What the controller remembers of an autoscaler, and when it looks at it."""

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from scheduling.engine.api.objects import Key, Obj, key_of
from scheduling.engine.records import Records

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

PERIOD = 15


class Memory(TypedDict):
    uid: str
    since: int  # it looks every PERIOD from this time
    advice: list[list[int]]  # each recent recommendation, and when it was last made
    changes: list[list[int]]  # each recent change of the replicas, and when
    standing: NotRequired[int]  # the last recommendation, which the looks left out since would have repeated
    is_resting: NotRequired[Literal[True]]  # it came in a dump


MEMORIES = Records("sim.Autoscaler", Memory)


def slot(key: Key) -> Key:
    return key._replace(kind=MEMORIES.kind)


def recall(cluster: "Cluster", autoscaler: Obj) -> Memory | None:
    """None for one that rests: it came in a dump, or was stored when autoscalers did nothing."""
    found = MEMORIES.get(cluster.store, slot(key_of(autoscaler)))
    return found if found and found["uid"] == autoscaler["metadata"]["uid"] and "is_resting" not in found else None


def blank(cluster: "Cluster", autoscaler: Obj) -> Memory:
    return Memory(uid=autoscaler["metadata"]["uid"], since=cluster.now, advice=[], changes=[])


def keep(cluster: "Cluster", autoscaler: Obj, memory: Memory) -> None:
    MEMORIES.put(cluster.store, slot(key_of(autoscaler)), memory)


def let_rest(cluster: "Cluster", autoscaler: Obj) -> None:
    keep(cluster, autoscaler, {**blank(cluster, autoscaler), "is_resting": True})


def look_from(memory: Memory, time: int) -> int:
    """The first look that is not before `time`."""
    return time + (memory["since"] - time) % PERIOD


def advice_before(memory: Memory, look: int) -> dict[int, int]:
    """When each recommendation was last made, counting the looks that were left out."""
    advice = {row[0]: row[1] for row in memory["advice"]}
    return advice | ({memory["standing"]: look - PERIOD} if "standing" in memory else {})
