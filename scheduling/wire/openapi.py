"""OpenAPI v3, from which kubectl explains fields, builds its patches and learns that the server checks field names."""

import hashlib
from typing import Any

from scheduling.engine.api.kinds import CRD, Kind
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.paths import Address
from scheduling.engine.api.schema import OBJECT_META, definitions, schema_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet.machine import KUBELET_VERSION
from scheduling.terminal.kubectl.verbs.explain import ENUMS
from scheduling.wire import bodies, discovery

ROOT = "/openapi/v3"
INFO = {"title": "Kubernetes", "version": KUBELET_VERSION}
GVK = "x-kubernetes-group-version-kind"
SCHEMAS = "#/components/schemas/"
# Clients fetch version 2 to check a List's fields themselves. Given no definitions, they leave that to the server.
V2 = {"swagger": "2.0", "info": INFO | {"description": f"The definitions are under {ROOT}."}, "paths": {}}
V2_PROTOBUF_TYPE = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf"
V2_PROTOBUF = b"\x0a\x032.0"  # field 1, `swagger`
PATCH_OPTIONS = {"dryRun": "string", "fieldManager": "string", "fieldValidation": "string", "force": "boolean"}


def index(cluster: Cluster) -> Obj:
    """Where each document is. Its address changes with its content, so that clients may keep it."""
    specs = [crd["spec"] for crd in cluster.store.all(CRD)]
    found = {}
    for version, kinds in discovery.by_version(cluster).items():
        own = [spec for spec in specs if spec["group"] == kinds[0].group]
        digest = hashlib.blake2s(repr((INFO, kinds, own)).encode(), digest_size=16).hexdigest()
        found[_root(version)[1:]] = {"serverRelativeURL": f"{ROOT}{_root(version)}?hash={digest}"}
    return {"paths": found}


def document(cluster: Cluster, path: str) -> Obj | None:
    """The paths and schemas of one apiVersion."""
    for version, kinds in discovery.by_version(cluster).items():
        if path == ROOT + _root(version):
            schemas: Obj = {}
            paths: Obj = {}
            for kind in kinds:
                type_ = {"group": kind.group, "version": version.rpartition("/")[2], "kind": kind.kind}
                name = _define_custom(cluster, type_, schemas) if kind.custom else _define_kind(version, kind, schemas)
                paths |= _paths(version, kind, type_, {"$ref": SCHEMAS + name}) if name else {}
            return {"openapi": "3.0.0", "info": INFO, "paths": paths, "components": {"schemas": schemas}}
    return None


def _root(version: str) -> str:
    return str(Address(version, ""))


def _paths(version: str, kind: Kind, type_: Obj, schema: Obj) -> Obj:
    """Only the operations that clients look up: one that names the kind, and the patch with its types and options."""
    collection = _root(version) + "/namespaces/{namespace}" * kind.namespaced + f"/{kind.plural}"
    common = {GVK: type_, "responses": {"200": {"description": "OK", "content": {bodies.JSON: {"schema": schema}}}}}
    found: Obj = {collection: {"post": common | {"x-kubernetes-action": "post"}}}
    if "patch" in discovery.verbs(kind):
        types = [name for name, short in bodies.PATCH_TYPES.items() if not (kind.custom and short == "strategic")]
        patch = {
            "x-kubernetes-action": "patch",
            "parameters": [{"name": name, "in": "query", "schema": {"type": of}} for name, of in PATCH_OPTIONS.items()],
            "requestBody": {"content": {name: {"schema": {"type": "object"}} for name in types}, "required": True},
        }
        found[collection + "/{name}"] = {"get": common | {"x-kubernetes-action": "get"}, "patch": common | patch}
    return found


def _define_kind(version: str, kind: Kind, schemas: Obj) -> str:
    wanted = schema_of(version, kind.kind)
    name = next((name for name, definition in definitions().items() if definition is wanted), "")
    return name and _define(name, schemas)


def _define(name: str, schemas: Obj) -> str:
    """Add a definition to `schemas`, with all that it refers to."""
    if name not in schemas:
        schemas[name] = {}  # some refer to themselves
        schemas[name] = _converted(definitions()[name], schemas)
    return name


def _converted(schema: Obj, schemas: Obj) -> Obj:
    """A JSON Schema as OpenAPI has it: one type, and no keyword beside a `$ref`."""
    found: Obj = {}
    for keyword, value in list(schema.items()):
        if keyword == "$ref":
            reference = {"$ref": SCHEMAS + _define(value.removeprefix("#/$defs/"), schemas)}
            found |= {"allOf": [reference]} if len(schema) > 1 else reference
        elif keyword == "type":
            found[keyword] = value if isinstance(value, str) else value[0]
        elif keyword == "properties":
            found[keyword] = {name: _converted(each, schemas) | _enum(schema, name) for name, each in value.items()}
        elif keyword in ("items", "additionalProperties"):
            found[keyword] = _converted(value, schemas)
        elif keyword == "oneOf":
            found[keyword] = [_converted(each, schemas) for each in value]
        elif keyword in ("description", "format", "required") or keyword.startswith("x-"):
            found[keyword] = value
    return found


def _enum(struct: Obj, field: str) -> Obj:
    allowed = ENUMS.get(f"{struct.get('name')}.{field}")
    return {"enum": allowed} if allowed else {}


def _define_custom(cluster: Cluster, type_: Obj, schemas: Obj) -> str:
    own: Any = next(
        dig(version, "schema", "openAPIV3Schema")
        for crd in cluster.store.all(CRD)
        for version in crd["spec"]["versions"]
        if (dig(crd, "status", "acceptedNames", "kind"), version["name"]) == (type_["kind"], type_["version"])
    )
    own = own if isinstance(own, dict) and isinstance(own.get("properties", {}), dict) else {}
    standard = {
        "apiVersion": {"type": "string"},
        "kind": {"type": "string"},
        "metadata": {"allOf": [{"$ref": SCHEMAS + _define(OBJECT_META, schemas)}]},
    }
    name = ".".join([*reversed(type_["group"].split(".")), type_["version"], type_["kind"]])
    schemas[name] = {**own, "type": "object", "properties": own.get("properties", {}) | standard, GVK: [type_]}
    return name
