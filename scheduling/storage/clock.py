"""A scenario's clock. Nothing runs in the background: the time is worked out from an anchor when someone asks."""

import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from scheduling.engine.cluster import Cluster
from scheduling.engine.next_event import next_event
from scheduling.models.scenarios import ClockMode, Scenario
from scheduling.storage.history import StepSummary

FASTEST = 600
LONGEST_IDLE = 3600  # simulated seconds that may pass with nothing due, so that a forgotten tab does not age a cluster

_next_events: "WeakKeyDictionary[Cluster, int | None]" = WeakKeyDictionary()


def wall_time() -> float:
    return time.time()


@dataclass(frozen=True)
class Clock:
    """A reading of a scenario's clock, in simulated seconds.

    `now` stops at `deadline` until the owner's tab posts a tick.
    """

    now: float
    deadline: int | None
    playing: bool = False
    speed: int = 1

    @property
    def is_due(self) -> bool:
        return self.deadline is not None and self.now >= self.deadline


def next_event_of(cluster: Cluster) -> int | None:
    """The next event of a step's cluster, which never changes, so that it is worked out once."""
    if cluster not in _next_events:
        _next_events[cluster] = next_event(cluster)
    return _next_events[cluster]


def read_clock(scenario: Scenario | None, cluster: Cluster, following: StepSummary | None = None) -> Clock:
    """Read a scenario's clock.

    At an earlier step, `following` is the next recorded one, which is due like any countdown.
    """
    deadline = next_event_of(cluster)
    if following and (deadline is None or following.now < deadline):
        deadline = following.now
    if scenario is None:
        return Clock(cluster.now, deadline)
    played = seconds_played(scenario)
    latest = cluster.now + LONGEST_IDLE if deadline is None else deadline
    return Clock(min(cluster.now + played, latest), deadline, scenario.anchor is not None, scenario.speed)


def seconds_played(scenario: Scenario) -> float:
    """The simulated time since the head, whether or not an event has come due in it."""
    running = 0 if scenario.anchor is None else max(wall_time() - scenario.anchor, 0)
    return scenario.played + running * scenario.speed


def restart(scenario: Scenario, cluster: Cluster, following: StepSummary | None = None) -> None:
    """Count from a new head. A countdown plays by itself, but never on into a recorded command."""
    is_counting = bool(cluster.countdowns()) and (following is None or following.only_waits)
    plays = scenario.clock_mode == ClockMode.PLAYING or (scenario.clock_mode == ClockMode.AUTO and is_counting)
    scenario.played = 0
    scenario.anchor = wall_time() if plays else None


def end_pause_for_new_countdown(scenario: Scenario, before: Cluster, after: Cluster) -> None:
    """Let a paused clock play again if a command has started a new countdown. A pause is for those that it stopped."""
    is_new = after.countdowns().keys() - before.countdowns().keys()
    if scenario.clock_mode == ClockMode.PAUSED and is_new:
        scenario.clock_mode = ClockMode.AUTO


def hold(scenario: Scenario) -> None:
    """Stand still at the head, until the next command starts a countdown."""
    scenario.played, scenario.anchor, scenario.clock_mode = 0, None, ClockMode.AUTO


def adjust(scenario: Scenario, cluster: Cluster, playing: bool | None = None, speed: int | None = None) -> None:
    clock = read_clock(scenario, cluster)
    if playing is None:
        playing = clock.playing
    else:
        scenario.clock_mode = ClockMode.PLAYING if playing else ClockMode.PAUSED
    scenario.played = clock.now - cluster.now
    scenario.anchor = wall_time() if playing else None
    scenario.speed = speed or scenario.speed
