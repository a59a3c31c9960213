"""LowNodeUtilization and HighNodeUtilization. Both go by requests, as a percentage of what is allocatable."""

from collections import Counter
from statistics import fmean

from scheduling.engine.api.objects import Obj, annotations_of, dig, priority_of
from scheduling.engine.api.pods import containers_of
from scheduling.engine.api.resources import allocatable
from scheduling.engine.api.taints import EFFECTS
from scheduling.engine.descheduler.evictor import PREFER_NO_EVICTION
from scheduling.engine.descheduler.fit import name_of, requests, taints_against
from scheduling.engine.descheduler.turn import Turn
from scheduling.engine.message import Message

Percentages = dict[str, float]
BASIC = ("cpu", "memory", "pods")
QOS_ORDER = ("BestEffort", "Burstable", "Guaranteed")
NODES_NAMED = 6


class Gauge:
    """One node's requests, which go down as its pods are evicted."""

    def __init__(self, turn: Turn, node: Obj) -> None:
        self.node, self.size = node, allocatable(node)
        self.judged = sorted(turn.args["thresholds"])
        self.used = {resource: turn.room.used(node)[resource] for resource in (*BASIC, *self.judged)}
        self.is_open = not dig(node, "spec", "unschedulable")

    @property
    def percentages(self) -> Percentages:
        offered = (resource for resource in self.judged if resource in self.size)
        return {each: self.used[each] / self.size[each] * 100 if self.size[each] else 0 for each in offered}

    def exceeds(self, thresholds: Percentages) -> bool:
        return any(share > thresholds.get(resource, 100) for resource, share in self.percentages.items())

    def headroom(self, targets: Percentages) -> dict[str, int]:
        """What the node can take before it reaches the targets. It is negative above them."""
        caps = self.size | {each: int(share * 0.01 * self.size.get(each, 0)) for each, share in targets.items()}
        return {resource: caps.get(resource, 0) - used for resource, used in self.used.items()}

    @property
    def weight(self) -> int:
        """Upstream's order of nodes: a sum of millicores, bytes and pods."""
        return sum(self.used.values())


def low_node_utilization(turn: Turn) -> None:
    gauges = [Gauge(turn, node) for node in turn.nodes]
    lower, upper = turn.args["thresholds"], turn.args["targetThresholds"]
    if turn.args.get("useDeviationThresholds"):
        shares = [gauge.percentages for gauge in gauges]
        means = {name: fmean(found) for name in lower if (found := [each[name] for each in shares if name in each])}
        lower = {name: max(mean - lower[name], 0) for name, mean in means.items()}
        upper = {name: min(mean + upper[name], 100) for name, mean in means.items()}
    low = [gauge for gauge in gauges if gauge.is_open and not gauge.exceeds(lower)]
    high = [gauge for gauge in gauges if gauge not in low and gauge.exceeds(upper)]
    if not _enough_underused(turn, low, lower):
        return
    if not high:
        turn.note(
            Message("No node is above the target (%(limits)s), so none has to give up pods.", limits=_text(upper))
        )
        return
    turn.note(Message("Above the target (%(limits)s): %(nodes)s.", limits=_text(upper), nodes=_listed(high)))
    _move(turn, sorted(high, key=lambda gauge: -gauge.weight), low, upper, "overused")


def high_node_utilization(turn: Turn) -> None:
    gauges, thresholds = [Gauge(turn, node) for node in turn.nodes], turn.args["thresholds"]
    low = [gauge for gauge in gauges if not gauge.exceeds(thresholds)]
    others = [gauge for gauge in gauges if gauge.is_open and gauge.exceeds(thresholds)]
    if not _enough_underused(turn, low, thresholds):
        return
    if not others:
        turn.note(Message("No fuller node is open to take their pods."))
        return
    _move(turn, sorted(low, key=lambda gauge: gauge.weight), others, dict.fromkeys(thresholds, 100), "underused")


def _enough_underused(turn: Turn, low: list[Gauge], thresholds: Percentages) -> bool:
    limits, least = _text(thresholds), turn.args.get("numberOfNodes", 0)
    if not low:
        turn.note(Message("No open node is within every threshold (%(limits)s), so none is underused.", limits=limits))
        return False
    turn.note(Message("Underused (%(limits)s or less): %(nodes)s.", limits=limits, nodes=_listed(low)))
    if len(low) <= least:
        turn.note(Message("It acts only when more nodes are underused than numberOfNodes: %(count)s.", count=least))
    return len(low) > least


def _move(turn: Turn, sources: list[Gauge], destinations: list[Gauge], targets: Percentages, code: str) -> None:
    """Evict from the sources while the destinations, taken together, have room below the targets."""
    room: Counter[str] = Counter()
    for gauge in destinations:
        room.update(gauge.headroom(targets))
    most = dig(turn.args, "evictionLimits", "node")
    for gauge in sources:
        count, usage = 0, _text(gauge.percentages)
        for pod in sorted(turn.room.pods_on(gauge.node), key=_eviction_order):
            reason = turn.evictor.objection(pod)
            if code == "overused" and min(gauge.headroom(targets).values()) >= 0:
                reason = reason or Message("The other evictions bring its node down to the target.")
            elif min(room.values()) <= 0:
                reason = reason or Message("The nodes that would take it have no room left below their target.")
            elif most is not None and count >= most:
                reason = reason or Message(
                    "The limit %(field)s: %(most)s is reached.", field="evictionLimits", most=most
                )
            if reason := reason or _misfit(turn, pod, destinations):
                turn.cycle.spare(pod, reason)
            elif turn.evict(pod, code, usage=usage):
                count, asked = count + 1, requests(pod)
                for resource in gauge.used:
                    gauge.used[resource] -= asked[resource]
                    room[resource] -= asked[resource]


def _eviction_order(pod: Obj) -> tuple[int, int, bool]:
    qos = QOS_ORDER.index(pod["status"].get("qosClass", "BestEffort"))
    return priority_of(pod), qos, PREFER_NO_EVICTION in annotations_of(pod)


def _misfit(turn: Turn, pod: Obj, destinations: list[Gauge]) -> Message | None:
    asked = {name for each in containers_of(pod["spec"]) for name in dig(each, "resources", "requests", default=())}
    if turn.args.get("evictionModes") and asked.isdisjoint(turn.args["thresholds"]):
        return Message("It requests none of the resources that have a threshold.")
    for gauge in destinations:
        # Upstream wants a toleration for each taint, even where one tolerates them all.
        has_enough = len(pod["spec"].get("tolerations", ())) >= len(dig(gauge.node, "spec", "taints", default=()))
        if has_enough and not taints_against(pod, gauge.node, EFFECTS):
            return None
    return Message(
        "Each node that would take it has a taint that it does not tolerate. Here, PreferNoSchedule counts too."
    )


def _text(percentages: Percentages) -> str:
    return ", ".join(f"{resource} {round(share, 1):g}%" for resource, share in sorted(percentages.items()))


def _listed(gauges: list[Gauge]) -> str:
    named = [f"{name_of(gauge.node)} ({_text(gauge.percentages)})" for gauge in gauges[:NODES_NAMED]]
    return ", ".join(named + ["…"] * (len(gauges) > NODES_NAMED))
