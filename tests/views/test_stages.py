"""The kinds of stage."""

import pytest

from tests.views.support import LocalTab, has_node, visit

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.views.sources")]


def test_a_post_from_another_site_does_not_replace_the_owners_cookie():
    forger = LocalTab()
    assert forger.request("POST", "/start/run", "command=ls", {"Accept": "text/html"}).status == 403
    assert "clustersim_owner" not in forger.cookies


def test_a_viewer_may_make_a_copy_and_change_that(owner):
    viewer = visit("/test-watched/")
    viewer.post("fork")
    assert has_node(viewer.run("sim node add theirs"), "mine")
    assert not has_node(owner.open(owner.base), "theirs")


def test_a_sticky_stage_keeps_the_copy_at_its_own_address():
    tab = visit("/test-sticky/")
    tab.run("sim node add kept")
    assert tab.base == "/test-sticky/"
    assert has_node(tab.open(tab.base), "kept")
