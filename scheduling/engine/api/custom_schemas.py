"""What a CRD's schema does to its objects: it drops unknown fields, fills in defaults and refuses wrong values.

Nothing validates the schema itself, so a malformed rule counts for nothing.
"""

from collections.abc import Callable
from typing import Any

from scheduling.engine.api.errors import Errors, invalid, quote, required, unsupported
from scheduling.engine.api.kinds import CRD, Kind
from scheduling.engine.api.objects import Key, Obj, dig
from scheduling.engine.store import Store

TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}
OWN_FIELDS = ("apiVersion", "kind", "metadata")
EMBEDDED = "x-kubernetes-embedded-resource"
KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields"


def schema_in(store: Store, resource: str, api_version: str) -> Obj:
    """The schema of a custom resource, as its CRD has it. Empty if there is none."""
    versions = dig(store.get(Key(CRD, "", resource)), "spec", "versions", default=[])
    version = next((found for found in versions if api_version.endswith(f"/{found['name']}")), None)
    return _rule(dig(version, "schema"), "openAPIV3Schema")


def fitted(store: Store, kind: Kind, obj: Obj, unknown: list[str], spend: Callable[[int], object]) -> Obj:
    """`obj` with its defaults, and without the fields whose paths this adds to `unknown`."""

    def fit(value: Any, schema: Obj, path: str) -> Any:
        if isinstance(value, list):
            return [fit(item, _rule(schema, "items"), f"{path}[{index}]") for index, item in enumerate(value)]
        if not isinstance(value, dict) or schema.get("type") != "object":
            return value
        value, named = dict(value), _rule(schema, "properties")
        spend(len(named))
        for name in named:
            if value.get(name) is None and not (name in value and dig(named, name, "nullable")):
                value.pop(name, None)
                if (default := dig(named, name, "default")) is not None:
                    spend(len(quote(default)))
                    value[name] = default
        for name in sorted(value):
            if name in OWN_FIELDS and (not path or schema.get(EMBEDDED)):
                continue
            if name in named or schema.get("additionalProperties") or schema.get(KEEPS_UNKNOWN):
                value[name] = fit(value[name], _field(schema, name), _at(path, name))
            else:
                unknown.append(_at(path, name))
                del value[name]
        return value

    return fit(obj, schema_in(store, kind.resource, obj["apiVersion"]), "")


def check(store: Store, kind: Kind, obj: Obj, old: Obj | None) -> Errors:
    """Wrong values, but for those that `old` had already."""
    schema = schema_in(store, kind.resource, obj["apiVersion"])
    before = set(_errors(old, schema, ""))
    return (error for error in _errors(obj, schema, "") if error not in before)


def _errors(value: Any, schema: Obj, path: str) -> Errors:
    if value is None or not schema:
        return
    found = "integer" if type(value) is float and value.is_integer() else TYPES[type(value)]
    wanted = schema.get("type")
    if wanted in TYPES.values() and wanted != found and (wanted, found) != ("number", "integer"):
        yield invalid(path, found, f"{path} in body must be of type {wanted}: {quote(found)}")
    if (choices := _rule(schema, "enum", list)) and value not in choices:
        yield unsupported(path, value, [each if isinstance(each, str) else quote(each) for each in choices])
    if found in ("integer", "number"):
        for bound, side, sign in (("minimum", "greater", -1), ("maximum", "less", 1)):
            limit, is_exclusive = schema.get(bound), schema.get(f"exclusive{bound.title()}")
            if isinstance(limit, int | float) and (sign * value > sign * limit or (is_exclusive and value == limit)):
                than = "than" if is_exclusive else "than or equal to"
                yield invalid(path, value, f"{path} in body should be {side} {than} {limit}")
    elif found == "array":
        for index, item in enumerate(value):
            yield from _errors(item, _rule(schema, "items"), f"{path}[{index}]")
    elif found == "object":
        for name in sorted(value):
            yield from _errors(value[name], _field(schema, name), _at(path, name))
        yield from (
            required(_at(path, name)) for name in map(str, _rule(schema, "required", list)) if name not in value
        )


def _field(schema: Obj, name: str) -> Obj:
    return _rule(_rule(schema, "properties"), name) or _rule(schema, "additionalProperties")


def _rule(schema: Any, name: str, type_: type = dict) -> Any:
    return found if isinstance(found := dig(schema, name), type_) else type_()


def _at(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
