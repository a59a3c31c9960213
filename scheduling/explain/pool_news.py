"""The cluster autoscaler's part of a narration."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.controllers.cluster_autoscaler.pools import DELETION_CANDIDATE, POOL_LABEL, TO_BE_DELETED
from scheduling.engine.controllers.cluster_autoscaler.status import STATUS
from scheduling.engine.controllers.node_lifecycle import UNSCHEDULABLE
from scheduling.engine.happening_data import LabelChange, PoolChange, TaintChange
from scheduling.engine.happenings import Happening, What

# What each step does to its node, which then needs no telling of its own.
IMPLIED = {
    "joined": What.CREATED,
    "leaving": What.CORDONED,
    "failed": What.UNCORDONED,
    "removed": What.DELETED,
}
ANSWERS = ("ordered", "unneeded", "kept")  # the steps that follow from what became of the pods, and move none


def without_implied(happenings: list[Happening]) -> list[Happening]:
    """The happenings, less the taints, cordons and the like that the autoscaler's own steps stand for."""
    steps = [(one, one.read(PoolChange)["step"]) for one in happenings if one.what is What.AUTOSCALED]
    if not steps:
        return [one for one in happenings if one.subject != STATUS]
    implied = {(IMPLIED[step], one.uid, one.at) for one, step in steps if step in IMPLIED}
    return [one for one in happenings if (one.what, one.uid, one.at) not in implied and not _is_bookkeeping(one)]


def _is_bookkeeping(happening: Happening) -> bool:
    if happening.what in (What.TAINTED, What.UNTAINTED):
        return happening.read(TaintChange)["taint"]["key"] in (DELETION_CANDIDATE, TO_BE_DELETED, UNSCHEDULABLE)
    if happening.what is What.LABELLED:
        return happening.read(LabelChange)["key"] == POOL_LABEL
    return happening.subject == STATUS


def pool_news(happenings: list[Happening]) -> Iterator[tuple[str, list[str], dict[str, object]]]:
    """A clause for each kind of step: its template, the names for `%(name)s`, and its other values.

    Only a node's latest step is told, and that it joined.
    """
    latest: dict[tuple[object, bool], Happening] = {}
    for one in happenings:
        if one.what is What.AUTOSCALED:
            has_joined = one.read(PoolChange)["step"] == "joined"
            latest.pop((one.subject, False), None)
            latest[one.subject, has_joined] = one
    groups: dict[tuple[str, str], list[Happening]] = {}
    for one in latest.values():
        step = one.read(PoolChange)["step"]
        groups.setdefault((step, one.subject.name if step == "set" else ""), []).append(one)
    for (kind, _pool), group in groups.items():
        data = group[0].read(PoolChange)
        template = _templates()[kind if data.get("pods", 1) else "topped-up"]
        yield template, [one.subject.name for one in group], dict(data)


def _templates() -> dict[str, str]:
    return {
        "set": _("the pool %(name)s now scales from %(min)s to %(max)s nodes"),
        "unset": _("the pool %(name)s no longer scales"),
        "ordered": _("the cluster autoscaler ordered %(name)s for the Pending pods"),
        "topped-up": _("the pool %(pool)s is below its minimum, and boots %(name)s"),
        "joined": _("%(name)s booted and joined the cluster"),
        "unneeded": _("the cluster autoscaler found %(name)s unneeded"),
        "kept": _("the cluster autoscaler will keep %(name)s after all"),
        "leaving": _("the cluster autoscaler began to remove %(name)s"),
        "failed": _("the cluster autoscaler gave up draining %(name)s"),
        "removed": _("the cluster autoscaler removed %(name)s"),
    }
