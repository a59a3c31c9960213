"""Who may do what, over every route under a stage."""

import html
import json
import re

import pytest
from django.urls import URLResolver

from scheduling.models import Owner, Scenario
from scheduling.views import stage_urls
from tests.views.support import LocalTab, has_node, row_counts, visit

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.views.sources")]
CHANGES = {
    "run": {"command": "sim node add intruder"},
    "rename": {"title": "Taken"},
    "goto": {"step": 0},
    "clock": {"action": "play"},
    **{route: {} for route in ("undo", "redo", "reset", "tick", "share")},
}


def routes(patterns=stage_urls.urlpatterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<[^>]+>", "1", str(pattern.pattern))
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


class FramedTab(LocalTab):
    """Has no cookies, as in a frame on another site."""

    def request(self, method, path, body=None, headers=None):
        answer = super().request(method, path, body, headers)
        assert "clustersim_owner" not in self.cookies
        self.cookies.clear()
        if found := re.search(r'\{"Clustersim-Token": "[^"]+"\}', html.unescape(answer.text)):
            self.token = json.loads(found[0])
        return answer

    def credentials(self):
        return {**self.token, "Origin": self.url}


@pytest.fixture
def frame():
    tab = FramedTab()
    tab.open("/test-framed/")
    return tab


def test_no_route_shows_or_changes_another_visitors_scenario(owner):
    stranger = visit()
    stranger.run("sim node add theirs")
    stranger.base = owner.base
    for route in routes():
        statuses = {stranger.request("GET", owner.base + route).status, stranger.attempt(route).status}
        assert statuses in ({404}, {404, 405}), route


def test_every_route_needs_the_csrf_token_for_a_post(owner):
    assert {owner.attempt(route, headers={"X-CSRFToken": ""}).status for route in routes()} == {403}


def test_a_post_from_another_site_does_not_replace_the_owners_cookie():
    forger = LocalTab()
    assert forger.request("POST", "/start/run", "command=ls", {"Accept": "text/html"}).status == 403
    assert "clustersim_owner" not in forger.cookies


def test_no_route_stores_anything_on_a_get():
    crawler = LocalTab()
    assert max(crawler.request("GET", f"/start/{route}").status for route in routes()) < 500
    assert row_counts() == {}


def test_a_viewer_sees_the_scenario_but_cannot_change_it(owner):
    viewer = LocalTab()
    assert has_node(viewer.open("/test-watched/"), "mine")
    assert {viewer.attempt(route, **fields).status for route, fields in CHANGES.items()} == {403}
    assert Scenario.objects.get().version == 1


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


def test_an_embed_works_without_cookies(frame):
    frame.run("sim node add first")
    assert has_node(frame.run("sim node add second"), "first")
    assert Owner.objects.count() == 1


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://elsewhere.example"}, {"Origin": "null"}, {"Clustersim-Token": "x"}]
)
def test_an_embed_needs_its_own_origin_and_a_signed_token(frame, headers):
    assert frame.attempt("run", headers=headers, command="sim node add forged").status == 403


def test_an_embed_never_acts_as_the_owner_of_the_cookie(owner, frame):
    owner.credentials = frame.credentials
    assert owner.attempt("undo").status == 404


def test_only_an_embed_may_be_framed(client):
    page, embed = client.get("/"), client.get("/test-framed/")
    assert (page["X-Frame-Options"], "frame-ancestors 'none'" in page["Content-Security-Policy"]) == ("DENY", True)
    assert ("X-Frame-Options" in embed, "frame-ancestors" in embed["Content-Security-Policy"]) == (False, False)
