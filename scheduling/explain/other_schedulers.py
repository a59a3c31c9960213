"""The choice of a scheduler that is not built in, beside the one that the default scheduler would have made."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.bindings import MANUAL_BINDINGS, Comparison, record_key
from scheduling.engine.api.objects import Key, Obj, dig, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import Happening, What
from scheduling.engine.scheduler.decision import Decision
from scheduling.engine.scheduler.framework import Rejection
from scheduling.explain import phrases
from scheduling.explain.layout import Cell, Table, verdict
from scheduling.explain.reasons import no_node_fits, node_reasons
from scheduling.explain.scores import margin_text, total


def comparison_of(cluster: Cluster, pod: Key) -> Comparison | None:
    return dig(MANUAL_BINDINGS.get(cluster.store, record_key(pod)), "comparison")


def comparison_notes(cluster: Cluster, pod: Obj) -> Iterator[str]:
    if not (comparison := comparison_of(cluster, key_of(pod))):
        return
    default, node = Decision(**comparison["default"]), pod["spec"]["nodeName"]
    if reasons := _reasons(comparison, pod):
        text = _("That broke a filter of the default scheduler, which would have ruled out %(node)s: %(reasons)s.")
        yield text % {"node": node, "reasons": reasons}
    if default.node is None:
        text = _("At that moment the default scheduler would have found no node. %(why)s")
        why = no_node_fits(default, pod["spec"].get("tolerations", []))
    else:
        text = _("At that moment the default scheduler would have chosen %(node)s. %(why)s")
        why = margin_text(default) if default.rows else _("It was the only node that fitted.")
    if node in default.tied:
        text = _("At that moment the default scheduler could have made the same choice. %(why)s")
    yield text % {"node": default.node, "why": why}


def comparison_tables(cluster: Cluster, pod: Obj) -> Iterator[Table]:
    if not (comparison := comparison_of(cluster, key_of(pod))):
        return
    default, fits = Decision(**comparison["default"]), comparison["fits"]
    points = {node: str(total(scores)) for node, scores in default.scores().items()}
    choices = [(pod["spec"]["schedulerName"], pod["spec"]["nodeName"], fits)]
    choices += [("default-scheduler", default.node, True)] if default.node else []
    yield Table(
        _("Beside the default scheduler, at %(time)s") % {"time": phrases.clock_time(default.at)},
        [_("Scheduler"), _("Node"), _("Filter"), _("Score")],
        [[Cell(name), Cell(node), verdict(passed), Cell(points.get(node, "–"))] for name, node, passed in choices],
    )


def comparison_news(cluster: Cluster, happenings: list[Happening]) -> Iterator[tuple[str, dict[str, object]]]:
    """How a step's bindings by other schedulers compare, as templates with their values."""
    if not cluster.store.of_kind(MANUAL_BINDINGS.kind):
        return
    bound = dict.fromkeys(one.subject for one in happenings if one.what is What.BOUND)
    found = [(cluster.api.get(key), each) for key in bound if (each := comparison_of(cluster, key))]
    broken = [(pod, comparison) for pod, comparison in found if not comparison["fits"]]
    others = sum(pod["spec"]["nodeName"] not in comparison["default"]["tied"] for pod, comparison in found)
    for pod, comparison in broken[:1]:
        values = {"pod": phrases.short_name(key_of(pod).name), "node": pod["spec"]["nodeName"]}
        text = _("binding %(pod)s to %(node)s broke a filter (%(reasons)s)")
        yield text, values | {"reasons": _reasons(comparison, pod)}
    if len(found) > 1:
        text = _("the default scheduler would have chosen otherwise for %(others)s of %(count)s")
        yield text, {"others": others, "count": len(found)}
    elif found and not others:
        yield _("the default scheduler could have made the same choice"), {}
    elif found and (node := found[0][1]["default"]["node"]):
        yield _("the default scheduler would have chosen %(node)s"), {"node": node}
    elif found:
        yield _("the default scheduler would have found no node"), {}


def _reasons(comparison: Comparison, pod: Obj) -> str:
    if comparison["fits"]:
        return ""
    rejections = [Rejection(*each) for each in comparison["rejections"]]
    return phrases.clauses(node_reasons(rejections, pod["spec"].get("tolerations", []))) or _("no such node")
