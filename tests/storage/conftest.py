import pytest

from tests.storage.support import copy_of, played


@pytest.fixture
def scenario(db):
    """Two empty nodes, a and b."""
    return copy_of(played())
