"""A node as the board draws it."""

import json
from typing import NamedTuple
from zlib import crc32

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from scheduling.engine.api.objects import HOSTNAME_LABEL, ZONE_LABEL, Obj, dig, is_finished, is_ready, key_of, labels_of
from scheduling.engine.api.resize import held_spec
from scheduling.engine.api.resources import Amounts, allocatable, pod_amounts
from scheduling.engine.api.taints import taint_text
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler.pools import DELETION_CANDIDATE, POOL_LABEL, TO_BE_DELETED
from scheduling.engine.machines import is_stopped
from scheduling.explain.commands import kubectl
from scheduling.explain.phrases import number
from scheduling.explain.workloads import held_by_budgets
from scheduling.views.board.chips import Chip, Chips
from scheduling.views.board.extras import Extra
from scheduling.views.board.fragments import drawn_once, fragment
from scheduling.views.board.gauges import Gauge, Reading
from scheduling.views.board.sizes import Size

LABELS_SHOWN = 4
CORDON_TAINT = "node.kubernetes.io/unschedulable"
OBVIOUS_LABELS = {HOSTNAME_LABEL} | {f"{beta}kubernetes.io/{name}" for beta in ("", "beta.") for name in ("os", "arch")}
AUTOMATIC_TAINTS = {
    f"node.kubernetes.io/{name}"
    for name in ("not-ready", "unreachable", "memory-pressure", "disk-pressure", "pid-pressure")
}


class Tag(NamedTuple):
    """A taint or a label. It has no `removal` if the control plane would put it straight back."""

    text: str
    effect: str
    removal: str

    @property
    def pair(self) -> str:
        return self.text.partition(":")[0]

    @property
    def short(self) -> str:
        """The tag's text without the effect, or the prefix that Kubernetes' own keys share."""
        if self.text.startswith((DELETION_CANDIDATE, TO_BE_DELETED)):  # its value is only a time
            return "Deletion\u200bCandidate…" if self.text.startswith(DELETION_CANDIDATE) else "ToBeDeleted…"
        if self.text.startswith(f"{POOL_LABEL}="):
            return f"…/{self.text.partition('/')[2]}"
        _, prefix, name = self.pair.rpartition("kubernetes.io/")
        return f"…/{name}" if prefix else name

    @property
    def pieces(self) -> list[str]:
        """`short`, cut where a narrow lid may break the line."""
        key, equals, value = self.short.partition("=")
        return [key + equals, value] if value else [key]

    @property
    def gist(self) -> str:
        """What a taint does, in the few words that a lid has room for."""
        gists = {"NoExecute": _("evicts"), "NoSchedule": _("keeps new pods out"), "PreferNoSchedule": _("last resort")}
        return gists.get(self.effect, "")


class Bar(NamedTuple):
    resource: str
    used: str
    size: str
    segments: SafeString  # an SVG rectangle for each hue
    use: Gauge | None = None


class Head(NamedTuple):
    """The top of a card, which stays the same as pods come and go."""

    name: str
    zone: str
    status: str
    due: int | None  # when the control plane notices that it stopped
    troubles: tuple[str, ...]
    taints: tuple[Tag, ...]
    labels: tuple[Tag, ...]
    more_labels: int
    editable: bool
    label: str = ""  # the name, shortened


class Card(NamedTuple):
    name: str
    status: str
    evicts: bool
    labels_json: str
    head: SafeString
    bars: SafeString
    pods: SafeString
    extras: tuple[Extra, ...]
    weightless: SafeString = SafeString()  # the pods that take no CPU, which `pods` then leaves out
    size: Size | None = None
    free: tuple[str, ...] = ()  # of CPU and of memory, in words
    use: Reading = ()

    @property
    def digest(self) -> str:
        """A checksum that lets a page skip the cards that it already shows."""
        return f"{crc32(repr(self).encode()):x}"


def card_html(
    chips: Chips, node: Obj, pods: list[Obj], extras: list[Extra], editable: bool, label: str = ""
) -> SafeString:
    """A node's card, from a cache: most steps leave most nodes, and the pods on them, as they were."""
    cluster, key = chips.cluster, key_of(node)
    machine = is_stopped(cluster, key.name), cluster.timer("node-lifecycle", key)
    use = tuple(map(chips.gauges.of_pod, pods)) if chips.gauges else None
    return drawn_once(
        (node, *pods),
        (chips.setting, machine, use, any(held_by_budgets(cluster, node)), tuple(extras), editable, label),
        lambda: fragment("board/node.html", card(chips, node, pods, extras, editable, label), chips.language),
    )


