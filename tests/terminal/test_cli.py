import io
import json
import subprocess
import sys

import pytest

from clustersim.cli import main
from scheduling.engine.limits import Limits

SCENARIO = """\
nodes: [{name: a}, {name: b}]
steps:
  - kubectl run web --image=nginx
  - kubeclt
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "scenario.yaml").write_text(SCENARIO)
    return path


def test_run_prints_each_step_and_its_output(file, capsys):
    assert main(["run", str(file)]) == 0
    assert capsys.readouterr() == (
        "$ kubectl run web --image=nginx\npod/web created\n$ kubeclt\nbash: kubeclt: command not found\n",
        "hint: Did you mean kubectl?\n",
    )


def test_json_has_the_objects_and_scores_after_each_step(file, capsys):
    assert main(["run", str(file), "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out)["steps"]
    assert (first["exit"], first["stdout"], first["stderr"]) == (0, "pod/web created\n", "")
    assert [node["metadata"]["name"] for node in first["nodes"]] == ["a", "b"]
    assert first["pods"][0]["spec"]["nodeName"] == "a"
    assert first["decisions"][0]["pod"] == "default/web"
    assert first["decisions"][0]["scores"]["b"]["TaintToleration"] == 300
    assert (second["command"], second["exit"], second["decisions"]) == ("kubeclt", 127, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file or directory"),
        (b"node: []", "line 1: “node” is not known here. Did you mean “nodes”?"),
        ("title: 污点".encode("gbk"), "This file is not UTF-8 text. Save it again with the encoding UTF-8."),
    ],
)
def test_a_file_that_is_no_scenario_exits_2_with_the_cause(tmp_path, capsys, content, cause):
    path = tmp_path / "bad.yaml"
    if content:
        path.write_bytes(content)
    assert main(["run", str(path), "--json"]) == 2
    assert capsys.readouterr() == ("", f"clustersim: {path}: {cause}\n")


def test_run_never_imports_django(file):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "clustersim", "run", file], capture_output=True, text=True
    )
    assert (done.returncode, "django" in done.stderr) == (0, False)


def test_why_explains_a_pod_or_says_that_there_is_none(file, capsys):
    assert main(["why", str(file), "web"]) == 0
    assert "web" in capsys.readouterr().out
    assert main(["why", str(file), "nobody"]) == 1
    assert "nobody" in capsys.readouterr().err


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.startswith("clustersim 0.")


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", r"\u6c61 \u2717"), ("gbk", r"污 \u2717")])
def test_what_the_terminal_cannot_show_is_escaped(file, monkeypatch, encoding, shown):
    file.write_text("steps: [echo 污 ✗]", encoding="utf-8")
    monkeypatch.setattr(sys, "stdout", screen := io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["run", str(file)]) == 0
    assert screen.buffer.getvalue().decode(encoding).splitlines()[-1] == shown


def test_a_file_past_the_limit_is_refused_and_not_cut_short(file, capsys):
    file.write_text("# 污\n" + "#" * Limits.input_bytes + "\nsteps: [ls]", encoding="utf-8")
    assert main(["run", str(file)]) == 2
    assert "at most 16 MB" in capsys.readouterr().err
