"""One move of a rolling update, of a Recreate, or of scaling. Each move's effects bring the next sync."""

from scheduling.engine.api.objects import Obj, is_finished
from scheduling.engine.controllers.deployment.replica_sets import (
    DESIRED_REPLICAS,
    MAX_REPLICAS,
    ReplicaSets,
    counted,
    size,
)
from scheduling.engine.controllers.ownership import controlled_by, number_in


def roll(sets: ReplicaSets) -> None:
    wanted = size(sets.deployment)
    room = max(0, wanted + sets.surge - sets.total)
    if sets.new is None:
        sets.create_new(min(wanted, room))
    elif not sets.scale(sets.new, min(wanted, size(sets.new) + room)):
        _shrink_old(sets, sets.new)


def _shrink_old(sets: ReplicaSets, new: Obj) -> None:
    needed = size(sets.deployment) - sets.unavailable
    budget = sets.total - needed - (size(new) - counted(new, "availableReplicas"))
    if budget <= 0:
        return
    for old in sets.old:
        unhealthy = min(budget, size(old) - counted(old, "availableReplicas"))
        if unhealthy > 0:
            sets.scale(old, size(old) - unhealthy)
            budget -= unhealthy
    spare = sets.count("availableReplicas") - needed
    for old in sets.old:
        if (healthy := min(spare, size(old))) > 0:
            sets.scale(old, size(old) - healthy)
            spare -= healthy


def recreate(sets: ReplicaSets) -> None:
    for old in filter(size, sets.old):
        sets.scale(old, 0)
    if not all(is_finished(pod) for old in sets.old for pod in controlled_by(sets.cluster, old)):
        return
    if sets.new is None:
        sets.create_new(size(sets.deployment))
    else:
        sets.scale(sets.new, size(sets.deployment))


def was_rescaled(sets: ReplicaSets) -> bool:
    wanted = size(sets.deployment)
    return any(number_in(each, DESIRED_REPLICAS) not in (None, wanted) for each in sets.all if size(each))


def rescale(sets: ReplicaSets) -> None:
    """Follow a change of replicas without advancing the rollout."""
    wanted = size(sets.deployment)
    active = [replica_set for replica_set in sets.all if size(replica_set)]
    if len(active) <= 1:
        if sets.all:
            sets.scale((active or sets.all)[-1], wanted)
    elif sets.new and wanted == size(sets.new) == counted(sets.new, "availableReplicas") == number_in(
        sets.new, DESIRED_REPLICAS
    ):
        for old in filter(size, sets.old):
            sets.scale(old, 0)
    elif "rollingUpdate" in sets.deployment["spec"]["strategy"]:
        _scale_in_proportion(sets, active)


def _scale_in_proportion(sets: ReplicaSets, active: list[Obj]) -> None:
    allowed = size(sets.deployment) and size(sets.deployment) + sets.surge
    left = allowed - sets.total
    growing = left > 0
    # The largest set comes first. Among equals, growth favours the newer and shrinking the older.
    ordered = sorted(reversed(active) if growing else active, key=size, reverse=True)
    sizes = []
    for replica_set in ordered:
        allowed_before = number_in(replica_set, MAX_REPLICAS) or counted(sets.deployment, "replicas") or 1
        share = (2 * size(replica_set) * allowed + allowed_before) // (2 * allowed_before) - size(replica_set)
        share = left and (min(share, left) if growing else max(share, left))
        sizes.append(size(replica_set) + share)
        left -= share
    sizes[0] = max(0, sizes[0] + left)
    for replica_set, replicas in zip(ordered, sizes, strict=True):
        sets.scale(replica_set, replicas)
