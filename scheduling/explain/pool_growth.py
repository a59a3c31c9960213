"""What the cluster autoscaler does for a Pending pod: the node that is on its way, or why no pool helps."""

from weakref import WeakKeyDictionary

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Obj, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.scale_up import Obstacle, Prospect
from scheduling.engine.controllers.cluster_autoscaler.state import EXPENDABLE_BELOW, MOST_UNREADY_PERCENT, scan_after
from scheduling.engine.controllers.cluster_autoscaler.survey import Survey, survey
from scheduling.explain import phrases
from scheduling.explain.layout import Cell, Table, verdict
from scheduling.explain.reasons import node_reasons

_surveys: "WeakKeyDictionary[Cluster, tuple[tuple[int, int], Survey]]" = WeakKeyDictionary()


def survey_of(cluster: Cluster) -> Survey | None:
    """What the autoscaler's next scan will find. None where no pool scales."""
    if not pools.POOLS.all(cluster.store):
        return None
    moment = (cluster.now, cluster.serial)
    if cluster not in _surveys or _surveys[cluster][0] != moment:
        _surveys[cluster] = (moment, survey(cluster, scan_after(cluster.now)))
    return _surveys[cluster][1]


def prospect_of(cluster: Cluster, pod: Obj) -> Prospect | None:
    found = None if pod["spec"].get("nodeName") else survey_of(cluster)
    return found.growth.prospects.get(key_of(pod)) if found else None


def arrival(cluster: Cluster, pod: Obj) -> tuple[str, int] | None:
    """The pool whose new node will have room for the pod, and when that node joins."""
    return _arrival(cluster, prospect_of(cluster, pod))


def _arrival(cluster: Cluster, prospect: Prospect | None) -> tuple[str, int] | None:
    if prospect and prospect.outcome == "booting":
        boot = pools.BOOTS.all(cluster.store)[pools.boot_key(prospect.place)]
        return boot["pool"], boot["due"]
    if prospect and prospect.outcome == "ordered":
        return prospect.place, scan_after(cluster.now) + pools.scaling_pools(cluster.store)[prospect.place]["boot"]
    return None


def arrival_text(cluster: Cluster, pod: Obj) -> str:
    prospect = prospect_of(cluster, pod)
    coming = _arrival(cluster, prospect)
    if coming is None or prospect is None:
        return ""
    times = {"time": phrases.clock_time(coming[1]), "scan": phrases.clock_time(scan_after(cluster.now))}
    text = _("A node with room for it is on its way: the pool %(pool)s is booting one, which joins at %(time)s.")
    if prospect.outcome == "ordered":
        text = _(
            "The cluster autoscaler will order a node for it from the pool %(pool)s when it next looks, at %(scan)s. "
            "That node joins at %(time)s."
        )
    text %= {"pool": coming[0], **times}
    if _are_staggered(cluster):
        text += " " + _("Nodes join at different times, and the scheduler decides which Pending pod gets which.")
    return text


def _are_staggered(cluster: Cluster) -> bool:
    found = survey_of(cluster)
    places = {each.place: each for each in found.growth.prospects.values()} if found else {}
    return len({coming[1] for each in places.values() if (coming := _arrival(cluster, each))}) > 1


def halted_text() -> str:
    text = _("The cluster autoscaler has stopped, because more than %(percent)s%% of the nodes are not ready.")
    return text % {"percent": MOST_UNREADY_PERCENT}


def refusal_text(cluster: Cluster, pod: Obj) -> str:
    """Why the autoscaler adds no node for the pod. Empty if it does, or if it has no say."""
    prospect = prospect_of(cluster, pod)
    match prospect.outcome if prospect else None:
        case "refused":
            return _("The cluster autoscaler adds no node for it, because no pool can help.")
        case "expendable":
            text = _("The cluster autoscaler adds no node for it: with a priority below %(cutoff)s, it is expendable.")
            return text % {"cutoff": EXPENDABLE_BELOW}
        case "daemon":
            return _("The cluster autoscaler adds no node for it, because a DaemonSet's pod is tied to its own node.")
        case "fits" if pod["spec"].get("preemptionPolicy") == "Never":
            return _(
                "The cluster autoscaler adds no node for it, because it counts the room of expendable pods as free."
            )
        case "halted":
            return halted_text()
    return ""


def pools_table(cluster: Cluster, pod: Obj) -> Table | None:
    prospect = prospect_of(cluster, pod)
    if prospect is None or not prospect.obstacles:
        return None
    rows = [[Cell(name), verdict(False, _obstacle_text(cluster, pod, name, each))] for name, each in prospect.obstacles]
    note = _("The scheduler's filters are run on a new node of each pool, which already holds its DaemonSets' pods.")
    return Table(_("Why no pool helps"), [], rows, note)


def _obstacle_text(cluster: Cluster, pod: Obj, name: str, obstacle: Obstacle) -> str:
    rejections = [obstacle.rejection] if obstacle.rejection else []
    reasons = phrases.clauses(node_reasons(rejections, pod["spec"].get("tolerations", [])))
    values = {
        "reasons": reasons.replace(obstacle.node.name, f"{name}-…"),  # the supposed node's name is only a stand-in
        "max": pools.scaling_pools(cluster.store)[name]["max"],
    }
    if obstacle.full == "maximum" and rejections:
        return _("It has reached its maximum of %(max)s, and a new node would not do either: %(reasons)s") % values
    if rejections:
        return _("A new node would not do: %(reasons)s") % values
    if obstacle.full == "maximum":
        return _("A new node would fit it, but the pool has reached its maximum of %(max)s") % values
    return _("A new node would fit it, but this simulator has no room for another")
