import pytest

from clustersim import garbage

KEPT = 1000


@pytest.fixture
def after_a_request(monkeypatch):
    """Gives the generations that are collected, for the collector's counts and the size of the heap."""
    monkeypatch.setattr(garbage, "_blocks_kept", KEPT)
    monkeypatch.setattr(garbage, "_middle_seen", 0)

    def collect(counts, blocks=KEPT):
        collected = []
        monkeypatch.setattr(garbage.gc, "get_count", lambda: counts)
        monkeypatch.setattr(garbage.gc, "collect", collected.append)
        monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: blocks)
        garbage.collect_if_due()
        return collected

    return collect


@pytest.mark.parametrize(
    ("counts", "generations"),
    [
        ((garbage.YOUNG_OBJECTS, 99, 99), []),
        ((garbage.YOUNG_OBJECTS + 1, 0, 0), [0]),
        ((garbage.YOUNG_OBJECTS + 1, garbage.YOUNG_COLLECTIONS, 0), [1]),
        ((garbage.YOUNG_OBJECTS + 1, 0, garbage.MIDDLE_COLLECTIONS), [2]),
    ],
)
def test_each_generation_gets_its_turn_between_requests(after_a_request, counts, generations):
    assert after_a_request(counts) == generations


def test_a_grown_heap_is_collected_whole_and_then_sets_the_standard(after_a_request):
    assert after_a_request((0, 0, 1), blocks=2 * KEPT) == [2]
    assert after_a_request((0, 0, 2), blocks=2 * KEPT) == []
    assert after_a_request((0, 0, 3), blocks=4 * KEPT) == [2]
