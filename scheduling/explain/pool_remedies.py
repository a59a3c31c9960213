"""Remedies for a Pending pod where a pool scales: waiting for its node, or letting a pool grow."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.state import scan_after
from scheduling.explain.commands import sim
from scheduling.explain.pool_growth import arrival, prospect_of, survey_of
from scheduling.explain.remedies import Remedy


def wait_for_node(cluster: Cluster, pod: Obj) -> Remedy | None:
    coming = arrival(cluster, pod)
    if coming is None:
        return None
    seconds = coming[1] - cluster.now
    return Remedy("wait", _("Wait %(seconds)s s for the new node") % {"seconds": seconds}, f"sleep {seconds}")


def raise_maximum(cluster: Cluster, pod: Obj) -> Iterator[Remedy]:
    """For each pool that only its maximum holds back, a maximum with room for every pod that it turns away."""
    prospect, found = prospect_of(cluster, pod), survey_of(cluster)
    if prospect is None or found is None:
        return
    for name, obstacle in prospect.obstacles:
        if obstacle.full == "maximum" and obstacle.rejection is None:
            pool, trial = pools.scaling_pools(cluster.store)[name], cluster.copy()
            pools.POOLS.put(trial.store, pools.pool_key(name), {**pool, "max": cluster.limits.nodes})
            orders = unbounded.growth.orders if (unbounded := survey_of(trial)) else []
            if most := max((each.size + each.nodes for each in orders if each.pool["name"] == name), default=0):
                text = _("Raise the maximum of the pool %(pool)s to %(max)s, and wait") % {"pool": name, "max": most}
                seconds = scan_after(cluster.now) - cluster.now + pool["boot"]
                yield Remedy("raise-maximum", text, f"{sim('pool', 'set', name, f'--max={most}')} && sleep {seconds}")
