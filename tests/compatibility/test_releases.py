"""Never remake a released version's files to make these pass: people have the same ones."""

import json
import shutil

import pytest

from clustersim.cli import main
from tests.compatibility.keep import KEPT_SECRET, RELEASES, board_of, submit
from tests.server.client import Tab
from tests.server.process import running_server


@pytest.fixture(scope="module", params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def kept(release):
    return json.loads((release / "links.json").read_text())


@pytest.fixture(scope="module")
def url(release, tmp_path_factory):
    """Of today's server on that release's database."""
    data = tmp_path_factory.mktemp("data")
    shutil.copy(release / "clustersim.sqlite3", data)
    with running_server(data, DATABASE_URL="") as server:
        yield server.url


@pytest.fixture
def stranger(url):
    tab = Tab(url)
    tab.open("/")
    return tab


def test_its_scenarios_labs_and_shares_open_as_they_were_and_can_be_worked_on(url, kept):
    for path, board in kept["pages"].items():
        tab = Tab(url, dict(kept["cookies"]))
        assert board_of(tab.open(path)) == board
        assert "newer" in board_of(tab.run("sim node add newer; sleep 600"))
        assert board_of(tab.post("undo")) == board


def test_its_key_reads_its_secret(stranger, kept):
    if "api" not in kept:
        pytest.skip("that release had no keys")
    assert json.loads(stranger.request("GET", kept["api"] + KEPT_SECRET).text)["data"] == {"word": "a2VwdA=="}


def test_its_embed_opens(stranger, kept):
    assert board_of(stranger.open(kept["embed"])) == kept["pages"][kept["embed"].replace("embed", "s")]


def test_its_class_shows_what_was_presented(stranger, kept):
    assert board_of(stranger.open(kept["class"])) == next(iter(kept["pages"].values()))


def test_its_portable_link_opens(stranger, kept):
    """It is played by today's engine, which may name generated pods differently."""
    board = board_of(stranger.open(submit(stranger, "/open/", link=kept["portable"]).headers["HX-Redirect"]))
    assert {"kept", "default/waiting"} <= set(board)
    assert sum(name.startswith("default/kept-") for name in board) >= 12


def test_its_recovery_link_leads_back_to_the_owners_scenario(stranger, kept):
    assert submit(stranger, "/recover/", link=kept["recovery"]).status == 302
    assert "kept" in board_of(stranger.open(next(iter(kept["pages"]))))


def test_its_scenario_file_runs(release, capsys):
    assert main(["run", str(release / "scenario.yaml"), "--json"]) == 0
    assert [step["stdout"] for step in json.loads(capsys.readouterr().out)["steps"]] == ["pod/web created\n", "a"]


def test_its_lab_file_passes_the_check(release):
    assert main(["labs", "check", str(release / "lab.yaml")]) == 0
