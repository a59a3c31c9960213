"""The server's worker processes, as one ASGI application.

A visitor's requests all go to one worker, which therefore has their clusters in memory and counts their pace.
"""

import asyncio
import itertools
import logging
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE
from typing import Any

from django.http import parse_cookie

from clustersim import link
from clustersim.bodies import Receive

logger = logging.getLogger(__name__)


class WorkerProcess:
    """The server's end of one `clustersim.worker`."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.process, self._input, self._output = process, process.stdin, process.stdout
        self._numbers = itertools.count(link.NO_REQUEST + 1)
        self._replies: dict[int, asyncio.Queue[Any]] = {}

    @classmethod
    async def start(cls) -> "WorkerProcess":
        same_code = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", "clustersim.worker"]
        return cls(await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=same_code))

    def write(self, number: int, content: Any) -> None:
        if not self._input.is_closing():
            self._input.write(link.encode(number, content))

    async def read_until_exit(self, on_news: Callable[[Any], None]) -> int:
        """Hand the worker's messages to their requests, and return its exit status."""
        with suppress(EOFError):
            while True:
                number, content = await link.read_async(self._output)
                if number == link.NO_REQUEST:
                    on_news(content)
                elif replies := self._replies.get(number):
                    replies.put_nowait(content)
        self._input.close()
        for replies in self._replies.values():
            replies.put_nowait(link.END)
        return await self.process.wait()

    async def serve(self, scope: Any, receive: Receive, send: Any) -> None:
        number = next(self._numbers)
        replies = self._replies[number] = asyncio.Queue()
        self.write(number, scope)
        passing = asyncio.create_task(self._pass_request(number, receive))
        has_answered = False
        try:
            while not self._output.at_eof() or not replies.empty():
                if (event := await replies.get()) is link.END:
                    break
                await send(event)
                has_answered = True
                if event.get("more_body"):
                    self.write(number, link.SENT)
        finally:
            passing.cancel()
            del self._replies[number]
        if not has_answered:  # a page sends its change again after this status
            await send({"type": "http.response.start", "status": 502})
            await send({"type": "http.response.body"})

    async def _pass_request(self, number: int, receive: Receive) -> None:
        """Pass on the request's body, and then word that its connection has closed."""
        with suppress(ConnectionError):
            while (event := await receive())["type"] == "http.request":
                self.write(number, event)
                await self._input.drain()
            self.write(number, event)

    async def stop(self) -> None:
        self._input.close()
        await self._output.read()  # to its end, which comes as the worker exits
        await self.process.wait()


class Pool:
    def __init__(self) -> None:
        self._workers: list[WorkerProcess] = []
        self._keepers: list[asyncio.Task[None]] = []
        self._in_turn = itertools.count()

    async def start(self, size: int) -> None:
        """Start the workers. Requests wait for one that is still loading."""
        self._workers = [await WorkerProcess.start() for _ in range(size)]
        self._keepers = [asyncio.create_task(self._keep_running(index)) for index in range(size)]

    async def stop(self) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        visitor = visitor_key(scope)
        index = zlib.crc32(visitor.encode()) if visitor else next(self._in_turn)
        await self._workers[index % len(self._workers)].serve(scope, receive, send)

    def close_streams(self) -> None:
        for worker in self._workers:
            worker.write(link.NO_REQUEST, link.CLOSE_STREAMS)

    async def _keep_running(self, index: int) -> None:
        """Pass one worker's news to the others, and replace it whenever it dies."""

        def tell_others(news: Any) -> None:
            for other in self._workers[:index] + self._workers[index + 1 :]:
                other.write(link.NO_REQUEST, news)

        while True:
            status = await self._workers[index].read_until_exit(tell_others)
            logger.error("A worker ended with status %s, and is replaced.", status)
            self._workers[index] = await WorkerProcess.start()


def visitor_key(scope: Any) -> str:
    """What all of a visitor's requests have in common. Empty on a first visit."""
    from scheduling.views.visitors import COOKIE, TOKEN_HEADER  # Django is set up while the workers start
    from scheduling.wire.kubeconfig import PREFIX

    if scope.get("path", "").startswith(PREFIX):
        return scope["path"].removeprefix(PREFIX).partition("/")[0]
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    token = headers.get(TOKEN_HEADER.lower(), "").partition(":")[0]  # without its time and signature
    return token or parse_cookie(headers.get("cookie", "")).get(COOKIE, "")
