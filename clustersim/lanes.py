"""Sharing one interpreter between requests.

Light requests are served one at a time, in order of arrival: two at once take a third longer in all. The engine
calls `give_way` as it works. A request that has used its quick allowance then moves to the slow lane, which takes one
at a time, and there it pauses whenever a light request is being served. Heavy requests come in runs, so
for a while that visitor's allowance is much smaller: else a few such visitors would fill the quick lane.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from scheduling.engine.limits import LimitExceeded
from scheduling.engine.message import Message

QUICK_SECONDS = 0.2
REDUCED_SECONDS = 0.02
REDUCED_FOR_SECONDS = 15
PAUSE_SECONDS = 0.03
PATIENCE_SECONDS = 30
STUCK_SECONDS = 2  # once the quick lane has not moved for this long, those who wait go ahead without a place

_current = threading.local()
_light: set["Job"] = set()
_reduced_until: dict[str, float] = {}
_reduced_lock = threading.Lock()
_quick_lane = threading.Semaphore()
_last_turn = 0.0  # when a request last entered the quick lane
_slow_lane = threading.Lock()
_slow_queue = threading.Semaphore(6)  # each that waits holds memory and a database connection


class Job:
    def __init__(self, allowance: float) -> None:
        self.allowance = allowance
        self.started = time.thread_time()
        self.in_quick_lane = self.in_slow_lane = False

    @property
    def seconds(self) -> float:
        """Processor time so far. Ask from the job's own thread."""
        return time.thread_time() - self.started

    def enter_quick_lane(self) -> None:
        global _last_turn
        while not self.in_quick_lane:
            self.in_quick_lane = _quick_lane.acquire(timeout=STUCK_SECONDS)
            if self.in_quick_lane:
                _last_turn = time.monotonic()
            elif time.monotonic() - _last_turn >= STUCK_SECONDS:
                break
        _light.add(self)

    def leave_quick_lane(self) -> None:
        _light.discard(self)
        if self.in_quick_lane:
            self.in_quick_lane = False
            _quick_lane.release()

    def enter_slow_lane(self) -> None:
        self.leave_quick_lane()
        if _slow_queue.acquire(blocking=False):
            self.in_slow_lane = _slow_lane.acquire(timeout=PATIENCE_SECONDS)
            _slow_queue.release()
        if not self.in_slow_lane:
            raise LimitExceeded(Message("The server is busy with other large jobs, so nothing was changed. Try again."))


@contextmanager
def request(visitor: str = "") -> Iterator[Job]:
    reduced = _reduced_until.get(visitor, 0) > time.monotonic()
    job = _current.job = Job(REDUCED_SECONDS if reduced else QUICK_SECONDS)
    job.enter_quick_lane()
    try:
        yield job
    finally:
        _current.job = None
        job.leave_quick_lane()
        if job.in_slow_lane:
            _slow_lane.release()
        if visitor and job.seconds > QUICK_SECONDS:
            _reduce(visitor)


def _reduce(visitor: str) -> None:
    now = time.monotonic()
    with _reduced_lock:
        for other in [name for name, until in _reduced_until.items() if until < now]:
            del _reduced_until[other]
        _reduced_until[visitor] = now + REDUCED_FOR_SECONDS


@contextmanager
def waiting() -> Iterator[None]:
    """While the current request waits for another, it needs no place, and the other must not pause for it."""
    job: Job | None = getattr(_current, "job", None)
    if job is None or job not in _light:
        yield
        return
    job.leave_quick_lane()
    yield
    job.enter_quick_lane()


def discount_collection(phase: str, details: object) -> None:
    """For `gc.callbacks`. Whichever request sets off a collection must not count as heavy for it."""
    if job := getattr(_current, "job", None):
        job.started += time.thread_time() * (-1 if phase == "start" else 1)


def give_way() -> None:
    job: Job | None = getattr(_current, "job", None)
    if job is None or job.seconds < job.allowance:
        return
    if not job.in_slow_lane:
        job.enter_slow_lane()
    if _light:
        time.sleep(PAUSE_SECONDS)
