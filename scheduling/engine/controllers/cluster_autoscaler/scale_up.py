"""Which pools should grow for the Pending pods, and for each pod, why or why not. It changes nothing."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from scheduling.engine.api.objects import Key, controller_of, dig, key_of
from scheduling.engine.api.resources import amounts
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.pools import Pool
from scheduling.engine.controllers.cluster_autoscaler.state import EXPENDABLE_BELOW, is_unschedulable
from scheduling.engine.controllers.cluster_autoscaler.trial import Trial
from scheduling.engine.scheduler.framework import Rejection
from scheduling.engine.scheduler.shape import Shape
from scheduling.engine.scheduler.snapshot import NodeInfo, PodInfo

Waiting = list[tuple[Key, PodInfo]]
Full = Literal["maximum", "limit"]  # the pool's, or the simulator's
FULL_REASONS = {"maximum": "max node group size reached", "limit": "max total nodes in cluster reached"}


class Obstacle(NamedTuple):
    """Why one pool does not help one pod: it cannot grow, its new node would not take the pod, or both."""

    full: Full | None
    rejection: Rejection | None
    node: NodeInfo  # a new one, with its DaemonSets' pods


class Prospect(NamedTuple):
    """What the autoscaler makes of a Pending pod.

    `place` is a node for "fits" and "booting", and a pool for "ordered".
    """

    outcome: Literal["fits", "booting", "ordered", "refused", "expendable", "daemon", "preempting", "halted"]
    place: str = ""
    obstacles: tuple[tuple[str, Obstacle], ...] = ()  # by pool

    def message(self) -> str:
        """The text of the NotTriggerScaleUp Event."""
        if any(each.full == "limit" for _, each in self.obstacles):
            return f"pod didn't trigger scale-up: {FULL_REASONS['limit']}"
        reasons: Counter[str] = Counter()
        for _, (full, rejection, _) in self.obstacles:
            reasons.update([FULL_REASONS[full]] if full else rejection.reasons if rejection else [])
        return "pod didn't trigger scale-up: " + ", ".join(f"{n} {reason}" for reason, n in sorted(reasons.items()))


class Order(NamedTuple):
    pool: Pool
    size: int  # before it
    nodes: int
    pods: list[Key]  # none where the pool is only brought up to its minimum


@dataclass
class Growth:
    orders: list[Order] = field(default_factory=list)
    prospects: dict[Key, Prospect] = field(default_factory=dict)


class Option(NamedTuple):
    waste: float
    order: Order
    trial: Trial


def seat_waiting_pods(trial: Trial, prospects: dict[Key, Prospect]) -> Waiting:
    """Put the waiting pods that need no new node where they will go, and return those that do need one."""
    snapshot, left = trial.snapshot, []
    keys = map(key_of, trial.cluster.store.pods_on(""))
    waiting = [(key, pod) for key in keys if (pod := snapshot.pods.get(key)) and not pod.node]
    nodes, hopeless = list(snapshot.nodes), None
    for key, pod in sorted(
        waiting, key=lambda each: ("nominatedNodeName" not in each[1].obj["status"], -each[1].shape.priority)
    ):
        nominated = pod.obj["status"].get("nominatedNodeName")
        if pod.shape.terminating or pod.obj["spec"].get("schedulingGates"):
            continue
        if pod.shape.priority < EXPENDABLE_BELOW:
            prospect = Prospect("expendable")
        elif nominated in snapshot.nodes:
            trial.put(key, pod._replace(node=nominated))
            prospect = Prospect("preempting", nominated)
        elif pod.shape is not hopeless and (node := trial.place(key, pod, nodes)):
            prospect = Prospect("fits", node)
        elif dig(controller_of(pod.obj), "kind") == "DaemonSet":
            prospect = Prospect("daemon")
        else:
            hopeless = pod.shape
            left.append((key, pod))
            continue
        if is_unschedulable(pod.obj):
            prospects[key] = prospect
    return [(key, pod) for key, pod in left if is_unschedulable(pod.obj)]


class Planner:
    """Works out one scan's growth. `sizes` counts each pool's nodes, with those that are booting."""

    def __init__(self, trial: Trial, sizes: dict[str, int], growth: Growth) -> None:
        self.trial, self.sizes, self.growth = trial, dict(sizes), growth
        self.pools = pools.scaling_pools(trial.cluster.store)
        self.room = pools.room_for_nodes(trial.cluster)

    def plan(self, waiting: Waiting) -> None:
        coming = {name: boot["pool"] for name, boot in pools.booting(self.trial.cluster.store).items()}
        for pool in self.pools.values():
            if (missing := min(pool["min"] - self.sizes[pool["name"]], self.room)) > 0:
                coming |= {self._supposed_name(pool, number): pool["name"] for number in range(missing)}
                self._accept(Order(pool, self.sizes[pool["name"]], missing, []))
        if waiting and coming:
            waiting = self._seat_on_coming_nodes(waiting, coming)
        while waiting and (options := [each for pool in self.pools.values() if (each := self._option(pool, waiting))]):
            _, order, self.trial = min(options, key=lambda option: option.waste)
            self._accept(order)
            self.growth.prospects |= dict.fromkeys(order.pods, Prospect("ordered", order.pool["name"]))
            waiting = [(key, pod) for key, pod in waiting if key not in self.growth.prospects]
        if waiting:
            self._refuse(waiting)

    def _accept(self, order: Order) -> None:
        self.growth.orders.append(order)
        self.sizes[order.pool["name"]] += order.nodes
        self.room -= order.nodes

    def _supposed_name(self, pool: Pool, number: int) -> str:
        """A name that no real node can have, and so no pod can ask for."""
        return f"{pool['name']}+{self.sizes[pool['name']] + number}"

    def _seat_on_coming_nodes(self, waiting: Waiting, coming: dict[str, str]) -> Waiting:
        self.trial, store = self.trial.fork(), self.trial.cluster.store
        for name, pool in coming.items():
            self.trial.add_node(self.pools[pool]["template"], name)
        # In the order in which they were packed, or the same pods might not fit the nodes ordered for them.
        for pool, names in groupby(coming, coming.__getitem__):
            among, hopeless = list(names), None
            for key, pod in _largest_first(waiting, self.pools[pool]):
                if pod.shape is not hopeless and (node := self.trial.place(key, pod, among)):
                    is_booting = store.get(pools.boot_key(node))
                    self.growth.prospects[key] = Prospect("booting", node) if is_booting else Prospect("ordered", pool)
                else:
                    hopeless = pod.shape
            waiting = [(key, pod) for key, pod in waiting if key not in self.growth.prospects]
        return waiting

    def _full(self, pool: Pool) -> Full | None:
        return "maximum" if self.sizes[pool["name"]] >= pool["max"] else "limit" if self.room <= 0 else None

    def _option(self, pool: Pool, waiting: Waiting) -> Option | None:
        """Pack as many of the pods as will go into new nodes of this pool, the largest first."""
        if self._full(pool):
            return None
        most = min(pool["max"] - self.sizes[pool["name"]], self.room)
        trial, packed = self.trial.fork(), []
        nodes: list[str] = []
        hopeless: Shape | None = None
        for key, pod in _largest_first(waiting, pool):
            if pod.shape is hopeless:
                continue
            node = trial.place(key, pod, reversed(nodes))
            if node is None and len(nodes) < most:
                new = trial.add_node(pool["template"], self._supposed_name(pool, len(nodes)))
                if node := trial.place(key, pod, [new.name]):
                    nodes.append(node)
                else:
                    trial.remove_node(new.name)
            if node:
                packed.append((key, pod))
            else:
                hopeless = pod.shape
        if not packed:
            return None
        order = Order(pool, self.sizes[pool["name"]], len(nodes), [key for key, _ in packed])
        return Option(2 - sum(_share(pod.shape, pool) for _, pod in packed) / len(nodes), order, trial)

    def _refuse(self, waiting: Waiting) -> None:
        found: dict[Shape, list[tuple[str, Obstacle]]] = {pod.shape: [] for _, pod in waiting}
        for name, pool in self.pools.items():
            trial = self.trial.fork()
            node = trial.add_node(pool["template"], self._supposed_name(pool, 0))
            for shape, obstacles in found.items():
                obstacles.append((name, Obstacle(self._full(pool), trial.rejection(shape, node.name), node)))
        self.growth.prospects |= {key: Prospect("refused", "", tuple(found[pod.shape])) for key, pod in waiting}


def _share(shape: Shape, pool: Pool) -> float:
    """The fraction of a new node's CPU that the pod asks for, plus the fraction of its memory."""
    size = amounts(pool["template"]["capacity"])
    return sum(shape.requests.get(name, 0) / size[name] for name in ("cpu", "memory") if size.get(name))


def _largest_first(waiting: Waiting, pool: Pool) -> Waiting:
    shares = {shape: _share(shape, pool) for shape in {pod.shape for _, pod in waiting}}
    return sorted(waiting, key=lambda each: (-shares[each[1].shape], each[0]))
