"""A rollout that waits on itself: the new pod needs what only an old pod's leaving would free."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Obj, controller_of, dig, is_active
from scheduling.engine.api.resize import held_spec
from scheduling.engine.api.resources import pod_amounts
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.deployment.replica_sets import runs_template
from scheduling.engine.controllers.ownership import controlling
from scheduling.engine.scheduler.framework import Rejection
from scheduling.explain.pool_growth import arrival
from scheduling.explain.priority import blocking_pod
from scheduling.explain.reasons import node_reasons


def why_deadlocked(cluster: Cluster, pod: Obj, rejected: dict[str, list[Rejection]]) -> Iterator[str]:
    """Say so if a Deployment's new pod would fit on one of the `rejected` nodes but for the old pods."""
    if arrival(cluster, pod):
        return
    maker = controlling(cluster, pod)
    deployment = maker and controlling(cluster, maker)
    if not maker or not deployment or deployment["kind"] != "Deployment" or not runs_template(maker, deployment):
        return
    makers = {each["metadata"]["uid"] for each in cluster.store.owned_by(deployment["metadata"]["uid"], "ReplicaSet")}
    makers.discard(maker["metadata"]["uid"])
    for node, rejections in rejected.items() if makers and not deployment["spec"].get("paused") else ():
        if all(_is_due_to(makers, cluster, pod, node, each) for each in rejections):
            yield _(
                "The rollout's own old pods keep it off %(node)s (%(reasons)s), and maxUnavailable (%(allowed)s, "
                "rounded down) lets no more old pods go until a new one runs."
            ) % {
                "node": node,
                "reasons": node_reasons(rejections, [])[0],
                "allowed": dig(deployment, "spec", "strategy", "rollingUpdate", "maxUnavailable", default=0),
            }
            return


def _is_due_to(makers: set[str], cluster: Cluster, pod: Obj, node: str, rejection: Rejection) -> bool:
    def is_old(other: Obj) -> bool:
        return is_active(other) and dig(controller_of(other), "uid") in makers

    if rejection.code == "resources":
        held = [pod_amounts(held_spec(other)) | {"pods": 1} for other in filter(is_old, cluster.store.pods_on(node))]
        shortages = rejection.evidence["short"]
        return all(size <= free + sum(each.get(name, 0) for each in held) for name, size, free, _whole in shortages)
    blocker = blocking_pod(cluster, pod, rejection)
    return blocker is not None and is_old(blocker)
