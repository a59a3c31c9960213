"""Tries adding and moving pods and nodes with the scheduler's own filters, without changing the cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from scheduling.engine.api import admission
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.kinds import BUILT_IN
from scheduling.engine.api.objects import Key, Obj, is_terminating
from scheduling.engine.api.pods import with_pod_defaults
from scheduling.engine.api.request import AdmissionRequest
from scheduling.engine.controllers.cluster_autoscaler.pools import Template, node_from
from scheduling.engine.controllers.cluster_autoscaler.state import EXPENDABLE_BELOW
from scheduling.engine.controllers.daemon_set.placement import daemon_spec, why_skipped
from scheduling.engine.controllers.pod_control import pod_from
from scheduling.engine.scheduler.config import profiles
from scheduling.engine.scheduler.cycle import Cycle
from scheduling.engine.scheduler.framework import ClusterView, Rejection
from scheduling.engine.scheduler.profile import Profile
from scheduling.engine.scheduler.shape import Shape, shape_of
from scheduling.engine.scheduler.snapshot import NodeInfo, PodInfo, Snapshot

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

Spend = Callable[[int], None]
COST_A_MOVE, COST_TO_PREPARE, COST_TO_PREPARE_A_NODE = 20, 100, 4


class Trial:
    """The cluster as the autoscaler supposes it. Nothing done here reaches the store."""

    def __init__(self, cluster: "Cluster", snapshot: Snapshot, spend: Spend) -> None:
        self.cluster, self.spend = cluster, spend
        self.snapshot = snapshot.copy()
        spend(len(snapshot.pods) // 10)
        self._around = ClusterView(cluster.store, self.snapshot)
        self._profiles = {name: replace(each, weights={}) for name, each in profiles(cluster).items()}
        self._lasting: dict[Shape, Cycle] = {}  # for pods whose fit depends on one node alone
        self._latest: Cycle | None = None  # for any other

    @classmethod
    def of(cls, cluster: "Cluster", spend: Spend) -> "Trial":
        """The cluster as it is, less its expendable pods, whose room counts as free."""
        trial = cls(cluster, cluster.scheduler.snapshot(), spend)
        for shape, pods in list(trial.snapshot.placed.items()):
            for key in list(pods) if shape.priority < EXPENDABLE_BELOW else ():
                trial.lift(key)
        return trial

    def fork(self) -> "Trial":
        return Trial(self.cluster, self.snapshot, self.spend)

    def add_node(self, template: Template, name: str) -> NodeInfo:
        """Add a new node, with the DaemonSets' pods that it would get."""
        node = node_from(template, name)
        self.restore_node(NodeInfo(node), {})
        for spec, pod, shape in self._daemons:
            if why_skipped(spec, node) is None:
                meta = pod["metadata"]
                self.put(Key("Pod", meta["namespace"], meta["generateName"] + name), PodInfo(pod, shape, name))
        return self.snapshot.nodes[name]

    def remove_node(self, name: str) -> tuple[NodeInfo, dict[Key, PodInfo]]:
        """Take out a node and its pods, and return what `restore_node` needs."""
        pods = {key: self.lift(key) for key in sorted(self.snapshot.nodes[name].pods)}
        self._latest = None
        return self.snapshot.nodes.pop(name), pods

    def restore_node(self, node: NodeInfo, pods: dict[Key, PodInfo]) -> None:
        self._latest, self.snapshot.nodes[node.name] = None, node
        for key, pod in pods.items():
            self.put(key, pod)

    def put(self, key: Key, pod: PodInfo) -> None:
        """Place a pod that has no place on the node that `pod` names."""
        self.spend(COST_A_MOVE)
        snapshot, node = self.snapshot, self.snapshot.nodes[pod.node]
        snapshot.pods[key] = pod
        snapshot.placed.setdefault(pod.shape, {})[key] = pod.node
        snapshot.nodes[pod.node] = node.changed([(key, pod.shape)], +1)
        if self._latest:
            self._latest.account(node, [(key, pod.shape)], +1)

    def lift(self, key: Key) -> PodInfo:
        self.spend(COST_A_MOVE)
        pod, self._latest = self.snapshot.pods[key], None
        self.snapshot.remove_pod(key)
        return pod

    def place(self, key: Key, pod: PodInfo, among: Iterable[str]) -> str | None:
        """Put the pod on the first of these nodes that it fits, and name that node."""
        cycle, nodes, tried = self._cycle(pod.shape), self.snapshot.nodes, 0
        for tried, name in enumerate(() if cycle.refusal else among, 1):
            if cycle.verdict(nodes[name]) is None:
                self.spend(tried)
                self.put(key, pod._replace(node=name))
                return name
        self.spend(tried)
        return None

    def rejection(self, shape: Shape, node: str) -> Rejection | None:
        cycle = self._cycle(shape)
        return cycle.refusal or cycle.verdict(self.snapshot.nodes[node])

    def _cycle(self, shape: Shape) -> Cycle:
        if shape in self._lasting:
            return self._lasting[shape]
        if self._latest and self._latest.pod is shape:
            return self._latest
        self.spend(COST_TO_PREPARE + COST_TO_PREPARE_A_NODE * len(self.snapshot.nodes) + len(self.snapshot.placed))
        profile = self._profiles.get(shape.scheduler_name) or replace(Profile.of({}), weights={})
        cycle = Cycle(shape, profile, self._around)
        if self._is_repelled(shape) or any(each.filters and not each.local for each in cycle.plugins.values()):
            self._latest = cycle
        else:
            self._lasting[shape] = cycle
        return cycle

    def _is_repelled(self, shape: Shape) -> bool:
        """Whether any pod, placed or not, has an anti-affinity against pods of this shape."""
        terms = (term for other in self._shapes_with_anti_affinity for term in other.anti_affinity)
        return any(term.covers(shape, self._around.namespace_labels) for term in terms)

    @cached_property
    def _shapes_with_anti_affinity(self) -> list[Shape]:
        shapes = {pod.shape for pod in self.cluster.scheduler.snapshot().pods.values()}
        return [shape for shape in (*shapes, *(shape for _, _, shape in self._daemons)) if shape.anti_affinity]

    @cached_property
    def _daemons(self) -> list[tuple[Obj, Obj, Shape]]:
        return list(_daemon_pods(self.cluster))


def _daemon_pods(cluster: "Cluster") -> Iterator[tuple[Obj, Obj, Shape]]:
    """For each DaemonSet: the spec that chooses its nodes, and its pod as admission would leave it."""
    request = AdmissionRequest(cluster, BUILT_IN["Pod"], None, dry_run=True, trusted=True)
    for owner in cluster.store.all("DaemonSet"):
        if is_terminating(owner):
            continue
        spec = daemon_spec(owner)
        with suppress(ApiError):
            pod = {**pod_from(owner, owner["spec"]["template"]), "spec": spec, "status": {}}
            pod = admission.mutate(request, with_pod_defaults(pod))
            yield spec, pod, shape_of(pod)
