import re
from urllib.parse import urlencode

import pytest

from scheduling.models import RecoveryKey
from tests.server.client import shown
from tests.views.support import submit, visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def learner():
    tab = visit("/labs/drain/")
    tab.post("lab/answer", task=0, answer="node-1")
    return tab


def make_link(tab):
    replaces = re.search(r'name="replaces" value="(\w*)"', tab.request("GET", "/private-link/").text)[1]
    page = submit(tab, "/private-link/", replaces=replaces).text
    return re.search(r'value="(http[^"]*/recover/#[\w-]+)"', page)[1]


def recover(tab, link):
    return submit(tab, "/recover/", link=link).status


def tasks_done(tab):
    return shown(tab.open("/labs/drain/").text, "done")


def test_the_link_carries_progress_to_another_browser_and_the_first_keeps_it(learner):
    phone, link = visit(), make_link(learner)
    assert recover(phone, f" Mine: {link[:-9]}\r\n{link[-9:]}.") == 302
    assert (tasks_done(phone), tasks_done(learner)) == ("1", "1")


def test_a_new_link_ends_the_old_one_and_neither_is_stored(learner):
    old, new, phone = make_link(learner), make_link(learner), visit()
    assert (recover(phone, old), recover(phone, ""), tasks_done(phone)) == (404, 404, "0")
    assert new.partition("#")[2] not in RecoveryKey.objects.get().digest


def test_reloading_the_page_that_shows_the_link_does_not_end_it(learner):
    link = make_link(learner)
    assert submit(learner, "/private-link/", replaces="").status == 302
    assert recover(visit(), link) == 302


def test_a_new_link_shuts_out_the_other_browsers_only_if_asked(learner):
    lectern = visit()
    recover(lectern, make_link(learner))
    make_link(learner)
    assert tasks_done(lectern) == "1"
    submit(learner, "/private-link/", only_here="on")
    assert (tasks_done(lectern), tasks_done(learner)) == ("0", "1")


def test_another_site_cannot_use_a_link_on_a_visitors_behalf(learner):
    assert visit().request("POST", "/recover/", urlencode({"link": make_link(learner)})).status == 403


def test_a_browser_with_work_of_its_own_is_warned(learner):
    assert "leave behind" in learner.request("GET", "/recover/").text
    assert "leave behind" not in visit().request("GET", "/recover/").text
