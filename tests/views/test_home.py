import pytest

from scheduling.models import Scenario
from tests.views.support import LocalTab, has_node, row_counts, visit

pytestmark = pytest.mark.django_db


def test_a_visit_shows_six_nodes_and_stores_nothing():
    tab = LocalTab()
    assert tab.open().text.count(' data-node="') == 6
    tab.open("/start/update")
    assert tab.request("GET", "/start/stream").status == 204
    assert row_counts() == {}


def test_a_command_that_only_reads_is_answered_and_stores_nothing():
    assert "kube-system" in visit().run("kubectl get namespaces").text
    assert row_counts() == {}


def test_the_first_change_makes_a_copy_that_the_front_door_then_leads_to(owner):
    assert owner.base == Scenario.objects.get().get_absolute_url()
    assert has_node(LocalTab(cookies=owner.cookies).open(), "mine")
    assert not has_node(LocalTab().open(), "mine")


def test_a_second_click_sent_before_the_first_is_answered_reaches_the_same_copy():
    tab = visit()
    tab.attempt("run", command="sim node add first")
    answer = tab.run("sim node add second")
    assert has_node(answer, "first") and has_node(answer, "second")
    assert Scenario.objects.count() == 1


def test_the_starter_opened_again_makes_another_copy(owner):
    again = LocalTab(cookies=owner.cookies)
    again.open("/start/")
    assert not has_node(again.run("sim node add other"), "mine")
    assert row_counts()["Scenario"] == 2


def test_the_front_door_does_not_lead_into_a_lab(owner):
    Scenario.objects.update(origin="lab:taints")
    assert not has_node(owner.open("/"), "mine")


def test_the_database_does_not_hold_the_cookie(owner):
    assert owner.cookies["clustersim_owner"] not in Scenario.objects.get().owner.browsers.get().digest


def test_the_health_check_answers_without_a_cookie(client):
    response = client.get("/healthz")
    assert (response.content, dict(response.cookies)) == (b"ok\n", {})


def test_the_browser_chooses_the_language_and_the_switch_overrides_it(client):
    assert client.get("/", headers={"Accept-Language": "zh-CN,zh;q=0.9"})["Content-Language"] == "zh-hans"
    assert client.post("/language", {"language": "en", "next": "/start/"})["Location"] == "/start/"
    assert client.get("/", headers={"Accept-Language": "zh-CN"})["Content-Language"] == "en"
