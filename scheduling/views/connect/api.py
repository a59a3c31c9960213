"""Answers a real client's requests. The key in the address is its only credential: no cookie counts here."""

from dataclasses import replace
from time import monotonic, thread_time

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils import translation

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import with_fields
from scheduling.engine.api.protocol import ApiResponse
from scheduling.middleware import Middleware
from scheduling.models import SecretValues
from scheduling.storage import client_writes, clock, epochs, housekeeping
from scheduling.storage.cache import BoundedCache
from scheduling.views import rates
from scheduling.views.connect import watching
from scheduling.views.connect.access import Access
from scheduling.views.connect.failures import status_for
from scheduling.views.mounting import fingerprint
from scheduling.views.params import whole_number
from scheduling.views.visitors import address_of
from scheduling.wire import calls, reading, replies
from scheduling.wire.calls import Call
from scheduling.wire.kubeconfig import PREFIX
from scheduling.wire.replies import Reply

POLLING_SECONDS = 10  # a client that asks the same again this soon is waiting for something
_asked_at: BoundedCache[list[float]] = BoundedCache(10_000, lambda _: 1)


class ApiMiddleware(Middleware):
    """Takes the requests under a key's address, before anything that reads a cookie or answers with a page."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(PREFIX):
            return self.get_response(request)
        secret, _, path = request.path.removeprefix(PREFIX).partition("/")
        with translation.override(None):  # Kubernetes speaks English
            try:
                response = _serve(request, secret, path)
            except Exception as error:
                response = _failure(error)
        response.setdefault("Cache-Control", "no-store")
        response["Content-Security-Policy"] = "default-src 'none'; sandbox"
        return response


def _serve(request: HttpRequest, secret: str, path: str) -> HttpResponseBase:
    _admit(request)
    access, limits = Access.of(secret), settings.LIMITS
    rates.work.check(access.holder, limits.work_seconds)
    started = thread_time()
    try:
        query = request.META.get("QUERY_STRING", "")
        call = calls.parse(
            access.place.cluster, request.method or "", path, query, request.headers, request.body, clock.wall_time
        )
        if call.is_watch:
            return watching.stream(secret, access, call, address_of(request))
        if call.request is None:
            return _http(reading.answer(access.place.cluster, call, may_write=access.scenario is not None))
        if call.method == "GET":
            return _http(_read(access.on_time(_is_repeated(access, call)), call))
        return _http(_write(access.on_time(is_waiting=False), call, _client(request, access)))
    finally:
        rates.work.charge(access.holder, limits.work_seconds, thread_time() - started)


def _admit(request: HttpRequest) -> None:
    rates.requests.take(address_of(request), settings.LIMITS.address_requests)
    try:
        request.get_host()
    except DisallowedHost:
        text = "this server does not answer to that name; add it to CLUSTERSIM_ALLOWED_HOSTS"
        raise ApiError("BadRequest", text) from None
    if "Origin" in request.headers or request.headers.get("Sec-Fetch-Site", "none") != "none":
        raise ApiError("Forbidden", "a key is for programs such as kubectl, and a web page may not use it")
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if (whole_number(request.headers.get("Content-Length")) or 0) > most:
        raise ApiError("RequestEntityTooLarge", f"Request entity too large: limit is {most}")


def _read(access: Access, call: Call, unsaved: SecretValues | None = None) -> Reply:
    assert call.request
    aside = housekeeping.side_objects(access.scenario, call.request.key.kind)
    return _reply(access, call, reading.respond(housekeeping.including(access.place.cluster, aside), call), unsaved)


def _write(access: Access, call: Call, client: str) -> Reply:
    scenario = access.scenario
    assert call.request and call.kind
    if scenario is None:
        raise ApiError("Forbidden", f"{call.kind.resource} is forbidden: the key of a share can only read")
    if call.is_dry_run:
        return _read(access, *client_writes.prepared(scenario, access.place, call))
    if call.request.key.kind in housekeeping.KEPT:
        # Counted apart, as a scheduler that cannot renew its Lease exits.
        rates.changes.take(f"{call.request.key.kind} {access.holder}", settings.LIMITS.changes)
        own = client_writes.prepared(scenario, access.place, call)[0].request
        assert own
        if response := housekeeping.write(scenario, access.place.cluster, own):
            return _reply(access, call, response)
    rates.changes.take(access.holder, settings.LIMITS.changes)
    place, response = client_writes.write(scenario, call, client)
    return _reply(replace(access, place=place), call, response)


def _reply(access: Access, call: Call, response: ApiResponse, unsaved: SecretValues | None = None) -> Reply:
    body, cluster = response.body, access.place.cluster
    if call.kind and body.get("kind") == f"{call.kind.kind}List":
        version = epochs.version(access.epoch, cluster.serial)
        body = with_fields(body, "metadata", resourceVersion=version) | {"items": access.shown(body["items"])}
    else:
        body = access.shown([body], unsaved)[0]
    return replies.render(cluster, call, response._replace(body=body))


def _is_repeated(access: Access, call: Call) -> bool:
    asked = hash((access.key.digest, call.path, call.query.get("continue")))
    times = _asked_at.get(asked) or _asked_at.put(asked, [-POLLING_SECONDS])
    earlier, times[0] = times[0], monotonic()
    return times[0] - earlier < POLLING_SECONDS


def _client(request: HttpRequest, access: Access) -> str:
    """What the requests of one program have in common. kubectl names each of its runs."""
    program = request.headers.get("User-Agent", "").partition("/")[0]
    return fingerprint(str(access.key.pk), program, request.headers.get("Kubectl-Session", ""))


def _failure(error: Exception) -> HttpResponse:
    status = status_for(error)
    response = _http(replies.as_json(status["code"], status))
    if seconds := status.get("details", {}).get("retryAfterSeconds"):
        response["Retry-After"] = str(seconds)
    return response


def _http(reply: Reply) -> HttpResponse:
    return HttpResponse(reply.body, status=reply.code, headers=reply.headers | {"Content-Length": str(len(reply.body))})
