import pytest


@pytest.fixture(autouse=True)
def _full_allowances():
    """Every test client has the same address, so one test's requests must not count against the next."""
    from scheduling.views import rates

    for rate in (rates.requests, rates.changes, rates.work, rates.new_scenarios):
        rate.clear()
