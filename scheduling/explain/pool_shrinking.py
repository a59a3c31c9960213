"""What keeps a pool's node from being removed, or when it goes."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.objects import Key, Obj, is_ready, key_of, node_key
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler import pools, state
from scheduling.engine.controllers.cluster_autoscaler.blockers import Blocker, must_move
from scheduling.engine.controllers.cluster_autoscaler.scale_down import Standing
from scheduling.explain import phrases
from scheduling.explain.phrases import clock_time, short_name
from scheduling.explain.pool_growth import halted_text, survey_of

BLOCKERS_TOLD = 5


def standing_of(cluster: Cluster, node: str) -> Standing | None:
    found = survey_of(cluster)
    return found.standings.get(node) if found else None


def node_outlook(cluster: Cluster, node: Obj) -> list[str]:
    """The autoscaler's verdict on a node, and then its details. Empty where no pool scales."""
    if survey_of(cluster) is None:
        return []
    standing = standing_of(cluster, key_of(node).name)
    if standing is None:
        return [_("It stays, because it is in no pool that scales.")]
    values = {
        "pool": standing.pool,
        "min": pools.scaling_pools(cluster.store)[standing.pool]["min"],
        "percent": f"{100 * standing.share:.3g}",
        "resource": phrases.resource_name(standing.resource),
        "threshold": round(100 * state.UTILIZATION_THRESHOLD),
        "annotation": state.SCALE_DOWN_DISABLED,
        "pod": short_name(standing.homeless.name) if standing.homeless else "",
        "other": standing.relies_on,
    }
    texts = {
        "busy": _(
            "It stays, because its pods request %(percent)s%% of its %(resource)s. Only a node at %(threshold)s%% or "
            "less may go, however little is really used."
        ),
        "disabled": _("It stays, because it has the annotation %(annotation)s."),
        "minimum": _("It stays, because the pool %(pool)s would fall below its minimum of %(min)s."),
        "blocked": _(
            "Its pods request only %(percent)s%% of its %(resource)s, but it stays, as not all may be evicted."
        ),
        "no-place": _(
            "Its pods request only %(percent)s%% of its %(resource)s, but it stays, because no other node that stays "
            "could take %(pod)s."
        ),
        "queued": _("It has not been judged yet, because many other nodes are to be drained first."),
        "leaving": _("It is being removed: it takes no new pods, its own are evicted, and then it is deleted."),
    }
    if standing.reason == "halted":
        return [halted_text()]
    if standing.reason == "unneeded":
        return list(_unneeded(node, standing))
    details = [blocker_text(blocker) for blocker in standing.blockers[:BLOCKERS_TOLD]]
    if standing.relies_on:
        details.append(_("It is to take pods from %(other)s, which goes first.") % values)
    return [texts[standing.reason] % values, *details]


def _unneeded(node: Obj, standing: Standing) -> Iterator[str]:
    values = {"time": clock_time(standing.due), "since": clock_time(standing.since)}
    if standing.moves:
        yield _("It is unneeded. If it stays so, it is drained and removed from %(time)s, one node at a time.") % values
        places = (_("%(pod)s on %(node)s") % {"pod": short_name(pod.name), "node": to} for pod, to in standing.moves)
        yield _("There is room elsewhere for its pods: %(places)s.") % {"places": phrases.listing(places)}
    else:
        text = _(
            "It is unneeded: none of its pods needs another place. If it stays so, its removal begins at %(time)s."
        )
        yield text % values
    if standing.delay == "added":
        yield _("No node is removed within 10 minutes of the latest scale-up.")
    elif standing.delay == "failed":
        yield _("No node is removed within 3 minutes of a drain that failed.")
    elif is_ready(node):
        yield _("A node must be unneeded for 10 minutes, counted here from %(since)s.") % values
    else:
        yield _("A node that is not ready must be unneeded for 20 minutes, counted here from %(since)s.") % values


def blocker_text(blocker: Blocker) -> str:
    texts = {
        "owner-gone": _("The %(name)s that owns %(pod)s does not exist, so nothing would recreate it."),
        "bare": _("%(pod)s is a bare pod, so nothing would recreate it. The annotation %(safe)s=true lets it go."),
        "system": _("%(pod)s is in kube-system and has no disruption budget, which holds its node until %(time)s."),
        "not-safe": _("%(pod)s has the annotation %(safe)s=false."),
        "local-storage": _(
            "%(pod)s keeps data on the node, in its volume %(name)s. The annotation %(safe)s=true lets it go."
        ),
        "budget": _("The disruption budget %(name)s has no eviction to spare for %(pod)s."),
    }
    text = texts[blocker.reason]
    if blocker.reason == "bare" and blocker.name:
        text = _(
            "The autoscaler does not rely on a %(name)s to recreate %(pod)s. The annotation %(safe)s=true lets it go."
        )
    values = {"pod": short_name(blocker.pod.name), "name": blocker.name, "time": clock_time(blocker.until or 0)}
    return text % {**values, "safe": state.SAFE_TO_EVICT}


def pod_outlook(cluster: Cluster, pod: Obj) -> Iterator[str]:
    """Say so if a placed pod holds its node, or is to lose it."""
    node = pod["spec"]["nodeName"]
    standing = standing_of(cluster, node)
    if standing is None:
        return
    values = {"node": node, "time": clock_time(standing.due)}
    if blocker := next((each for each in standing.blockers if each.pod == key_of(pod)), None):
        text = _("It keeps the cluster autoscaler from removing %(node)s. %(reason)s")
        yield text % {**values, "reason": blocker_text(blocker)}
    elif standing.reason == "leaving":
        yield _("The cluster autoscaler is removing %(node)s, so this pod has to go.") % values
    elif standing.reason == "unneeded" and must_move(pod):
        yield _("The cluster autoscaler finds %(node)s unneeded, and may evict this pod from %(time)s.") % values


def unneeded_notes(cluster: Cluster) -> Iterator[tuple[Key, str]]:
    """One note for the unneeded nodes that go at each time."""
    found = survey_of(cluster)
    by_time: dict[int, list[str]] = {}
    for name, standing in found.standings.items() if found else ():
        if standing.reason == "unneeded":
            by_time.setdefault(standing.due, []).append(name)
    for due, (first, *others) in sorted(by_time.items()):
        text = _("Unneeded. The cluster autoscaler may remove it from %(time)s.")
        if others:
            text = ngettext(
                "Unneeded, as is %(others)s. The cluster autoscaler may remove them from %(time)s.",
                "Unneeded, as are %(others)s. The cluster autoscaler may remove them from %(time)s.",
                len(others),
            )
        yield node_key(first), text % {"time": clock_time(due), "others": phrases.listing(others)}
