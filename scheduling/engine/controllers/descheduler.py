"""The descheduler at an interval. After a cycle that did nothing, it sleeps until something changes."""

from typing import TYPE_CHECKING, TypedDict

from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.controllers.base import Controller
from scheduling.engine.records import Records
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


class Schedule(TypedDict):
    text: str  # the policy, as YAML
    policy: Obj  # the same, as `run_cycle` takes it
    since: int
    interval: int


NAME = "descheduler"
SLOT = Key("sim.Descheduler", "", "cycle")
WAKE = Key(SLOT.kind, "", "wake")
SCHEDULES = Records(SLOT.kind, Schedule)


def schedule_of(cluster: "Cluster") -> Schedule | None:
    return SCHEDULES.get(cluster.store, SLOT)


def start(cluster: "Cluster", text: str, policy: Obj, interval: int) -> None:
    """Have cycles follow the one that the caller runs now."""
    SCHEDULES.put(cluster.store, SLOT, {"text": text, "policy": policy, "since": cluster.now, "interval": interval})
    cluster.set_timer(NAME, SLOT, cluster.now + interval, background=True)


def stop(cluster: "Cluster") -> None:
    cluster.store.remove(SLOT)
    cluster.cancel_timer(NAME, SLOT)


def next_cycle(schedule: Schedule, after: int) -> int:
    return after + schedule["interval"] - (after - schedule["since"]) % schedule["interval"]


def _wake(cluster: "Cluster", _change: Change) -> tuple[Key, ...]:
    return (WAKE,) if cluster.store.get(SLOT) else ()


def sync(cluster: "Cluster", key: Key) -> None:
    from scheduling.engine.descheduler.plugins import run_cycle  # most clusters never need it

    schedule = schedule_of(cluster)
    if schedule is None:
        return
    earliest = cluster.now + 1 if key == WAKE else run_cycle(cluster, schedule["policy"]).stale_at
    if earliest is not None:
        due = next_cycle(schedule, earliest - 1)
        cluster.set_timer(NAME, SLOT, min(due, cluster.timer(NAME, SLOT) or due), background=True)


CONTROLLER = Controller(NAME, dict.fromkeys(("Pod", "Node", "PodDisruptionBudget"), _wake), sync)
