"""What a picture shows of a cluster, in the board's own words and colours."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import ZONE_LABEL, Key, Obj, is_finished, key_of, labels_of
from scheduling.engine.api.resize import held_spec
from scheduling.engine.api.resources import allocatable, pod_amounts
from scheduling.engine.cluster import Cluster
from scheduling.engine.departures import departures
from scheduling.engine.machines import is_stopped
from scheduling.explain import phrases
from scheduling.explain.summary import Note, node_notes, short_reason
from scheduling.explain.tolerance import own_tolerations
from scheduling.views.board import cards
from scheduling.views.board.chips import Chip, Chips, pod_state
from scheduling.views.board.gauges import Gauge, Gauges, Reading
from scheduling.views.board.grid import natural_order
from scheduling.views.board.node_names import short_node_names

REASONS_SOUGHT = 3


class Block(NamedTuple):
    """A pod, or several alike."""

    name: str
    workload: str  # empty for a bare pod
    hue: str
    amount: int  # what it requests of the picture's resource
    status: str  # whatever is not plain running
    brief: str  # the status, for a block with room for one line
    is_troubled: bool
    is_settled: bool
    rank: str
    passes: tuple[tuple[str, str], ...]  # each toleration, and its effect
    is_chosen: bool
    pods: int = 1
    reason: str = ""  # why it is Pending
    use: Gauge | None = None  # of the picture's resource, while a load is set


class Vessel(NamedTuple):
    name: str
    short_name: str
    zone: str
    capacity: int
    status: str  # empty when Ready
    is_down: bool
    labels: str
    lids: tuple[cards.Tag, ...]
    blocks: list[Block]
    note: Note | None  # how it stands toward the chosen pod
    is_chosen: bool
    use: Gauge | None = None


class Scene(NamedTuple):
    resource: str
    vessels: list[Vessel]
    pending: list[Block]
    evicted: list[tuple[str, str]]  # each pod's name, and what became of it


def scene_of(cluster: Cluster, resource: str, pointed: Sequence[Key], selected: Key | None) -> Scene:
    chosen = {*pointed, *filter(None, [selected])}
    chips, gauges = Chips(cluster), Gauges(cluster)
    nodes = sorted(cluster.store.of_kind("Node").values(), key=natural_order)
    nodes.sort(key=lambda node: labels_of(node).get(ZONE_LABEL, ""))
    blocks_on: dict[str, list[Block]] = {key_of(node).name: [] for node in nodes}
    pending: list[Block] = []
    for pod in sorted(cluster.store.all("Pod"), key=lambda pod: pod["status"].get("startTime", "~")):
        if pod_state(pod) != "evicted":
            block = _block(chips, pod, resource, chosen)._replace(use=_gauge(gauges.of_pod(pod), resource))
            place = blocks_on.get(pod["spec"].get("nodeName"), pending)
            if place is pending and len(pending) < REASONS_SOUGHT:
                block = block._replace(reason=short_reason(cluster, pod))
            place.append(block)
    notes = node_notes(cluster, selected) if selected and selected.kind == "Pod" else {}
    short = short_node_names(tuple(blocks_on))
    vessels = []
    for node, (name, blocks) in zip(nodes, blocks_on.items(), strict=True):
        vessel = _vessel(cluster, node, resource, blocks, notes.get(name), short[name], chosen)
        vessels.append(vessel._replace(use=_gauge(gauges.of_node(node, cluster.store.pods_on(name)), resource)))
    return Scene(resource, vessels, pending, _evicted(cluster))


def _gauge(reading: Reading, resource: str) -> Gauge | None:
    return next((gauge for gauge in reading if gauge.resource == resource), None)


def _vessel(
    cluster: Cluster, node: Obj, resource: str, blocks: list[Block], note: Note | None, short: str, chosen: set[Key]
) -> Vessel:
    key = key_of(node)
    status = cards.node_status(node, is_stopped(cluster, key.name))
    states = [*([] if status == "Ready" else [cards.status_text(status)]), *cards.node_troubles(cluster, node)]
    return Vessel(
        name=key.name,
        short_name=short,
        zone=labels_of(node).get(ZONE_LABEL, ""),
        capacity=allocatable(node).get(resource, 0),
        status=", ".join(states),
        is_down=status in ("NotReady", "Stopped"),
        labels=" ".join(tag.short for tag in cards.label_tags(node, cards.OBVIOUS_LABELS | {ZONE_LABEL})),
        lids=cards.taint_tags(node),
        blocks=blocks,
        note=note,
        is_chosen=key in chosen,
    )


def _block(chips: Chips, pod: Obj, resource: str, chosen: set[Key]) -> Block:
    chip, workload = chips.of(pod), chips.owners.workload_of(pod)
    own = own_tolerations(pod["spec"].get("tolerations", []))
    return Block(
        name=f"{chip.namespace}/{chip.label}" if chip.shows_namespace else chip.label,
        workload=key_of(workload).name if workload else "",
        hue=chip.hue,
        amount=0 if is_finished(pod) else pod_amounts(held_spec(pod)).get(resource, 0),
        status=_status(chip, chips.cluster.now),
        brief=chip.status or chip.badge or _time_left(chip, chips.cluster.now),
        is_troubled=bool(chip.status) or chip.due is not None or chip.state == "failed",
        is_settled=chip.state == "running",
        rank=chip.rank,
        passes=tuple((_pass_text(one), one.get("effect", "")) for one in own),
        is_chosen=key_of(pod) in chosen,
    )


def _status(chip: Chip, now: int) -> str:
    parts = [chip.status, chip.badge]
    if chip.restarts:
        parts.append(f"{_('Restarts')} {chip.restarts}")
    if chip.due is not None:
        parts.append(_("evicted in %(time)s") % {"time": _time_left(chip, now)})
    return " · ".join(filter(None, parts))


def _time_left(chip: Chip, now: int) -> str:
    return "" if chip.due is None else phrases.duration(max(chip.due - now, 0))


def _pass_text(toleration: Obj) -> str:
    key = phrases.pair_text(toleration).rpartition("kubernetes.io/")[2]
    return _("tolerates %(taint)s") % {"taint": key} if key else _("tolerates any key")


def _evicted(cluster: Cluster) -> list[tuple[str, str]]:
    """The pods that had to leave, newest first."""
    records = reversed(departures(cluster))
    found = {record["pod"]["metadata"]["uid"]: (record["pod"], record["replacement"]) for record in records}
    listed = {pod["metadata"]["uid"]: pod for pod in cluster.store.of_kind("Pod").values()}
    found |= {uid: (pod, None) for uid, pod in listed.items() if uid not in found and pod_state(pod) == "evicted"}
    evicted = []
    for uid, (pod, replacement) in found.items():
        if replacement:
            fate = f"→ {phrases.short_name(replacement)}"
        elif uid in listed and pod_state(listed[uid]) != "evicted":
            fate = "Terminating"
        else:
            fate = "" if pod["metadata"].get("ownerReferences") else _("gone for good")
        evicted.append((phrases.short_name(key_of(pod).name), fate))
    return evicted


def merged(blocks: list[Block]) -> list[Block]:
    """The blocks, with each set of pods that differ only in name as one."""
    alike: dict[Block, list[Block]] = {}
    for block in blocks:
        alike.setdefault(block._replace(name=block.workload or block.name, reason=""), []).append(block)
    return [
        first._replace(name=f"{first.workload} ×{1 + len(rest)}", pods=1 + len(rest)) if rest else first
        for first, *rest in alike.values()
    ]
