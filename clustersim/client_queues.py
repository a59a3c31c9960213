"""Queueing a real client's writes before they take a thread.

A scheduler sends hundreds of bindings at once, and they are carried out one by one. If each waited on a thread, none
would be left for its Lease, which it must renew within seconds, or for anybody else.
"""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from weakref import WeakValueDictionary

from django.http import HttpRequest

from scheduling.wire.kubeconfig import PREFIX

APART = ("/leases", "/events")  # which are kept beside the scenario, and need not wait for its steps


class ClientQueues:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[tuple[object, ...], asyncio.Lock] = WeakValueDictionary()

    def of(self, request: HttpRequest) -> AbstractAsyncContextManager[None]:
        if request.method == "GET" or not request.path.startswith(PREFIX):
            return nullcontext()
        key = request.path.removeprefix(PREFIX).partition("/")[0]
        return self._locks.setdefault((key, *(part in request.path for part in APART)), asyncio.Lock())
