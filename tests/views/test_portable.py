import base64
import json
import re
import textwrap
import zlib

import pytest

from scheduling.models import Owner, Scenario, Share, Step
from scheduling.storage import portable
from scheduling.storage.history import History
from scheduling.storage.places import Place
from scheduling.terminal.scenario import parse_scenario
from tests.storage.support import EVICT_IN_A_MINUTE, contents, copy_of, do, played
from tests.views.support import has_node, row_counts, share_path, submit, visit

pytestmark = pytest.mark.django_db
MOST = 2**20


def code_of(payload):
    data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return "v1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def test_a_link_opens_with_its_title_step_and_pod_where_nothing_of_it_is_stored(owner):
    owner.run("sim node add later")
    owner.post("rename", title="污点 <b>")
    dialog = owner.request("GET", f"/links/{share_path(owner).split('/')[2]}?kind=portable&step=1&pod=default/db-0")
    link = re.search(r'http://testserver/open/#[^"]+', dialog.text)[0]
    for model in (Share, Scenario, Owner, Step):
        model.objects.all().delete()

    reader = visit()
    assert "污点 &lt;b&gt;" in submit(reader, "/open/contents", link=link).text
    assert row_counts() == {}
    address = submit(reader, "/open/", link=link).headers["HX-Redirect"]
    page = reader.open(address)
    assert (address.partition("?")[2], Scenario.objects.get().title) == ("pod=default/db-0", "污点 <b>")
    assert (reader.step, has_node(page, "mine"), has_node(page, "later")) == ("1", True, False)
    assert has_node(reader.post("redo"), "later")


def test_a_link_gives_the_same_cluster_although_the_clock_has_played(wait):
    scenario = copy_of(played(*EVICT_IN_A_MINUTE, flatten=True))
    do(scenario, "sim node add c")
    wait(20)
    history = do(scenario, "kubectl create deployment web --image=nginx --replicas=3", "sim node add d").history
    place = Place.at(history, 2)
    assert place.state.step.waited
    assert contents(portable.decode(portable.encode("Title", place, ""), MOST).play()) == contents(place)


@pytest.mark.parametrize(
    "untidy",
    [
        lambda link: f"  {link}\r\n",
        lambda link: "\n".join(textwrap.wrap(link, 30)),
        lambda link: f"看这个：{link}。",
        lambda link: f"See [lesson #2]({link}).",
        lambda link: f"{link} and more words",
        lambda link: link.replace("#", "%23"),
        lambda link: link.partition("#")[2],
    ],
)
def test_a_link_opens_as_people_paste_it(untidy):
    link = "https://elsewhere.example/open/#" + portable.encode("Title", Place.at(played("sim node add c"), 1), "")
    assert portable.decode(untidy(link), MOST) == portable.decode(link, MOST)


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("https://sim.example.org/s/abc/", "not a portable link"),
        ("#v2.abc", "newer clustersim"),
        ("#v1.", "cut short"),
        (code_of({"scenario": {"title": "Long enough to be cut"}})[:-9], "cut short"),
        (code_of({"scenario": {}}).replace("v1.e", "v1.f"), "damaged"),
        (code_of([]), "damaged"),
        (code_of({"scenario": {}, "step": -1}), "damaged"),
        (code_of(b'{"scenario": {"title": "\xff"}}'), "damaged"),
        (code_of(b'{"scenario": {"a": ' + b"[" * 50_000), "damaged"),
        (code_of({"scenario": {"nodes": [{"name": "a", "cpu": "many"}]}}), "must be an amount"),
        (code_of({"scenario": {"nodes": [{"name": "Not_A_Name"}]}}), "Not_A_Name"),
        (code_of(b" " * (MOST + 1)), "The limit is 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_with_its_cause(link, reason, limit):
    limit(input_bytes=MOST)
    answer = submit(visit(), "/open/", link=link)
    assert (answer.status in (400, 413), row_counts()) == (True, {})
    assert reason in answer.text


def test_a_scenario_too_large_for_a_link_is_told_to_use_a_file(owner, monkeypatch):
    monkeypatch.setattr(portable, "LONGEST", 100)
    dialog = owner.request("GET", f"/links/{share_path(owner).split('/')[2]}?kind=portable").text
    assert "too large for a link" in dialog and "/open/#" not in dialog


def test_the_values_of_secrets_in_a_files_set_up_are_neither_stored_nor_passed_on():
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: hunter2}\n"
    step = "kubectl create secret generic other --from-literal=key=hunter2"
    history = History.of_file(parse_scenario({"files": {"db.yaml": secret}, "steps": [step]}), flatten=True)
    setup = history.drafts[0].setup
    assert "kind: Secret" in setup["files"]["db.yaml"] and "hunter2" not in json.dumps(setup)
