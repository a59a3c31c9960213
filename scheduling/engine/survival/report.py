"""The whole check: every workload's room and every loss, as far as the work allowed reaches."""

from dataclasses import dataclass, field
from functools import partial

from scheduling.engine.api.objects import ZONE_LABEL, Key, controller_of, dig, is_active, key_of, labels_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.machines import is_stopped
from scheduling.engine.survival.losses import SHORTEST_WAIT, Aftermath, Harm, Loss, aftermath, loss, wait_for
from scheduling.engine.survival.room import Room, room_for, scalable_workloads
from scheduling.engine.survival.trials import Trials

WORK_WHILE_SOMEONE_WAITS = 4_000_000
LEAST_SHARE = 8  # a workload may take this fraction of the work for room, however many others there are


@dataclass
class Report:
    rooms: list[Room] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)  # zones, then nodes
    unplaced: int = 0  # pods that are Pending or refused with nothing lost
    is_empty: bool = False  # it has no pod to harm
    only_zone: str = ""  # not tried: losing it is losing everything
    workloads_left_out: list[Key] = field(default_factory=list)
    zones_left_out: list[str] = field(default_factory=list)
    nodes_left_out: list[str] = field(default_factory=list)
    spent: int = 0

    @property
    def failures(self) -> list[Loss]:
        return [each for each in self.losses if not each.survives]

    @property
    def survives(self) -> bool | None:
        """None if no loss did harm, but that proves too little: some were not tried, or some pods never ran."""
        if self.failures:
            return False
        proves_little = self.zones_left_out or self.nodes_left_out or self.unplaced or self.is_empty
        return None if proves_little or not self.losses else True


def check(cluster: Cluster, operations: int) -> Report:
    """Check a settled cluster, which stays as it is, with at most so many operations."""
    start = cluster.copy()
    start.scheduler.dry_run(Key("Pod", "", ""))  # parses the cluster once for all the copies
    report, trials = Report(is_empty=not any(map(is_active, start.store.all("Pod")))), Trials(start, operations)
    _try_losses(report, trials, keep=operations // 4)
    workloads = scalable_workloads(start)
    least = trials.left // LEAST_SHARE
    for number, key in enumerate(map(key_of, workloads)):
        if room := trials.run(partial(room_for, key=key), max(trials.left // (len(workloads) - number), least)):
            report.rooms.append(room)
        else:
            report.workloads_left_out.append(key)
    report.spent = operations - trials.left
    return report


def _try_losses(report: Report, trials: Trials, keep: int) -> None:
    """Try the zones with up to half of the work, and then the nodes until only `keep` is left."""
    cluster = trials.cluster
    zones: dict[str, list[str]] = {}
    for node in cluster.store.all("Node"):
        if not is_stopped(cluster, name := key_of(node).name):
            zones.setdefault(labels_of(node).get(ZONE_LABEL, ""), []).append(name)
    names = [name for members in zones.values() for name in members]
    if len(zones) == 1:
        report.only_zone, _ = zones.popitem()
    zones.pop("", None)
    unharmed: dict[int, Aftermath | None] = {}

    def without_loss(seconds: int) -> Aftermath | None:
        if seconds not in unharmed:
            unharmed[seconds] = trials.run(partial(aftermath, nodes=[], seconds=seconds), trials.left // 3)
        return unharmed[seconds]

    def tried(zone: str, nodes: list[str], floor: int) -> bool:
        usual = without_loss(wait_for(nodes))
        found = usual and trials.run(partial(loss, zone=zone, nodes=nodes, unharmed=usual), trials.left - floor)
        report.losses += [found] if found else []
        return bool(found)

    if usual := without_loss(SHORTEST_WAIT):
        report.unplaced = sum(pods for (harm, _), pods in usual.harms.items() if harm in (Harm.PENDING, Harm.REFUSED))
    half = (trials.left + keep) // 2
    report.zones_left_out = [zone for zone, members in sorted(zones.items()) if not tried(zone, members, half)]
    names.sort(key=partial(_risk, cluster), reverse=True)
    report.nodes_left_out = sorted(name for name in names if not tried("", [name], keep))
    report.losses.sort(key=lambda each: (not each.zone, each.zone, len(each.nodes[0]), each.nodes[0]))


def _risk(cluster: Cluster, node: str) -> tuple[int, int]:
    """A sort key by which the nodes that are likeliest to be missed come last."""
    kinds = [dig(controller_of(pod), "kind") for pod in cluster.store.pods_on(node) if is_active(pod)]
    return sum(kind in (None, "StatefulSet") for kind in kinds), len(kinds)
