"""What pods and nodes use at the cluster's present time, in millicores and bytes. It is worked out, never stored.

A workload's ready pods share its load's CPU equally, and its running pods share the memory, each up to its limit.
Any other pod uses its request, or the memory that `clustersim/memory-usage` states.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.matching import matches, selector_of
from scheduling.engine.api.objects import Key, Obj, annotations_of, dig, is_ready, is_terminating, key_of, labels_of
from scheduling.engine.api.pods import STATUS_LISTS, stated
from scheduling.engine.api.resources import amount, is_sidecar
from scheduling.engine.api.selectors import workload_selector
from scheduling.engine.load import LOADS, Load, level, loads

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

MEMORY_USAGE = "clustersim/memory-usage"


class Use(NamedTuple):
    cpu: int = 0
    memory: int = 0

    def of(self, resource: str) -> int:
        return self.cpu if resource == "cpu" else self.memory


class Share(NamedTuple):
    """What a load asks of one pod, before its limits. It lacks a resource of which the pod takes no share."""

    load: Load
    amounts: dict[str, int]


def is_measured(cluster: "Cluster") -> bool:
    """Whether the cluster has a metrics server, which it does for as long as any load is set."""
    return bool(LOADS.all(cluster.store))


def is_running(pod: Obj) -> bool:
    return pod["status"].get("phase") == "Running"


def is_serving(pod: Obj) -> bool:
    """Whether a pod takes a share of the traffic. Only such a pod is in the metrics API."""
    return is_ready(pod) and not is_terminating(pod)


def lasting_containers(pod: Obj) -> list[Obj]:
    return [*pod["spec"]["containers"], *filter(is_sidecar, pod["spec"].get("initContainers", ()))]


def total(uses: Iterable[Use]) -> Use:
    return Use(*map(sum, zip(*uses, strict=True)))


def loaded_pods(cluster: "Cluster", load: Load) -> list[Obj]:
    """The running pods that a load selects."""
    key = Key(*load["workload"])
    workload = cluster.store.get(key)
    if load["selector"] is None:
        return [workload] if workload and is_running(workload) else []
    selector = selector_of((workload and workload_selector(workload)) or load["selector"])
    return [
        pod
        for at, pod in cluster.store.of_kind("Pod").items()
        if at.namespace == key.namespace and is_running(pod) and matches(selector, labels_of(pod))
    ]


class Meter:
    """Reads use at one moment. Making one looks at every pod, so ask the same one about many."""

    def __init__(self, cluster: "Cluster") -> None:
        self._store = cluster.store
        self._shares: dict[Key, Share] = {}
        for load in loads(cluster.store):
            pods = [pod for pod in loaded_pods(cluster, load) if not is_terminating(pod)]
            ready, amounts = sum(map(is_ready, pods)), level(load, cluster.now)
            memory = {"memory": amounts["memory"] // len(pods)} if pods and "memory" in amounts else {}
            both = {**memory, "cpu": amounts["cpu"] // ready} if ready and "cpu" in amounts else memory
            for pod in pods:
                self._shares.setdefault(key_of(pod), Share(load, both if is_ready(pod) else memory))

    def share(self, pod: Obj) -> Share | None:
        return self._shares.get(key_of(pod))

    def containers(self, pod: Obj) -> dict[str, Use]:
        """The use of each container, by name. One container does all the work of a load."""
        if not is_running(pod):
            return {}
        share = self.share(pod)
        wanted = _stated_memory(pod) | (share.amounts if share else {})
        worker = working_container(pod, share.load if share else None)

        def use(container: Obj, resource: str) -> int:
            if resource not in wanted:
                return amount(resource, stated(container, "requests").get(resource, "0"))
            if container is not worker:
                return 0
            return min(wanted[resource], limit_of(pod, container, resource) or wanted[resource])

        statuses = () if is_ready(pod) else (each for field in STATUS_LISTS for each in pod["status"].get(field, ()))
        down = {each["name"] for each in statuses if "running" not in each.get("state", {})}
        return {
            each["name"]: Use() if each["name"] in down else Use(use(each, "cpu"), use(each, "memory"))
            for each in lasting_containers(pod)
        }

    def pod(self, pod: Obj) -> Use:
        """A pod's use, which is nothing unless it is Running."""
        return total(self.containers(pod).values())

    def node(self, name: str) -> Use:
        """What a node's pods use together. The system itself is taken to use nothing."""
        return total(map(self.pod, self._store.pods_on(name)))


def working_container(pod: Obj, load: Load | None) -> Obj:
    name = load.get("container") if load else None
    return next((each for each in lasting_containers(pod) if each["name"] == name), pod["spec"]["containers"][0])


def limit_of(pod: Obj, container: Obj, resource: str) -> int:
    """The limit that holds a container: its own, or else its pod's. 0 if there is none."""
    limit = stated(container, "limits").get(resource) or dig(pod, "spec", "resources", "limits", resource)
    return amount(resource, limit or "0")


def _stated_memory(pod: Obj) -> dict[str, int]:
    try:
        return {"memory": max(amount("memory", annotations_of(pod)[MEMORY_USAGE]), 0)}
    except (KeyError, ValueError):
        return {}
