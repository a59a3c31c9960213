"""Running synchronous views under ASGI."""

import asyncio
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, connection, reset_queries
from django.db.backends.signals import connection_created
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from clustersim import write_queue
from clustersim.client_queues import ClientQueues
from clustersim.turns import Abandoned, Job, Turns
from scheduling.engine.limits import checkpoint

THREADS = 64  # most only wait for their turn; further requests wait for a thread, in order


def tune_interpreter() -> None:
    """Suit Python to serving. Call it once the program is loaded, as what exists by then is never collected."""
    gc.freeze()
    # Clusters are many small objects, which the defaults scan again and again. They hold no reference cycles, so a
    # full collection, which stops the worker for up to a second, has little to free.
    gc.set_threshold(10_000, 10, 200)
    sys.setswitchinterval(0.002)  # how long the event loop waits behind a busy thread


class PooledHandler(ASGIHandler):
    """Serves a request in its turn, on a lasting thread that keeps its database connection.

    Django's own handler starts a thread and a connection for each request, and holds the thread for as long as a
    stream is open. That costs a fifth of a small request.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        for receiver in (close_old_connections, reset_queries):  # they would visit a thread that has no connection
            request_started.disconnect(receiver)
        connection_created.connect(write_queue.join)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._turns = Turns()
        self._client_queues = ClientQueues()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await self.handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        async with self._client_queues.of(request):
            return await self._respond_on_thread(request)

    async def _respond_on_thread(self, request: HttpRequest) -> HttpResponseBase:
        job = Job()
        responding = asyncio.get_running_loop().run_in_executor(self._threads, self._respond, request, job)
        try:
            return await asyncio.shield(responding)
        except asyncio.CancelledError:  # Django's word that the connection has closed
            job.browser_left = True
            await responding  # until then the thread may read the request's body
            raise

    def _respond(self, request: HttpRequest, job: Job) -> HttpResponseBase:
        checkpoint.set(partial(self._turns.checkpoint, job))
        try:
            with self._turns.running(job), connection.execute_wrapper(partial(_note_writes, job)):
                return self.get_response(request)
        except Abandoned:
            return HttpResponse(status=499)  # never sent
        finally:
            close_old_connections()


def _note_writes(job: Job, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    job.has_written |= sql.lstrip().startswith(write_queue.WRITES)
    return execute(sql, *rest)
