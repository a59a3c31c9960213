"""Checks an applied configuration against its schema, which comes before decoding and has its own words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from scheduling.engine.api.decoding import MOST_DEPTH
from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.go_format import go_text
from scheduling.engine.api.managed.paths import LIST_KEYS, LIST_TYPE, Path, item_step, path_text, step_text
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.schema import resolve, type_of

FREE_FORM = ("FieldsV1", "JSONSchemaProps", "Quantity", "IntOrString", "RawExtension", "Time", "MicroTime")


def faults(value: Any, schema: Obj, path: Path = ()) -> Iterator[str]:
    if len(path) > MOST_DEPTH:
        raise ApiError("BadRequest", "exceeded max depth")
    target = resolve(schema)
    if target.get("name") in FREE_FORM:
        schema = target = {}
    if value is not None and (wrong := _wrong_type(value, type_of(target))):
        yield f"{path_text(path)}: {wrong}"
    elif isinstance(value, dict):
        for name, item in value.items():
            rules = target.get("properties", {}).get(name)
            if rules is None and "name" in target and "properties" in target:
                yield f"{path_text((*path, f'f:{name}'))}: field not declared in schema"
                return
            yield from faults(item, rules or target.get("additionalProperties", {}), (*path, f"f:{name}"))
    elif isinstance(value, list):
        yield from _item_faults(value, schema, path)


def _item_faults(items: list[Any], schema: Obj, path: Path) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for index, item in enumerate(items):
        step = item_step(item, schema) if schema.get(LIST_TYPE) in ("map", "set") else f"i:{index}"
        seen[step] += 1
        if schema.get(LIST_TYPE) == "map" and not isinstance(item, dict):
            what = "a null element" if item is None else "non-map elements"
            yield f"{path_text(path)}: element {index}: associative list with keys may not have {what}"
            return
        if step == "k:{}":
            keys = " ".join(map(quote, schema.get(LIST_KEYS, ())))
            yield (
                f"{path_text(path)}: element {index}: associative list with keys has an element that omits all key "
                f"fields [{keys}] (and doesn't have default values for any key fields)"
            )
            return
        if seen[step] > 1:
            yield f"{path_text(path)}: duplicate entries for key {step_text(step)}"
        yield from faults(item, schema.get("items", {}), (*path, step))


def _wrong_type(value: Any, wanted: str) -> str:
    if wanted in ("integer", "number") and type(value) not in (int, float):
        found = {str: "string", bool: "bool", list: "[]interface {}"}.get(type(value), "map[string]interface {}")
        return f"expected numeric (int or float), got {found}"
    if wanted == "string" and not isinstance(value, str):
        return f"expected string, got &value.valueUnstructured{{Value:{go_text(value)}}}"
    for declared, type_, name in (("boolean", bool, "boolean"), ("array", list, "list"), ("object", dict, "map")):
        if wanted == declared and not isinstance(value, type_):
            return f"expected {name}, got &{{{go_text(value)}}}"
    return ""
