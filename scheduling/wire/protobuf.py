"""Reads a protobuf body, as Go clients send them, into the JSON that means the same.

kubernetes-1.34.pb.gz describes the messages. It is Kubernetes' data (Copyright The Kubernetes Authors, Apache License
2.0), which tests/conformance/descriptors.py copies out of the real API server.
"""

import base64
import gzip
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.message import DecodeError

from scheduling.engine.api import go_types
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.schema import resolve, schema_of
from scheduling.manifests.yaml_text import load_one

DESCRIPTORS = Path(__file__).with_name("kubernetes-1.34.pb.gz")
PREFIX = b"k8s\0"
ENVELOPE = "k8s.io.apimachinery.pkg.runtime.Unknown"
DELETE_OPTIONS = "k8s.io.apimachinery.pkg.apis.meta.v1.DeleteOptions"
UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read(body: bytes) -> Obj:
    """Raises ValueError."""
    if not body.startswith(PREFIX):
        raise ValueError("provided data does not appear to be a protobuf message, expected prefix [107 56 115 0]")
    try:
        envelope = _message(ENVELOPE, body.removeprefix(PREFIX))
        version, kind = _text(envelope.typeMeta.apiVersion), _text(envelope.typeMeta.kind)
        group = version.rpartition("/")[0].partition(".")[0] or "core"
        name = f"k8s.io.api.{group}.{version.rpartition('/')[2]}.{kind}"
        if kind == "DeleteOptions":  # it comes under the version of whatever is deleted
            name, version = DELETE_OPTIONS, "v1"
        message = _message(name, envelope.raw)
        return {"apiVersion": version, "kind": kind, **_struct(message, schema_of(version, kind) or {})}
    except (DecodeError, OverflowError) as error:
        raise ValueError(str(error)) from None


@cache
def _pool() -> Any:
    pool = descriptor_pool.DescriptorPool()
    for file in descriptor_pb2.FileDescriptorSet.FromString(gzip.decompress(DESCRIPTORS.read_bytes())).file:
        pool.Add(file)
    return pool


def _message(name: str, data: bytes) -> Any:
    try:
        descriptor = _pool().FindMessageTypeByName(name)
    except KeyError:
        raise ValueError(f"{name.rpartition('.')[2]} cannot be read from protobuf here; send JSON") from None
    return message_factory.GetMessageClass(descriptor).FromString(data)


def _struct(message: Any, schema: Obj) -> Obj:
    names = {name.lower(): name for name in schema.get("properties", ())}
    found: Obj = {}
    for field, content in message.ListFields():
        if name := names.get(field.name.lower()):
            value = _value(content, resolve(schema["properties"][name]))
            if name in schema.get("required", ()) or not _is_unset(message.DESCRIPTOR.name, name, value):
                found[name] = value
        elif hasattr(content, "ListFields"):  # a struct that Go embeds, whose fields JSON has one level up
            found |= _struct(content, schema)
    return found


def _is_unset(struct: str, name: str, value: object) -> bool:
    """Go sends a zero for each field that is no pointer, where its JSON would leave the field out."""
    if value == "":
        return f"{struct}.{name}" not in go_types.KEPT_WHEN_EMPTY
    is_counter = struct.endswith("Status") and type(value) is int
    return value is None or (value == 0 and (is_counter or name in go_types.DROPPED_WHEN_ZERO))


def _value(content: Any, schema: Obj) -> Any:
    match schema.get("name"):
        case "Quantity":
            return _text(content.string)
        case "IntOrString":
            return _text(content.strVal) if content.type else content.intVal
        case "Time" | "MicroTime" as name:
            moment = UNIX_EPOCH + timedelta(seconds=content.seconds, microseconds=content.nanos // 1000)
            text = moment.isoformat(timespec="seconds" if name == "Time" else "microseconds")
            return text.replace("+00:00", "Z") if content.ListFields() else None
        case "RawExtension" | "FieldsV1":
            return next((load_one(_text(raw)) for _, raw in content.ListFields()), None)
    if "properties" in schema:
        return _struct(content, schema)
    if "items" in schema:  # a list within a map is wrapped in a message
        return [_value(item, resolve(schema["items"])) for item in getattr(content, "items", content)]
    if "additionalProperties" in schema:
        rules = resolve(schema["additionalProperties"])
        return {_text(key): _value(content[key], rules) for key in sorted(content, key=_text)}
    if schema.get("format") == "byte":
        return base64.b64encode(content).decode()
    return _text(content) if isinstance(content, bytes) else content


def _text(value: str | bytes) -> str:
    """The library gives bytes for a string that is not UTF-8."""
    return value.decode(errors="replace") if isinstance(value, bytes) else value
