"""`--sort-by`."""

import re
from collections.abc import Callable
from typing import Any

from scheduling.engine.api.objects import Obj
from scheduling.engine.api.quantity import parse_quantity
from scheduling.terminal.kubectl.printers.jsonpath import JsonPath
from scheduling.terminal.kubectl.printers.jsonpath_syntax import JsonPathError


def sorted_by(objects: list[Obj], field: str, spend: Callable[[int], None]) -> list[Obj] | None:
    """Objects that lack the field come first. None where all of them lack it. Raises JsonPathError."""
    path = JsonPath.relaxed(field, spend)
    found = [(next(iter(path.values(obj)), None), obj) for obj in objects]
    having = [(value, obj) for value, obj in found if value is not None]
    if objects and not having:
        return None
    if any(isinstance(value, dict) for value, _ in having):
        raise JsonPathError(f"Field {field} is an unsortable type: map[string]interface {{}}")
    lacking = [obj for value, obj in reversed(found) if value is None]
    return lacking + [obj for _, obj in sorted(having, key=lambda pair: _order(pair[0]))]


def _order(value: Any) -> tuple[int, Any]:
    """Numbers and quantities go by size; other text goes naturally, so that node-2 comes before node-10."""
    if isinstance(value, int | float):
        return 0, value
    if isinstance(value, list):
        return 2, [_order(item) for item in value]
    try:
        return 0, parse_quantity(str(value))
    except ValueError:
        pieces = re.split("([0-9]{1,18})", str(value))
        return 1, [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
