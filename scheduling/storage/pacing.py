from collections.abc import Iterable, Iterator
from typing import TypeVar

from clustersim import lanes

Item = TypeVar("Item")


def paced(items: Iterable[Item], every: int = 100) -> Iterator[Item]:
    """Lets lighter requests pass during a long loop. It may refuse the request, so use it only before a commit."""
    for count, item in enumerate(items, 1):
        yield item
        if count % every == 0:
            lanes.give_way()
