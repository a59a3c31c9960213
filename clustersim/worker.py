"""A worker process: runs Django for the requests that the server sends to its standard input."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

import django
from django.conf import settings

from clustersim import link
from clustersim.bootstrap import loading
from clustersim.handler import PooledHandler, tune_interpreter
from scheduling.live import relay
from scheduling.live.hub import hub
from scheduling.live.presence import REPORT_SECONDS

logger = logging.getLogger(__name__)


class Request:
    """The `receive` and `send` of one ASGI request."""

    def __init__(self, number: int, worker: "Worker") -> None:
        self.number, self.worker = number, worker
        self.events: asyncio.Queue[Any] = asyncio.Queue()
        self.sent = asyncio.Semaphore(0)
        self.task: asyncio.Task[None] | None = None  # the event loop itself holds a task only weakly

    async def send(self, event: Any) -> None:
        self.worker.write(self.number, event)
        if event.get("more_body"):
            await self.sent.acquire()  # so that a slow tab skips updates, and none pile up in the server


class Worker:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._site = PooledHandler()
        self._requests: dict[int, Request] = {}

    def write(self, number: int, content: Any) -> None:
        """Send a message to the server, from any thread."""
        with suppress(OSError):  # the server has gone, which ends this process
            self._outgoing.write(link.encode(number, content))
            self._outgoing.flush()

    async def run(self) -> None:
        relay.siblings.append(lambda news: self.write(link.NO_REQUEST, news))
        threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            relay.report_presence()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            while True:
                loop.call_soon_threadsafe(self._dispatch, *link.read(self._incoming))
        finally:
            os._exit(0)  # the server has gone, and the database undoes whatever is half written

    def _dispatch(self, number: int, content: Any) -> None:
        if content == link.CLOSE_STREAMS:
            hub.close()
        elif number == link.NO_REQUEST:
            relay.hear(content)
        elif request := self._requests.get(number):
            if content == link.SENT:
                request.sent.release()
            else:
                request.events.put_nowait(content)
        elif content != link.SENT and content["type"] == "http":
            request = self._requests[number] = Request(number, self)
            request.task = asyncio.create_task(self._serve(request, content))

    async def _serve(self, request: Request, scope: Any) -> None:
        try:
            await self._site(scope, request.events.get, request.send)
        except Exception:
            logger.exception("A response failed")
        finally:
            del self._requests[request.number]
            self.write(request.number, link.END)


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # these reach the server too, which first finishes its requests
        signal.signal(stop, signal.SIG_IGN)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing else may touch the pipes: a print would pass for a message, and on Windows an import would wait for one.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with loading():
        django.setup(set_prefix=False)
        import_module(settings.ROOT_URLCONF)
    worker = Worker(incoming, outgoing)
    import_module("scheduling.lti.sender").start()  # its models can be imported only now
    tune_interpreter()
    asyncio.run(worker.run())


if __name__ == "__main__":
    main()
