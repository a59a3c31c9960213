"""What a step did to loads, and what HorizontalPodAutoscalers made of it: one clause a workload, however many turns."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key
from scheduling.engine.happening_data import LoadLevel, Rescaling
from scheduling.engine.happenings import Happening, What
from scheduling.explain import phrases

News = tuple[str, Key, dict[str, object]]  # a template, the workload that its %(name)s stands for, and other values


def load_news(happenings: list[Happening]) -> Iterator[News]:
    """The clauses, in the order of the last happening that each tells of."""
    turns: dict[tuple[What, Key], list[Happening]] = {}
    for one in happenings:
        if one.what in (What.LOAD_CHANGED, What.RESCALED):
            earlier = turns.pop((one.what, one.subject), [])
            turns[one.what, one.subject] = [*earlier, one]
    for (what, key), group in turns.items():
        if what is What.RESCALED:
            scalings = [one.read(Rescaling) for one in group]
            counts = [scalings[0]["before"], *(each["after"] for each in scalings)]
            values = {"before": counts[0], "after": counts[-1], "least": min(counts), "most": max(counts)}
            resource = phrases.resource_name(scalings[-1]["resource"] or "")
            yield _scaling(counts, scalings[-1]), key, {**values, "resource": resource}
        elif amounts := group[-1].read(LoadLevel)["amounts"]:
            sizes = phrases.listing(phrases.quantity(resource, size) for resource, size in sorted(amounts.items()))
            yield _("the load on %(name)s is now %(amounts)s"), key, {"amounts": sizes}
        else:
            yield _("the load on %(name)s was taken off"), key, {}


def _scaling(counts: list[int], last: Rescaling) -> str:
    if counts not in (sorted(counts), sorted(counts, reverse=True)):
        return _("the autoscaler moved %(name)s between %(least)s and %(most)s pods, ending at %(after)s")
    if last["resource"] is None:
        return _("the autoscaler took %(name)s from %(before)s to %(after)s to keep its bounds")
    if counts[-1] > counts[0]:
        return _("the autoscaler took %(name)s from %(before)s to %(after)s, as %(resource)s use was above target")
    return _("the autoscaler took %(name)s from %(before)s to %(after)s, as use was below target")
