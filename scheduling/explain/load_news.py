"""What a step did to loads, and what HorizontalPodAutoscalers made of it: one clause a workload, however many turns."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key
from scheduling.engine.happening_data import LoadLevel, Rescaling
from scheduling.engine.happenings import Happening, What
from scheduling.explain import phrases

News = tuple[str, Key, dict[str, object]]  # a template, the workload that its %(name)s stands for, and other values


def load_news(happenings: list[Happening]) -> Iterator[News]:
    levels = {one.subject: one.read(LoadLevel)["amounts"] for one in happenings if one.what is What.LOAD_CHANGED}
    for key, amounts in levels.items():
        sizes = phrases.listing(phrases.quantity(resource, size) for resource, size in sorted(amounts.items()))
        template = _("the load on %(name)s is now %(amounts)s") if amounts else _("the load on %(name)s was taken off")
        yield template, key, {"amounts": sizes}
    turns: dict[Key, list[Rescaling]] = {}
    for one in happenings:
        if one.what is What.RESCALED:
            turns.setdefault(one.subject, []).append(one.read(Rescaling))
    for key, scalings in turns.items():
        counts = [scalings[0]["before"], *(each["after"] for each in scalings)]
        values = {"before": counts[0], "after": counts[-1], "least": min(counts), "most": max(counts)}
        yield (
            _scaling(counts, scalings[-1]),
            key,
            {**values, "resource": phrases.resource_name(scalings[-1]["resource"] or "")},
        )


def _scaling(counts: list[int], last: Rescaling) -> str:
    if counts not in (sorted(counts), sorted(counts, reverse=True)):
        return _("the autoscaler moved %(name)s between %(least)s and %(most)s pods, ending at %(after)s")
    if last["resource"] is None:
        return _("the autoscaler took %(name)s from %(before)s to %(after)s to keep its bounds")
    if counts[-1] > counts[0]:
        return _("the autoscaler took %(name)s from %(before)s to %(after)s, as %(resource)s use was above target")
    return _("the autoscaler took %(name)s from %(before)s to %(after)s, as use was below target")
