"""Keep what this version writes, for every later version to open: python -m tests.compatibility.keep"""

import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import scheduling.labs
from tests.server.client import Tab
from tests.server.process import running_server

RELEASES = Path(__file__).with_name("releases")
SCENARIO = """\
title: Kept for later versions
nodes:
  - {name: a, cpu: 4, labels: {disk: ssd}, resources: {nvidia.com/gpu: 1}}
  - {name: b, memory: 8Gi, taints: ["team=red:NoSchedule"]}
files:
  pod.yaml: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: nginx}]}}
steps:
  - kubectl apply -f pod.yaml
  - kubectl get pod web -o jsonpath={.spec.nodeName}
"""
COMMANDS = [
    "sim node add kept --cpu 4 --label disk=ssd",
    "kubectl create deployment kept --image=nginx --replicas=8",
    """kubectl run waiting --image=nginx --overrides='{"spec": {"nodeSelector": {"disk": "tape"}}}'""",
    """kubectl run bare --image=nginx --overrides='{"spec": {"nodeName": "kept"}}'""",
    "kubectl taint node kept gone:NoExecute",
    "echo 污点 > note.txt; kubectl cordon nowhere",
    "kubectl taint node kept gone-; kubectl scale deployment kept --replicas=12; sim node stop kept; sleep 60",
]


def board_of(answer):
    """The nodes and pods that a page shows."""
    return sorted(set(re.findall(r' data-(?:node|pod)="([^"]+)"', answer.text)))


def make_links(tab, lab):
    """Work as a visitor would, and return the addresses that must go on working."""
    tab.open(f"/labs/{lab}/")
    tab.run(COMMANDS[0])
    in_lab = tab.base
    tab.open("/")
    tab.post("clock", action="pause")
    for command in COMMANDS:
        tab.run(command)
    share = urlsplit(re.search(r"http://[^/]+/s/\w+/", tab.attempt("share").text)[0]).path
    return [tab.base, in_lab, share, f"{share}?step=2"]


def keep(folder):
    folder.mkdir(parents=True, exist_ok=True)
    lab = min(Path(scheduling.labs.__file__).parent.glob("course/**/*.yaml"))
    shutil.copy(lab, folder / "lab.yaml")
    (folder / "scenario.yaml").write_text(SCENARIO, "utf-8")
    with tempfile.TemporaryDirectory() as data, running_server(data, DATABASE_URL="") as server:
        tab = Tab(server.url)
        first_lab = re.search(r'href="/labs/([\w-]+)/"', tab.request("GET", "/labs/").text)[1]
        links = {link: board_of(tab.open(link)) for link in make_links(tab, first_lab)}
        (folder / "links.json").write_text(json.dumps({"cookies": tab.cookies, "links": links}, indent=1) + "\n")
        (folder / "clustersim.sqlite3").unlink(missing_ok=True)
        with closing(sqlite3.connect(Path(data, "clustersim.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(folder / "clustersim.sqlite3")])


if __name__ == "__main__":
    keep(RELEASES / version("clustersim"))
