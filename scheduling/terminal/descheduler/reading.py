"""Reading a DeschedulerPolicy. It refuses what the descheduler would, and points out what that would pass over."""

from typing import NamedTuple

from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.cluster import Cluster
from scheduling.engine.descheduler import evictor
from scheduling.engine.descheduler.plugins import POINTS
from scheduling.engine.message import Message
from scheduling.manifests.fields import Field, FieldError
from scheduling.manifests.yaml_text import dump_yaml, loading_cost
from scheduling.terminal.descheduler.arguments import check_node_selector, read_arguments
from scheduling.terminal.descheduler.finding import KIND, VERSION, find_policy
from scheduling.terminal.descheduler.forms import AFFINITY_TYPES, MOST_ENTRIES, POLICY, typed

METRICS = ("metricsCollector", "metricsProviders")
ALLOWED = {**POINTS, "filter": [evictor.NAME], "preevictionfilter": [evictor.NAME]}


class Reading(NamedTuple):
    policy: Obj  # as `run_cycle` takes it
    text: str  # the policy alone, as YAML
    ignored: list[FieldError]  # fields that have no effect
    skipped: list[FieldError]  # the faults for which a whole profile does not run


def read_policy(cluster: Cluster, text: str) -> Reading:
    """Raises FieldError."""
    cluster.spend(loading_cost(text))
    root, repeated = find_policy(text)
    _check_header(root)
    ignored = [
        FieldError(Message("“%(key)s” is given twice, and the last counts.", key=key), line) for key, line in repeated
    ]
    fields = typed(root, POLICY, ignored)
    check_node_selector(root["nodeSelector"])
    for name in METRICS:
        if fields.pop(name, None):
            ignored.append(root[name].error(Message("%(name)s is not simulated.", name=name)))
    if not fields.get("profiles"):
        ignored.append(root.error(Message("This policy has no profiles, so it evicts nothing.")))
    profiles, skipped = [], []
    for field, written in zip(root["profiles"].items(MOST_ENTRIES), fields.get("profiles", ()), strict=True):
        args = _arguments(cluster, field)
        if fault := _fault_in(field, written, args):
            skipped.append(fault)
        else:
            ignored += _idle_fields(field, written)
            profiles.append({"args": args} | {at: dig(written, "plugins", at, "enabled", default=[]) for at in POINTS})
    return Reading({**fields, "profiles": profiles}, dump_yaml(fields, as_given=True), ignored, skipped)


def _check_header(root: Field) -> None:
    if root["apiVersion"].value == "descheduler/v1alpha1" or (root["strategies"] and not root["profiles"]):
        raise root["strategies" if root["strategies"] else "apiVersion"].error(
            Message(
                "This policy is in the old form, v1alpha1, which the descheduler no longer reads. v1alpha2 has "
                "profiles and plugins in place of strategies. For an example, run: sim descheduler policy balance"
            )
        )
    for name, wanted in (("apiVersion", VERSION), ("kind", KIND)):
        if root[name].value not in (None, wanted):
            raise root[name].error(Message("“%(field)s” must be %(value)s.", field=name, value=wanted))


def _arguments(cluster: Cluster, profile: Field) -> dict[str, Obj]:
    """Each configured plugin's arguments. Of two entries for one plugin the first counts."""
    found: dict[str, Obj] = {}
    for entry in profile["pluginConfig"].items(MOST_ENTRIES) if profile else ():
        name = entry.required("name").value
        found.setdefault(name, read_arguments(cluster, name, entry["args"]))
    return found


def _fault_in(profile: Field, written: Obj, args: dict[str, Obj]) -> FieldError | None:
    for point, allowed in ALLOWED.items():
        for index, name in enumerate(dig(written, "plugins", point, "enabled", default=())):
            entry = profile["plugins"][point]["enabled"].items(MOST_ENTRIES)[index]
            if name not in allowed:
                if home := next((other for other in ALLOWED if name in ALLOWED[other]), None):
                    return entry.error(Message("%(plugin)s belongs under “%(point)s”.", plugin=name, point=home))
                try:
                    typed(entry, tuple(allowed))
                except FieldError as error:
                    return error
            if name not in args and name != evictor.NAME:
                return entry.error(
                    Message("%(plugin)s needs an entry in pluginConfig, even with no args.", plugin=name)
                )
    return None


def _idle_fields(profile: Field, written: Obj) -> list[FieldError]:
    """What is written as if it did something, and does nothing."""
    enabled = {name for point in POINTS for name in dig(written, "plugins", point, "enabled", default=())}
    found, seen = [], set()
    for entry in profile["pluginConfig"].items(MOST_ENTRIES) if profile else ():
        name = entry["name"].value
        if name in seen:
            found.append(entry.error(Message("%(plugin)s is configured twice, and the first counts.", plugin=name)))
        elif name not in enabled and name != evictor.NAME:
            found.append(entry.error(Message("%(plugin)s is configured, but not enabled under plugins.", plugin=name)))
        seen.add(name)
        for kind in entry["args"]["nodeAffinityType"].items(MOST_ENTRIES) if entry["args"] else ():
            try:
                typed(kind, AFFINITY_TYPES)
            except FieldError as error:
                found.append(error)
    for point, lists in written.get("plugins", {}).items():
        if lists.get("disabled"):
            found.append(
                profile["plugins"][point]["disabled"].error(Message("The descheduler never reads “disabled”."))
            )
    return found
