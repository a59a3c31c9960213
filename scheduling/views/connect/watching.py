"""Keeping a watch open on the event loop. It takes a thread only while it has something to work out."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic, thread_time
from typing import TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.http import StreamingHttpResponse
from django.utils import translation

from scheduling.engine.api import paths
from scheduling.live import relay
from scheduling.live.hub import Notice, hub
from scheduling.storage import housekeeping, waiting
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

Value = TypeVar("Value")
_threads = ThreadPoolExecutor(4, thread_name_prefix="watch")
_reading: dict[Hashable, asyncio.Future[Access]] = {}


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
    holder, scenario = watch.access.holder, watch.access.scenario
    topics = [watch.access.key.topic]
    if scenario:
        topics += [scenario.topic, housekeeping.topic(scenario, watch.kind.kind)]
    with streaming.counted(holders), hub.subscribe(*topics) as subscription:
        try:
            yield await _in_thread(holder, watch.first_lines)
            marked, notice = monotonic(), None
            while not subscription.closed:
                access = await _access_after(notice, secret, holder)
                if lines := await _in_thread(holder, partial(watch.next_lines, access)):
                    yield lines
                if monotonic() >= min(marked + QUIET_SECONDS, ends):
                    # A proxy drops a silent connection. Clients pass over a space before the next event.
                    yield watch.bookmark() or (b" " if settings.SITE_URL and monotonic() < ends else b"")
                    marked = monotonic()
                if marked >= ends:
                    return
                quiet = min(marked + QUIET_SECONDS, ends) - monotonic()
                notice = await subscription.next(min(_until_due(watch), quiet))
        except Exception as error:
            yield watch.line("ERROR", status_for(error))


async def _access_after(notice: Notice | None, secret: str, holder: str) -> Access:
    """What the key opens now. Of the watches that one notice wakes, one reads it for all."""
    asked = (secret, notice.id if notice else object())
    if asked not in _reading:
        _reading[asked] = _in_thread(holder, lambda: Access.of(secret).on_time(is_waiting=True))
        _reading[asked].add_done_callback(lambda _: _reading.pop(asked))
    return await asyncio.shield(_reading[asked])


def _until_due(watch: Watch) -> float:
    seconds = waiting.seconds_until_due(watch.access.place)
    # An event is still due if the clock is far behind, or the history full.
    return QUIET_SECONDS if seconds is None else seconds or BEHIND_WAIT


def _in_thread(holder: str, work: Callable[[], Value]) -> asyncio.Future[Value]:
    def charged() -> Value:
        started = thread_time()
        try:
            with translation.override(None):
                rates.work.check(holder, settings.LIMITS.work_seconds)
                return work()
        finally:
            rates.work.charge(holder, settings.LIMITS.work_seconds, thread_time() - started)
            close_old_connections()

    return asyncio.get_running_loop().run_in_executor(_threads, charged)
