"""My scenarios."""

import html
import re

import pytest

from scheduling.models import Classroom, Scenario
from tests.views.support import LocalTab, has_node, share_path, submit, visit


def listed(tab, section="scenarios"):
    """The address of each title."""
    found = re.search(rf'<section id="{section}".*?</section>', tab.request("GET", "/my/").text, re.DOTALL)
    links = re.findall(r'<a href="([^"]+)">([^<]*)</a>', found[0] if found else "")
    return {html.unescape(title): path for path, title in links}


def manage(tab, action, **fields):
    return submit(tab, f"/my/scenarios/{tab.base.split('/')[2]}/{action}", **fields)


def test_it_lists_ones_own_scenarios_and_shares_but_not_work_in_labs(owner):
    scenario, share = owner.base, share_path(owner)
    owner.open("/labs/first-taint/")
    owner.run("sim node add in-lab")
    assert (listed(owner), listed(owner, "shares")) == ({"My first cluster": scenario}, {"My first cluster": share})
    assert (listed(visit()), listed(visit(), "shares")) == ({}, {})


@pytest.mark.parametrize(("typed", "title"), [(" 污点\n<b>&\0 ", "污点 <b>&"), ("x" * 300, "x" * 200)])
def test_a_new_title_is_one_line_of_text(owner, typed, title):
    manage(owner, "rename", title=typed)
    assert list(listed(owner)) == [title]


def test_an_empty_title_is_refused(owner):
    assert (manage(owner, "rename", title=" ").status, list(listed(owner))) == (400, ["My first cluster"])


def test_a_copy_has_the_history_and_goes_its_own_way(owner):
    manage(owner, "copy")
    copy = LocalTab(cookies=owner.cookies)
    assert has_node(copy.open(listed(owner)["Copy of My first cluster"]), "mine")
    assert not has_node(copy.post("undo"), "mine")
    assert has_node(owner.open(owner.base), "mine")


def test_deleting_a_scenario_keeps_its_shares_and_copies(owner):
    share = share_path(owner)
    manage(owner, "copy")
    manage(owner, "delete")
    assert owner.request("GET", owner.base).status == 404
    assert has_node(owner.open(Scenario.objects.get().get_absolute_url()), "mine")
    assert has_node(LocalTab().open(share), "mine")


def test_a_withdrawn_share_is_gone_in_every_form_but_copies_of_it_stay(owner):
    slug = share_path(owner).split("/")[2]
    reader = visit(f"/s/{slug}/")
    reader.run("sim node add theirs")
    submit(owner, f"/my/shares/{slug}/withdraw")
    assert {reader.request("GET", path).status for path in (f"/s/{slug}/", f"/embed/{slug}/", f"/links/{slug}")} == {
        404
    }
    assert has_node(reader.open(reader.base), "mine")


def test_the_private_link_leads_another_browser_to_the_same_scenarios_and_classes(owner):
    classroom = Classroom.objects.create(owner=Scenario.objects.get().owner, title="Period 3")
    link = re.search(r'/recover/#[^"]+', submit(owner, "/private-link/").text)[0]
    other = visit()
    assert submit(other, "/recover/", link=link).headers["Location"] == "/my/"
    assert listed(other) == {"My first cluster": owner.base}
    assert listed(other, "classes") == {"Period 3": classroom.get_absolute_url()}
    assert other.request("GET", classroom.get_absolute_url()).status < 400
