import pytest

from tests.views.support import visit


@pytest.fixture
def owner(db):
    """A tab on its own scenario: the starter with one more node, `mine`."""
    tab = visit()
    tab.run("sim node add mine")
    return tab
