"""How many replicas one metric asks for.

Ratios are floats, as in the real controller, whose rounding shows in its answers. They are the same on any platform.
"""

from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from scheduling.engine.api.autoscalers import SIMULATED_TYPES, SOURCES, source_of
from scheduling.engine.api.objects import Obj, condition, dig, is_terminating, key_of, seconds_at
from scheduling.engine.api.pods import stated
from scheduling.engine.api.quantity import format_quantity, parse_quantity
from scheduling.engine.api.resources import amount
from scheduling.engine.load import RESOURCES
from scheduling.engine.usage import Meter, is_serving, lasting_containers

TOLERANCE = 0.1
NO_API = "unable to fetch metrics from {api} metrics API: "
NOT_SERVED = "the server could not find the requested resource"


class Lack(StrEnum):
    """Why a metric has no value."""

    NOT_SIMULATED = "not-simulated"
    NO_SERVER = "no-server"
    NO_READY_POD = "no-ready-pod"
    NO_CONTAINER = "no-container"
    NO_REQUEST = "no-request"


class Unknown(NamedTuple):
    metric: Obj
    lack: Lack
    error: str  # in Kubernetes' words
    container: str = ""


class Proposal(NamedTuple):
    """Levels are in percent of the requests or, for an AverageValue, in thousandths of a core or a byte."""

    metric: Obj
    replicas: int
    level: int  # of the pods that were measured
    target: int
    average: int  # in thousandths
    measured: int  # pods
    assumed: int  # pods without a usable measurement that were counted all the same
    damped: int  # the level with those counted
    is_tolerated: bool  # near enough to the target to change nothing

    @property
    def is_percent(self) -> bool:
        return "averageValue" not in source_of(self.metric)["target"]

    def status(self) -> Obj:
        source = source_of(self.metric)
        current: Obj = {"averageValue": format_quantity(Fraction(self.average, 1000), source["name"] == "memory")}
        current |= {"averageUtilization": self.level} if self.is_percent else {}
        names = {field: source[field] for field in ("name", "container") if field in source}
        return {"type": self.metric["type"], SOURCES[self.metric["type"]]: {**names, "current": current}}


def propose(
    metric: Obj, namespace: str, pods: list[Obj], meter: Meter | None, replicas: int, now: int
) -> Proposal | Unknown:
    """What `metric` asks for, where the target has `replicas` and selects `pods`. No meter means no metrics server."""
    source = source_of(metric)
    if metric["type"] not in SIMULATED_TYPES:
        return Unknown(metric, Lack.NOT_SIMULATED, _custom_error(metric, namespace))
    resource, container, is_percent = source["name"], source.get("container"), "averageValue" not in source["target"]

    def unknown(lack: Lack, error: str, name: str = "") -> Unknown:
        measure = "utilization" if is_percent else "usage"
        return Unknown(metric, lack, f"failed to get {resource} {measure}: {error}", name)

    unable = f"unable to get metrics for resource {resource}: "
    if meter is None:
        absent = f"{NO_API.format(api='resource')}{NOT_SERVED} (get pods.metrics.k8s.io)"
        return unknown(Lack.NO_SERVER, unable + absent)
    readings = {key_of(pod).name: (pod, meter.containers(pod)) for pod in pods if is_serving(pod)}
    if not readings:
        return unknown(Lack.NO_READY_POD, unable + "no metrics returned from resource metrics API")
    used, fresh = {}, set()
    for name, (pod, uses) in readings.items():
        if resource == "cpu" and has_just_become_ready(pod, now):
            fresh.add(name)
        elif resource in RESOURCES and container in (None, *uses):
            total = sum(use.of(resource) for each, use in uses.items() if container in (None, each))
            used[name] = _thousandths(resource, total)
    if not used:
        lack = Lack.NO_READY_POD if fresh else Lack.NO_CONTAINER if resource in RESOURCES else Lack.NOT_SIMULATED
        return unknown(lack, "did not receive metrics for targeted pods (pods might be unready)", container or "")
    requests = {}
    for pod in pods if is_percent else ():
        name, holders = key_of(pod).name, _holders(pod, resource, container)
        if bare := next((each["name"] for each in holders if resource not in stated(each, "requests")), None):
            return unknown(Lack.NO_REQUEST, f"missing request for {resource} in container {bare} of Pod {name}", bare)
        total = sum(amount(resource, stated(each, "requests")[resource]) for each in holders)
        requests[name] = _thousandths(resource, total)
    if is_percent and not sum(requests[name] for name in used):
        return unknown(
            Lack.NO_REQUEST, "no metrics returned matched known pods", pods[0]["spec"]["containers"][0]["name"]
        )
    live = (pod for pod in pods if not is_terminating(pod) and pod["status"].get("phase") != "Failed")
    others = {key_of(pod).name: pod for pod in live if key_of(pod).name not in used}
    starting = {name for name, pod in others.items() if name in fresh or pod["status"].get("phase") == "Pending"}
    return _weigh(metric, used, requests, starting, others.keys() - starting, replicas)


