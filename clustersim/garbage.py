"""Collecting garbage between requests, when nobody is waiting for the pause to end."""

import gc

from clustersim import lanes

# Clusters are many small objects, which the default thresholds would scan again and again. Old ones cannot wait long:
# a cluster that has left the cache is a cycle, and holds its objects until then.
YOUNG_OBJECTS = 2_000
YOUNG_COLLECTIONS = 5
MIDDLE_COLLECTIONS = 60
OVERDUE = 10  # only a request that makes this many times the young objects is interrupted


def tune() -> None:
    """Call once the program is loaded: what exists by then is never scanned again."""
    gc.freeze()
    gc.set_threshold(OVERDUE * YOUNG_OBJECTS, YOUNG_COLLECTIONS, MIDDLE_COLLECTIONS)
    gc.callbacks.append(lanes.discount_collection)


def collect_if_due() -> None:
    objects, young, middle = gc.get_count()
    if objects > YOUNG_OBJECTS:
        gc.collect(2 if middle >= MIDDLE_COLLECTIONS else 1 if young >= YOUNG_COLLECTIONS else 0)
