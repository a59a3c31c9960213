"""Columns, durations and Go's ways of writing values, as kubectl prints them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Any

from scheduling.engine.api.objects import EPOCH, seconds_at

NONE = "<none>"
UNKNOWN = "<unknown>"
UNSET = "<unset>"
MINUTE, HOUR, DAY, YEAR = 60, 3600, 86400, 365 * 86400
UNITS = {1: "s", MINUTE: "m", HOUR: "h", DAY: "d", YEAR: "y"}
# Below each bound, a duration is written in these units.
PRECISIONS = (
    (2 * MINUTE, 1, None),
    (10 * MINUTE, MINUTE, 1),
    (3 * HOUR, MINUTE, None),
    (8 * HOUR, HOUR, MINUTE),
    (2 * DAY, HOUR, None),
    (8 * DAY, DAY, HOUR),
    (2 * YEAR, DAY, None),
    (8 * YEAR, YEAR, DAY),
    (float("inf"), YEAR, None),
)
WIDEST_PADDED_CELL = 1000  # one giant cell must not multiply the size of a long table
GO_JSON_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&\u2028\u2029"}


def align(text: str, padding: int = 2, least: int = 0) -> str:
    """Go's tabwriter: a tab ends a cell, and a column spans the neighbouring lines that have a cell in it."""
    return _aligned([line.split("\t") for line in text.split("\n")], padding, least)


def table(rows: Iterable[Sequence[object]]) -> str:
    """Rows as `kubectl get` lays them out, without a final line break."""
    return _aligned([[str(cell) for cell in row] for row in rows], padding=3, least=6)


def _aligned(lines: list[list[str]], padding: int, least: int) -> str:
    blocks, column = [lines], 0
    while blocks:
        runs = (run for block in blocks for run in groupby(block, key=lambda cells: len(cells) > column + 1))
        blocks = [list(run) for has_cell, run in runs if has_cell]
        for block in blocks:
            widest = min(max(len(cells[column]) for cells in block), WIDEST_PADDED_CELL)
            for cells in block:
                cells[column] = (cells[column] + " " * padding).ljust(max(widest + padding, least))
        column += 1
    return "\n".join("".join(cells) for cells in lines)


def human_duration(seconds: int) -> str:
    if seconds < -1:
        return "<invalid>"
    seconds = max(seconds, 0)
    unit, finer = next((unit, finer) for bound, unit, finer in PRECISIONS if seconds < bound)
    whole, rest = divmod(seconds, unit)
    return f"{whole}{UNITS[unit]}" + (f"{rest // finer}{UNITS[finer]}" if finer and rest >= finer else "")


def since(stamp: str | None, now: int) -> str:
    return human_duration(now - seconds_at(stamp)) if stamp else UNKNOWN


def long_date(stamp: str | None) -> str:
    if not stamp:
        return "Mon, 01 Jan 0001 00:00:00 +0000"
    return (EPOCH + timedelta(seconds=seconds_at(stamp))).strftime("%a, %d %b %Y %H:%M:%S +0000")


def pairs(mapping: Mapping[str, str] | None) -> list[str]:
    return [f"{key}={value}" for key, value in sorted((mapping or {}).items())]


def joined(items: Iterable[str], empty: str = NONE) -> str:
    return ",".join(items) or empty


def go_text(value: Any) -> str:
    """Go's `%v`."""
    if isinstance(value, dict):
        return "map[" + " ".join(f"{key}:{go_text(item)}" for key, item in sorted(value.items())) + "]"
    if isinstance(value, list):
        return "[" + " ".join(map(go_text, value)) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    return "<nil>" if value is None else str(value)


def go_source(value: Any) -> str:
    """Go's `%#v`."""
    if isinstance(value, dict):
        fields = ", ".join(f"{go_source(key)}:{go_source(item)}" for key, item in sorted(value.items()))
        return "map[string]interface {}{" + fields + "}"
    if isinstance(value, list):
        return "[]interface {}{" + ", ".join(map(go_source, value)) + "}"
    return "interface {}(nil)" if value is None else json.dumps(value, ensure_ascii=False)


def go_json(value: Any, indent: int | None = None) -> str:
    separators = (",", ": " if indent else ":")
    text = json.dumps(value, indent=indent, separators=separators, sort_keys=True, ensure_ascii=False)
    return text.translate(GO_JSON_ESCAPES)
