"""Keeping heavy requests out of the way of light ones, with which they share one interpreter.

The engine calls `give_way` as it works. A request that has used its quick allowance moves to the slow lane, which
takes one at a time, and there it pauses whenever a light request is being served.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from scheduling.engine.limits import LimitExceeded
from scheduling.engine.message import Message

QUICK_SECONDS = 0.25
PAUSE_SECONDS = 0.03
PATIENCE_SECONDS = 30


@dataclass(eq=False)
class Job:
    started: float = field(default_factory=time.thread_time)
    in_slow_lane: bool = False

    @property
    def seconds(self) -> float:
        """Processor time so far. Ask from the job's own thread."""
        return time.thread_time() - self.started


_current = threading.local()
_light: set[Job] = set()
_slow_lane = threading.Lock()
_queue = threading.Semaphore(6)  # each that waits holds memory and a database connection


@contextmanager
def request() -> Iterator[Job]:
    job = _current.job = Job()
    _light.add(job)
    try:
        yield job
    finally:
        _current.job = None
        _light.discard(job)
        if job.in_slow_lane:
            _slow_lane.release()


@contextmanager
def waiting() -> Iterator[None]:
    """While the current request waits for another, that one must not pause for it."""
    job = getattr(_current, "job", None)
    was_light = job in _light
    _light.discard(job)
    try:
        yield
    finally:
        if job and was_light:
            _light.add(job)


def give_way() -> None:
    job: Job | None = getattr(_current, "job", None)
    if job is None or job.seconds < QUICK_SECONDS:
        return
    _light.discard(job)
    if not job.in_slow_lane and _queue.acquire(blocking=False):
        job.in_slow_lane = _slow_lane.acquire(timeout=PATIENCE_SECONDS)
        _queue.release()
    if not job.in_slow_lane:
        raise LimitExceeded(Message("The server is busy with other large jobs, so nothing was changed. Try again."))
    if _light:
        time.sleep(PAUSE_SECONDS)
