"""Running synchronous views under ASGI."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from clustersim import garbage

THREADS = 128  # most only ever wait: `lanes` decides how many work


class PooledHandler(ASGIHandler):
    """Serves a request in one visit to a lasting thread, which keeps its database connection.

    Django's own handler starts a thread and a connection for each request, and holds the thread for as long as a
    stream is open. That cost a fifth of a small request.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        for receiver in (close_old_connections, reset_queries):  # they would visit a thread that has no connection
            request_started.disconnect(receiver)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            await self.handle(scope, receive, send)
            garbage.collect_if_due()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._respond, request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()
