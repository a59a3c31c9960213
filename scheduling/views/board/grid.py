"""The trays and the nodes. The same elements are drawn as vessels or as cards: see views.js."""

import re
from collections import Counter
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from scheduling.engine.api.objects import HOSTNAME_LABEL, ZONE_LABEL, Obj, key_of, labels_of
from scheduling.engine.departures import departures
from scheduling.engine.scheduler.decision import decision_of
from scheduling.explain.leaving import is_stranded, removal_time
from scheduling.explain.notices import notices
from scheduling.explain.phrases import domain_kind, short_name
from scheduling.explain.pool_growth import arrival
from scheduling.explain.summary import short_reason
from scheduling.explain.verdicts import closest_first
from scheduling.views.board.cards import card_html
from scheduling.views.board.chart import render_chart
from scheduling.views.board.chips import Chips, pod_state
from scheduling.views.board.extras import extras_by_node
from scheduling.views.board.fragments import drawn_once, render_tight
from scheduling.views.board.node_names import node_labels, with_labels
from scheduling.views.board.pools import pool_rows
from scheduling.views.board.selection import selector_for
from scheduling.views.board.sizes import first_view
from scheduling.views.board.zones import banded

PENDING_SHOWN = 300
REASONS_SOUGHT = 12  # each costs a run of the scheduler
NOTICES_SHOWN = 8
# The most nodes and pods that each density suits. Above the last, the board is "compact".
DENSITIES = (("roomy", 9, 100), ("dense", 36, 400))


class Waiting(NamedTuple):
    """The Pending pods that wait for one reason."""

    reason: SafeString
    pods: SafeString
    closest: str = ""  # the node that came nearest to taking them
    by_lid: bool = False  # a taint of that node turned them away


class Departed(NamedTuple):
    chip: SafeString  # empty while it is Terminating, as it is still drawn on its node
    name: str
    selector: str
    replacement: str
    is_bare: bool


def render_grid(chips: Chips, editable: bool, with_notes: bool = True) -> SafeString:
    store = chips.cluster.store
    nodes = sorted(store.of_kind("Node").values(), key=natural_order)
    pods_on: dict[str, list[Obj]] = {node["metadata"]["name"]: [] for node in nodes}
    homeless: list[Obj] = []
    evicted: list[Obj] = []
    for pod in store.all("Pod"):
        place = evicted if pod_state(pod) == "evicted" else pods_on.get(pod["spec"].get("nodeName"), homeless)
        place.append(pod)
    stranded = [pod for pod in homeless if is_stranded(chips.cluster, pod)]
    pending = [pod for pod in homeless if not is_stranded(chips.cluster, pod)]
    extras = extras_by_node(chips)
    labels = node_labels(chips.cluster)
    cards = [
        (node, card_html(chips, node, pods, extras.get(name, []), editable, labels[name]))
        for node, (name, pods) in zip(nodes, pods_on.items(), strict=True)
    ]
    found = notices(chips.cluster, chips.owners.workloads) if with_notes else []
    departed = _departed(chips, evicted)
    context = {
        "pending": _by_reason(chips, pending[:PENDING_SHOWN], labels),
        "pending_count": len(pending),
        "pending_hidden": len(pending[PENDING_SHOWN:]),
        "stranded": _by_lost_node(chips, stranded),
        "stranded_count": len(stranded),
        "evicted": mark_safe("".join(departed)),
        "evicted_count": len(departed),
        "notices": [(selector_for(one.subject), short_name(one.subject.name), one) for one in found[:NOTICES_SHOWN]],
        "chart": render_chart(chips.cluster, editable),
        "notice_count": len(found),
        "cards": banded(chips, cards, editable),
        "first_view": first_view(nodes) if chips.has_sizes else "",
        "density": _density(len(nodes), len(store.of_kind("Pod"))),
        "pools": pool_rows(chips.cluster),
        "node_count": len(nodes),
        "has_zones": any(labels_of(node).get(ZONE_LABEL) for node in nodes),
        "group_keys": [(key, domain_kind(key)) for key in _group_keys(nodes)],
        "editable": editable,
    }
    return render_tight("board/grid.html", context)


