"""What pods and nodes use at the cluster's present time, in millicores and bytes. It is worked out, never stored.

A workload's ready pods share its load's CPU equally, and its running pods share the memory, each up to its limit.
Pods that want more CPU than their node has get it in proportion to their requests, as from the kernel.
Any other pod uses its request, or the memory that `clustersim/memory-usage` states.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.matching import matches, selector_of
from scheduling.engine.api.objects import (
    Key,
    Obj,
    annotations_of,
    dig,
    is_ready,
    is_terminating,
    key_of,
    labels_of,
    node_key,
)
from scheduling.engine.api.pods import STATUS_LISTS, stated
from scheduling.engine.api.resources import allocatable, amount, is_sidecar, pod_amounts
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
        self._rations: dict[str, dict[Key, int]] = {}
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
        uses = self._wanted(pod)
        if (ration := self.ration(pod)) is not None:
            return {name: use._replace(cpu=min(use.cpu, ration)) for name, use in uses.items()}
        return uses

    def ration(self, pod: Obj) -> int | None:
        """The CPU that a pod gets, if its node has too little to give it all that it wants."""
        share, node = self.share(pod), pod["spec"].get("nodeName", "")
        if share is None or share.amounts.get("cpu", 0) <= _cpu_request(pod):
            return None
        if node not in self._rations:
            self._rations[node] = self._rations_on(node)
        return self._rations[node].get(key_of(pod))

    def _rations_on(self, name: str) -> dict[Key, int]:
        """Each pod may use its request. Those that want more divide the rest, and the least hungry go first."""
        if (node := self._store.get(node_key(name))) is None:
            return {}
        room, hungry = allocatable(node).get("cpu", 0), []
        for pod in self._store.pods_on(name):
            wanted, requested = total(self._wanted(pod).values()).cpu, _cpu_request(pod)
            if wanted > requested:
                hungry.append((wanted, max(requested, 1), key_of(pod)))
            else:
                room -= wanted
        rations, weights = {}, sum(weight for _, weight, _ in hungry)
        for wanted, weight, key in sorted(hungry, key=lambda each: each[0] / each[1]):
            if (fair := max(room, 0) * weight // weights) < wanted:
                rations[key] = fair
            else:
                room, weights = room - wanted, weights - weight
        return rations

    def _wanted(self, pod: Obj) -> dict[str, Use]:
        """What each container would use on a node with CPU to spare."""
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


def _cpu_request(pod: Obj) -> int:
    return pod_amounts(pod["spec"]).get("cpu", 0)


def _stated_memory(pod: Obj) -> dict[str, int]:
    try:
        return {"memory": max(amount("memory", annotations_of(pod)[MEMORY_USAGE]), 0)}
    except (KeyError, ValueError):
        return {}
