from clustersim import lanes


def lane_after(seconds, visitor, monkeypatch):
    monkeypatch.setattr(lanes.Job, "seconds", seconds)
    with lanes.request(visitor) as job:
        lanes.give_way()
        return "slow" if job.in_slow_lane else "quick"


def test_after_a_heavy_request_only_that_visitor_leaves_the_quick_lane_sooner_and_only_for_a_while(monkeypatch):
    monkeypatch.setattr(lanes, "_reduced_until", {})
    assert lane_after(0.1, "heavy", monkeypatch) == "quick"
    assert lane_after(1, "heavy", monkeypatch) == "slow"
    assert [lane_after(0.1, visitor, monkeypatch) for visitor in ("heavy", "other")] == ["slow", "quick"]
    assert lane_after(0.01, "heavy", monkeypatch) == "quick"
    later = lanes.time.monotonic() + lanes.REDUCED_FOR_SECONDS + 1
    monkeypatch.setattr(lanes.time, "monotonic", lambda: later)
    assert lane_after(0.1, "heavy", monkeypatch) == "quick"


def test_a_garbage_collection_is_not_charged_to_the_request_that_set_it_off(monkeypatch):
    monkeypatch.setattr(lanes.time, "thread_time", iter([10, 11, 15, 17]).__next__)
    with lanes.request() as job:
        lanes.discount_collection("start", {})
        lanes.discount_collection("stop", {})
        assert job.seconds == 3


def test_a_request_goes_ahead_without_a_place_once_the_quick_lane_is_stuck(monkeypatch):
    monkeypatch.setattr(lanes, "STUCK_SECONDS", 0)
    with lanes.request() as first, lanes.request() as second:
        assert (first.in_quick_lane, second.in_quick_lane) == (True, False)
    with lanes.request() as third:
        assert third.in_quick_lane
