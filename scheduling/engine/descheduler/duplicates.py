"""RemoveDuplicates: no node keeps more than its share of one owner's pods."""

from math import ceil

from scheduling.engine.api.matching import REQUIRED, wants_node
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.descheduler.evictor import owners_of
from scheduling.engine.descheduler.fit import name_of, taints_against
from scheduling.engine.descheduler.turn import Turn
from scheduling.engine.message import Message


def remove_duplicates(turn: Turn) -> None:
    families: dict[tuple[str, ...], dict[str, list[Obj]]] = {}
    for pod, node in turn.pods():
        images = sorted(container.get("image", "") for container in pod["spec"]["containers"])
        for owner in owners_of(pod):
            family = (pod["metadata"]["namespace"], owner["kind"], owner["name"], *images)
            families.setdefault(family, {}).setdefault(name_of(node), []).append(pod)
    for (_, kind, *_), by_node in sorted(families.items()):
        if kind != "Node" and any(len(pods) > 1 for pods in by_node.values()):  # a node owns its mirror pods
            _even_out(turn, [_evictable(turn, pods) for pods in by_node.values()])


def _evictable(turn: Turn, pods: list[Obj]) -> list[Obj]:
    """Those of one node's pods that may go. The others are not even counted."""
    found = []
    for pod in pods:
        if not (reason := turn.objection(pod)):
            found.append(pod)
        elif len(pods) > 1:
            turn.cycle.spare(pod, reason)
    return found


def _even_out(turn: Turn, groups: list[list[Obj]]) -> None:
    crowded = [pods for pods in groups if len(pods) > 1]
    nodes = _possible_nodes(turn, [pod for pods in crowded for pod in pods[1:]])
    share = ceil(sum(map(len, groups)) / max(nodes, 1))
    for pods in crowded:
        for place, pod in enumerate(pods):
            if not nodes:
                turn.cycle.spare(pod, Message("Taints, or its choice of nodes, leave it no second node."))
            elif place < share:
                turn.cycle.spare(pod, Message("It is within its node's even share of %(share)s.", share=share))
            else:
                turn.evict(pod, "duplicate", count=len(pods), share=share)


def _possible_nodes(turn: Turn, pods: list[Obj]) -> int:
    """How many nodes the pods could be shared between, or 0 for fewer than two. Room is not looked at."""
    paths = (("tolerations",), ("nodeSelector",), ("affinity", "nodeAffinity", REQUIRED))
    distinct = {repr([dig(pod["spec"], *path) for path in paths]): pod for pod in pods}
    found: set[str] = set()
    for pod in distinct.values():
        turn.cycle.cluster.spend(len(turn.nodes))
        own = {name_of(node) for node in turn.nodes if wants_node(pod["spec"], node) and not taints_against(pod, node)}
        if len(own) > 1:
            found |= own
    return len(found)
