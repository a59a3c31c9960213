"""Checks of what has happened since the lab began, for tasks that are about the way and not only the end."""

from dataclasses import dataclass

from scheduling.engine.api.objects import Obj, is_terminating
from scheduling.engine.cluster import Cluster
from scheduling.engine.departures import Departure, departures
from scheduling.engine.events import BATCHES
from scheduling.labs.checks import named, workload_name

CAUSES = {
    "taint": "taint",
    "preemption": "preemption",
    "drain": "eviction-api",
    "pressure": "pressure",
    "descheduler": "descheduler",
}


def _cause(record: Departure) -> str:
    return "descheduler" if "descheduler" in record else record["cause"]


@dataclass(frozen=True)
class Evicted:
    """Whether a pod of that name or workload was evicted, for one of `causes`."""

    namespace: str
    name: str
    causes: tuple[str, ...]

    def holds(self, cluster: Cluster, start: Cluster) -> bool:
        recent = (record for record in departures(cluster) if record["at"] >= start.now)
        return any(_cause(record) in self.causes and self._is_about(cluster, record["pod"]) for record in recent)

    def _is_about(self, cluster: Cluster, pod: Obj) -> bool:
        names = (pod["metadata"]["name"], workload_name(cluster, pod))
        return pod["metadata"]["namespace"] == self.namespace and self.name in names


@dataclass(frozen=True)
class Outage:
    """Whether a workload has been without a running pod, as far back as Events go."""

    namespace: str
    name: str

    def holds(self, cluster: Cluster, start: Cluster) -> bool:
        pods = named(cluster, "pod", self.namespace, self.name)
        running = {p["metadata"]["uid"] for p in pods if p["status"]["phase"] == "Running" and not is_terminating(p)}
        for _, batch in sorted(BATCHES.all(cluster.store).items(), reverse=True):
            if batch["at"] < start.now:
                break
            for kind, namespace, name, uid, _, reason, *_ in reversed(batch["rows"]):
                if not running:
                    return True
                if (kind, namespace) == ("Pod", self.namespace) and f"{name}-".startswith(f"{self.name}-"):
                    if reason == "Started":
                        running.discard(uid)
                    elif reason == "Killing":
                        running.add(uid)
        return not running
