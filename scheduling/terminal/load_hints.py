"""Hints for what tutorials on scaling take for granted: real traffic, a metrics server, and time that passes."""

import re
import shlex
from collections.abc import Iterator

from scheduling.engine.api.autoscalers import HPA, target_key
from scheduling.engine.api.objects import Key
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cron_job import RUNS, next_time, runs_key
from scheduling.engine.controllers.pod_autoscaler import autoscalers_of
from scheduling.engine.happenings import What
from scheduling.engine.load import load_of
from scheduling.engine.message import Message
from scheduling.engine.usage import is_measured, loaded_pods
from scheduling.terminal.invocation import Hint

TRAFFIC = re.compile(r"\b(?:do +(?:wget|curl)|(?:ab|hey|siege|wrk) +-[a-z])")
METRICS_SERVER = re.compile(r"\b(?:enable +|(?:deploy|deployment)[ /]|kubernetes-sigs/)metrics-server\b")
LONGEST_WAIT_OFFERED = 86_400


def load_command(workload: Key, cpu: str) -> str:
    namespace = [] if workload.namespace == "default" else ["-n", workload.namespace]
    return shlex.join(["sim", "load", f"{workload.kind.lower()}/{workload.name}", "--cpu", cpu, *namespace])


def load_hints(cluster: Cluster, command: str) -> Iterator[Hint]:
    """`cluster` is as the whole step left it, so a wait is offered only if the command did not go on to wait."""
    if METRICS_SERVER.search(command) and not is_measured(cluster):
        yield Hint(Message("No metrics server needs installing here. There is one while any workload has a load."))
    if cluster.store.of_kind(HPA) and TRAFFIC.search(command):
        yield from _stand_in(cluster, command)
    for one in cluster.happenings:
        if one.what is What.LOAD_CHANGED and _awaits_a_look(cluster, one.subject):
            yield Hint(Message("Its autoscaler looks every 15 s."), Message("Wait a minute"), "sleep 60")
    yield from _first_run(cluster)


def _stand_in(cluster: Cluster, command: str) -> Iterator[Hint]:
    """Offer a load for an autoscaled workload: the one that the command names, if it names any."""
    targets = [key for key in map(target_key, cluster.store.all(HPA)) if cluster.store.get(key)]
    if target := max(targets, key=lambda key: len(key.name) * (key.name in command), default=None):
        message = Message("No request is really sent here. A load on %(name)s stands for them.", name=target.name)
        yield Hint(message, Message("Give it a load"), load_command(target, "600m"))


def _awaits_a_look(cluster: Cluster, workload: Key) -> bool:
    load = load_of(cluster.store, workload)
    if load is None or load["since"] < cluster.now - 1:
        return False
    return bool(autoscalers_of(cluster, workload) and loaded_pods(cluster, load))


def _first_run(cluster: Cluster) -> Iterator[Hint]:
    """Say when the soonest of this step's new CronJobs is due."""
    waits = []
    for key in (one.subject for one in cluster.happenings if one.what is What.CREATED):
        if key.kind == "CronJob" and (cron_job := cluster.store.get(key)) and not cron_job["spec"]["suspend"]:
            runs = RUNS.get(cluster.store, runs_key(key))
            if runs and runs["since"] >= cluster.now - 1 and (due := next_time(cron_job, runs, cluster.now)):
                waits.append((due - cluster.now, key.name))
    if waits and min(waits)[0] <= LONGEST_WAIT_OFFERED:
        seconds, name = min(waits)
        message = Message("%(name)s goes by the simulated clock, which moves only when you let it.", name=name)
        yield Hint(message, Message("Wait for its first run"), f"sleep {seconds}")
