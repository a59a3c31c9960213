"""Lays an applied configuration over an object, and takes out the fields that were given up."""

from collections import deque
from typing import Any

from scheduling.engine.api.managed.paths import Path, item_step, parts
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.schema import resolve


def merged(live: Any, wanted: Any, schema: Obj) -> Any:
    old, new = parts(live, schema), parts(wanted, schema)
    if old and wanted is None:
        return live
    if old is None or new is None or type(live) is not type(wanted):
        return wanted
    values = {step: merged(old.get(step, (None,))[0], item, rules) for step, (item, rules) in new.items()}
    if isinstance(live, dict):
        return live | {step[2:]: value for step, value in values.items()}
    # The applied items take the applied order. The others stay behind the item that they followed.
    waiting, items, placed = deque((item_step(item, schema), item) for item in live), [], set()
    for step in [*values, None]:
        while waiting and (waiting[0][0] in placed or waiting[0][0] not in values):
            other, item = waiting.popleft()
            items += [] if other in values else [item]
        if step:
            items.append(values[step])
            placed.add(step)
    return items


def pruned(obj: Obj, schema: Obj, dropped: set[Path], owned: set[Path]) -> Obj:
    """`obj` without the `dropped` paths that are not `owned`.

    A struct in which nothing is owned any more goes whole, so that a probe's defaults go with the probe.
    """
    above_dropped, above_owned = _ancestors(dropped), _ancestors(owned) | {("f:metadata",)}

    def is_gone(item: Any, rules: Obj, path: Path) -> bool:
        if path in owned or (path in above_owned and path[-1].startswith("f:")):
            return False
        if path[-1].startswith("f:") and path in above_dropped:
            return "properties" in resolve(rules) or not prune(item, rules, path)
        return path in dropped

    def prune(value: Any, rules: Obj, path: Path) -> Any:
        inner = parts(value, rules) if path in above_dropped else None
        if inner is None:
            return value
        kept = {step: prune(*part, (*path, step)) for step, part in inner.items() if not is_gone(*part, (*path, step))}
        return {step[2:]: item for step, item in kept.items()} if isinstance(value, dict) else list(kept.values())

    return prune(obj, schema, ())


def _ancestors(paths: set[Path]) -> set[Path]:
    return {path[:depth] for path in paths for depth in range(len(path))}
