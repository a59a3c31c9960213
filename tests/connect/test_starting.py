"""The scenario and the file of `serve --kubeconfig`."""

import re
import stat
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import translation

from clustersim.connecting import connect
from scheduling.models import Scenario
from scheduling.storage.labs import title_of
from tests.classroom.support import Lesson
from tests.views.support import LocalTab, has_node, row_counts, visit

pytestmark = pytest.mark.django_db


def test_the_link_opens_the_files_scenario_as_its_owner_and_the_kubeconfig_is_private(tmp_path):
    path, scenario = tmp_path / "kubeconfig", tmp_path / "scenario.yaml"
    scenario.write_text("version: 1\nsteps: [sim node add mine]\n")
    connect("http://testserver", path, None)
    link = urlsplit(connect("http://testserver", path, scenario)).path
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    tab = visit(link)
    assert has_node(tab.run("sim node add more"), "mine") and tab.base == link
    assert '"more"' in tab.request("GET", re.search(r"/k8s/\w+", path.read_text())[0] + "/api/v1/nodes").text
    assert LocalTab().request("GET", f"{link[:-2]}x/").status == 404


def test_a_kubeconfig_with_anything_else_in_it_is_left_alone(tmp_path):
    path = tmp_path / "kubeconfig"
    connect("http://testserver", path, None)
    before = row_counts()
    for text in ("current-context: work\n", path.read_text().replace("users:\n", "users:\n- name: work\n"), "\0["):
        path.write_text(text)
        with pytest.raises(ImproperlyConfigured, match="left alone"):
            connect("http://testserver", path, None)
        assert path.read_text() == text
    for target, scenario in ((tmp_path / "no/folder", None), (tmp_path / "new", path), (tmp_path / "new", tmp_path)):
        with pytest.raises(ImproperlyConfigured):
            connect("http://testserver", target, scenario)
    assert (row_counts(), list(tmp_path.iterdir())) == (before, [path])


def test_a_new_start_withdraws_the_key_that_it_replaces_and_no_other(tmp_path):
    def start(path):
        connect("http://testserver", path, None)
        return re.search(r"/k8s/\w+", path.read_text())[0]

    roots = [start(tmp_path / name) for name in ("one", "two", "one")]
    assert [LocalTab().request("GET", f"{root}/version").status for root in roots] == [401, 200, 200]


def test_its_board_can_be_presented_by_whoever_has_the_link(tmp_path):
    link = urlsplit(connect("http://testserver", tmp_path / "kubeconfig", None)).path
    teacher, other = visit(link), Lesson()
    assert "~/connect" in teacher.open(teacher.attempt("present").headers["Location"]).text
    assert has_node(teacher.run("sim node add mine"), "mine")
    page = LocalTab().open(link)
    assert has_node(page, "mine") and "sees this scenario" in page.text
    assert other.teacher.request("GET", other.url("presenter:update", link.split("/")[2])).status == 404


def test_a_step_that_fails_is_named(tmp_path, capsys):
    (scenario := tmp_path / "scenario.yaml").write_text("steps: [sim node add a, kubectl cordon b]\n")
    connect("http://testserver", tmp_path / "kubeconfig", scenario)
    assert capsys.readouterr().err == 'warning: step 2 failed: Error from server (NotFound): nodes "b" not found\n'


def test_the_starter_has_its_title_in_the_language_of_its_reader(db, tmp_path):
    connect("http://testserver", tmp_path / "kubeconfig", None)
    with translation.override("zh-hans"):
        assert title_of(Scenario.objects.get()) == "我的第一个集群"
