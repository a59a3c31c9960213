"""Collecting garbage between requests, when nobody is waiting for the pause to end."""

import gc
import sys

from clustersim import lanes

# Clusters are many small objects, which the default thresholds would scan again and again.
YOUNG_OBJECTS = 2_000
YOUNG_COLLECTIONS = 5
OVERDUE = 10  # only a request that makes this many times the young objects is interrupted
# A full collection stops every request for some tenths of a second. A class leaves it little to find (`Cluster.rest`)
# and a heavy request much, so it is due when the heap has grown, and otherwise seldom.
GROWTH = 1.5
MIDDLE_COLLECTIONS = 300

_blocks_kept = 0  # by the last full collection
_middle_seen = 0


def tune() -> None:
    """Call once the program is loaded: what exists by then is never scanned again."""
    global _blocks_kept
    gc.freeze()
    gc.set_threshold(OVERDUE * YOUNG_OBJECTS, YOUNG_COLLECTIONS, MIDDLE_COLLECTIONS)
    gc.callbacks.append(lanes.discount_collection)
    _blocks_kept = sys.getallocatedblocks()


def collect_if_due() -> None:
    global _blocks_kept, _middle_seen
    objects, young, middle = gc.get_count()
    # Counting blocks walks the heap, and only a middle collection makes garbage old.
    has_grown = middle != _middle_seen and sys.getallocatedblocks() > GROWTH * _blocks_kept
    _middle_seen = middle
    if has_grown or middle >= MIDDLE_COLLECTIONS:
        gc.collect(2)
        _blocks_kept = sys.getallocatedblocks()
    elif objects > YOUNG_OBJECTS:
        gc.collect(1 if young >= YOUNG_COLLECTIONS else 0)
