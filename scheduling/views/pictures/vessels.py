"""Drawing one node as a vessel, with its lids and its pods' blocks."""

from django.utils.translation import gettext as _

from scheduling.explain import phrases
from scheduling.views.board.gauges import Gauge, figures
from scheduling.views.pictures.scene import Block, Vessel, merged
from scheduling.views.pictures.svg import Box, Drawing, colour, width_of, wrapped

LIDS = {  # the fill, and the text on it
    "NoExecute": ("#b9261c", "#fff"),
    "NoSchedule": ("#f7b267", "#4a2400"),
    "PreferNoSchedule": ("#fceea6", "#574400"),
    "": ("#e0e2e7", "#495266"),  # a pass for every effect
}
WALL = "#8490a8"
LIDS_SHOWN = 3
SMALLEST_TEXT = 9


class Painter:
    """Draws vessels and blocks to one scale. `size` is that of a pod's name."""

    def __init__(self, drawing: Drawing, resource: str, size: float, scale: float) -> None:
        self.drawing, self.resource, self.size, self.scale = drawing, resource, size, scale

    def vessel(self, vessel: Vessel, cell: Box, floor: float, lid: float) -> None:
        """Draw a node in `cell`, standing on `floor`, with its name and notes below that."""
        cup = self._cup(vessel, cell, floor, 2)
        used = sum(block.amount for block in vessel.blocks)
        sized = [block for block in vessel.blocks if block.amount]
        thin = [block for block in sized if block.amount * self.scale < SMALLEST_TEXT + 4]
        top = floor - 2
        for block in [*merged(thin), *(block for block in sized if block not in thin)]:
            height = block.pods * block.amount * (cup.height - 2) / max(vessel.capacity, used)
            top -= height
            self.block(block, Box(cup.x + 4, top, cup.width - 8, height).inset(0, min(1, height / 6)))
        if top - cup.y > self.size * 1.2:
            free = _("%(amount)s free") % {"amount": phrases.quantity(self.resource, vessel.capacity - used)}
            space = Box(cup.x, cup.y, cup.width, top - cup.y).inset(4)
            self.drawing.text(free, space, self.size * 0.9, colour("muted"), anchor="middle")
        self._lids(vessel, Box(cup.x - 1, cup.y - lid, cup.width + 2, lid - 1))
        self._foot(vessel, Box(cell.x, floor + 4, cell.width, cell.bottom - floor - 4))

    def small_vessel(self, vessel: Vessel, cell: Box, floor: float, lid: float) -> None:
        """Draw a node of a large cluster, with no words but its name."""
        cup = self._cup(vessel, cell, floor, 1)
        full, top = max(vessel.capacity, sum(block.amount for block in vessel.blocks), 1), floor - 1
        for block in merged(vessel.blocks):
            if height := block.pods * block.amount * (cup.height - 1) / full:
                top -= height
                fill = colour("text") if block.is_troubled else colour("hue", block.hue)
                self.drawing.rect(Box(cup.x + 2, top, cup.width - 4, height), fill, radius=0)
        for number, tag in enumerate(vessel.lids[:LIDS_SHOWN], 1):
            self.drawing.rect(Box(cup.x, cup.y - number * lid, cup.width, lid - 1), LIDS[tag.effect][0], WALL, 2, 0.5)
        name = vessel.short_name if cell.width > 5 * self.size else vessel.name.rpartition("-")[2]
        fill = colour("bad" if vessel.status else "text")
        foot = Box(cell.x - 2, floor + 1, cell.width + 4, cell.bottom - floor)
        self.drawing.text(name, foot, self.size, fill, bool(vessel.status), "middle")

    def _cup(self, vessel: Vessel, cell: Box, floor: float, weight: float) -> Box:
        height = max(vessel.capacity * self.scale, 4)
        cup = Box(cell.x, floor - height, cell.width, height)
        wall = colour("accent") if vessel.is_chosen else colour("bad") if vessel.is_down else WALL
        fill = colour("bad-soft") if vessel.is_down else "#fff"
        self.drawing.cup(cup, fill, wall, weight * (2 if vessel.is_chosen else 1), vessel.is_down)
        if vessel.use:
            level = height * min(vessel.use.used / max(vessel.capacity, 1), 1)
            self.drawing.rect(Box(cup.right - weight, floor - level, 3 * weight, level), colour("text"), radius=0)
        return cup

    def _lids(self, vessel: Vessel, box: Box) -> None:
        hidden = len(vessel.lids[LIDS_SHOWN:])
        for number, tag in enumerate(vessel.lids[:LIDS_SHOWN], 1):
            fill, ink = LIDS[tag.effect]
            self.drawing.rect(box, fill)
            line, size = Box(box.x + 7, box.y + 2, box.width - 14, box.height / 2 - 1), self.size * 0.8
            more = f" +{hidden}" if hidden and number == LIDS_SHOWN else ""
            self.drawing.text(tag.short + more, line, self.size * 0.95, ink, bold=True)
            meaning = f"{tag.effect}: {tag.gist}"
            meaning = meaning if width_of(meaning, size * 0.85) <= line.width else tag.effect
            self.drawing.text(meaning, line._replace(y=line.bottom - 1), size, ink)
            box = box._replace(y=box.y - box.height - 1)

    def _foot(self, vessel: Vessel, box: Box) -> None:
        self.drawing.text(
            vessel.short_name, box._replace(height=self.size * 1.4), self.size * 1.1, colour("text"), True
        )
        box = box._replace(y=box.y + self.size * 1.4)
        for lines, token in foot_notes(vessel, box.width, self.size * 0.85):
            box = box._replace(y=self.drawing.lines(lines, box, self.size * 0.85, colour(token)))

    def block(self, block: Block, box: Box, is_pending: bool = False) -> None:
        """Draw a pod, and as much about it as its height has room for."""
        edge, ink = colour("bad") if block.is_troubled else colour("hue", block.hue), colour("hue-text", block.hue)
        fill = colour("hue-soft", block.hue) if block.is_settled or is_pending else "#fff"
        weight = 3.5 if block.is_chosen else 2 if block.is_troubled else 1
        if block.use:
            self._level(block.use, block.hue, box)
            fill = "none"
        self.drawing.rect(box, fill, colour("accent") if block.is_chosen else edge, 5, weight, not block.is_settled)
        if box.height < SMALLEST_TEXT:
            return
        size = min(self.size, max(box.height - 3, SMALLEST_TEXT))
        details = [(block.status, "")] if block.status else []
        details += [(text, LIDS[effect][0]) for text, effect in block.passes]
        figure = figures((block.use,))[0] if block.use else phrases.number(self.resource, block.amount)
        aside = " · ".join(filter(None, [block.rank, figure]))
        if width_of(block.name, size * 0.8, True) + width_of(aside, size * 0.8) + 18 > box.width:
            details.append((aside, ""))
        shown = details[: max(int((box.height - size * 1.2) / (size * 1.15)), 0)]
        line = Box(box.x + 7, box.y + (box.height - size * 1.15 * (1 + len(shown))) / 2, box.width - 14, size * 1.15)
        if block.brief and not shown:
            aside = block.brief
        room = max(line.width - width_of(block.name, size * 0.8, True) - 4, line.width / 2 if block.status else 0)
        taken = 0.0
        if aside == block.brief or (aside, "") not in details:
            corner = Box(line.right - room, line.y, room, line.height)
            taken = self.drawing.text(aside, corner, size * 0.85, ink, anchor="end") + 4
        self.drawing.text(block.name, line._replace(width=line.width - taken), size, ink, bold=True)
        for text, pill in shown:
            line = line._replace(y=line.bottom)
            self._detail(text, pill, line, size * 0.8, colour("bad") if block.is_troubled else ink)
        if block.passes and not any(pill for _text, pill in shown):
            self.drawing.rect(Box(box.x + 1, box.y + 2, 4, box.height - 4), LIDS[block.passes[0][1]][0], radius=2)

    def _level(self, use: Gauge, hue: str, box: Box) -> None:
        """Fill a block as far as it uses its request, and mark its top edge beyond that."""
        level = box.height * min(use.used / max(use.requested, 1), 1)
        self.drawing.rect(box, "#fff", radius=5)
        self.drawing.rect(Box(box.x, box.bottom - level, box.width, level), colour("hue", hue), radius=3, opacity=0.3)
        if use.is_capped or use.used > use.requested:
            edge = Box(box.x + 3, box.y + 2, box.width - 6, 1)
            self.drawing.rect(edge, "none", colour("bad" if use.is_capped else "caution"), 0, 2, not use.is_capped)

    def _detail(self, text: str, pill: str, line: Box, size: float, ink: str) -> None:
        if pill:
            line = line._replace(width=min(line.width, width_of(text, size) + 10))
            self.drawing.rect(line.inset(0, 0.5), pill, radius=8)
            self.drawing.text(text, line.inset(4), size, dict(LIDS.values())[pill], anchor="middle")
        else:
            self.drawing.text(text, line, size, ink)


def foot_notes(vessel: Vessel, width: float, size: float) -> list[tuple[list[str], str]]:
    """The lines under a node's name, each lot with its colour's token."""
    weightless = merged([block for block in vessel.blocks if not block.amount])
    names = [f"{block.name} ({block.status})" if block.status else block.name for block in weightless]
    notes = [(vessel.status, 1, "bad"), (vessel.labels, 2, "muted")]
    if vessel.use:
        notes.insert(1, (_("%(used)s used, %(requested)s requested") % vessel.use.amounts, 2, "text"))
    if names:
        notes.append((_("Taking no room: %(pods)s") % {"pods": phrases.listing(names)}, 2, "text"))
    if vessel.note:
        notes.append((vessel.note.text, 3, "good" if vessel.note.fits else "bad"))
    return [(wrapped(text, width, size, most), token) for text, most, token in notes if text]
