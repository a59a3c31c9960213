"""The rules for a plugin's arguments that go beyond their types."""

from math import ceil

from scheduling.engine.api.durations import parse_duration
from scheduling.engine.api.objects import Key, Obj, dig
from scheduling.engine.api.selectors import parse_selector
from scheduling.engine.api.validation.fields import label_selector
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.manifests.fields import Field
from scheduling.terminal.descheduler.forms import ARGUMENTS, OLDER_SWITCHES, typed

NEEDED = ("thresholds", "targetThresholds", "nodeAffinityType", "maxPodLifeTimeSeconds", "podRestartThreshold")


def read_arguments(cluster: Cluster, plugin: str, field: Field) -> Obj:
    """A plugin's arguments as the engine takes them. Raises FieldError."""
    header = {name: str for name in ("apiVersion", "kind") if name in field.entries()}
    args: Obj = typed(field, ARGUMENTS[plugin] | header)
    for name in NEEDED:
        if name in ARGUMENTS[plugin] and args.get(name) in (None, [], {}):
            raise field.error(Message("%(plugin)s needs the argument “%(name)s”.", plugin=plugin, name=name))
    if dig(args, "namespaces", "include") and dig(args, "namespaces", "exclude"):
        raise field["namespaces"].error(Message("Namespaces can be included or excluded, but not both."))
    if dig(args, "evictableNamespaces", "include"):
        raise field["evictableNamespaces"].error(Message("%(plugin)s can only exclude namespaces.", plugin=plugin))
    if "labelSelector" in args:
        _check_label_selector(field["labelSelector"], args["labelSelector"])
    if "targetThresholds" in args:
        _check_targets(field, args)
    return _evictor_arguments(cluster, field, args) if plugin == "DefaultEvictor" and args else args


def check_node_selector(field: Field) -> None:
    try:
        parse_selector(field.value or "")
    except ValueError as error:
        raise field.error(f"{field.name}: {error}") from None


def _check_label_selector(field: Field, selector: Obj) -> None:
    for expression in field["matchExpressions"].items(len(selector.get("matchExpressions", ()))):
        expression.required("key")
        expression.required("operator")
    for error in label_selector(selector, "labelSelector"):
        raise field.error(str(error))


def _check_targets(field: Field, args: Obj) -> None:
    lower, upper = args["thresholds"], args["targetThresholds"]
    if lower.keys() != upper.keys():
        raise field["targetThresholds"].error(Message("thresholds and targetThresholds must name the same resources."))
    for name in () if args.get("useDeviationThresholds") else lower:
        if lower[name] > upper[name]:
            problem = Message("The threshold for %(name)s is above its value in targetThresholds.", name=name)
            raise field["thresholds"][name].error(problem)
    if "metricsUtilization" in args:
        raise field["metricsUtilization"].error(
            Message("metricsUtilization is not simulated. Leave it out, and nodes are judged by their pods' requests.")
        )


def _evictor_arguments(cluster: Cluster, field: Field, args: Obj) -> Obj:
    check_node_selector(field["nodeSelector"])
    protections = [name for names in args.get("podProtections", {}).values() for name in names]
    if len(set(protections)) < len(protections):
        raise field["podProtections"].error(Message("podProtections names a protection twice."))
    for older in OLDER_SWITCHES:
        if protections and args.get(older):
            raise field[older].error(Message("%(name)s cannot be used together with podProtections.", name=older))
    if "minPodAge" in args:
        try:
            args["minPodAge"] = ceil(parse_duration(args["minPodAge"]))
        except ValueError:
            raise field["minPodAge"].error(Message("Write minPodAge in s, m or h, such as 90s or 24h.")) from None
    if name := dig(args, "priorityThreshold", "name"):
        found = cluster.store.get(Key("PriorityClass", "", name))
        if "value" in args["priorityThreshold"]:
            raise field["priorityThreshold"].error(Message("Give priorityThreshold a name or a value, but not both."))
        if found is None:
            raise field["priorityThreshold"]["name"].error(Message("There is no PriorityClass %(name)s.", name=name))
        resolved = Field(field.document, field["priorityThreshold"].path, {"value": found.get("value", 0)})
        args["priorityThreshold"] = typed(resolved, ARGUMENTS["DefaultEvictor"]["priorityThreshold"])
    return args
