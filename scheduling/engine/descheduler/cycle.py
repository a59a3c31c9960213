"""One cycle's evictions, within the policy's limits, and its reasons for what it did not do."""

from collections import Counter
from typing import TYPE_CHECKING

from scheduling.engine.api.budgets import budgets_of
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.matching import matches
from scheduling.engine.api.objects import Key, Obj, condition, is_terminating, key_of, labels_of
from scheduling.engine.api.selectors import parse_selector
from scheduling.engine.descheduler.fit import Room
from scheduling.engine.happening_data import Ground
from scheduling.engine.happenings import What
from scheduling.engine.message import Message

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

SOURCE = "sigs.k8s.io.descheduler"
LIMITS = {
    "total": "maxNoOfPodsToEvictTotal",
    "node": "maxNoOfPodsToEvictPerNode",
    "namespace": "maxNoOfPodsToEvictPerNamespace",
}


def ready_nodes(cluster: "Cluster", selector: str) -> list[Obj]:
    """The nodes that match a label selector and are not known to be unready. A cordoned one counts."""
    wanted = parse_selector(selector)
    nodes = (node for node in cluster.store.all("Node") if matches(wanted, labels_of(node)))
    return [node for node in nodes if (condition(node, "Ready") or {"status": "True"})["status"] == "True"]


class Cycle:
    """Evicts for one run of a policy, and keeps count of what went and what was spared."""

    def __init__(self, cluster: "Cluster", policy: Obj) -> None:
        self.cluster, self.policy = cluster, policy
        self.nodes = ready_nodes(cluster, policy.get("nodeSelector", ""))
        self.room = Room(cluster)
        self.evicted: dict[Key, tuple[Obj, Ground]] = {}
        self.spared: dict[Key, Message] = {}  # pods that a plugin picked, but that stay
        self.findings: list[tuple[str, Message]] = []  # each with its plugin
        self.stale_at: int | None = None  # when another cycle could do something, even if no object changes
        self._counts: Counter[tuple[str, str]] = Counter()

    def spare(self, pod: Obj, reason: Message) -> None:
        if key_of(pod) not in self.evicted:
            self.spared.setdefault(key_of(pod), reason)

    def has_come(self, time: int) -> bool:
        """Whether it is `time` yet. If not, a cycle at that time may decide otherwise."""
        if time > self.cluster.now:
            self.stale_at = min(time, self.stale_at or time)
        return time <= self.cluster.now

    def evict(self, pod: Obj, ground: Ground) -> bool:
        """Ask the Eviction API, unless a limit is reached. Returns whether the pod goes."""
        key, node = key_of(pod), pod["spec"]["nodeName"]
        if key in self.evicted or is_terminating(pod):
            return False
        places = [("total", ""), ("node", node), ("namespace", key.namespace)]
        for scope, name in places:
            most = self.policy.get(LIMITS[scope])
            if most is not None and self._counts[scope, name] >= most:
                reason = Message("The limit %(field)s: %(most)s is reached.", field=LIMITS[scope], most=most)
                self._fail(pod, reason, f"{scope} eviction limit exceeded ({most})")
                return False
        try:
            self.cluster.api.evict(key, grace=self.policy.get("gracePeriodSeconds"), evidence={"descheduler": ground})
        except ApiError as error:
            names = ", ".join(key_of(budget).name for budget in budgets_of(self.cluster.store, pod))
            ignoring = f'error when evicting pod (ignoring) "{key.name}": ' * (error.reason == "TooManyRequests")
            reason = Message("The disruption budget %(budget)s allows no further eviction now.", budget=names)
            self._fail(pod, reason, ignoring + error.message)
            return False
        if pod["status"]["phase"] == "Running":  # its replacement is placed before any kubelet can stop it
            self.cluster.lingering[key] = node
        self._counts.update(places)
        self.evicted[key] = pod, ground
        self.spared.pop(key, None)
        self._report(pod, "Normal", ground["plugin"], "")
        return True

    def _fail(self, pod: Obj, reason: Message, error: str) -> None:
        self.spared[key_of(pod)] = reason
        if self.policy.get("evictionFailureEventNotification"):
            self._report(pod, "Warning", "EvictionFailed", f" failed: {error}")
            self.has_come(self.cluster.now + 1)  # each cycle repeats the Event

    def _report(self, pod: Obj, type_: str, reason: str, ending: str) -> None:
        message = f"pod eviction from {pod['spec']['nodeName']} node by sigs.k8s.io/descheduler{ending}"
        self.cluster.emit(What.EVENT, pod, type=type_, reason=reason, source=SOURCE, message=message)
