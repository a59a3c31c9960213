"""What the panel of a pod, a node or a workload says about use and load."""

from urllib.parse import urlencode

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Obj, is_active, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.load import Load, level, load_of
from scheduling.explain.phrases import listing, long_duration, quantity, resource_name
from scheduling.explain.workloads import pods_of
from scheduling.views.board.gauges import Gauges
from scheduling.views.board.owners import WORKLOAD_KINDS
from scheduling.views.board.selection import selector_for


def use_context(cluster: Cluster, obj: Obj, editable: bool) -> Obj:
    key, gauges = key_of(obj), Gauges(cluster)
    if key.kind == "Node":
        return {"use": gauges.of_node(obj, cluster.store.pods_on(key.name))}
    if key.kind not in (*WORKLOAD_KINDS, "Pod"):
        return {}
    load = load_of(cluster.store, key)
    is_bare = key.kind == "Pod" and is_active(obj) and not obj["metadata"].get("ownerReferences")
    takes_load = editable and (key.kind in WORKLOAD_KINDS or is_bare or load)
    pods = [obj] if key.kind == "Pod" else pods_of(cluster, obj) if gauges else []
    use = gauges.of_pods(pods)
    return {
        "use": use,
        "assumed": listing(resource_name(gauge.resource) for gauge in use if gauge.is_assumed),
        "load": _load_text(load, cluster.now) if load else "",
        "load_form": f"~/forms/load?{urlencode({'target': selector_for(key)})}" if takes_load else "",
    }


def _load_text(load: Load, now: int) -> str:
    amounts = {"now": level(load, now), "peak": load["peak"], "base": load["base"]}
    values = {name: listing(quantity(*pair) for pair in each.items()) for name, each in amounts.items()}
    left = load["since"] + load["seconds"] - now
    if load["shape"] == "wave":
        wording = _("Its load is a wave from %(base)s to %(peak)s and back every %(time)s. It is now %(now)s.")
        return wording % {**values, "time": long_duration(load["seconds"])}
    if load["shape"] == "spike" and left > 0:
        wording = _("Its load is a spike of %(peak)s for another %(time)s, and then %(base)s.")
        return wording % {**values, "time": long_duration(left)}
    return _("Its load is a steady %(now)s.") % values
