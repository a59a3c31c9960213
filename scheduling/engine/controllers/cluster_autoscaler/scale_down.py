"""For each node of a pool that scales, what keeps it or when it goes. It changes nothing."""

from collections import Counter
from typing import Literal, NamedTuple

from scheduling.engine.api.budgets import budgets_of
from scheduling.engine.api.objects import Key, Obj, annotations_of, is_ready, key_of
from scheduling.engine.controllers.cluster_autoscaler import pools, state
from scheduling.engine.controllers.cluster_autoscaler.blockers import Blocker, blocker_of, must_move
from scheduling.engine.controllers.cluster_autoscaler.trial import Trial
from scheduling.engine.scheduler.snapshot import NodeInfo

GPUS = ("nvidia.com/gpu", "amd.com/gpu")
MOST_TO_DRAIN = 30  # found in one scan. They go one at a time, and each costs a simulation at every scan.
COST_A_NODE, COST_A_POD = 15, 10
Reason = Literal["unneeded", "leaving", "disabled", "minimum", "busy", "blocked", "no-place", "queued", "halted"]


class Standing(NamedTuple):
    """What the autoscaler makes of a node."""

    reason: Reason
    pool: str
    resource: str = ""  # the one that it is fullest of
    share: float = 0  # of that, which its pods request
    blockers: tuple[Blocker, ...] = ()
    homeless: Key | None = None  # the pod that has no other place
    relies_on: str = ""  # the unneeded node whose pods it would have to hold too
    moves: tuple[tuple[Key, str], ...] = ()  # where its pods could go
    since: int = 0  # unneeded, or leaving
    due: int = 0  # the first scan that may remove it
    delay: Literal["", "added", "failed"] = ""  # what makes that later than its own wait


def utilization(node: NodeInfo) -> tuple[str, float]:
    """The resource that a node is fullest of, and the share of it that is requested. On a GPU node only GPUs count."""
    requested = dict(node.requested)
    for shape in node.pods.values():
        for resource, amount in shape.requests.items() if shape.terminating else ():
            requested[resource] -= amount
    resources = [gpu for gpu in GPUS if node.allocatable.get(gpu)] or ["cpu", "memory"]
    shares = {name: requested.get(name, 0) / (node.allocatable.get(name) or 1) for name in resources}
    return max(shares.items(), key=lambda share: share[1])


class Judge:
    """Takes the nodes out of a trial one after another, so that two of them never count on the same room."""

    def __init__(
        self, trial: Trial, members: dict[str, list[Obj]], sizes: dict[str, int], scan: int, adds: bool
    ) -> None:
        self.trial, self.cluster, self.members = trial, trial.cluster, members
        self.pools = pools.scaling_pools(self.cluster.store)
        self.memory = state.memory_of(self.cluster.store)
        self.scan = scan
        self.added = scan if adds else self.memory["added"]
        self.spare = {name: sizes[name] - pool["min"] for name, pool in self.pools.items()}
        self.charged: Counter[Key] = Counter()
        self.origins: dict[Key, str] = {}  # of the pods that have been moved
        self.to_drain = 0

    def standings(self) -> dict[str, Standing]:
        nodes, found = self.trial.snapshot.nodes, {}
        for pool in self.pools:
            for name in (key_of(node).name for node in self.members[pool]):
                self.trial.spend(COST_A_NODE + len(nodes[name].pods))
                found[name] = Standing("busy", pool, *utilization(nodes[name]))
        leaving = {key.name: removal for key, removal in state.REMOVALS.all(self.cluster.store).items()}
        for name in sorted(found.keys() & leaving.keys()):
            found[name] = found[name]._replace(reason="leaving", since=leaving[name]["since"])
            self.spare[found[name].pool] -= 1
            for key, pod in self.trial.remove_node(name)[1].items():
                if must_move(pod.obj) and self.trial.place(key, pod, list(nodes)):
                    self.origins[key] = name
        for name in sorted(found.keys() - leaving.keys(), key=self._turn):
            found[name] = self._judge(nodes[name], found[name])
        pods = self.trial.snapshot.pods  # a pod that was put on a node which goes too has been moved on since
        return {
            name: each._replace(moves=tuple((key, pods[key].node) for key, _ in each.moves))
            for name, each in found.items()
        }

    def _turn(self, name: str) -> tuple[bool, int, bool, int, str]:
        """Empty nodes go first, then those that have been unneeded for longest."""
        snapshot = self.trial.snapshot
        node = snapshot.nodes[name]
        since = self.memory["unneeded"].get(node.obj["metadata"]["uid"], self.cluster.now + 1)
        has_pods = any(must_move(snapshot.pods[key].obj) for key in node.pods)
        return has_pods, since, is_ready(node.obj), len(node.pods), name

    def _judge(self, node: NodeInfo, standing: Standing) -> Standing:
        if annotations_of(node.obj).get(state.SCALE_DOWN_DISABLED) == "true":
            return standing._replace(reason="disabled")
        if standing.share > state.UTILIZATION_THRESHOLD:
            return standing
        if self.spare[standing.pool] <= 0:
            return standing._replace(reason="minimum")
        known = self.trial.snapshot.pods
        pods = {key: known[key].obj for key in sorted(node.pods) if must_move(known[key].obj)}
        if pods and self.to_drain >= MOST_TO_DRAIN:
            return standing._replace(reason="queued")
        self.trial.spend(COST_A_POD * len(pods))
        own = [pod for key, pod in pods.items() if key not in self.origins]
        if blockers := tuple(filter(None, (blocker_of(self.cluster, pod, self.charged) for pod in own))):
            return standing._replace(reason="blocked", blockers=blockers)
        moves, homeless = self._move(node.name, list(pods))
        if homeless:
            relies_on = next((self.origins[key] for key in pods if key in self.origins), "")
            return standing._replace(reason="no-place", homeless=homeless, relies_on=relies_on)
        self.spare[standing.pool] -= 1
        self.to_drain += bool(pods)
        self.charged.update(key_of(budget) for pod in own for budget in budgets_of(self.cluster.store, pod))
        self.origins = dict.fromkeys(pods, node.name) | self.origins
        own_moves = tuple((key, moves[key]) for key in map(key_of, own))
        return self._timed(node, standing._replace(reason="unneeded", moves=own_moves))

    def _move(self, name: str, pods: list[Key]) -> tuple[dict[Key, str], Key | None]:
        """Take the node out and give its pods other places. If one finds none, put everything back and name it."""
        trial = self.trial
        node, held = trial.remove_node(name)
        others = sorted(trial.snapshot.nodes) if pods else []
        moves: dict[Key, str] = {}
        for key in pods:
            if place := trial.place(key, held[key], others):
                moves[key] = place
                continue
            for moved in moves:
                trial.lift(moved)
            trial.restore_node(node, held)
            return {}, key
        return moves, None

    def _timed(self, node: NodeInfo, standing: Standing) -> Standing:
        since = self.memory["unneeded"].get(node.obj["metadata"]["uid"], self.scan)
        wait = state.UNNEEDED_TIME if is_ready(node.obj) else state.UNREADY_TIME
        standing = standing._replace(since=since, due=max(state.scan_after(since + wait), self.scan))
        if self.added is not None and self.added + state.DELAY_AFTER_ADD > standing.due:
            standing = standing._replace(due=self.added + state.DELAY_AFTER_ADD, delay="added")
        failed = self.memory["failed"]
        if failed is not None and failed + state.DELAY_AFTER_FAILURE > standing.due:
            standing = standing._replace(due=state.scan_after(failed + state.DELAY_AFTER_FAILURE), delay="failed")
        return standing
