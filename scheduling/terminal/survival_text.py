"""A check's report as the terminal prints it, and as JSON."""

import shlex
from collections.abc import Iterator
from textwrap import fill

from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.survival.losses import STUCK, Breach, Finding, Harm, Loss
from scheduling.engine.survival.report import Report
from scheduling.engine.survival.room import Bound, Room
from scheduling.terminal.kubectl.printers.layout import table

WIDTH = 100
MOST_EXPLAINED = 10  # losses
MOST_LINES = 8  # for each
MOST_NAMED = 5
COLUMNS = {"pending": (Harm.PENDING,), "lost": (Harm.LOST,), "stuck": STUCK, "preempted": (Harm.PREEMPTED,)}
HARMS = {
    Harm.PENDING: "Pending",
    Harm.LOST: "lost for good",
    Harm.TERMINATING: "stuck Terminating, and not replaced until the node is deleted or marked out of service",
    Harm.UNEVICTED: "stuck on a dead node: a toleration holds it there, or too many nodes are down for eviction",
    Harm.REFUSED: "stuck, as the replacement is refused",
    Harm.PREEMPTED: "preempted",
}
BOUNDS = {
    Bound.NODES: "the scheduler does not place it",
    Bound.KUBELET: "its node refuses it",
    Bound.ROLLOUT: "not counted during a rollout",
    Bound.UNCOUNTED: "not counted further",
}
MEANING = (
    "Losing a node means that its power is cut and ten minutes pass (more for a large zone), with nobody stepping in. "
    "The control plane and autoscalers keep running. "
    "Room is counted for each workload alone, on today's nodes, with no preemption."
)


def loss_command(loss: Loss) -> str:
    """The command that brings a loss about."""
    return f"sim node stop {shlex.join(loss.nodes)}; sleep {loss.seconds}"


def report_text(report: Report) -> str:
    parts = []
    if report.rooms:
        rooms = [(_name(room.workload), room.replicas, _more(room), _limit(room)) for room in report.rooms]
        parts.append(table([("WORKLOAD", "REPLICAS", "MORE", "LIMITED BY"), *rooms]))
    if report.losses:
        heads = ("LOSING", "SURVIVES", *map(str.upper, COLUMNS), "BELOW BUDGET")
        parts.append(table([heads, *map(_row, report.losses)]))
    parts += map(_explained, report.failures[:MOST_EXPLAINED])
    notes = "\n".join(fill(note, WIDTH) for note in (*_notes(report), MEANING))
    return "\n\n".join([*parts, notes, _verdict(report)])


def report_json(report: Report) -> Obj:
    return {
        "survives": report.survives,
        "unplaced": report.unplaced,
        "room": [
            {
                **_identity(room.workload),
                "replicas": room.replicas,
                "more": None if room.bound is Bound.ROLLOUT else room.more,
                "limited_by": room.bound.value,
                "message": _limit(room),
            }
            for room in report.rooms
        ],
        "losses": list(map(_loss_json, report.losses)),
        "left_out": {
            "workloads": list(map(_identity, report.workloads_left_out)),
            "zones": report.zones_left_out,
            "nodes": report.nodes_left_out,
        },
    }


def _loss_json(loss: Loss) -> Obj:
    def finding(one: Finding) -> Obj:
        return {**_identity(one.subject), "pods": one.pods, "cause": one.harm.value, "message": one.message}

    def breach(one: Breach) -> Obj:
        return _identity(one.budget) | {name: value for name, value in one._asdict().items() if name != "budget"}

    return {
        "zone": loss.zone or None,
        "nodes": loss.nodes,
        "survives": loss.survives,
        "command": loss_command(loss),
        **{name: list(map(finding, loss.of(*harms))) for name, harms in COLUMNS.items()},
        "below_budget": list(map(breach, loss.breaches)),
        "nodes_added": loss.nodes_added,
    }


def _identity(key: Key) -> Obj:
    return {"kind": key.kind, "namespace": key.namespace, "name": key.name}


def _name(key: Key) -> str:
    return f"{key.kind.lower()}/{key.name}" + ("" if key.namespace == "default" else f" -n {key.namespace}")


def _more(room: Room) -> str:
    return "?" if room.bound is Bound.ROLLOUT else f"{room.more}+" if room.bound is Bound.UNCOUNTED else str(room.more)


def _limit(room: Room) -> str:
    return _short_message(room.message) or BOUNDS[room.bound]


def _short_message(message: str) -> str:
    """Kubernetes' message without its account of preemption, or the name of a pod that never existed."""
    return message.partition(" no new claims to deallocate")[0].rpartition(" is forbidden: ")[2]


def _title(loss: Loss) -> str:
    return f"zone {loss.zone}" if loss.zone else f"node {loss.nodes[0]}"


def _row(loss: Loss) -> tuple[object, ...]:
    counts = (sum(finding.pods for finding in loss.of(*harms)) for harms in COLUMNS.values())
    return _title(loss), "yes" if loss.survives else "NO", *(count or "-" for count in (*counts, len(loss.breaches)))


def _explained(loss: Loss) -> str:
    lines = [
        f"{_name(one.subject)}: {one.pods} {HARMS[one.harm]}. {_short_message(one.message)}".rstrip()
        for one in loss.findings
    ]
    for one in loss.breaches:
        lasting = f"for {one.seconds} s" if one.recovers else "and it does not recover"
        lines.append(f"{_name(one.budget)}: {one.healthy} healthy where it asks for {one.desired}, {lasting}.")
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [f"and {len(lines) - MOST_LINES} more."]
    return "\n  ".join([f"Losing {_title(loss)}:", *lines])


def _notes(report: Report) -> Iterator[str]:
    if report.unplaced:
        yield f"Pods that end up Pending or refused with nothing lost, which the table leaves out: {report.unplaced}."
    if unexplained := len(report.failures[MOST_EXPLAINED:]):
        yield f"{unexplained} more losses are explained only by --json."
    if helped := [_title(loss) for loss in report.losses if loss.nodes_added]:
        yield f"The cluster autoscaler adds nodes after losing {_some(helped)}."
    if report.only_zone:
        yield f"Every node is in zone {report.only_zone}, so losing it would lose everything. That is not counted."
    workloads = list(map(_name, report.workloads_left_out))
    for kind, names in (("zones", report.zones_left_out), ("nodes", report.nodes_left_out), ("workloads", workloads)):
        if names:
            yield f"Left out to bound the work, {kind}: {_some(names)}."


def _some(names: list[str]) -> str:
    rest = len(names[MOST_NAMED:])
    return ", ".join(names[:MOST_NAMED]) + (f" and {rest} more" if rest else "")


def _verdict(report: Report) -> str:
    if report.failures:
        return f"It does not survive {len(report.failures)} of the {len(report.losses)} losses tried."
    if report.survives:
        return f"It survives the loss of any one node{' or zone' if report.losses[0].zone else ''}."
    if report.zones_left_out or report.nodes_left_out:
        return f"Undecided: it survives the {len(report.losses)} losses tried, but others were left out."
    if report.losses and not report.unplaced:
        return "Undecided: there is no pod to harm."
    if report.losses:
        return "Undecided: no loss makes it worse, but some pods do not run even now."
    return "Undecided: there is no running node to lose."
