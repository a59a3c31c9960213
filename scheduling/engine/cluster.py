"""One simulated cluster: its store, its clock, and settling."""

import hashlib
import uuid
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NotRequired, TypedDict

from scheduling.engine import departures, events, trends
from scheduling.engine.api.names import NAME_ALPHABET
from scheduling.engine.api.objects import Key, Obj, node_key
from scheduling.engine.api.server import ApiServer, Remarks
from scheduling.engine.controllers import CONTROLLERS, cron_job, kubelet
from scheduling.engine.controllers.base import Watch
from scheduling.engine.controllers.kubelet import runtime, stand_ins
from scheduling.engine.happening_log import HappeningLog
from scheduling.engine.happenings import Happening
from scheduling.engine.limits import LimitExceeded, Limits
from scheduling.engine.loops import LoopGuard
from scheduling.engine.message import Message
from scheduling.engine.records import KeyRow, Records, row
from scheduling.engine.scheduler.loop import Scheduler, SchedulerCache
from scheduling.engine.store import Store
from scheduling.engine.stretch import Stretch

CLOCK = Key("sim.Clock", "", "clock")
TIMER = "sim.Timer"
SYNC_COST = 50
PACE = 10_000


class ClockRecord(TypedDict):
    now: int
    serial: int  # the last number drawn for a name, a uid or a resourceVersion


class Timer(TypedDict):
    controller: str
    key: KeyRow
    due: int
    background: NotRequired[Literal[True]]


CLOCKS = Records(CLOCK.kind, ClockRecord)
TIMERS = Records(TIMER, Timer)


