import pytest

from clustersim import garbage


@pytest.mark.parametrize(
    ("counts", "generations"),
    [
        ((garbage.YOUNG_OBJECTS, 99, 99), []),
        ((garbage.YOUNG_OBJECTS + 1, 0, 0), [0]),
        ((garbage.YOUNG_OBJECTS + 1, garbage.YOUNG_COLLECTIONS, 0), [1]),
        ((garbage.YOUNG_OBJECTS + 1, 0, garbage.MIDDLE_COLLECTIONS), [2]),
    ],
)
def test_each_generation_gets_its_turn_between_requests(counts, generations, monkeypatch):
    collected = []
    monkeypatch.setattr(garbage.gc, "get_count", lambda: counts)
    monkeypatch.setattr(garbage.gc, "collect", collected.append)
    garbage.collect_if_due()
    assert collected == generations
