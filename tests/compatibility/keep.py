"""Keep what this version writes, for every later version to open: python -m tests.compatibility.keep"""

import json
import re
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import django

from clustersim.bootstrap import use_settings
from scheduling.labs.catalogue import files
from tests.compatibility.surface import surface_text
from tests.server.client import Tab, key_address
from tests.server.process import running_server

RELEASES = Path(__file__).with_name("releases")
FORM, JSON = "application/x-www-form-urlencoded", "application/json"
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
SCALING = [
    "sim pool add spare --max 3 --cpu 4",
    "kubectl create deployment busy --image=nginx; kubectl set resources deployment busy --requests=cpu=1",
    "kubectl autoscale deployment busy --cpu=50% --max=9; sim load deployment/busy --cpu 6 --shape wave",
    "kubectl create cronjob report --image=busybox --schedule='*/5 * * * *' -- sleep 30",
    "sim descheduler policy duplicates | sim descheduler start -; sleep 20m",
]
KEPT_SECRET = "/api/v1/namespaces/default/secrets/kept"


def board_of(answer):
    """The nodes and pods that a page shows."""
    return sorted(set(re.findall(r' data-(?:node|pod)="([^"]+)"', answer.text)))


def submit(tab, path, **fields):
    return tab.request("POST", path, urlencode(fields), {"Content-Type": FORM} | tab.credentials())


def make_pages(tab, lab):
    """Work as a visitor would, and return the addresses that must go on working."""
    submit(tab, "/my-labs/", text=lab)
    own_lab = re.search(r'value="http://[^/]+(/labs/\w+/)"', tab.request("GET", "/my-labs/").text)[1]
    for path in (own_lab, "/labs/first-taint/"):
        tab.open(path)
        tab.run(COMMANDS[0])
    tab.open("/start/")
    tab.post("clock", action="pause")
    for command in COMMANDS:
        tab.run(command)
    share = re.search(r"/s/\w+/", tab.attempt("share").text)[0]
    return [tab.base, own_lab, "/labs/first-taint/", f"{share}?step=3&pod=default/waiting", share]


def make_connected(tab):
    """A scenario that scales, with a client's Secret. Returns its address and its key's."""
    tab.open("/start/")
    tab.post("clock", action="pause")
    tab.run("sleep 1")
    api = urlsplit(key_address(tab)).path
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "kept"}, "stringData": {"word": "kept"}}
    tab.request("POST", api + KEPT_SECRET.removesuffix("/kept"), json.dumps(secret), {"Content-Type": JSON})
    for command in SCALING:
        tab.run(command)
    return tab.base, api


def make_links(tab, lab):
    tab.open("/")
    connected, api = make_connected(tab)
    pages = {path: board_of(tab.open(path)) for path in make_pages(tab, lab)}
    slug = tab.base.split("/")[2]
    connected_board = board_of(tab.open(connected))
    tab.open(next(iter(pages)))
    projector = tab.attempt("present").headers["Location"]
    return {
        "cookies": tab.cookies,
        "pages": pages | {connected: connected_board},
        "api": api,
        "class": f"/class/{projector.split('/')[2]}/",
        "embed": f"/embed/{slug}/",
        "portable": re.search(r'/open/#[^"]+', tab.request("GET", f"/links/{slug}?kind=portable").text)[0],
        "recovery": re.search(r'/recover/#[^"]+', submit(tab, "/private-link/").text)[0],
    }


def keep(folder):
    folder.mkdir(parents=True)  # fails for a version that is already kept
    lab = files("course")["first-taint"].read_text("utf-8")
    (folder / "lab.yaml").write_text(lab, "utf-8")
    (folder / "scenario.yaml").write_text(SCENARIO, "utf-8")
    (folder / "surface.txt").write_text(surface_text())
    with tempfile.TemporaryDirectory() as data, running_server(data, DATABASE_URL="") as server:
        (folder / "links.json").write_text(json.dumps(make_links(Tab(server.url), lab), indent=1) + "\n")
        with closing(sqlite3.connect(Path(data, "clustersim.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(folder / "clustersim.sqlite3")])


if __name__ == "__main__":
    use_settings()
    django.setup()
    keep(RELEASES / version("clustersim"))
