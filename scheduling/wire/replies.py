"""A response as bytes, in the version and the form that the client asked for."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import msgspec

from scheduling.engine.api.autoscalers import HPA, as_version
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj, dig, with_fields
from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.api.schema import definitions
from scheduling.engine.cluster import Cluster
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.wire import ages, events, forms, statuses
from scheduling.wire.bodies import JSON, YAML
from scheduling.wire.calls import Call

MOST_WARNING_CHARACTERS = 4096  # as upstream; a proxy refuses long headers


class Reply(NamedTuple):
    code: int
    headers: dict[str, str]
    body: bytes


def render(cluster: Cluster, call: Call, response: ApiResponse) -> Reply:
    body = response.body
    if call.kind and call.request and call.request.verb == "delete" and body["kind"] == call.kind.kind:
        body = statuses.after_deletion(call.kind, body)
    body, headers = _as_asked(cluster, call, body), _warning_header(response.warnings)
    if call.form.is_yaml:
        return Reply(response.code, headers | {"Content-Type": YAML}, dump_yaml(body).encode())
    return Reply(response.code, headers | {"Content-Type": JSON}, _encoded(body))


def watch_event(cluster: Cluster, call: Call, type_: str, obj: Obj) -> bytes:
    """One line of a watch: ADDED, MODIFIED, DELETED or BOOKMARK with an object, or ERROR with a Status."""
    if type_ == "BOOKMARK" and call.form.shape == "Table":  # it has only metadata, which makes no row
        obj = {**obj, "kind": f"{obj['kind']}List", "items": []}
    return _encoded({"type": type_, "object": _as_asked(cluster, call, obj)})


def refusal(error: ApiError) -> ApiResponse:
    return ApiResponse(error.code, error.status(), error=error)


def failure(error: ApiError) -> Reply:
    return as_json(error.code, statuses.with_details(error.status()))


def as_json(code: int, body: Obj, content_type: str = JSON) -> Reply:
    return Reply(code, {"Content-Type": content_type}, _encoded(body))


def as_text(text: bytes) -> Reply:
    return Reply(200, {"Content-Type": "text/plain; charset=utf-8"}, text)


def _encoded(data: Obj) -> bytes:
    return msgspec.json.encode(data) + b"\n"


def _warning_header(warnings: Sequence[str]) -> dict[str, str]:
    header = ""
    for warning in warnings:
        text = re.sub(r"[^ -~]", "?", warning[: MOST_WARNING_CHARACTERS // 2])
        if len(header) + len(text) <= MOST_WARNING_CHARACTERS:
            header += f", 299 - {json.dumps(text)}"
    return {"Warning": header[2:]} if header else {}


def _as_asked(cluster: Cluster, call: Call, body: Obj) -> Obj:
    kind = call.kind
    if body["kind"] == "Status" and body.get("status") == "Failure":
        return statuses.with_details(body)
    if kind and body["kind"] == "Scale":
        kind = replace(kind, kind="Scale")
    if kind is None or body["kind"] not in (kind.kind, f"{kind.kind}List"):
        return body
    body = _in_form(cluster, call, kind, body)
    return ages.moved(body, cluster.now, call.wall_clock(), kind.custom) if call.wall_clock else body


def _in_form(cluster: Cluster, call: Call, kind: Kind, body: Obj) -> Obj:
    if call.form.shape:
        return forms.shaped(Cluster(cluster.store, cluster.limits), kind, call.form, body)
    if not (kind.custom or kind is events.KIND or kind.kind in (HPA, "Node")):
        return body
    served = _with_whole_info if kind.kind == "Node" else partial(_in_version, call)
    if body["kind"] == kind.kind:
        return served(body)
    return _in_version(call, body) | {"items": list(map(served, body["items"]))}


def _with_whole_info(node: Obj) -> Obj:
    """A real server sends every field of `nodeInfo`, even an empty one, and the Python client insists on them."""
    blank = dict.fromkeys(definitions()["io.k8s.api.core.v1.NodeSystemInfo"]["required"], "")
    return with_fields(node, "status", nodeInfo=blank | dig(node, "status", "nodeInfo", default={}))


def _in_version(call: Call, obj: Obj) -> Obj:
    """The versions of a custom kind differ only in name, since no conversion webhook runs."""
    assert call.address
    obj = as_version(obj, call.address.api_version)
    return events.as_served(obj) if call.kind is events.KIND else {**obj, "apiVersion": call.address.api_version}
