#!/usr/bin/env python3
"""Play cases in real bash, with the kubectl on PATH connected to `clustersim serve`, and compare with the recordings.

Run it from the repository's root. Exits 1 on any difference.
"""

import argparse
import html
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from check import FACTS, compare, recording
from observe import Json, observe

from scheduling.wire import kubeconfig
from tests.server.client import Tab, key_address
from tests.server.process import running_server

API_FACTS = [fact for fact in FACTS if fact != "scores"]  # no API tells the scheduler's scores
STREAMS = ("stdout", "stderr")
LONGEST_STEP = 600  # as in record.py
# `sleep` and `sim` ask this script, through a pair of pipes, to run them on the board.
PRELUDE = """k() {{ kubectl "$@"; }}
on_board() {{
  echo "${{*@Q}}" >&{asks}; read -r -u {done} code
  cat ~/board-out; cat ~/board-err >&2; return $code
}}
sleep() {{ on_board sleep "$@"; }}
sim() {{ on_board sim "$@"; }}
"""


def play(url: str, case: Path, home: Path) -> list[Json]:
    """The facts of each step, on a new scenario of the server at `url`."""
    described = yaml.safe_load(case.read_text())
    tab = Tab(url)
    tab.open()
    tab.post("editor/apply", text=json.dumps(described | {"steps": []}), as_is="1")
    address, folder = key_address(tab), home / "files"
    (home / "kubeconfig").write_text(kubeconfig.as_file(address))
    folder.mkdir()
    for name, text in described.get("files", {}).items():
        (folder / name).write_text(text)
    steps = []
    for command in described["steps"]:
        step = {"command": command, "decisions": [], **_in_bash(command, tab, home)}
        for plural in ("pods", "nodes"):
            step[plural] = json.loads(tab.request("GET", f"{urlsplit(address).path}/api/v1/{plural}").text)["items"]
        steps.append(step)
    return list(observe(steps))


def _in_bash(command: str, tab: Tab, home: Path) -> Json:
    (hear, asks), (done, tell) = os.pipe(), os.pipe()
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "KUBECONFIG": str(home / "kubeconfig")}
    script = PRELUDE.format(asks=asks, done=done) + command
    with (home / "out").open("w") as out, (home / "err").open("w") as err, open(hear) as asked, open(tell, "w") as told:
        bash = subprocess.Popen(
            ["timeout", str(LONGEST_STEP), "bash", "-c", script], cwd=home / "files", env=environment,
            stdin=subprocess.DEVNULL, stdout=out, stderr=err, pass_fds=(asks, done),
        )  # fmt: skip
        os.close(asks)
        os.close(done)
        for line in asked:
            print(_on_board(shlex.join(shlex.split(line)), tab, home), file=told, flush=True)
    return {"exit": bash.wait(), "stdout": (home / "out").read_text(), "stderr": (home / "err").read_text()}


def _on_board(command: str, tab: Tab, home: Path) -> int:
    """Type a command in the board's terminal, leave its output in `home`, and return its exit status."""
    tab.open(tab.base)  # kubectl has made steps that the tab has not seen
    entry = tab.run(f"{command}; echo exit=$?").text.rpartition('class="terminal-entry"')[2]
    out, err = (html.unescape("".join(re.findall(f'<samp class="{name}">([^<]*)', entry))) for name in STREAMS)
    out, _, status = out.rpartition("exit=")
    (home / "board-out").write_text(out)
    (home / "board-err").write_text(err)
    return int(status)


def differences(url: str, case: Path, home: Path) -> list[list[str]]:
    """For each step, the facts that differ from its recording."""
    recorded, played = recording(case), play(url, case, home)
    return [
        [
            diff.replace("step 1", f"step {index + 1}", 1)
            for _, diff in compare([step], [played[index]], API_FACTS)
            if diff
        ]
        for index, step in enumerate(recorded)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    results = []
    with tempfile.TemporaryDirectory() as data, running_server(data, CLUSTERSIM_LIMIT_CHANGES="100000") as server:
        for case in parser.parse_args().cases:
            with tempfile.TemporaryDirectory() as home:
                results.append(differences(server.url, case, Path(home)))
            print(f"{case.name}: {sum(not step for step in results[-1])}/{len(results[-1])} steps agree", flush=True)
            print("".join(f"{step[0]}\n" for step in results[-1] if step), end="", flush=True)
        print(server.log.read_text(), end="")
    steps = [step for result in results for step in result]
    cases = sum(not any(result) for result in results)
    print(f"{cases}/{len(results)} cases agree, and {sum(not step for step in steps)}/{len(steps)} steps")
    sys.exit(any(steps))


if __name__ == "__main__":
    main()
