"""Small pieces of sentences: amounts, lists, selectors and tolerations."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from scheduling.engine.api.names import NAME_ALPHABET
from scheduling.engine.api.objects import HOSTNAME_LABEL, ZONE_LABEL, Obj
from scheduling.engine.api.taints import taint_text

MEBIBYTE = 2**20
BINARY_UNITS = (("Ti", 2**40), ("Gi", 2**30), ("Mi", 2**20), ("Ki", 2**10))
TEMPLATE_HASH = re.compile(f"-[{NAME_ALPHABET}]{{8,10}}(?=-[{NAME_ALPHABET}]{{5}}$)")


def short_name(pod_name: str) -> str:
    """A pod's name without the hash that a Deployment puts in the middle of it."""
    return TEMPLATE_HASH.sub("", pod_name)


def in_bytes(resource: str) -> bool:
    return resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-")


def number(resource: str, amount: int) -> str:
    """An amount as text, in cores rather than millicores or in the largest binary unit: "1.5", "512Mi"."""
    if resource == "cpu":
        return _decimal(amount / 1000, 3)
    if not in_bytes(resource) or not amount:
        return str(amount)
    for unit, size in BINARY_UNITS:
        if amount >= size:
            return _decimal(amount / size, 2) + unit
    return ngettext("%(count)s byte", "%(count)s bytes", amount) % {"count": amount}


def resource_name(resource: str) -> str:
    names = {"cpu": "CPU", "memory": _("memory"), "ephemeral-storage": _("disk space"), "pods": _("pod slots")}
    return names.get(resource, resource)


def quantity(resource: str, amount: int) -> str:
    """An amount with its resource's name, such as "1.5 CPU"."""
    return f"{number(resource, amount)} {resource_name(resource)}"


def listing(items: Iterable[str], most: int = 3) -> str:
    found = list(dict.fromkeys(items))
    comma = pgettext("between items of a list", ", ")
    if len(found) > most:
        return _("%(items)s and %(count)s more") % {"items": comma.join(found[:most]), "count": len(found) - most}
    if len(found) > 1:
        return _("%(first)s and %(second)s") % {"first": comma.join(found[:-1]), "second": found[-1]}
    return "".join(found)


def clauses(parts: Iterable[str]) -> str:
    return pgettext("between clauses", "; ").join(parts)


def duration(seconds: int) -> str:
    return _("%(seconds)s s") % {"seconds": seconds}


def long_duration(seconds: int) -> str:
    """A time in the largest unit of which it has at least two, to the nearest whole one."""
    if seconds >= 2 * 3600:
        return _("%(hours)s h") % {"hours": round(seconds / 3600)}
    return _("%(minutes)s min") % {"minutes": round(seconds / 60)} if seconds >= 2 * 60 else duration(seconds)


def clock_time(seconds: int) -> str:
    """As the board's clock shows it: "05:30", or "8:05:30" from an hour on."""
    hours = f"{seconds // 3600}:" if seconds >= 3600 else ""
    return f"{hours}{seconds // 60 % 60:02}:{seconds % 60:02}"


def requirement(key: str, operator: str, values: Sequence[str] = ()) -> str:
    if operator == "In" and len(values) == 1:
        return f"{key}={values[0]}"
    return f"{key} {operator} ({', '.join(values)})" if values else f"{key} {operator}"


def term_text(term: Obj) -> str:
    expressions = [*term.get("matchExpressions", ()), *term.get("matchFields", ())]
    parts = [requirement(each["key"], each["operator"], each.get("values", ())) for each in expressions]
    return ", ".join(parts) or _("an empty term, which matches no node")


def selector_text(selector: Sequence[Sequence[Any]] | None) -> str:
    if selector is None:
        return _("(no labelSelector)")
    return ", ".join(requirement(*each) for each in selector) or _("(any labels)")


def short_taint_text(taint: Obj) -> str:
    """A taint without the long prefix of Kubernetes' own keys."""
    prefix, slash, rest = taint_text(taint).partition("/")
    return f"…/{rest}" if slash and prefix.endswith("kubernetes.io") else taint_text(taint)


def pair_text(taint: Obj) -> str:
    """A taint or toleration without its effect."""
    return f"{taint['key']}={taint['value']}" if taint.get("value") else taint.get("key", "")


def toleration_text(toleration: Obj) -> str:
    effect = f":{toleration['effect']}" if toleration.get("effect") else ""
    return (pair_text(toleration) or "*") + effect


def timed_toleration_text(toleration: Obj) -> str:
    """A toleration as text, with how long it lasts where it can meet a taint that evicts."""
    values = {"toleration": toleration_text(toleration)}
    if "tolerationSeconds" in toleration:
        return _("%(toleration)s for %(time)s") % {**values, "time": duration(toleration["tolerationSeconds"])}
    evicts = toleration.get("effect", "") in ("", "NoExecute")
    return _("%(toleration)s for good") % values if evicts else values["toleration"]


def domain_kind(key: str) -> str:
    return {HOSTNAME_LABEL: pgettext("topology", "node"), ZONE_LABEL: pgettext("topology", "zone")}.get(key, key)


def domain(key: str, value: str) -> str:
    """A topology domain as text, such as "node-1", "zone a" or "rack=3"."""
    if key == HOSTNAME_LABEL:
        return value
    return _("zone %(zone)s") % {"zone": value} if key == ZONE_LABEL else f"{key}={value}"


def _decimal(value: float, places: int) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".")
