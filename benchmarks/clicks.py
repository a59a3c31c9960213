"""One visitor, clicking."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from statistics import median
from typing import TypeVar

from benchmarks.measure import Row, browser_page, cluster, fresh_server, p95, processor_ms, timed_run
from tests.server.process import Server

# From the click until the frame that shows the update has been painted.
CLICK = """command => new Promise(resolve => {
  const button = document.body.appendChild(document.createElement("button"));
  button.dataset.command = command;
  const started = performance.now();
  const painted = () => setTimeout(() => resolve(performance.now() - started));
  document.addEventListener("stage:updated", () => requestAnimationFrame(painted), { once: true });
  button.click();
  button.remove();
})"""
ANIMATION_MS = 2000

Timing = TypeVar("Timing")


def taint_times(run: Callable[[str], Timing], nodes: int, count: int) -> list[Timing]:
    """Each taint evicts a node's pods, which are replaced elsewhere. Taking it off again is not counted."""
    times = []
    for number in range(count):
        taint = f"kubectl taint node n{number % nodes + 1} bench:NoExecute"
        times.append(run(taint))
        run(f"{taint}-")
    return times


def taint_clicks(quick: bool) -> Iterator[Row]:
    for nodes, scale in ((20, 1), (200, 10)):
        yield from _taint_clicks(nodes, scale, count=10 if quick else 100)


def _taint_clicks(nodes: int, scale: int, count: int) -> Iterator[Row]:
    work = f"Taint click, {nodes} nodes and {nodes * 10:,} pods"
    with fresh_server() as server:
        tab = cluster(server, nodes)
        before = processor_ms(server)
        slow = p95(taint_times(lambda command: timed_run(tab, command), nodes, count))
        spent = (processor_ms(server) - before) / (2 * count)
        measured = f"p95 {slow:.0f} ms ({spent:.0f} ms of processor time a request)"
        yield Row(f"{work}: full response", f"p95 under {50 * scale} ms", measured, slow < 50 * scale)

        with browser_page(tab) as page:

            def click(command: str) -> float:
                page.wait_for_timeout(ANIMATION_MS)
                return page.evaluate(CLICK, command)

            shown = p95(taint_times(click, nodes, count // 5))
        yield Row(f"{work}: on screen", f"{150 * scale:,} ms", f"p95 {shown:.0f} ms", shown < 150 * scale)


def long_history(quick: bool) -> Iterator[Row]:
    """Two scenarios take turns, so that a busy moment of the machine slows both alike."""
    steps = 100 if quick else 500
    with fresh_server() as server:
        young, old = cluster(server, 20), cluster(server, 20)
        before = _history_bytes(server)
        for number in range(steps):
            timed_run(old, f"kubectl label node n1 step={number} --overwrite")
        growth = (_history_bytes(server) - before) / steps
        pairs = [
            [timed_run(tab, f"kubectl label node n2 turn={n} --overwrite") for tab in (young, old)] for n in range(20)
        ]
    early, late = map(median, zip(*pairs, strict=True))
    measured = f"median {late:.0f} ms against {early:.0f} ms"
    yield Row(f"A step after {steps} against one of the first", "no slower (within 15%)", measured, late < 1.15 * early)
    yield Row("History stored for a one-label step", "grows with what changed", f"{growth:,.0f} bytes", growth < 5000)


def _history_bytes(server: Server) -> int:
    with closing(sqlite3.connect(server.log.with_name("clustersim.sqlite3"))) as database:
        return database.execute("SELECT sum(length(records) + length(outcome)) FROM scheduling_step").fetchone()[0]
