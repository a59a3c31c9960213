"""RemovePodsViolatingTopologySpreadConstraint: the fewest evictions that could bring each skew within its limit."""

from math import ceil

from scheduling.engine.api.matching import REQUIRED, selects, wants_node
from scheduling.engine.api.objects import Obj, dig, is_terminating, labels_of, priority_of
from scheduling.engine.descheduler.fit import taints_against
from scheduling.engine.descheduler.turn import Turn
from scheduling.engine.message import Message

Placed = list[tuple[Obj, Obj]]  # pods, each with its node


def topology_spread(turn: Turn) -> None:
    kinds = turn.args.get("constraints") or ["DoNotSchedule"]
    counted: dict[str, Placed] = {}
    rules: dict[str, tuple[Obj, Obj]] = {}
    for pod, node in turn.pods():
        own = pod["spec"].get("topologySpreadConstraints", ())
        if reason := turn.out_of_scope(pod) or turn.evictor.objection(pod):  # it is not even counted
            if own:
                turn.cycle.spare(pod, reason)
        elif not is_terminating(pod):
            counted.setdefault(pod["metadata"]["namespace"], []).append((pod, node))
            for constraint in own:
                if constraint["whenUnsatisfiable"] in kinds:
                    rules.setdefault(_identity(constraint, pod), (constraint, pod))
                else:
                    turn.cycle.spare(pod, _not_asked_for(constraint))
    for constraint, pod in rules.values():
        _balance(turn, constraint, pod, counted[pod["metadata"]["namespace"]])


def _not_asked_for(constraint: Obj) -> Message:
    kind = constraint["whenUnsatisfiable"]
    return Message("Its spread constraint is %(kind)s, which the policy's constraints do not list.", kind=kind)


def _identity(constraint: Obj, pod: Obj) -> str:
    spec = pod["spec"]
    choice = spec.get("nodeSelector"), dig(spec, "affinity", "nodeAffinity", REQUIRED)
    tolerations = constraint.get("nodeTaintsPolicy") == "Honor" and spec.get("tolerations")
    return repr((pod["metadata"]["namespace"], constraint, choice, tolerations))


def _is_eligible(constraint: Obj, pod: Obj, node: Obj) -> bool:
    if constraint.get("nodeAffinityPolicy") != "Ignore" and not wants_node(pod["spec"], node):
        return False
    return constraint.get("nodeTaintsPolicy") != "Honor" or not taints_against(pod, node)


def _balance(turn: Turn, constraint: Obj, bearer: Obj, placed: Placed) -> None:
    """Pair the fullest domains with the emptiest, and evict the pods that would have to cross over."""
    turn.cycle.cluster.spend(len(placed) + len(turn.nodes))
    key, skew = constraint["topologyKey"], constraint["maxSkew"]
    eligible = [node for node in turn.nodes if key in labels_of(node) and _is_eligible(constraint, bearer, node)]
    domains: dict[str, list[Obj]] = {labels_of(node)[key]: [] for node in eligible}
    for pod, node in placed:
        if key in labels_of(node) and _counts(constraint, bearer, pod):
            domains.setdefault(labels_of(node)[key], []).append(pod)
    sizes = {name: len(pods) for name, pods in domains.items()}
    if not sizes or max(sizes.values()) - min(sizes.values()) <= skew:
        return
    mean = sum(sizes.values()) / len(sizes)
    roomy = [node for node in eligible if sizes[labels_of(node)[key]] < mean]
    order = sorted(domains, key=lambda name: (sizes[name], name))
    low, high = 0, len(order) - 1
    while low < high:
        high -= len(domains[order[high]]) <= mean
        emptier, fuller = domains[order[low]], domains[order[high]]
        count = min(ceil(len(fuller) - mean), ceil(mean - len(emptier)), ceil((len(fuller) - len(emptier) - skew) / 2))
        if count <= 0:
            low += 1
            continue
        # Those at the end go, so among equals upstream takes the highest priority.
        fuller.sort(key=lambda pod: (turn.room.fits_elsewhere(pod, roomy), not _selects_nodes(pod), priority_of(pod)))
        emptier += fuller[-count:]
        for pod in fuller[-count:]:
            if turn.args.get("topologyBalanceNodeFit", True) and not turn.room.fits_elsewhere(pod, roomy):
                turn.cycle.spare(pod, Message("It fits on no node of the emptier domains."))
            else:
                here, there = order[high], order[low]
                turn.evict(pod, "skew", domain=here, count=sizes[here], other=there, fewest=sizes[there], skew=skew)
        del fuller[-count:]


def _counts(constraint: Obj, bearer: Obj, pod: Obj) -> bool:
    own = labels_of(bearer)
    is_alike = all(labels_of(pod).get(key) == own[key] for key in constraint.get("matchLabelKeys", ()) if key in own)
    return is_alike and selects(constraint.get("labelSelector"), pod)


def _selects_nodes(pod: Obj) -> bool:
    return "nodeSelector" in pod["spec"] or dig(pod, "spec", "affinity", "nodeAffinity") is not None
