import pytest

from scheduling.views.classroom.joining import wrong_codes
from tests.classroom.support import Lesson


@pytest.fixture
def lesson(db):
    wrong_codes.clear()
    return Lesson()
