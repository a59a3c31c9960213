"""Keeping a watch open on the event loop. It takes a thread only while it has something to work out."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic, thread_time

from django.conf import settings
from django.db import close_old_connections
from django.http import StreamingHttpResponse

from scheduling.engine.api import paths
from scheduling.live import relay
from scheduling.live.hub import hub
from scheduling.storage import waiting
from scheduling.storage.errors import Refusal
from scheduling.views import rates, streaming
from scheduling.views.connect.access import Access
from scheduling.views.connect.failures import status_for
from scheduling.views.connect.watch import Watch
from scheduling.wire.calls import Call

WATCHES_FOR_A_STREAM = 4  # kube-scheduler alone opens about twenty
LONGEST_SECONDS = 3600
QUIET_SECONDS = 60  # between bookmarks, and between checks of the key where nothing changes
BEHIND_WAIT = 0.5

_threads = ThreadPoolExecutor(4, thread_name_prefix="watch")


def stream(secret: str, access: Access, call: Call, address: str) -> StreamingHttpResponse:
    limits = settings.LIMITS
    own = limits.streams * WATCHES_FOR_A_STREAM
    allowed = {access.holder: own, address: limits.address_streams, "": limits.total_streams}
    if streaming.is_full(allowed):
        raise Refusal("too many watches are open; close a client", 429)
    seconds = min(paths.number_in(call.query, "timeoutSeconds") or LONGEST_SECONDS, LONGEST_SECONDS)
    watch = Watch(access, call)
    relay.listen()
    body = _body(secret, watch, monotonic() + seconds, list(allowed))
    return streaming.EventStreamResponse(body, {"X-Accel-Buffering": "no"}, "application/json")


async def _body(secret: str, watch: Watch, ends: float, holders: list[str]) -> AsyncIterator[bytes]:
    def news() -> bytes:
        return watch.next_lines(Access.of(secret).on_time(is_waiting=True))

    async def in_thread(work: Callable[[], bytes]) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(_threads, _charged, work, watch.access.holder)

    scenario, key = watch.access.scenario, watch.access.key
    topics = [key.topic, scenario.topic] if scenario else [key.topic]
    with streaming.counted(holders), hub.subscribe(*topics) as subscription:
        try:
            yield await in_thread(watch.first_lines)
            marked = monotonic()
            while not subscription.closed:
                if lines := await in_thread(news):
                    yield lines
                if monotonic() >= min(marked + QUIET_SECONDS, ends):
                    # A proxy drops a silent connection. Clients pass over a space before the next event.
                    yield watch.bookmark() or (b" " if settings.SITE_URL and monotonic() < ends else b"")
                    marked = monotonic()
                if marked >= ends:
                    return
                await subscription.next(min(_until_due(watch), min(marked + QUIET_SECONDS, ends) - monotonic()))
        except Exception as error:
            yield watch.line("ERROR", status_for(error))


def _until_due(watch: Watch) -> float:
    seconds = waiting.seconds_until_due(watch.access.place)
    # An event is still due if the clock is far behind, or the history full.
    return QUIET_SECONDS if seconds is None else seconds or BEHIND_WAIT


def _charged(work: Callable[[], bytes], holder: str) -> bytes:
    started = thread_time()
    try:
        rates.work.check(holder, settings.LIMITS.work_seconds)
        return work()
    finally:
        rates.work.charge(holder, settings.LIMITS.work_seconds, thread_time() - started)
        close_old_connections()
