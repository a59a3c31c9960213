"""The objects of metrics.k8s.io, which are made on reading and never stored."""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Obj, is_ready, timestamp
from scheduling.engine.api.quantity import MILLI, format_quantity
from scheduling.engine.usage import Meter, Use, is_serving

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

KINDS = ("NodeMetrics", "PodMetrics")
COST_A_POD = 10


def derived(cluster: "Cluster", kind: str, namespace: str) -> list[Obj]:
    """The metrics of the ready nodes, or of the ready pods in one namespace or in all."""
    meter, store = Meter(cluster), cluster.store
    cluster.spend(COST_A_POD * len(store.of_kind("Pod")))
    if kind == "NodeMetrics":
        nodes = filter(is_ready, store.all("Node"))
        return [_metrics(cluster, node, usage=_usage(meter.node(node["metadata"]["name"]))) for node in nodes]
    return [
        _metrics(cluster, pod, containers=[{"name": name, "usage": _usage(use)} for name, use in uses.items()])
        for pod in filter(is_serving, store.all("Pod", namespace or None))
        if (uses := meter.containers(pod))
    ]


def _metrics(cluster: "Cluster", subject: Obj, **fields: object) -> Obj:
    now = timestamp(cluster.now)
    names = {field: value for field, value in subject["metadata"].items() if field in ("name", "namespace", "labels")}
    return {
        "apiVersion": "metrics.k8s.io/v1beta1",
        "kind": f"{subject['kind']}Metrics",
        "metadata": {**names, "creationTimestamp": now},
        "timestamp": now,
        "window": "1s",
        **fields,
    }


def _usage(use: Use) -> dict[str, str]:
    return {"cpu": format_quantity(use.cpu * MILLI), "memory": format_quantity(use.memory, binary=True)}
