"""Answering a request with a stream of server-sent events."""

import threading
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, contextmanager, nullcontext

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scheduling.live import relay
from scheduling.live.frames import GZIP_HEADER
from scheduling.live.presence import presence
from scheduling.live.streams import Feed, frames
from scheduling.storage.errors import Refusal
from scheduling.views.params import whole_number
from scheduling.views.visitors import visitor_of

_open: Counter[str] = Counter()
_open_lock = threading.Lock()


class EventStreamResponse(StreamingHttpResponse):
    """A response whose body is closed as soon as its tab leaves.

    Django closes only its own wrapper, which would leave the tab counted until the next garbage collection.
    """

    def __init__(
        self, body: AsyncIterator[bytes], headers: dict[str, str], content_type: str = "text/event-stream"
    ) -> None:
        super().__init__(body, content_type=content_type, headers=headers)
        self._body = body

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._body


def event_stream(request: HttpRequest, feed: Feed) -> StreamingHttpResponse:
    """Stream `feed` to the tab `?page=`, from the version in Last-Event-ID or `?version=`."""
    visitor, limits = visitor_of(request), settings.LIMITS
    allowed = {visitor.digest: limits.streams, visitor.address: limits.address_streams, "": limits.total_streams}
    if is_full(allowed):
        raise Refusal(_("Too many pages are open for live updates. Close some tabs."), 429)
    version = whole_number(request.headers.get("Last-Event-ID") or request.GET.get("version"))
    language = get_language() or settings.LANGUAGE_CODE
    source = frames(feed, language, -1 if version is None else version, request.GET.get("page", ""))
    compressed = "gzip" in request.headers.get("Accept-Encoding", "")

    async def body() -> AsyncIterator[bytes]:
        attending = presence.attending(feed.counted_in, visitor.digest) if feed.counted_in else nullcontext()
        with counted(list(allowed)), attending:
            async with aclosing(source):
                if compressed:
                    yield GZIP_HEADER
                async for frame in source:
                    yield frame.deflated if compressed else frame.plain

    relay.listen()
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return EventStreamResponse(body(), headers)


def is_full(allowed: dict[str, int]) -> bool:
    """Whether one of the holders has as many streams open as it is allowed."""
    return any(_open[holder] >= limit for holder, limit in allowed.items())


@contextmanager
def counted(names: list[str]) -> Iterator[None]:
    global _open
    holders = Counter(names)
    with _open_lock:
        _open += holders
    try:
        yield
    finally:
        with _open_lock:
            _open -= holders
