"""What an HTTP request asks for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scheduling.engine.api import paths
from scheduling.engine.api.errors import not_allowed
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.managed.options import LONGEST_MANAGER
from scheduling.engine.api.paths import Address
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.cluster import Cluster
from scheduling.wire import ages, bodies, discovery, events, forms, reviews, unavailable
from scheduling.wire.forms import Form


@dataclass(frozen=True)
class Call:
    """A request as it was understood. One that is for no stored objects, such as discovery, has no `request`."""

    method: str
    path: str
    query: Mapping[str, str]
    accept: str = ""
    client: str = ""  # the program, as its User-Agent names it: kubectl, helm, k9s
    form: Form = forms.WHOLE
    address: Address | None = None
    kind: Kind | None = None
    request: ApiRequest | None = None  # its body is as the client sent it, with a Secret's values
    review: Any = None  # the body of a question about access
    wall_clock: Callable[[], float] | None = None  # only for a client that counts ages from its own

    @property
    def is_dry_run(self) -> bool:
        return bool(self.request and self.request.dry_run)

    @property
    def is_write(self) -> bool:
        """Whether it is meant to change the cluster, which a dry run is not."""
        return bool(self.request and self.method != "GET" and not self.request.dry_run)

    @property
    def is_watch(self) -> bool:
        return bool(self.request and self.request.verb == "list" and paths.is_on(self.query, "watch"))


def parse(
    cluster: Cluster,
    method: str,
    path: str,
    query: str,
    headers: Mapping[str, str],
    body: bytes,
    wall_clock: Callable[[], float] | None = None,
) -> Call:
    """Understand a request, or raise ApiError. `path` is already percent-decoded, and `query` is not."""
    headers = {name.lower(): value for name, value in headers.items()}
    client = headers.get("user-agent", "").partition("/")[0]
    method, path = "GET" if method == "HEAD" else method, "/" + path.strip("/")
    call = Call(method, path, paths.options_in(query), headers.get("accept", ""), client)
    if ages.are_counted_by(client, headers.get("kubectl-command", "")):
        call = replace(call, wall_clock=wall_clock)
    if not paths.PATH.fullmatch(path):
        return call
    address = paths.address_of(path)
    kind = paths.kind_at(address, discovery.served(cluster))
    call = replace(call, address=address, kind=kind)
    unavailable.check(cluster, address, call.query)
    if (kind.kind, address.subresource) == ("Pod", "log"):
        return call
    content_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    data = bodies.read(method, content_type, body, kind.kind, kind.custom)
    if kind in reviews.KINDS:
        if method != "POST" or address.name:
            raise not_allowed()
        return replace(call, review=data)
    request = paths.request_to(
        kind, method, address, call.query, data, bodies.PATCH_TYPES.get(content_type, "strategic")
    )
    if kind is events.KIND:
        address, request = address._replace(api_version="v1"), events.as_stored(request)
    if method in ("POST", "PUT", "PATCH") and request.patch_type != "apply" and not request.field_manager:
        request = request._replace(field_manager=client[:LONGEST_MANAGER])
    return replace(call, address=address, request=request, form=forms.accepted(call.accept, call.query))