class Cluster(HappeningLog):
    """A control plane and its nodes. `store` is the whole state: clusters with the same contents behave the same."""

    def __init__(self, store: Store | None = None, limits: Limits | None = None) -> None:
        self.store = store or Store()
        self.limits = limits or Limits()
        self.remarks = Remarks([], [])
        self.scheduler_cache = SchedulerCache()
        self.happenings: list[Happening] = []
        self.spent = 0
        self.loop_operations = self.limits.operations  # the most that an endless loop may take of this step
        self.lingering: dict[Key, str] = {}  # deleted pods that the scheduler's next pass still sees, with their nodes
        self.stretch: Stretch | None = None  # while time passes
        self.tie_order: tuple[str, ...] = ()  # of nodes, for a trial; otherwise a tie goes to the lowest name
        self._own_api: ApiServer | None = None
        self._reported = 0
        self._queues: dict[str, dict[Key, None]] = {controller.name: {} for controller in CONTROLLERS}

    # These two are made at each use. Kept here they would form reference cycles, and a cluster that is no longer
    # needed would hold its memory until a full garbage collection.

    @property
    def api(self) -> ApiServer:
        return self._own_api or ApiServer(self)

    @api.setter
    def api(self, api: ApiServer) -> None:
        self._own_api = api

    @property
    def scheduler(self) -> Scheduler:
        return Scheduler(self, self.scheduler_cache)

    @scheduler.setter
    def scheduler(self, scheduler: Scheduler) -> None:
        self.scheduler_cache = scheduler.cache

    @classmethod
    def empty(cls, limits: Limits | None = None) -> "Cluster":
        """The usual namespaces and the system PriorityClasses, with no nodes."""
        cluster = cls(limits=limits)
        cluster.api.bootstrap()
        stand_ins.use(cluster, False)
        cluster.settle()
        cluster.begin()
        return cluster

    @classmethod
    def of(cls, contents: Mapping[Key, Obj], limits: Limits | None = None) -> "Cluster":
        """The cluster whose `store.items()` were `contents`."""
        return cls(Store(contents), limits)

    def copy(self) -> "Cluster":
        """An independent cluster in the same state, for a step or a trial run. Take it only when settled."""
        twin = Cluster(self.store.copy(), self.limits)
        twin.tie_order = self.tie_order
        twin.scheduler_cache = self.scheduler_cache.copy()
        return twin

    def restore(self, earlier: "Cluster") -> None:
        """Go back to a copy, forgetting everything since."""
        self.store = earlier.store.copy()
        self.scheduler_cache = earlier.scheduler_cache.copy()
        for queue in self._queues.values():
            queue.clear()
        self.lingering = {}
        self.begin()

    def begin(self) -> None:
        """Start a step: no happenings or decisions yet, and a full budget."""
        self.happenings = []
        self.scheduler_cache.scored = []
        self.spent = self._reported = 0
        self.loop_operations = self.limits.operations

    def spend(self, operations: int) -> None:
        if self.spent % PACE + operations >= PACE:
            self.limits.pace()
        self.spent += operations
        if self.spent > self.limits.operations:
            raise LimitExceeded(Message("That is more work than one command may do here, so nothing was changed."))

    def settle(self) -> None:
        """Run the controllers, then the scheduler, until nothing changes."""
        while self._run_controllers() or self._run_scheduler():
            pass
        departures.forget_old(self)
        trends.record(self)
        fresh, self._reported = self.happenings[self._reported :], len(self.happenings)
        events.record(self, fresh)

    def _run_controllers(self) -> bool:
        """Give one turn to the first controller that has work."""
        self._deliver_changes()
        for controller in CONTROLLERS:
            if queue := self._queues[controller.name]:
                keys = list(queue)
                queue.clear()
                for key in keys:
                    self.spend(SYNC_COST)
                    controller.sync(self, key)
                return True
        return False

    def _run_scheduler(self) -> bool:
        """Give the scheduler one pass, after which the kubelets remove the pods that lingered for it."""
        has_changed, lingering, self.lingering = self.scheduler.run(), self.lingering, {}
        self._queues[kubelet.NAME].update(dict.fromkeys(map(node_key, lingering.values())))
        return has_changed or bool(lingering)

    def _deliver_changes(self) -> None:
        changes, self.store.journal = self.store.journal, []
        self.spend(SYNC_COST * len(changes))
        scheduler = self.scheduler
        for change in changes:
            scheduler.notice(change)
            for name, watch in _watches_of(change.key.kind):
                for key in watch(self, change):
                    self._queues[name][key] = None

    # The clock

    @property
    def now(self) -> int:
        """Simulated seconds since the cluster was made."""
        return self._clock["now"]

    @property
    def serial(self) -> int:
        return self._clock["serial"]

    @property
    def _clock(self) -> ClockRecord:
        return CLOCKS.get(self.store, CLOCK) or {"now": 0, "serial": 0}

    def advance(self, seconds: int) -> None:
        """Let time pass, jumping from timer to timer and settling at each."""
        end = self.now + seconds
        self._queues[cron_job.NAME].update(dict.fromkeys(cron_job.unseen(self)))
        self.settle()
        guard, self.stretch = LoopGuard(self, end), Stretch()
        try:
            while (due := self.next_deadline()) is not None and due <= end:
                CLOCKS.put(self.store, CLOCK, {**self._clock, "now": max(due, self.now)})
                timers = TIMERS.all(self.store)
                others = (each["due"] for each in timers.values() if each["controller"] != runtime.CONTAINERS)
                self.stretch.quiet_until = min(end, min(others, default=end))
                for slot, timer in sorted(each for each in timers.items() if each[1]["due"] <= self.now):
                    self._queues[timer["controller"]][Key(*timer["key"])] = None
                    self.store.remove(slot)
                self.settle()
                guard.check()
        finally:
            self.stretch = None
        CLOCKS.put(self.store, CLOCK, {**self._clock, "now": end})

    def countdowns(self) -> dict[Key, int]:
        """When each timer is due, by its record's key, leaving out those in the background."""
        return {slot: timer["due"] for slot, timer in TIMERS.all(self.store).items() if "background" not in timer}

    def next_deadline(self) -> int | None:
        """When the first timer is due, in the background or not."""
        return min((timer["due"] for timer in TIMERS.all(self.store).values()), default=None)

    def set_timer(self, controller: str, key: Key, due: int, *, background: bool = False) -> None:
        """Sync `key` again at `due`. A controller has one timer for a key, which is gone by the time it syncs.

        A timer that may be set again for ever is a `background` one: it fires like any other, but is no countdown.
        """
        slot, timer = _timer_slot(controller, key), Timer(controller=controller, key=row(key), due=due)
        if background:
            timer["background"] = True
        if TIMERS.get(self.store, slot) != timer:
            TIMERS.put(self.store, slot, timer)

    def timer(self, controller: str, key: Key) -> int | None:
        timer = TIMERS.get(self.store, _timer_slot(controller, key))
        return timer["due"] if timer else None

    def timers(self, controller: str) -> dict[Key, int]:
        found = TIMERS.all(self.store).values()
        return {Key(*timer["key"]): timer["due"] for timer in found if timer["controller"] == controller}

    def cancel_timer(self, controller: str, key: Key) -> None:
        self.store.remove(_timer_slot(controller, key))

    # Identity, from a counter, so that the same script makes the same names

    def next_serial(self) -> int:
        clock = self._clock
        CLOCKS.put(self.store, CLOCK, {**clock, "serial": clock["serial"] + 1})
        return clock["serial"] + 1

    def new_uid(self) -> str:
        return str(uuid.UUID(bytes=self._random_bytes(16), version=4))

    def name_suffix(self) -> str:
        return "".join(NAME_ALPHABET[byte % len(NAME_ALPHABET)] for byte in self._random_bytes(5))

    def _random_bytes(self, count: int) -> bytes:
        return hashlib.blake2s(str(self.next_serial()).encode(), digest_size=count).digest()


@lru_cache(maxsize=256)
def _watches_of(kind: str) -> list[tuple[str, Watch]]:
    watches = ((each.name, each.watches.get(kind) or each.watches.get("*")) for each in CONTROLLERS)
    return [(name, watch) for name, watch in watches if watch]


def _timer_slot(controller: str, key: Key) -> Key:
    return Key(TIMER, key.namespace, f"{controller}/{key.kind}/{key.name}")