def has_just_become_ready(pod: Obj, now: int) -> bool:
    """Whether its CPU was measured partly before it was ready, which makes the controller set the sample aside."""
    since = dig(condition(pod, "Ready"), "lastTransitionTime")
    return since is not None and seconds_at(since) == now


def _weigh(
    metric: Obj, used: dict[str, int], requests: dict[str, int], starting: set[str], silent: set[str], replicas: int
) -> Proposal:
    """Pods without a measurement are assumed to argue against the change: idle for more pods, busy for fewer."""
    wanted = source_of(metric)["target"]
    target = wanted["averageUtilization"] if requests else ceil(parse_quantity(wanted["averageValue"]) * 1000)

    def level_of(values: dict[str, int]) -> int:
        total = sum(values.values())
        return total * 100 // sum(requests[name] for name in values) if requests else total // len(values)

    level, assumed = level_of(used), {}
    if level > target:
        assumed = dict.fromkeys(starting | silent, 0)
    elif level < target:
        assumed = {name: requests[name] * max(target, 100) // 100 if requests else target for name in silent}
    damped = level_of(used | assumed)
    is_tolerated = 1 - TOLERANCE <= damped / target <= 1 + TOLERANCE
    count = ceil(damped / target * (len(used) + len(assumed)))
    turns = (level - target) * (damped - target) < 0 or (damped - target) * (count - replicas) < 0
    if is_tolerated or (assumed and turns):
        count = replicas
    average = sum(used.values()) // len(used)
    return Proposal(metric, count, level, target, average, len(used), len(assumed), damped, is_tolerated)


def _holders(pod: Obj, resource: str, container: str | None) -> list[Obj]:
    """What states the requests that use is compared with: one container, all of them, or the pod as a whole."""
    if container is None and resource in stated(pod["spec"], "requests"):
        return [pod["spec"]]
    return [each for each in lasting_containers(pod) if container in (None, each["name"])]


def _thousandths(resource: str, size: int) -> int:
    return size if resource == "cpu" else size * 1000


def _custom_error(metric: Obj, namespace: str) -> str:
    """What a cluster without an adapter for custom and external metrics says."""
    name = dig(source_of(metric), "metric", "name")
    if metric["type"] == "External":
        absent = f"{NO_API.format(api='external')}{NOT_SERVED} (get {name}.external.metrics.k8s.io)"
        return f"unable to get external metric {namespace}/{name}/nil: {absent}"
    absent = f"{NO_API.format(api='custom')}no custom metrics API (custom.metrics.k8s.io) registered"
    if described := source_of(metric).get("describedObject"):
        absent = f"{described['kind']} on {namespace} {described['name']}/{absent}"
    return f"unable to get metric {name}: {absent}"
