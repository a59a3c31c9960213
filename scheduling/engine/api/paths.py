"""Turns an HTTP method and a URL into an `ApiRequest`, and a request back into its URL."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scheduling.engine.api.errors import (
    ApiError,
    Invalid,
    no_such_resource,
    not_allowed,
    not_registered,
    quote,
    unsupported,
)
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.schema import schema_of

PATH = re.compile(
    r"/(?:api/(?P<core>v1)|apis/(?P<group>[^/]+/[^/]+))"
    r"(?:/namespaces/(?P<namespace>[^/]+)(?=/(?!(?:status|finalize)/?\Z).))?"
    r"/(?P<plural>[^/]+)(?:/(?P<name>[^/]+)(?:/(?P<subresource>[^/]+)(?:/.*)?)?)?/?",
    re.DOTALL,
)
# The verb for one object, and for a collection.
VERBS = {
    "GET": ("get", "list"),
    "POST": (None, "create"),
    "PUT": ("update", None),
    "PATCH": ("patch", None),
    "DELETE": ("delete", "deletecollection"),
}
OPTIONS = {"POST": "CreateOptions", "PUT": "UpdateOptions", "PATCH": "PatchOptions", "DELETE": "DeleteOptions"}
SUBRESOURCE_TYPES = {
    "binding": ("v1", "Binding"),
    "eviction": ("policy/v1", "Eviction"),
    "scale": ("autoscaling/v1", "Scale"),
}
VALIDATIONS = ("Ignore", "Strict", "Warn")


class Address(NamedTuple):
    """The parts of a path under /api or /apis. Those that it lacks are empty."""

    api_version: str
    plural: str
    namespace: str = ""
    name: str = ""
    subresource: str = ""

    def __str__(self) -> str:
        root = f"/apis/{self.api_version}" if "/" in self.api_version else f"/api/{self.api_version}"
        parts = ["namespaces" * bool(self.namespace), self.namespace, self.plural, self.name, self.subresource]
        return "/".join([root, *map(escaped, filter(None, parts))])


def address_of(path: str) -> Address:
    parts = PATH.fullmatch(path)
    if parts is None:
        raise no_such_resource()
    names = (parts[name] or "" for name in ("plural", "namespace", "name", "subresource"))
    return Address(parts["core"] or parts["group"], *names)


def kind_at(address: Address, served: Sequence[Kind]) -> Kind:
    for kind in served:
        if kind.plural == address.plural and kind.serves(address.api_version):
            if address.namespace and not kind.namespaced:
                break
            if kind.namespaced and address.name and not address.namespace:
                break
            return kind
    raise no_such_resource()


def request_to(
    kind: Kind, method: str, address: Address, query: Mapping[str, str], body: Any = None, patch_type: str = "strategic"
) -> ApiRequest:
    """The request that `method` makes of `address`. Raises ApiError for a method or an option that it cannot take."""
    verb: Any = VERBS.get(method, (None, None))[not address.name]
    if method == "POST" and address.subresource:
        verb = "create"
    if verb is None or (method != "GET" and kind.namespaced and not address.namespace):
        raise not_allowed()
    if method == "DELETE":
        body = _delete_options(query) if body is None else body
    elif method != "PATCH" and isinstance(body, dict):
        body = _typed(body, *SUBRESOURCE_TYPES.get(address.subresource, (address.api_version, kind.kind)))
        sent, version = str(body["kind"]), str(body["apiVersion"])
        if not (address.subresource or kind.custom or schema_of(version, sent)):
            raise not_registered(sent, version, kind.kind)
    asked = body.get("dryRun") if method == "DELETE" and isinstance(body, dict) else None
    dry_run = asked or ([query["dryRun"]] if "dryRun" in query else [])
    validation: Any = query.get("fieldValidation") or "Warn"
    problems = [unsupported("dryRun", dry_run, ["All"])] if dry_run not in ([], ["All"]) else []
    problems += [unsupported("fieldValidation", validation, ["", *VALIDATIONS])] * (validation not in VALIDATIONS)
    if problems and method in OPTIONS:
        raise Invalid(OPTIONS[method], "", problems, "meta.k8s.io")
    return ApiRequest(
        verb,
        Key(kind.kind, address.namespace, address.name),
        body,
        address.subresource,
        label_selector=query.get("labelSelector", ""),
        field_selector=query.get("fieldSelector", ""),
        patch_type=patch_type,
        field_validation=validation,
        dry_run=bool(dry_run) and method != "GET",
        field_manager=query.get("fieldManager", ""),
        force=method == "PATCH" and is_on(query, "force"),
    )


def url_of(address: Address, request: ApiRequest) -> str:
    """The path and the query from which `request_to` makes `request` again."""
    options = {
        "labelSelector": request.label_selector,
        "fieldSelector": request.field_selector,
        "fieldValidation": "" if request.field_validation == "Warn" else request.field_validation,
        "fieldManager": request.field_manager,
        "force": "true" * request.force,
        "dryRun": "All" * request.dry_run,
    }
    query = "&".join(f"{name}={escaped(value)}" for name, value in options.items() if value)
    return f"{address}?{query}" if query else str(address)


def options_in(query: str) -> dict[str, str]:
    """The parameters of a query string. Of two with one name, the first counts."""
    pairs = (pair.replace("+", " ").partition("=") for pair in reversed(query.split("&")) if pair)
    return {unescaped(name): unescaped(value) for name, _, value in pairs}


def is_on(query: Mapping[str, str], name: str) -> bool:
    return query.get(name, "0").lower() not in ("0", "false")


def number_in(query: Mapping[str, str], name: str) -> int | None:
    if not (text := query.get(name)):
        return None
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", text):
        raise ApiError("BadRequest", f"strconv.ParseInt: parsing {quote(text)}: invalid syntax")
    return int(text)


def escaped(text: str) -> str:
    return re.sub(rb"[^\w.~:,=-]", lambda byte: b"%%%02X" % byte[0][0], text.encode(errors="replace")).decode()


def unescaped(text: str) -> str:
    data = re.sub(rb"%([0-9A-Fa-f]{2})", lambda code: bytes([int(code[1], 16)]), text.encode(errors="replace"))
    return data.decode(errors="replace")


def _typed(obj: Obj, api_version: str, kind: str) -> Obj:
    """An object may leave its type to the URL, as the Python client's often do."""
    return {**obj, "apiVersion": obj.get("apiVersion") or api_version, "kind": obj.get("kind") or kind}


def _delete_options(query: Mapping[str, str]) -> dict[str, object] | None:
    """A DELETE without a body may have its options in the query."""
    options = {
        "gracePeriodSeconds": number_in(query, "gracePeriodSeconds"),
        "propagationPolicy": query.get("propagationPolicy"),
        "orphanDependents": is_on(query, "orphanDependents") or None,
    }
    return {name: value for name, value in options.items() if value is not None} or None
