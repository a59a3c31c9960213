"""Hints for pods that no scheduler will look at. Kubernetes itself reports nothing about them."""

from collections.abc import Iterator

from scheduling.engine.api.objects import Obj, is_active
from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import What
from scheduling.engine.message import Message
from scheduling.engine.scheduler.config import profiles
from scheduling.engine.scheduler.running import is_scheduler_stopped
from scheduling.engine.scheduler.shape import DEFAULT_SCHEDULER
from scheduling.terminal.invocation import Hint


def scheduler_hint(cluster: Cluster, pod: Obj) -> Hint | None:
    """Says so if a waiting pod's scheduler does not exist, or is stopped."""
    name, scheduler = pod["metadata"]["name"], pod["spec"].get("schedulerName", DEFAULT_SCHEDULER)
    if scheduler not in profiles(cluster):
        return Hint(
            Message(
                "Pod %(pod)s waits for a scheduler named %(scheduler)s, and there is none built in.",
                pod=name,
                scheduler=scheduler,
            )
        )
    if is_scheduler_stopped(cluster):
        stopped = Message("Pod %(pod)s stays Pending, because the scheduler is stopped.", pod=name)
        return Hint(stopped, Message("Start the scheduler"), "sim scheduler start")
    return None


def new_pod_hints(cluster: Cluster) -> Iterator[Hint]:
    """One hint for each absent scheduler that this step's new pods wait for."""
    if not (waiting := cluster.store.pods_on("")):
        return
    new = {happening.uid for happening in cluster.happenings if happening.what is What.CREATED}
    first = {
        pod["spec"].get("schedulerName"): pod
        for pod in reversed(waiting)
        if pod["metadata"]["uid"] in new and is_active(pod)
    }
    yield from filter(None, (scheduler_hint(cluster, pod) for pod in first.values()))
