import pytest

from tests.connect.support import Api
from tests.views.support import visit


@pytest.fixture
def api(db, wait):
    """A key made on the first page. The wall clock stands, so its writes in a row are one burst."""
    return Api(visit())
