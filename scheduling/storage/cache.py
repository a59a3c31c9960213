"""A cache for values that never change."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")
ALWAYS_KEPT = 2  # a step and its parent, however large


class BoundedCache(Generic[Value]):
    """Forgets the least recently used values once their weights add up to more than `capacity`."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int]) -> None:
        self._capacity = capacity
        self._weigh = weigh
        self._items: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._items:
                return None
            self._items.move_to_end(key)
            return self._items[key][0]

    def put(self, key: Hashable, value: Value) -> Value:
        weight = self._weigh(value)
        with self._lock:
            if key not in self._items:
                self._items[key] = value, weight
                self._weight += weight
            while self._weight > self._capacity and len(self._items) > ALWAYS_KEPT:
                _, (_, dropped) = self._items.popitem(last=False)
                self._weight -= dropped
        return value

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self._weight = 0
