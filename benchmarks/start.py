"""Whole processes: the server's start, and the race against a real control plane."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from shlex import join

from benchmarks.measure import Row, browser_page, fresh_server
from tests.server.client import Tab
from tests.server.process import running_server

RACE = Path(__file__).parents[1] / "tests/conformance/race.py"
WEIGHT = """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def first_page(quick: bool) -> Iterator[Row]:
    """Each start has an empty data folder, so it also makes the tables and compresses the static files."""
    times = []
    for _ in range(1 if quick else 5):
        started = time.perf_counter()
        with fresh_server() as server:
            Tab(server.url).open()
            times.append(time.perf_counter() - started)
    yield Row("`clustersim serve` to first page", "under 2 s", f"at most {max(times):.2f} s", max(times) < 2)
    slowest = max(_seconds_to_nodes() for _ in range(1 if quick else 5))
    yield Row("`serve --kubeconfig` to a list of nodes", "under 2 s", f"at most {slowest:.2f} s", slowest < 2)
    with fresh_server() as server, browser_page(Tab(server.url)) as page:
        page.wait_for_load_state("networkidle")
        size = page.evaluate(WEIGHT) / 1000
    yield Row("First page with all that it loads, compressed", "under 250 KB", f"{size:.0f} KB", size < 250)


def _seconds_to_nodes() -> float:
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        kubeconfig = Path(folder, "kubeconfig")
        with running_server(folder, arguments=["--kubeconfig", str(kubeconfig)], CLUSTERSIM_WORKERS="") as server:
            address = re.findall(r"/k8s/\w+", kubeconfig.read_text())[0]
            assert Tab(server.url).request("GET", f"{address}/api/v1/nodes").status == 200
            return time.perf_counter() - started


def race(quick: bool) -> Iterator[Row]:
    for nodes in (200,) if quick else (200, 500):
        program = join([sys.executable, "-m", "clustersim"])
        command = [sys.executable, str(RACE), "--nodes", str(nodes), "--program", program]
        finished = subprocess.run(command, capture_output=True, text=True)
        work, target = f"`race.py`, {nodes} nodes", "5 times the real control plane's speed, under 400 MB"
        if found := re.search(r"real .* in (\d+) MB, ratio ([\d.]+)", finished.stdout):
            yield Row(work, target, found[0], int(found[1]) < 400 and float(found[2]) >= 5)
        else:
            yield Row(work, target, f"not measured: {finished.stderr.splitlines()[-1]}", False)
