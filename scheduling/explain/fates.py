"""What became of each pod in one step, folded from its happenings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from scheduling.engine.api.objects import Key, dig, is_terminating
from scheduling.engine.cluster import Cluster
from scheduling.engine.happening_data import (
    CountdownStart,
    Finish,
    KubeletRejection,
    OnNode,
    Removal,
    Replacement,
    Start,
)
from scheduling.engine.happenings import Cause, Happening, What
from scheduling.explain.ailments import stopping_until
from scheduling.explain.phrases import clock_time


class FateKind(Enum):
    """What can become of a pod in one step, in the order in which it is told."""

    PREEMPTED = auto()
    LOST = auto()  # evicted, with no controller to make another
    MOVED = auto()  # evicted, and its replacement has a node
    DISPLACED = auto()  # evicted, and its replacement waits
    EVICTED = auto()  # evicted, and its controller made no other
    STOPPING = auto()  # told to go, and using its grace period
    STUCK = auto()  # told to go, but still Terminating
    RENEWED = auto()  # deleted, and its replacement has a node
    DELETED = auto()
    COUNTDOWN = auto()
    SPARED = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    REJECTED = auto()
    PLACED = auto()
    NOMINATED = auto()  # Pending until its victims have stopped
    PENDING = auto()


@dataclass(frozen=True)
class Fate:
    """What became of one pod.

    `node` is where the pod, or its replacement, ends up. `data` is that of the happening that decided it.
    """

    pod: Key
    uid: str
    outcome: FateKind
    node: str | None = None
    data: Mapping[str, object] = field(default_factory=dict)


Story = dict[What, Happening]


def fates(cluster: Cluster, happenings: list[Happening]) -> list[Fate]:
    """What became of each pod that the happenings touch.

    `cluster` is as the step left it. A replacement's fate is part of the old pod's, where that tells of it.
    """
    stories: dict[str, Story] = {}
    for happening in happenings:
        if happening.subject.kind == "Pod":
            stories.setdefault(happening.uid, {})[happening.what] = happening
    replacements = {_replaced_uid(story): story for story in stories.values() if What.REPLACED in story}
    found = []
    for story in stories.values():
        replaced = _departure(stories.get(_replaced_uid(story), {})) if What.REPLACED in story else None
        if replaced and not _waits_unreported(replaced, story):
            continue
        departure = _departure(story)
        fate = (
            _fate_of_departed(cluster, departure, _last_replacement(story, replacements))
            if departure
            else _fate_of_remaining(cluster, story)
        )
        if fate:
            found.append(fate)
    return found


def _replaced_uid(story: Story) -> str:
    return story[What.REPLACED].read(Replacement)["old_uid"]


def _departure(story: Story) -> Happening | None:
    return story.get(What.EVICTED) or story.get(What.DELETED)


def _waits_unreported(replaced: Happening, story: Story) -> bool:
    """Whether a replacement waits and the old pod's fate does not tell of it.

    That a pod was preempted or deleted does not say that its replacement has nowhere to go.
    """
    is_silent = replaced.what is What.DELETED or replaced.read(Removal)["cause"] == Cause.PREEMPTION
    return is_silent and not _arrival_node(story) and not _departure(story)


def _last_replacement(story: Story, replacements: dict[str, Story]) -> Story | None:
    """The story of the last pod to replace this one. A long step can replace a replacement, or take it away for good.

    One that ran until it was scaled away did replace an evicted pod.
    """
    was_evicted = What.EVICTED in story
    uid = next(iter(story.values())).uid
    replacement = None
    while uid in replacements:
        replacement = replacements[uid]
        uid = replacement[What.REPLACED].uid
    if replacement and was_evicted and What.EVICTED not in replacement and _arrival_node(replacement):
        return replacement
    return None if replacement and _departure(replacement) else replacement


def _fate_of_departed(cluster: Cluster, departure: Happening, replacement: Story | None) -> Fate:
    node = _arrival_node(replacement) if replacement else None
    remains = cluster.store.get(departure.subject)
    if departure.read(Removal)["cause"] == Cause.PREEMPTION:
        outcome = FateKind.PREEMPTED
    elif not replacement and remains and remains["metadata"]["uid"] == departure.uid and is_terminating(remains):
        outcome = FateKind.STOPPING if stopping_until(cluster, remains) else FateKind.STUCK
    elif departure.what is What.DELETED:
        if remains and not node and not is_terminating(remains):
            return Fate(departure.subject, departure.uid, FateKind.DELETED, data={**departure.data, "is_back": True})
        outcome = FateKind.RENEWED if node else FateKind.DELETED
    elif replacement:
        outcome = FateKind.MOVED if node else FateKind.DISPLACED
    else:
        outcome = FateKind.EVICTED if departure.read(Removal)["owner"] else FateKind.LOST
    return Fate(departure.subject, departure.uid, outcome, node, departure.data)


def _fate_of_remaining(cluster: Cluster, story: Story) -> Fate | None:
    pod, uid = next((happening.subject, happening.uid) for happening in story.values())
    if rejected := story.get(What.REJECTED):
        return Fate(pod, uid, FateKind.REJECTED, rejected.read(KubeletRejection)["node"], rejected.data)
    if finished := story.get(What.FINISHED):
        return Fate(pod, uid, FateKind.SUCCEEDED if finished.read(Finish)["phase"] == "Succeeded" else FateKind.FAILED)
    if node := _arrival_node(story):
        was_bound = What.BOUND not in story and What.CREATED not in story  # in an earlier step, and only starts in this
        return Fate(pod, uid, FateKind.PLACED, node, {"was_bound": True} if was_bound else {})
    if What.TIMER_SET in story and cluster.timer("taint-eviction", pod) is not None:
        timer = story[What.TIMER_SET]
        due = timer.read(CountdownStart)["due"]
        return Fate(pod, uid, FateKind.COUNTDOWN, data={"seconds": due - timer.at, "time": clock_time(due)})
    if What.TIMER_CANCELLED in story and What.TIMER_SET not in story:
        return Fate(pod, uid, FateKind.SPARED)
    live = cluster.store.get(pod)
    if What.CREATED in story and live and live["status"]["phase"] == "Pending" and "startTime" in live["status"]:
        return Fate(pod, uid, FateKind.PLACED, live["spec"].get("nodeName"))  # by its nodeName, and yet to start
    if (What.CREATED in story or What.NOMINATED in story) and (node := dig(live, "status", "nominatedNodeName")):
        return Fate(pod, uid, FateKind.NOMINATED, node)
    if What.CREATED in story and dig(live, "status", "phase") == "Pending":
        return Fate(pod, uid, FateKind.PENDING)
    return None


def _arrival_node(story: Story) -> str | None:
    """The node that the pod arrived on, if any. A pod with a nodeName starts without being bound."""
    if bound := story.get(What.BOUND):
        return bound.read(OnNode)["node"]
    return story[What.STARTED].read(Start)["node"] if What.STARTED in story else None
