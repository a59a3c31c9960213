"""An object seen as the paths of its fields, spelt as FieldsV1 spells them: `f:name`, `k:{keys}` and `v:value`."""

import json
from collections.abc import Iterable
from typing import Any

from scheduling.engine.api.custom_schemas import schema_in
from scheduling.engine.api.decoding import ZEROES
from scheduling.engine.api.errors import quote
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.schema import OBJECT_META, resolve, schema_of, type_of
from scheduling.engine.store import Store

Path = tuple[str, ...]
LIST_TYPE = "x-kubernetes-list-type"
LIST_KEYS = "x-kubernetes-list-map-keys"
MAP_TYPE = "x-kubernetes-map-type"
KEY_DEFAULTS = {"protocol": "TCP"}
BRANCH = object()  # the value at a path that has others under it


def schema_for(store: Store, obj: Obj, resource: str) -> Obj:
    """The schema of a built-in object, or as much of a custom one's as tells how its fields are owned."""
    if built_in := schema_of(obj["apiVersion"], obj["kind"]):
        return built_in
    schema = _topology(schema_in(store, resource, obj["apiVersion"]))
    return {"properties": schema.get("properties", {}) | {"metadata": {"$ref": f"#/$defs/{OBJECT_META}"}}}


def _topology(written: object) -> Obj:
    """Keep only well-formed markers, since nothing validates a CRD's schema here."""
    if not isinstance(written, dict):
        return {}
    kept = {name: written[name] for name in (LIST_TYPE, MAP_TYPE, "default") if name in written}
    kept |= {name: _topology(written[name]) for name in ("items", "additionalProperties") if name in written}
    if isinstance(written.get(LIST_KEYS), list):
        kept[LIST_KEYS] = [str(key) for key in written[LIST_KEYS]]
    if isinstance(written.get("properties"), dict):
        kept["properties"] = {name: _topology(field) for name, field in written["properties"].items()}
    return kept


def parts(value: Any, schema: Obj) -> dict[str, tuple[Any, Obj]] | None:
    """The fields or items that can have owners of their own, with their schemas. None if `value` is owned whole."""
    target = resolve(schema)
    if isinstance(value, dict):
        if schema.get(MAP_TYPE, target.get(MAP_TYPE)) == "atomic":
            return None
        named, other = target.get("properties", {}), target.get("additionalProperties", {})
        return {f"f:{name}": (item, named.get(name, other)) for name, item in value.items()}
    if isinstance(value, list) and schema.get(LIST_TYPE) in ("map", "set"):
        return {item_step(item, schema): (item, schema.get("items", {})) for item in value}
    return None


def item_step(item: Any, schema: Obj) -> str:
    """What tells an item of a set or a map list from the others."""
    if schema[LIST_TYPE] == "set" or not isinstance(item, dict):
        return f"v:{quote(item)}"
    rules = resolve(schema.get("items", {}))
    keys = {key: _key_default(rules, key) if item.get(key) is None else item[key] for key in schema.get(LIST_KEYS, ())}
    return f"k:{quote({key: keys[key] for key in sorted(keys) if keys[key] is not None})}"


def _key_default(rules: Obj, key: str) -> Any:
    if key in rules.get("required", ()):  # of a built-in kind, whose Go field has a zero value
        return ZEROES.get(type_of(rules["properties"][key]))
    return dig(rules, "properties", key, "default", default=KEY_DEFAULTS.get(key))


def values_by_path(value: Any, schema: Obj, path: Path = ()) -> dict[Path, Any]:
    inner = parts(value, schema)
    found = {path: value if inner is None else BRANCH}
    for step, (item, rules) in (inner or {}).items():
        found |= values_by_path(item, rules, (*path, step))
    return found


def differences(old: Obj, new: Obj, schema: Obj) -> tuple[set[Path], set[Path]]:
    """The paths that `new` adds or gives another value, and those that it takes away."""
    before, after = values_by_path(old, schema), values_by_path(new, schema)
    changed = {
        path
        for path, value in after.items()
        if path not in before or (value != before[path] and not (value is BRANCH and before[path] is None))
    }
    return changed, before.keys() - after.keys()


def stated(value: Any, schema: Obj, path: Path = ()) -> set[Path]:
    """The paths that applying `value` claims. A declared field that only holds others is not among them."""
    found: set[Path] = set()
    named = resolve(schema).get("properties", {})
    for step, (item, rules) in (parts(value, schema) or {}).items():
        if not step.startswith("f:") or step[2:] not in named or item == {} or parts(item, rules) is None:
            found.add((*path, step))
        found |= stated(item, rules, (*path, step))
    return found


def to_fields_v1(paths: Iterable[Path]) -> Obj:
    tree: Obj = {}
    for path in sorted(paths, reverse=True):  # a path comes after those under it
        node = tree
        for step in path:
            node = node.setdefault(step, {})
        if node:
            node["."] = {}
    return _sorted(tree)


def _sorted(tree: Obj) -> Obj:
    return {step: _sorted(tree[step]) for step in sorted(tree)}


def from_fields_v1(tree: Any, path: Path = ()) -> set[Path]:
    """The inverse of `to_fields_v1`. Raises ValueError for what is not FieldsV1."""
    if not isinstance(tree, dict):
        raise ValueError(tree)
    found = {path} if path and (not tree or "." in tree) else set()
    for step in tree.keys() - {"."}:
        if step[:2] not in ("f:", "k:", "v:", "i:"):
            raise ValueError(step)
        found |= from_fields_v1(tree[step], (*path, step))
    return found


def path_text(path: Path) -> str:
    """A path as messages show it: `.spec.containers[name="web"].image`."""
    return "".join(f".{step[2:]}" if step.startswith("f:") else step_text(step) for step in path)


def step_text(step: str) -> str:
    if not step.startswith("k:"):
        return f"[{'=' if step.startswith('v:') else ''}{step[2:]}]"
    return f"[{','.join(f'{key}={quote(value)}' for key, value in json.loads(step[2:]).items())}]"
