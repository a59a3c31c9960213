"""The part of a panel that shows a HorizontalPodAutoscaler's arithmetic, for the autoscaler and for its workload."""

from scheduling.engine.api.autoscalers import HPA, target_key
from scheduling.engine.api.objects import Obj, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.pod_autoscaler import autoscalers_of
from scheduling.explain.pod_autoscaling import reasoning
from scheduling.views.board.selection import selector_for


def autoscaling(cluster: Cluster, obj: Obj) -> Obj | None:
    """The lines to show, with a link to the other of the two if it exists."""
    is_own = obj["kind"] == HPA
    autoscaler = obj if is_own else next(iter(autoscalers_of(cluster, key_of(obj))), None)
    if autoscaler is None:
        return None
    other = target_key(autoscaler) if is_own else key_of(autoscaler)
    return {
        "lines": reasoning(cluster, autoscaler),
        "is_own": is_own,
        "name": other.name,
        "selector": selector_for(other) if cluster.store.get(other) else "",
    }
