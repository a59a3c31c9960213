"""A simulated day under a daily wave, with both autoscalers at work."""

import time
from collections.abc import Iterator

from benchmarks.measure import EMPTY, Row, fresh_server, processor_ms
from clustersim.limits import PUBLIC
from tests.server.client import Tab, shown

FASTEST = 600  # the clock's top speed
DAY = 86_400
MOST_STEPS = 20

SETUP = [
    "sim pool add workers --cpu 4 --memory 16Gi --min 5 --max 20 --nodes 20",
    "kubectl create deployment web --image=nginx --replicas=0",
    "kubectl set resources deployment web --requests=cpu=500m,memory=512Mi",
    "kubectl scale deployment web --replicas=30",
    "kubectl autoscale deployment web --cpu=50% --min=2 --max=160",
    "sim load deployment/web --cpu 39 --shape wave",
]


def under_a_wave(quick: bool) -> Iterator[Row]:
    """Runs within a public server's limit on work. Playing a day takes minutes, so `quick` only types it."""
    for way, pass_a_day in [("typed as `sleep 24h`", _type), ("played by the clock", _play)][: 1 if quick else 2]:
        with fresh_server(CLUSTERSIM_WORKERS="1", CLUSTERSIM_LIMIT_OPERATIONS=str(PUBLIC.operations)) as server:
            tab = Tab(server.url)
            tab.open()
            for command in [EMPTY, *SETUP]:
                page = tab.run(command).text
            step, end, before = int(tab.step), _now(page) + DAY, processor_ms(server)
            page = pass_a_day(tab, end)
            seconds, steps = (processor_ms(server) - before) / 1000, int(tab.step) - step
            assert _now(page) >= end
            assert "SuccessfulRescale" in tab.run("sleep 6h; kubectl events --for hpa/web").text
        work, target = f"A day of 20 nodes under a wave, {way}", f"10 s of processor time; {MOST_STEPS} steps"
        yield Row(work, target, f"{seconds:.1f} s; steps: {steps}", seconds < 10 and steps <= MOST_STEPS)


def _type(tab: Tab, end: float) -> str:
    return tab.run("sleep 24h").text


def _play(tab: Tab, end: float) -> str:
    """Post a tick whenever the clock reaches its deadline, as the owner's tab does."""
    tab.post("clock", action="speed", speed=FASTEST)
    page = tab.post("clock", action="play").text
    while _now(page) < end:
        time.sleep(max(int(shown(page, "deadline")) - _now(page), 1) / FASTEST)
        page = tab.post("tick").text
    tab.post("clock", action="pause")
    return page


def _now(page: str) -> float:
    return float(shown(page, "now"))
