"""The descheduler's own guess at where a pod fits, which is rougher than the scheduler's filters."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from scheduling.engine.api.matching import REQUIRED, selects, wants_node
from scheduling.engine.api.objects import Obj, dig, is_finished, labels_of
from scheduling.engine.api.resources import allocatable, amounts
from scheduling.engine.api.taints import HARD_EFFECTS, untolerated

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

CHECK_COST = 3


def name_of(obj: Obj) -> str:
    return obj["metadata"]["name"]


def requests(pod: Obj) -> Counter[str]:
    """What a pod asks for, with its one pod slot. A sidecar counts as a plain init container."""
    spec, total = pod["spec"], Counter(pods=1)
    for container in spec["containers"]:
        total.update(amounts(dig(container, "resources", "requests", default={})))
    for container in spec.get("initContainers", ()):
        total |= Counter(amounts(dig(container, "resources", "requests", default={})))
    total.update(amounts(spec.get("overhead", {})))
    return total


def taints_against(pod: Obj, node: Obj, effects: Iterable[str] = HARD_EFFECTS) -> list[Obj]:
    return untolerated(dig(node, "spec", "taints", default=()), pod["spec"].get("tolerations", []), effects)


def anti_affinity_terms(pod: Obj) -> list[Obj]:
    return dig(pod, "spec", "affinity", "podAntiAffinity", REQUIRED, default=[])


def is_repelled_by(pod: Obj, term: Obj, other: Obj) -> bool:
    """Whether a term of the pod's anti-affinity is about `other`. A namespaceSelector is not read."""
    namespaces = term.get("namespaces") or [pod["metadata"]["namespace"]]
    is_near = other["metadata"]["namespace"] in namespaces and name_of(other) != name_of(pod)
    return is_near and selects(term.get("labelSelector"), other)


class Room:
    """The nodes' pods and requests in one cycle. A pod that was just evicted still takes up its room."""

    def __init__(self, cluster: "Cluster") -> None:
        self.cluster = cluster
        self._used: dict[str, Counter[str]] = {}

    def pods_on(self, node: Obj, with_finished: bool = False) -> list[Obj]:
        pods = self.cluster.store.pods_on(name_of(node))
        self.cluster.spend(CHECK_COST * (1 + len(pods)))
        return [pod for pod in pods if with_finished or not is_finished(pod)]

    def used(self, node: Obj) -> Counter[str]:
        if name_of(node) not in self._used:
            total = self._used[name_of(node)] = Counter()
            for pod in self.pods_on(node):
                total.update(requests(pod))
        return self._used[name_of(node)]

    def fits(self, pod: Obj, node: Obj) -> bool:
        self.cluster.spend(CHECK_COST)
        if dig(node, "spec", "unschedulable") or not wants_node(pod["spec"], node) or taints_against(pod, node):
            return False
        terms = [term for term in anti_affinity_terms(pod) if term["topologyKey"] in labels_of(node)]
        if any(is_repelled_by(pod, term, other) for term in terms for other in self.pods_on(node)):
            return False
        if pod["spec"]["nodeName"] == name_of(node):
            return True
        size, used = allocatable(node), self.used(node)
        return all(asked <= size.get(resource, 0) - used[resource] for resource, asked in requests(pod).items())

    def fits_elsewhere(self, pod: Obj, nodes: list[Obj]) -> bool:
        return any(name_of(node) != pod["spec"]["nodeName"] and self.fits(pod, node) for node in nodes)
