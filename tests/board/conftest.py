import pytest

from tests.views.support import visit


@pytest.fixture
def tab(db):
    """A first visit, which shows the starter cluster."""
    return visit()
