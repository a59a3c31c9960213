"""Never remake a released version's files to make these pass: people have the same ones."""

import json
import shutil

import pytest

from clustersim.cli import main
from tests.compatibility.keep import RELEASES, board_of
from tests.server.client import Tab
from tests.server.process import running_server

pytestmark = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)


def test_its_database_and_links_open_as_they_were_and_can_be_worked_on(release, tmp_path):
    kept = json.loads((release / "links.json").read_text())
    shutil.copy(release / "clustersim.sqlite3", tmp_path)
    with running_server(tmp_path, DATABASE_URL="") as server:
        for link, board in kept["links"].items():
            tab = Tab(server.url, dict(kept["cookies"]))
            assert board_of(tab.open(link)) == board
            assert "newer" in board_of(tab.run("sim node add newer; sleep 600"))
            assert board_of(tab.post("undo")) == board


def test_its_scenario_file_runs(release, capsys):
    assert main(["run", str(release / "scenario.yaml"), "--json"]) == 0
    assert [step["stdout"] for step in json.loads(capsys.readouterr().out)["steps"]] == ["pod/web created\n", "a"]


def test_its_lab_file_passes_the_check(release):
    assert main(["labs", "check", str(release / "lab.yaml")]) == 0
