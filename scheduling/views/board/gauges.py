"""Use against requests and limits, for blocks, cards and panels. There is none unless a load is set."""

from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, annotations_of, is_finished, key_of
from scheduling.engine.api.resize import held_spec
from scheduling.engine.api.resources import allocatable, pod_amounts
from scheduling.engine.cluster import Cluster
from scheduling.engine.load import RESOURCES
from scheduling.engine.machines import is_stopped
from scheduling.engine.usage import MEMORY_USAGE, Meter, is_measured, is_running, lasting_containers, limit_of, total
from scheduling.explain.phrases import clauses, number, resource_name


class Gauge(NamedTuple):
    """One resource of a pod, a node or a workload."""

    resource: str
    used: int
    requested: int
    most: int  # a pod's limit, or 0 without one; a node's allocatable
    is_capped: bool = False  # a container has reached its limit
    is_assumed: bool = False  # no load says what is used, so the request stands in

    @property
    def name(self) -> str:
        return "CPU" if self.resource == "cpu" else _("Memory")

    @property
    def amounts(self) -> dict[str, str]:
        return {field: number(self.resource, getattr(self, field)) for field in ("used", "requested", "most")}

    @property
    def of_most(self) -> str:
        return f"{min(100 * self.used / max(self.most, 1), 100):.1f}"


Reading = tuple[Gauge, ...]  # CPU and memory, or nothing where use is not measured


class Gauges:
    """Reads one cluster. A stopped machine reports nothing."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._meter = Meter(cluster) if is_measured(cluster) else None
        self._readings: dict[Key, Reading] = {}

    def __bool__(self) -> bool:
        return self._meter is not None

    def of_pod(self, pod: Obj) -> Reading:
        if self._meter is None or not is_running(pod):
            return ()
        if (key := key_of(pod)) not in self._readings:
            is_silent = is_stopped(self._cluster, pod["spec"].get("nodeName", ""))
            self._readings[key] = () if is_silent else _read(self._meter, pod)
        return self._readings[key]

    def of_node(self, node: Obj, pods: list[Obj]) -> Reading:
        if not self or is_stopped(self._cluster, key_of(node).name):
            return ()
        readings, sizes = list(filter(None, map(self.of_pod, pods))), allocatable(node)
        asked = [pod_amounts(held_spec(pod)) for pod in pods if not is_finished(pod)]
        return tuple(
            Gauge(
                resource,
                sum(reading[index].used for reading in readings),
                sum(amounts.get(resource, 0) for amounts in asked),
                sizes.get(resource, 0),
            )
            for index, resource in enumerate(RESOURCES)
        )

    def of_pods(self, pods: list[Obj]) -> Reading:
        """The running ones together."""
        return tuple(
            Gauge(
                column[0].resource,
                sum(gauge.used for gauge in column),
                sum(gauge.requested for gauge in column),
                sum(gauge.most for gauge in column) if all(gauge.most for gauge in column) else 0,
                any(gauge.is_capped for gauge in column),
                all(gauge.is_assumed for gauge in column),
            )
            for column in zip(*filter(None, map(self.of_pod, pods)), strict=True)
        )


def _read(meter: Meter, pod: Obj) -> Reading:
    uses, requests = meter.containers(pod), pod_amounts(held_spec(pod))
    share = meter.share(pod)
    given = [*(share.amounts if share else ()), *(["memory"] if MEMORY_USAGE in annotations_of(pod) else ())]
    gauges = []
    for resource in RESOURCES:
        limits = {each["name"]: limit_of(pod, each, resource) for each in lasting_containers(pod)}
        most = limit_of(pod, {}, resource) or (sum(limits.values()) if all(limits.values()) else 0)
        is_capped = any(0 < limit <= uses[name].of(resource) for name, limit in limits.items())
        used, requested = total(uses.values()).of(resource), requests.get(resource, 0)
        gauges.append(Gauge(resource, used, requested, most, is_capped and resource in given, resource not in given))
    return tuple(gauges)


def in_words(reading: Reading) -> str:
    """A pod's reading, for its tooltip and for screen readers."""

    def text(gauge: Gauge) -> str:
        if gauge.is_capped:
            wording = _("%(resource)s: %(used)s used, %(requested)s requested, at its limit")
        elif gauge.most:
            wording = _("%(resource)s: %(used)s used, %(requested)s requested, limit %(most)s")
        else:
            wording = _("%(resource)s: %(used)s used, %(requested)s requested, no limit")
        return wording % {"resource": resource_name(gauge.resource), **gauge.amounts}

    return clauses(map(text, reading))


@lru_cache(maxsize=2000)
def block_html(reading: Reading, language: str) -> str:
    """What a pod's block holds of its reading: see gauges.css."""
    layers = "".join(map(_layer, reading))
    return (
        f'<svg class="gauge" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{layers}</svg>'
        f'<span class="visually-hidden">{escape(in_words(reading))}</span>'
    )


def figures(reading: Reading) -> list[str]:
    """For each resource, the figure in a block: its use in per cent of its request."""
    return [f"{100 * gauge.used // max(gauge.requested, 1)}%" for gauge in reading]


def _layer(gauge: Gauge) -> str:
    """A level that fills at the request, and beyond that a band that fills at the limit."""
    level = min(100 * gauge.used // max(gauge.requested, 1), 100)
    parts = f'<rect class="track" width="100" height="100"/><rect class="level" width="{level}" height="100"/>'
    if gauge.is_capped:
        parts += '<path class="excess is-capped" d="M0 0H100"/>'
    elif gauge.used > gauge.requested:
        share = 100 * (gauge.used - gauge.requested) // max(gauge.most - gauge.requested, 1) if gauge.most else 100
        parts += f'<path class="excess" d="M0 0H{min(max(share, 8), 100)}"/>'
    return f'<g class="of-{gauge.resource}{" is-assumed" * gauge.is_assumed}">{parts}</g>'
