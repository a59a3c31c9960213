"""What a pod asks of a node, as integers: millicores for cpu, whole units (bytes) for everything else."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.quantity import parse_quantity

Amounts = dict[str, int]
ANY_ADDRESS = "0.0.0.0"


@lru_cache(maxsize=4096)
def amount(resource: str, quantity: str) -> int:
    return ceil(parse_quantity(quantity) * (1000 if resource == "cpu" else 1))


def amounts(quantities: Mapping[str, str]) -> Amounts:
    return {resource: amount(resource, quantity) for resource, quantity in quantities.items()}


def allocatable(node: Obj) -> Amounts:
    return amounts(dig(node, "status", "allocatable", default={}))


def is_sidecar(init_container: Obj) -> bool:
    return init_container.get("restartPolicy") == "Always"


def pod_amounts(
    spec: Obj,
    side: str = "requests",
    missing: Mapping[str, int] | None = None,
    read: Callable[[Mapping[str, str]], Amounts] = amounts,
) -> Amounts:
    """The effective "requests" or "limits" of a pod. `missing` stands in where a container names no value."""

    def own(container: Obj) -> Amounts:
        return {**(missing or {}), **read((container.get("resources") or {}).get(side) or {})}

    # Nearly every pod is one container, and a kubelet adds up all of its pods for each newcomer.
    if len(spec["containers"]) == 1 and spec.keys().isdisjoint(("initContainers", "resources", "overhead")):
        return own(spec["containers"][0])
    total: Amounts = {}
    peak: Amounts = {}
    for container in spec.get("initContainers", ()):
        with_sidecars = _added(total, own(container))
        if is_sidecar(container):
            total = with_sidecars
        peak = _larger(peak, with_sidecars)
    for container in spec["containers"]:
        total = _added(total, own(container))
    total = _larger(total, peak) | read(dig(spec, "resources", side, default={}))
    overhead = read(spec.get("overhead", {}))
    if side == "limits":
        overhead = {resource: extra for resource, extra in overhead.items() if total.get(resource)}
    return _added(total, overhead)


def _added(first: Amounts, second: Amounts) -> Amounts:
    return first | {resource: first.get(resource, 0) + more for resource, more in second.items()}


def _larger(first: Amounts, second: Amounts) -> Amounts:
    return first | {resource: max(first.get(resource, 0), other) for resource, other in second.items()}


class HostPort(NamedTuple):
    port: int
    protocol: str
    address: str

    def clashes(self, other: "HostPort") -> bool:
        same_address = self.address == other.address or ANY_ADDRESS in (self.address, other.address)
        return self[:2] == other[:2] and same_address


def host_ports(spec: Obj) -> Iterator[HostPort]:
    for container in [*filter(is_sidecar, spec.get("initContainers", ())), *spec["containers"]]:
        for port in container.get("ports", ()):
            if port.get("hostPort"):
                yield HostPort(port["hostPort"], port.get("protocol", "TCP"), port.get("hostIP") or ANY_ADDRESS)
