"""Turning what a user wrote into a well-typed, defaulted object, as a trip through Kubernetes' Go types does."""

import base64
import re
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from scheduling.engine.api import go_types
from scheduling.engine.api.defaults import set_defaults
from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.objects import Obj, clone
from scheduling.engine.api.patch import json_type
from scheduling.engine.api.quantity import MILLI, NANO, canonical
from scheduling.engine.api.schema import OBJECT_META, definitions, resolve, schema_of, type_of

Path = tuple[str | int, ...]
PYTHON_TYPES = {"object": (dict,), "array": (list,), "string": (str,), "boolean": (bool,), "number": (int, float)}
ZEROES: dict[str, Any] = {"object": {}, "array": [], "string": "", "boolean": False, "integer": 0, "number": 0}
INT32 = {"type": "integer", "format": "int32"}
TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2})")
MOST_DEPTH = 120


class WrongType(ApiError):
    """The refusal of a value of the wrong type. `in_patch` is how Go words it in a strategic patch."""

    def __init__(self, message: str, path: str, in_patch: str) -> None:
        super().__init__("BadRequest", message, path)
        self.in_patch = in_patch


class Decoder:
    """Checks an object's types and fills in its defaults. Afterwards `unknown` has the paths of dropped fields."""

    def __init__(self) -> None:
        self.unknown: list[str] = []
        self.visited = 0

    def decode(self, obj: Obj) -> Obj:
        schema = schema_of(obj["apiVersion"], obj["kind"])
        if schema is not None:
            return self._struct(obj, schema, ())
        return {**self._free_form(obj, ()), "metadata": self.metadata(obj)}

    def metadata(self, obj: Obj) -> Obj:
        """Decode the metadata alone, as kubectl does before it sends an object."""
        return self._value(obj.get("metadata"), definitions()[OBJECT_META], ("metadata",), ".metadata")

    def _value(self, value: Any, schema: Obj, path: Path, field: str) -> Any:
        """Decode one value. `field` is the struct field that it is in, such as `PodSpec.tolerations`."""
        self.visited += 1
        schema = resolve(schema)
        name, type_ = schema.get("name"), type_of(schema)
        if name == "Quantity":
            return _quantity(value, NANO, path)
        if name == "IntOrString":
            return value if isinstance(value, str) else self._value(value, INT32, path, field)
        if not type_ or name in ("RawExtension", "FieldsV1", "JSONSchemaProps"):
            return self._free_form(value, path)
        value = ZEROES[type_] if value is None else value
        if type_ == "integer":
            return _integer(value, schema, path, field)
        if type(value) not in PYTHON_TYPES[type_]:
            raise _wrong_type(json_type(value), schema, path, field)
        if type_ == "string":
            return _string(value, schema, path)
        if type_ == "array":
            return [self._value(item, schema["items"], (*path, index), field) for index, item in enumerate(value)]
        if "properties" in schema:
            return self._struct(value, schema, path)
        if go_types.is_resource_list(schema):
            return {key: _quantity(value[key], MILLI, (*path, key)) for key in sorted(value)}
        if "additionalProperties" in schema:
            rules = schema["additionalProperties"]
            return {key: self._value(value[key], rules, (*path, key), field) for key in sorted(value)}
        return clone(value)

    def _struct(self, written: Obj, schema: Obj, path: Path) -> Obj:
        fields, needed, struct = schema["properties"], schema.get("required", ()), schema["name"]
        decoded = {}
        for name in sorted(written.keys() | never_absent(schema)):
            if name not in fields:
                self.unknown.append(_path_text((*path, name)))
            elif written.get(name) is not None or name in never_absent(schema):
                field = f"{struct}.{name}"
                value = self._value(written.get(name), fields[name], (*path, name), field)
                if value or name in needed or _keeps_zero(value, fields[name], field):
                    decoded[name] = value
        set_defaults(struct, decoded)
        return decoded

    def _free_form(self, value: Any, path: Path) -> Any:
        self.visited += 1
        if len(path) > MOST_DEPTH:  # patches can nest deeper than any one file may
            raise ApiError("BadRequest", "exceeded max depth", _path_text(path))
        if isinstance(value, dict):
            return {key: self._free_form(item, (*path, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [self._free_form(item, (*path, index)) for index, item in enumerate(value)]
        return value


def never_absent(schema: Obj) -> set[str]:
    """The fields that Go gives a zero value. The answer is kept in the definition."""
    if "neverAbsent" not in schema:
        schema["neverAbsent"] = {name for name in schema["properties"] if _has_zero_value(schema, name)}
    return schema["neverAbsent"]


def _has_zero_value(schema: Obj, name: str) -> bool:
    target = resolve(schema["properties"][name])
    if name in schema.get("required", ()):
        return target.get("name") not in ("LabelSelector", "Time", "MicroTime")
    is_section = name in ("metadata", "spec", "status") and "properties" in target
    return is_section or f"{schema['name']}.{name}" in go_types.ALWAYS_THERE


def _keeps_zero(value: Any, schema: Obj, field: str) -> bool:
    if isinstance(value, str):
        return field in go_types.KEPT_WHEN_EMPTY
    if isinstance(value, dict | list):
        return "$ref" in schema
    return field.partition(".")[2] not in go_types.DROPPED_WHEN_ZERO


def _integer(value: Any, schema: Obj, path: Path, field: str) -> int:
    if type(value) not in (int, float):
        raise _wrong_type(json_type(value), schema, path, field)
    bound = 2**31 if schema["format"] == "int32" else 2**63
    if not -bound <= value < bound or value != int(value):
        raise _wrong_type(f"number {value}", schema, path, field)
    return int(value)


def _quantity(value: Any, step: Fraction, path: Path) -> str:
    text = "0" if value is None else value.strip() if isinstance(value, str) else quote(value)
    try:
        return canonical(f"{value:.6f}" if type(value) is float and 1e-6 <= value < 1e-4 else text, step)
    except ValueError as error:
        raise ApiError("BadRequest", str(error), _path_text(path)) from None


def _string(text: str, schema: Obj, path: Path) -> str:
    if schema.get("format") == "date-time":
        return _time(text, path, "microseconds" if schema.get("name") == "MicroTime" else "seconds")
    if schema.get("format") == "byte":
        packed = text.replace("\n", "").replace("\r", "")
        try:
            base64.b64decode(packed, validate=True)
        except ValueError:
            stray = re.search(r"[^A-Za-z0-9+/=]", packed)
            at = stray.start() if stray else len(packed) // 4 * 4
            raise ApiError("BadRequest", f"illegal base64 data at input byte {at}", _path_text(path)) from None
    return text


def _time(text: str, path: Path, precision: str) -> str:
    try:
        if TIME.fullmatch(text):
            return datetime.fromisoformat(text).astimezone(UTC).isoformat(timespec=precision).replace("+00:00", "Z")
    except (ValueError, OverflowError):
        pass
    problem = f'parsing time {quote(text)} as "2006-01-02T15:04:05Z07:00": cannot parse {quote(text)} as "2006"'
    raise ApiError("BadRequest", problem, _path_text(path))


def _wrong_type(found: str, schema: Obj, path: Path, field: str) -> ApiError:
    struct, _, name = field.partition(".")
    names = [step for step in path if isinstance(step, str)]
    if names[-1] != name:
        names.pop()  # Go leaves out the keys of maps
    where = ".".join([struct, *names])
    wanted = go_types.go_type(schema, field)
    message = f"json: cannot unmarshal {found} into Go struct field {where} of type {wanted}"
    return WrongType(message, _path_text(path), _conversion_fault(found, schema, wanted))


def _conversion_fault(found: str, schema: Obj, wanted: str) -> str:
    source = {"object": "map", "array": "slice", "number": "int64", "string": "string", "bool": "bool"}.get(
        found, "float64"
    )
    if "properties" in schema:
        return f"cannot restore struct from: {source}"
    if type_of(schema) in ("array", "object"):
        return f"cannot restore {'slice' if 'items' in schema else 'map'} from {source}"
    if found.startswith("number") and wanted != "bool":
        return f"cannot convert {source} to {wanted}"
    return f"unrecognized type: {'string' if type_of(schema) == 'string' else wanted}"


def _path_text(path: Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
