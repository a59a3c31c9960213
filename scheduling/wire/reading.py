"""Answers everything that leaves the cluster as it is: reads and dry runs."""

from scheduling.engine.api.errors import ApiError, SimulatorLimit, no_such_resource, not_allowed
from scheduling.engine.api.handlers import handle
from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet.machine import KUBELET_VERSION
from scheduling.engine.limits import LimitExceeded
from scheduling.wire import discovery, logs, openapi, paging, replies, reviews
from scheduling.wire.calls import Call
from scheduling.wire.replies import Reply

HEALTH = ("/healthz", "/livez", "/readyz")
MAJOR, MINOR, _ = KUBELET_VERSION.removeprefix("v").split(".")
VERSION = {
    **dict.fromkeys(("buildDate", "compiler", "gitCommit", "gitTreeState", "goVersion"), ""),  # clients require them
    "major": MAJOR,
    "minor": MINOR,
    "gitVersion": KUBELET_VERSION,
    "platform": "linux/amd64",
}


def answer(cluster: Cluster, call: Call, may_write: bool = True) -> Reply:
    """The whole reply to a call that is neither a write nor a watch. `may_write` is for those that ask "may I?"."""
    try:
        if call.request:
            return replies.render(cluster, call, respond(cluster, call))
        if call.kind and call.kind in reviews.KINDS:
            return replies.as_json(201, reviews.answer(call.kind, call.review, may_write))
        if call.method != "GET":
            raise not_allowed()
        if call.address:
            return replies.as_text(
                logs.text_of(cluster, Key("Pod", call.address.namespace, call.address.name), call.query)
            )
        return _about_server(cluster, call)
    except ApiError as error:
        return replies.failure(error)
    except LimitExceeded as error:
        return replies.failure(SimulatorLimit(error.message))


def respond(cluster: Cluster, call: Call) -> ApiResponse:
    """The object, List or Status for a read or a dry run that has a `request`."""
    assert call.request and not call.is_write
    # Even a read counts its work and gathers warnings, and other threads may hold this cluster.
    own = cluster.copy() if call.is_dry_run else Cluster(cluster.store, cluster.limits)
    try:
        response = handle(own, call.request)
        if response.error or call.request.verb != "list":
            return response
        whole = response.body | {"metadata": {"resourceVersion": str(cluster.serial)}}
        return response._replace(body=whole if call.is_watch else paging.page(whole, call.query))
    except LimitExceeded as error:
        return replies.refusal(SimulatorLimit(error.message))
    except ApiError as error:
        return replies.refusal(error)


def watched(cluster: Cluster, call: Call) -> list[Obj]:
    """The objects that a watch selects now. Raises ApiError for a bad selector, or a kind that has gone."""
    response = respond(cluster, call)
    if response.error:
        raise response.error
    return response.body["items"]


def _about_server(cluster: Cluster, call: Call) -> Reply:
    path = call.path
    if path.removesuffix("/ping") in HEALTH:
        return replies.as_text(b"ok")
    if path == "/openapi/v2" and "protobuf" in call.accept:
        return Reply(200, {"Content-Type": openapi.V2_PROTOBUF_TYPE}, openapi.V2_PROTOBUF)
    if discovery.is_aggregated(path, call.accept):
        return replies.as_json(200, discovery.aggregated(cluster, path), discovery.AGGREGATED)
    if (found := _document(cluster, path)) is None:
        raise no_such_resource()
    reply = replies.as_json(200, found)
    if path.startswith(openapi.ROOT) and "hash" in call.query:
        reply.headers["Cache-Control"] = "private, max-age=86400"
    return reply


def _document(cluster: Cluster, path: str) -> Obj | None:
    if path == "/":
        return {"paths": ["/api", "/apis", *HEALTH, openapi.ROOT, "/version"]}
    if path == "/version":
        return VERSION
    if path == "/openapi/v2":
        return openapi.V2
    if path == openapi.ROOT:
        return openapi.index(cluster)
    return openapi.document(cluster, path) if path.startswith(openapi.ROOT) else discovery.document(cluster, path)
