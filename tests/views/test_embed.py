import pytest

from scheduling.models import Owner, Scenario, Share
from tests.views.support import FramedTab, embed_of, has_node


@pytest.fixture
def frame(owner):
    return embed_of(owner)


def test_an_embed_keeps_its_changes_and_its_address_without_cookies(owner, frame):
    address = frame.base
    frame.run("sim node add first")
    assert has_node(frame.run("sim node add second"), "first")
    assert (frame.base, Owner.objects.count(), Scenario.objects.count()) == (address, 2, 2)
    assert not has_node(owner.open(owner.base), "first")


def test_each_reader_of_an_embed_starts_from_the_share(frame):
    frame.run("sim node add first")
    other = FramedTab()
    other.page = frame.page
    other.open(frame.base)
    assert not has_node(other.run("sim node add second"), "first")


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Clustersim-Token": "x"}]
)
def test_an_embed_needs_its_own_origin_and_a_signed_token(frame, headers):
    assert frame.attempt("run", headers=headers, command="sim node add forged").status == 403


def test_an_embed_never_acts_as_the_owner_of_the_cookie(owner, frame):
    owner.credentials = frame.credentials
    assert owner.attempt("undo").status == 404


def test_a_withdrawn_embed_says_so_inside_its_frame(frame):
    Share.objects.all().delete()
    answer = frame.request("GET", frame.base, headers={"Accept": "text/html"})
    assert (answer.status, "X-Frame-Options" in answer.headers) == (404, False)
    assert "withdrawn" in answer.text and "<form" not in answer.text