def card(chips: Chips, node: Obj, pods: list[Obj], extras: list[Extra], editable: bool, label: str = "") -> Card:
    name, labels = node["metadata"]["name"], labels_of(node)
    status = node_status(node, is_stopped(chips.cluster, name))
    pods = sorted(pods, key=lambda pod: pod["status"].get("startTime", "~"))  # a newcomer lands on top
    drawn = [chips.of(pod) for pod in pods]
    piled = sorted(drawn, key=lambda chip: not chip.is_daemon)
    size = Size.of(allocatable(node)) if chips.has_sizes else None
    own_labels = label_tags(node, OBVIOUS_LABELS | {ZONE_LABEL})
    use = chips.gauges.of_node(node, pods)
    head = Head(
        name=name,
        zone=labels.get(ZONE_LABEL, ""),
        status=status_text(status),
        due=chips.cluster.timer("node-lifecycle", key_of(node)) if status == "Stopped" else None,
        troubles=node_troubles(chips.cluster, node),
        taints=taint_tags(node),
        labels=own_labels[:LABELS_SHOWN],
        more_labels=len(own_labels[LABELS_SHOWN:]),
        editable=editable,
        label=label or name,
    )
    return Card(
        name=name,
        status=status,
        evicts=any(taint.effect == "NoExecute" for taint in head.taints),
        labels_json=json.dumps(labels, sort_keys=True, separators=(",", ":")),
        head=fragment("board/node_head.html", head, chips.language),
        bars=fragment("board/bars.html", bars(node, pods, drawn, use), chips.language),
        pods=mark_safe("".join(chips.html(chip) for chip in piled if not chip.size or chip.size.cpu)),
        extras=tuple(extras),
        weightless=mark_safe("".join(chips.html(chip) for chip in piled if chip.size and not chip.size.cpu)),
        size=size,
        free=_free_texts(size, [chip.size for chip in drawn if chip.size]) if size else (),
        use=use if size else (),
    )


def _free_texts(size: Size, taken: list[Size]) -> tuple[str, str]:
    free = Size(*(max(whole - sum(parts), 0) for whole, *parts in zip(size, *taken, strict=True)))
    wording = _("%(amount)s free")
    return wording % {"amount": f"{free.cpu_text} CPU"}, wording % {"amount": free.memory_text}


def node_status(node: Obj, stopped: bool) -> str:
    """The word for a node's state. A machine that was just stopped is still Ready to the control plane."""
    if not is_ready(node):
        return "NotReady"
    if stopped:
        return "Stopped"
    return "Cordoned" if dig(node, "spec", "unschedulable") else "Ready"


def status_text(status: str) -> str:
    """A status in the reader's language. Ready and NotReady are Kubernetes' own words, and stay as they are."""
    return _("Cordoned") if status == "Cordoned" else _("Stopped") if status == "Stopped" else status


def node_troubles(cluster: Cluster, node: Obj) -> tuple[str, ...]:
    conditions = dig(node, "status", "conditions", default=[])
    found = tuple(one["type"] for one in conditions if one["type"].endswith("Pressure") and one["status"] == "True")
    return (*found, _("A budget blocks its drain")) if any(held_by_budgets(cluster, node)) else found


def taint_tags(node: Obj) -> tuple[Tag, ...]:
    name = node["metadata"]["name"]
    taints = dig(node, "spec", "taints", default=[])
    return tuple(Tag(taint_text(taint), taint["effect"], _untaint(name, taint)) for taint in taints)


def _untaint(node: str, taint: Obj) -> str:
    if taint["key"] == CORDON_TAINT:
        return kubectl("uncordon", node)
    return "" if taint["key"] in AUTOMATIC_TAINTS else kubectl("taint", "node", node, f"{taint_text(taint)}-")


def label_tags(node: Obj, leave_out: set[str]) -> tuple[Tag, ...]:
    return tuple(
        Tag(f"{key}={value}" if value else key, "", kubectl("label", "node", node["metadata"]["name"], f"{key}-"))
        for key, value in sorted(labels_of(node).items())
        if key not in leave_out
    )


def bars(node: Obj, pods: list[Obj], drawn: list[Chip], use: Reading = ()) -> tuple[Bar, ...]:
    """A node's bars: CPU, memory, and whatever extended resources it has."""
    sizes = allocatable(node)
    asked = [
        (chip.hue, pod_amounts(held_spec(pod))) for pod, chip in zip(pods, drawn, strict=True) if not is_finished(pod)
    ]
    extended = sorted(resource for resource, size in sizes.items() if "/" in resource and size)
    gauges = {gauge.resource: gauge for gauge in use}
    return tuple(_bar(name, sizes.get(name, 0), asked, gauges.get(name)) for name in ("cpu", "memory", *extended))


def _bar(resource: str, size: int, asked: list[tuple[str, Amounts]], use: Gauge | None) -> Bar:
    by_hue: dict[str, int] = {}
    for hue, amounts in asked:
        if amount := amounts.get(resource):
            by_hue[hue] = by_hue.get(hue, 0) + amount
    scale = 100 / max(size, sum(by_hue.values()), 1)
    segments, used = "", 0
    for hue, amount in sorted(by_hue.items()):
        segments += f'<rect class="hue-{hue}" x="{used * scale:.1f}%" width="{amount * scale:.1f}%" height="100%"/>'
        used += amount
    return Bar(resource.rpartition("/")[2], number(resource, used), number(resource, size), mark_safe(segments), use)
