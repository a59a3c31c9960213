"""What holds a recommendation back: the stabilisation windows, the policies and the bounds."""

from math import ceil
from typing import NamedTuple

from scheduling.engine.api.objects import Obj, dig

DOWN_WINDOW = 300
LEAST_STEP_UP = 4  # without `behavior`, a look may double the replicas or go to this many


class Paced(NamedTuple):
    stabilized: int
    replicas: int
    limit: str  # the reason of the ScalingLimited condition


def window(spec: Obj, way: str) -> int:
    usual = DOWN_WINDOW if way == "scaleDown" else 0
    return dig(spec, "behavior", way, "stabilizationWindowSeconds", default=usual)


def periods(spec: Obj) -> set[int]:
    return {policy["periodSeconds"] for rules in spec.get("behavior", {}).values() for policy in rules["policies"]}


def pace(spec: Obj, current: int, wanted: int, advice: dict[int, int], changes: list[list[int]], now: int) -> Paced:
    """The replicas to set, given when earlier recommendations were last made and the recent changes."""
    lowest = min([wanted, *(count for count, at in advice.items() if at + window(spec, "scaleUp") > now)])
    highest = max([wanted, *(count for count, at in advice.items() if at + window(spec, "scaleDown") > now)])
    least, most = spec["minReplicas"], spec["maxReplicas"]
    if "behavior" in spec:
        stabilized = min(max(current, lowest), highest)
        floor = min(_reach(spec["behavior"]["scaleDown"], -1, current, changes, now), current)
        ceiling = max(_reach(spec["behavior"]["scaleUp"], 1, current, changes, now), current)
    else:
        stabilized, floor, ceiling = highest, 0, max(2 * current, LEAST_STEP_UP)
    if stabilized > min(most, ceiling):
        return Paced(stabilized, min(most, ceiling), "ScaleUpLimit" if ceiling < most else "TooManyReplicas")
    if stabilized < max(least, floor):
        return Paced(stabilized, max(least, floor), "ScaleDownLimit" if floor > least else "TooFewReplicas")
    return Paced(stabilized, stabilized, "DesiredWithinRange")


def _reach(rules: Obj, sign: int, current: int, changes: list[list[int]], now: int) -> int:
    """How far the policies let the replicas go, upwards (`sign` 1) or downwards (-1)."""
    if rules["selectPolicy"] == "Disabled":
        return current
    reaches = []
    for policy in rules["policies"]:
        start = current - sum(change for change, at in changes if at + policy["periodSeconds"] > now)
        if policy["type"] == "Pods":
            reaches.append(start + sign * policy["value"])
        else:
            reaches.append((ceil if sign > 0 else int)(start * (1 + sign * policy["value"] / 100)))
    return (max if rules["selectPolicy"] == "Max" else min)(reaches, key=lambda count: sign * count)
