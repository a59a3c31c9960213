"""The plugins for rules that the scheduler checks only once: taints, node affinity and pod anti-affinity."""

from scheduling.engine.api.matching import PREFERRED, REQUIRED, term_matches, wants_node
from scheduling.engine.api.objects import Obj, dig, key_of, labels_of, priority_of
from scheduling.engine.api.taints import taint_text
from scheduling.engine.descheduler.fit import anti_affinity_terms, is_repelled_by, name_of, taints_against
from scheduling.engine.descheduler.turn import Turn
from scheduling.engine.message import Message


def node_taints(turn: Turn) -> None:
    included, excluded = turn.args.get("includedTaints"), turn.args.get("excludedTaints", ())
    for pod, node in turn.pods():
        for taint in taints_against(pod, node, ("NoSchedule", "PreferNoSchedule")):
            text = taint_text(taint)
            names = {taint["key"], text.rpartition(":")[0]}
            is_hard_enough = taint["effect"] == "NoSchedule" or turn.args.get("includePreferNoSchedule")
            if is_hard_enough and names.isdisjoint(excluded) and (included is None or not names.isdisjoint(included)):
                turn.evict(pod, "taint", taint=text)
                break
            turn.cycle.spare(pod, Message("The policy does not act on the taint %(taint)s.", taint=text))


def node_affinity(turn: Turn) -> None:
    for kind in turn.args["nodeAffinityType"]:
        for pod, node in turn.pods():
            rule = dig(pod, "spec", "affinity", "nodeAffinity", kind)
            if kind == REQUIRED and not wants_node(pod["spec"], node):
                if rule is None:
                    turn.cycle.spare(pod, Message("Only a node affinity is enforced, and it has just a nodeSelector."))
                elif _fits_somewhere(turn, pod):
                    turn.evict(pod, "required")
            elif kind == PREFERRED and rule:
                turn.cycle.cluster.spend(len(turn.nodes))
                weights = {name_of(each): _weight(rule, each) for each in turn.nodes}
                own, best = weights[name_of(node)], max(weights, key=weights.__getitem__)
                if weights[best] > own and _fits_somewhere(turn, pod):  # not necessarily on the better node
                    turn.evict(pod, "preferred", weight=own, best=best, most=weights[best])


def _weight(preferences: list[Obj], node: Obj) -> int:
    return sum(each["weight"] for each in preferences if term_matches(each["preference"], node))


def _fits_somewhere(turn: Turn, pod: Obj) -> bool:
    fits = any(turn.room.fits(pod, node) for node in turn.nodes)
    if not fits:
        turn.cycle.spare(pod, Message("No node suits it and has room."))
    return fits


def pod_anti_affinity(turn: Turn) -> None:
    placed = list(turn.pods())
    neighbours = {key_of(pod): (pod, node) for pod, node in placed if not turn.out_of_scope(pod)}
    for pod, node in sorted(placed, key=lambda each: (name_of(each[1]), priority_of(each[0]))):
        for term in anti_affinity_terms(pod):
            turn.cycle.cluster.spend(len(neighbours))
            key = term["topologyKey"]
            near = (other for other, its_node in neighbours.values() if _same_domain(node, its_node, key))
            if other := next((other for other in near if is_repelled_by(pod, term, other)), None):
                if turn.evict(pod, "anti-affinity", key=key, other=name_of(other)):
                    del neighbours[key_of(pod)]
                break


def _same_domain(node: Obj, other: Obj, key: str) -> bool:
    return node is other or (key in labels_of(node) and labels_of(node)[key] == labels_of(other).get(key))
