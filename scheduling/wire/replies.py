"""A response as bytes, in the form that the client accepts: plain, a Table, or metadata only."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.api.tables import table_of
from scheduling.engine.cluster import Cluster
from scheduling.wire.calls import Call

JSON = "application/json"
META = "meta.k8s.io/v1"


class Reply(NamedTuple):
    code: int
    headers: dict[str, str]
    body: bytes


def render(cluster: Cluster, call: Call, response: ApiResponse) -> Reply:
    return as_json(response.code, _shaped(cluster, call, response.body), response.warnings)


def watch_event(cluster: Cluster, call: Call, type_: str, obj: Obj) -> bytes:
    """One line of a watch: ADDED, MODIFIED, DELETED or BOOKMARK with an object, or ERROR with a Status."""
    return _encoded({"type": type_, "object": _shaped(cluster, call, obj)})


def refusal(error: ApiError) -> ApiResponse:
    return ApiResponse(error.code, error.status(), error=error)


def failure(error: ApiError) -> Reply:
    return as_json(error.code, error.status())


def as_json(code: int, body: Obj, warnings: Sequence[str] = ()) -> Reply:
    headers = {"Content-Type": JSON}
    if warnings:
        headers["Warning"] = ", ".join(f"299 - {json.dumps(warning)}" for warning in warnings)
    return Reply(code, headers, _encoded(body))


def _encoded(data: Obj) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _shaped(cluster: Cluster, call: Call, body: Obj) -> Obj:
    if "as=Table" not in call.accept or not call.kind or body["kind"] not in (call.kind.kind, f"{call.kind.kind}List"):
        return body
    table = table_of(Cluster(cluster.store), call.kind, [body] if body["kind"] == call.kind.kind else body["items"])
    return table | {"metadata": {"resourceVersion": body["metadata"].get("resourceVersion", "")}}
