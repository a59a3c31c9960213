"""When a workload's pods count as available, and how many it may be without."""

from collections.abc import Iterable

from scheduling.engine.api.objects import Obj, condition, seconds_at


def ready_since(pod: Obj) -> int | None:
    ready = condition(pod, "Ready")
    if ready is None or ready["status"] != "True":
        return None
    return seconds_at(ready.get("lastTransitionTime") or pod["metadata"]["creationTimestamp"])


def is_available(pod: Obj, owner: Obj, now: int) -> bool:
    since = ready_since(pod)
    wait = owner["spec"].get("minReadySeconds", 0)
    return since is not None and (not wait or since + wait <= now)


def next_available(pods: Iterable[Obj], owner: Obj, now: int) -> int | None:
    """When the next of `pods` will have been ready for the owner's minReadySeconds."""
    wait = owner["spec"].get("minReadySeconds", 0)
    times = (since + wait for since in map(ready_since, pods if wait else ()) if since is not None)
    return min((time for time in times if time > now), default=None)


def scaled(value: int | str, total: int, *, round_up: bool) -> int:
    """A count, or a percentage of `total` such as "25%"."""
    if isinstance(value, int):
        return value
    return (int(value.removesuffix("%")) * total + (99 if round_up else 0)) // 100