def natural_order(node: Obj) -> list[str]:
    """A sort key by which node-2 comes before node-10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", node["metadata"]["name"])]


def _density(nodes: int, pods: int) -> str:
    return next(
        (name for name, most_nodes, most_pods in DENSITIES if nodes <= most_nodes and pods <= most_pods), "compact"
    )


def _group_keys(nodes: list[Obj]) -> list[str]:
    """The labels that tell nodes apart, other than the zone."""
    pairs = Counter(pair for node in nodes for pair in labels_of(node).items())
    keys = {key for (key, _value), count in pairs.items() if count < len(nodes) and key != HOSTNAME_LABEL}
    return sorted(keys - {ZONE_LABEL})


def _by_reason(chips: Chips, pods: list[Obj], labels: dict[str, str]) -> list[Waiting]:
    closest: dict[str, tuple[str, bool]] = {}
    groups: dict[str, list[str]] = {}
    reasons: dict[str, str] = {}
    for pod in pods:
        likeness = repr((key_of(pod).namespace, labels_of(pod), pod["spec"], pod["status"].get("nominatedNodeName")))
        likeness += coming[0] if (coming := arrival(chips.cluster, pod)) else ""
        if likeness not in reasons and len(reasons) < REASONS_SOUGHT:
            reasons[likeness] = with_labels(short_reason(chips.cluster, pod), labels)
            closest[reasons[likeness]] = _closest_node(chips, pod)
        groups.setdefault(reasons.get(likeness, ""), []).append(chips.html(chips.of(pod)))
    return [
        Waiting(breakable(reason), mark_safe("".join(drawn)), *closest.get(reason, ()))
        for reason, drawn in groups.items()
    ]


def breakable(text: str) -> SafeString:
    """A taint may break after its colon, and so not in the middle of its effect."""
    return mark_safe(re.sub(r":(?=\w)", ":<wbr>", escape(text)))


def _closest_node(chips: Chips, pod: Obj) -> tuple[str, bool]:
    decision = decision_of(chips.cluster, key_of(pod)) if chips.has_sizes else None
    if decision is None or decision.node or not (nodes := closest_first(pod, decision)):
        return "", False
    return nodes[0], any(each.code in ("taint", "cordoned") for each in decision.rejections()[nodes[0]])


def _by_lost_node(chips: Chips, pods: list[Obj]) -> list[tuple[str, int | None, SafeString]]:
    """Each deleted node, when its pods will be removed, and their chips."""
    groups: dict[str, list[str]] = {}
    for pod in pods:
        chip = chips.of(pod)._replace(due=None, ends=None)  # its removal is the one countdown that matters
        groups.setdefault(pod["spec"]["nodeName"], []).append(chips.html(chip))
    return [(node, removal_time(chips.cluster, node), mark_safe("".join(drawn))) for node, drawn in groups.items()]


def _departed(chips: Chips, still_listed: list[Obj]) -> list[SafeString]:
    """The HTML of each pod that has left, newest first."""
    records = reversed(departures(chips.cluster))
    found = {record["pod"]["metadata"]["uid"]: (record["pod"], record["replacement"]) for record in records}
    for pod in still_listed:
        found.setdefault(pod["metadata"]["uid"], (pod, None))
    return [_departure(chips, pod, replacement or "") for pod, replacement in found.values()]


def _departure(chips: Chips, pod: Obj, replacement: str) -> SafeString:
    key = key_of(pod)
    live = chips.cluster.store.get(key)
    lingers = live is not None and live["metadata"]["uid"] == pod["metadata"]["uid"] and pod_state(live) != "evicted"

    def draw() -> SafeString:
        chip = SafeString() if lingers else chips.html(chips.of(pod, "evicted"))
        is_bare = not pod["metadata"].get("ownerReferences")
        one = Departed(chip, short_name(key.name), selector_for(key), short_name(replacement), is_bare)
        return _departed_html(one)

    return drawn_once((pod,), (chips.setting, replacement, lingers), draw)


def _departed_html(one: Departed) -> SafeString:
    """The HTML of one pod that has left. It uses no template, for the same reason as a chip."""
    pod, note = str(one.chip), ""
    if not pod:
        text = escape(_("%(pod)s is still Terminating") % {"pod": one.name})
        pod = f'<button type="button" class="extra" data-select="{escape(one.selector)}">{text}</button>'
    if one.replacement:
        arrow = f'<span role="img" aria-label="{escape(_("replaced by"))}">→</span>'  # forty icons are slow to paint
        note = f'<span class="tray-note">{arrow} {escape(one.replacement)}</span>'
    elif one.is_bare and one.chip:
        note = f'<span class="tray-note">{escape(_("gone for good"))}</span>'
    return mark_safe(f'<div class="pods">{pod}{note}</div>')
