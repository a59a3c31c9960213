"""Laying a cluster out as a slide: the caption, the Pending column, the zones and the legend."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scheduling.engine.api.objects import ZONE_LABEL, Key
from scheduling.engine.cluster import Cluster
from scheduling.explain import phrases
from scheduling.views.pictures.scene import Scene, merged, scene_of
from scheduling.views.pictures.svg import LINE, Box, Drawing, colour, width_of, wrapped
from scheduling.views.pictures.vessels import LIDS, LIDS_SHOWN, WALL, Painter, foot_notes

SLIDE = 1280, 720
GAP = 8
LEGEND_HEIGHT = 24
MOST_IN_A_ROW = 8  # of vessels with words in them, which take two rows at most
MOST_SMALL_IN_A_ROW = 28
LOWEST_ROW = 64  # more rows than fit at this height make the picture taller
EVICTED_SHOWN = 5


def slide(
    cluster: Cluster,
    caption: str = "",
    resource: str = "cpu",
    pointed: Sequence[Key] = (),
    selected: Key | None = None,
    sheet: tuple[int, int] = SLIDE,
) -> str:
    """The cluster as an SVG file, with blocks sized by `resource`.

    What is `pointed` at or `selected` is outlined, and each node says how it stands toward a selected pod.
    """
    scene, drawing = scene_of(cluster, resource, pointed, selected), Drawing()
    (width, height), margin = sheet, 20 if caption else 4
    top = _caption(drawing, caption, Box(margin, 14, width - 2 * margin, 0)) if caption else margin
    count = len(scene.vessels)
    is_small = count > 2 * MOST_IN_A_ROW
    rows = (
        max(round((count / 3.3) ** 0.5), ceil(count / MOST_SMALL_IN_A_ROW)) if is_small else 1 + (count > MOST_IN_A_ROW)
    )
    room = max(height - top - LEGEND_HEIGHT - GAP - margin / 2, rows * LOWEST_ROW)
    queue = Box(margin, top, 90 + width / 12, room)
    left = queue.right + GAP
    painter = _zones(drawing, scene, Box(left, top, width - margin - left, room), rows, is_small)
    _queue(Painter(drawing, resource, 16, painter.scale), scene, queue)
    _legend(drawing, scene, Box(margin, queue.bottom + GAP, width - 2 * margin, LEGEND_HEIGHT), is_small)
    height = round(queue.bottom + GAP + LEGEND_HEIGHT + margin / 2)
    return drawing.file(width, height, caption or _("The cluster"), get_language() or "en")


def _caption(drawing: Drawing, caption: str, box: Box) -> float:
    """Write the caption, and return where the cluster starts: the same for most, so that slides line up."""
    size = next((size for size in (24, 20) if len(wrapped(caption, box.width, size, 3)) < 3), 17)
    return max(drawing.lines(wrapped(caption, box.width, size, 5), box, size, colour("text")), 77) + GAP


def _zones(drawing: Drawing, scene: Scene, area: Box, rows: int, is_small: bool) -> Painter:
    """Draw the nodes in rows, on a band for each zone."""
    vessels = scene.vessels
    if not vessels:
        drawing.text(_("There are no nodes."), area, 20, colour("muted"), anchor="middle")
        return Painter(drawing, scene.resource, 16, 0)
    columns, gap = ceil(len(vessels) / rows), GAP / 2 if is_small else GAP
    width, height = (area.width + gap) / columns, (area.height + gap) / rows - gap
    pad = width / 9 if is_small else max(12, (width - 320) / 2)
    size = min(max(width / 6, 10), 14) if is_small else min(max(width / 11, 13), 19 if rows == 1 else 13)
    heading = size * 1.5 if any(vessel.zone for vessel in vessels) else 0
    lid = height / 16 if is_small else size * 2.5
    foot = size * 1.4
    if not is_small:
        notes = (foot_notes(vessel, width - gap - 2 * pad + 8, size * 0.85) for vessel in vessels)
        foot += 10 + size * 0.85 * LINE * max(1, *(sum(len(lines) for lines, _token in each) for each in notes))
    room = height - heading - foot - gap
    scale = min(
        max(room - lid * min(max(len(vessel.lids), 1), LIDS_SHOWN), room / 4) / max(vessel.capacity, 1)
        for vessel in vessels
    )
    painter = Painter(drawing, scene.resource, size, scale)
    draw = painter.small_vessel if is_small else painter.vessel
    for (row, zone), group in groupby(enumerate(vessels), lambda each: (each[0] // columns, each[1].zone)):
        numbers, members = zip(*group, strict=True)
        x, y = area.x + numbers[0] % columns * width, area.y + row * (height + gap)
        band = Box(x, y, len(members) * width - gap, height)
        drawing.rect(band, colour("sunken"), radius=1.5 * gap)
        if zone:
            title = Box(x + gap, y + gap / 3, band.width - 2 * gap, heading)
            drawing.text(phrases.domain(ZONE_LABEL, zone), title, size * 0.9, colour("muted"), bold=True)
        for column, vessel in enumerate(members):
            cell = Box(x + column * width, y, width - gap, height).inset(pad - gap / 2)
            draw(vessel, cell, band.bottom - foot, lid)
    return painter


def _queue(painter: Painter, scene: Scene, column: Box) -> None:
    """Draw the Pending pods from the top of the column, and list the evicted ones at its foot."""
    drawing, box = painter.drawing, column.inset(10, 8)
    drawing.rect(column, "#fff", WALL, 12, dashed=True)
    drawing.text(f"Pending · {len(scene.pending)}", box._replace(height=20), 15, colour("muted"), bold=True)
    y, end = box.y + 26, _evicted(drawing, scene, box) - 22
    blocks, left = scene.pending, len(scene.pending)
    if sum(max(block.amount * painter.scale, 24) + 4 for block in blocks) > end - y:
        blocks = merged(blocks)
    for block in blocks:
        if end - y < 24 or (y > box.y + 26 and block.amount * painter.scale > end - y):
            drawing.text(_("and %(count)s more") % {"count": left}, Box(box.x, y, box.width, 20), 14, colour("muted"))
            return
        height = min(max(block.amount * painter.scale, 24), end - y)
        painter.block(block, Box(box.x, y, box.width, height), is_pending=True)
        y, left = y + height + 4, left - block.pods
    if len(reasons := {block.reason for block in blocks}) == 1:
        lines = wrapped(reasons.pop(), box.width, 13, int((end + 18 - y) / (13 * LINE)))
        drawing.lines(lines, box._replace(y=y), 13, colour("muted"))


def _evicted(drawing: Drawing, scene: Scene, box: Box) -> float:
    """List the evicted pods at the foot of `box`, and return where the list starts."""
    if not scene.evicted:
        return box.bottom
    lines = [
        line
        for name, fate in scene.evicted[:EVICTED_SHOWN]
        for line in wrapped(f"{name} {fate}", box.width * 1.2, 13, 2)
    ]
    if hidden := len(scene.evicted[EVICTED_SHOWN:]):
        lines.append(_("and %(count)s more") % {"count": hidden})
    heading = Box(box.x, box.bottom - len(lines) * 13 * LINE - 22, box.width, 20)
    drawing.text(f"{_('Evicted')} · {len(scene.evicted)}", heading, 15, colour("muted"), bold=True)
    drawing.lines(lines, box._replace(y=heading.bottom + 2), 13, colour("text"))
    return heading.y


def _legend(drawing: Drawing, scene: Scene, box: Box, is_small: bool) -> None:
    """Say what the heights are, and name the colours, since a thin block or a small lid has no words."""
    blocks = [block for vessel in scene.vessels for block in vessel.blocks if block.amount]
    keys = {}
    if is_small:
        keys = {tag.effect: (LIDS[tag.effect][0], WALL) for vessel in scene.vessels for tag in vessel.lids}
        if any(vessel.is_down for vessel in scene.vessels):
            keys[_("node is down")] = colour("bad-soft"), colour("bad")
        if any(block.is_troubled for block in blocks):
            keys[_("pods in trouble")] = colour("text"), "none"
    for block in blocks:
        fill = colour("hue" if is_small else "hue-soft", block.hue)
        keys.setdefault(block.workload or _("bare pods"), (fill, colour("hue", block.hue)))
    scale = _("Height: %(resource)s requests")
    if any(vessel.use for vessel in scene.vessels):
        scale = (
            _("Height: %(resource)s requests. Dark bar: use")
            if is_small
            else _("Height: %(resource)s requests. Filled: use")
        )
    scale %= {"resource": phrases.resource_name(scene.resource)}
    x, end = box.x, box.right - drawing.text(scale, box, 13, colour("muted"), anchor="end") - 30
    for name, (fill, edge) in keys.items():
        if x + 20 + min(width_of(name, 13), 200) > end:
            drawing.text("…", Box(x, box.y, 20, box.height), 13, colour("muted"))
            return
        drawing.rect(Box(x, box.y + 5, 14, 14), fill, edge, 3)
        x += 34 + drawing.text(name, Box(x + 20, box.y, 200, box.height), 13, colour("muted"))
