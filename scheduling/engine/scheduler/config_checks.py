"""Checks a KubeSchedulerConfiguration, as kube-scheduler does when it starts."""

from collections.abc import Container
from itertools import pairwise
from typing import Any, NamedTuple

from scheduling.engine.api.matching import PREFERRED, REQUIRED
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.message import Message
from scheduling.engine.scheduler.plugins import FILTERS, PLUGINS, WEIGHTS
from scheduling.engine.scheduler.plugins.node_resources_fit import STRATEGIES
from scheduling.engine.scheduler.profile import PREEMPTION
from scheduling.engine.scheduler.shape import DEFAULT_SCHEDULER


class Needed(NamedTuple):
    form: Any


# A form is a type, a range, a tuple of choices, a list of one form, or a mapping of forms. `object` allows anything.
ALWAYS_ON = ("PrioritySort", "SchedulingGates", "DefaultBinder", "NodeName", "NodeVolumeLimits", "DynamicResources")
PLUGIN_NAMES = (*PLUGINS, PREEMPTION, *ALWAYS_ON)
PLUGIN_SET = {
    "enabled": [{"name": Needed(PLUGIN_NAMES), "weight": range(2**31)}],
    "disabled": [{"name": Needed(str), "weight": int}],
}
SIMULATED_POINTS = ("multiPoint", "filter", "postFilter", "score")
OTHER_POINTS = ("preEnqueue", "queueSort", "preFilter", "preScore", "reserve", "permit", "preBind", "bind", "postBind")
RESOURCES = [{"name": Needed(str), "weight": range(101)}]
OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
EXPRESSIONS = [{"key": Needed(str), "operator": Needed(OPERATORS), "values": [str]}]
NODE_TERM = {"matchExpressions": EXPRESSIONS, "matchFields": EXPRESSIONS}
ARGS: dict[str, Obj] = {
    "NodeResourcesFit": {
        "ignoredResources": [str],
        "ignoredResourceGroups": [str],
        "scoringStrategy": {
            "type": Needed(STRATEGIES),
            "resources": RESOURCES,
            "requestedToCapacityRatio": {"shape": [{"utilization": range(101), "score": range(11)}]},
        },
    },
    "NodeResourcesBalancedAllocation": {"resources": RESOURCES},
    "NodeAffinity": {
        "addedAffinity": {
            REQUIRED: {"nodeSelectorTerms": [NODE_TERM]},
            PREFERRED: [{"weight": Needed(range(1, 101)), "preference": NODE_TERM}],
        }
    },
    "InterPodAffinity": {"hardPodAffinityWeight": range(101), "ignorePreferredTermsOfExistingPods": bool},
    "PodTopologySpread": {
        "defaultingType": ("System", "List"),
        "defaultConstraints": [
            {
                "maxSkew": Needed(range(1, 2**31)),
                "topologyKey": Needed(str),
                "whenUnsatisfiable": Needed(("DoNotSchedule", "ScheduleAnyway")),
                "minDomains": range(1, 2**31),
                "nodeAffinityPolicy": ("Honor", "Ignore"),
                "nodeTaintsPolicy": ("Honor", "Ignore"),
            }
        ],
    },
    PREEMPTION: {"minCandidateNodesPercentage": range(101), "minCandidateNodesAbsolute": int},
    "VolumeBinding": {"bindTimeoutSeconds": int, "shape": object},
    "DynamicResources": {"filterTimeout": str},
}
PROFILE = {
    "schedulerName": str,
    "percentageOfNodesToScore": range(101),
    "plugins": dict.fromkeys(SIMULATED_POINTS + OTHER_POINTS, PLUGIN_SET),
    "pluginConfig": [{"name": Needed(tuple(ARGS)), "args": dict}],
}
PROCESS_FIELDS = (
    "apiVersion", "kind", "clientConnection", "leaderElection", "parallelism", "enableProfiling",
    "enableContentionProfiling", "podInitialBackoffSeconds", "podMaxBackoffSeconds", "delayCacheUntilActive",
)  # fmt: skip
CONFIG = {"profiles": [PROFILE], "percentageOfNodesToScore": range(101), "extenders": list}
TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a mapping"}


def checked_config(fields: object) -> tuple[Obj, list[Message]]:
    """The fields that bear on placement, without nulls, and notices of what is not simulated."""
    config = _checked(fields or {}, CONFIG | dict.fromkeys(PROCESS_FIELDS, object), "scheduler")
    profiles = config.get("profiles", [])
    names = [profile.get("schedulerName", DEFAULT_SCHEDULER) for profile in profiles]
    notices = []
    for index, profile in enumerate(profiles):
        path = f"scheduler.profiles[{index}]"
        if names[index] in names[:index]:
            raise ValueError(f'{path}.schedulerName: "{names[index]}" is used twice')
        for number, entry in enumerate(profile.get("pluginConfig", ())):
            entry["args"] = _checked_args(entry["name"], entry.get("args", {}), f"{path}.pluginConfig[{number}].args")
            if "bindTimeoutSeconds" in entry["args"]:
                notices.append(Message("bindTimeoutSeconds is not simulated: a pod waits for its volume without end."))
        notices += _check_points(profile.get("plugins", {}), f"{path}.plugins")
    if any(0 < each.get("percentageOfNodesToScore", 0) < 100 for each in [config, *profiles]):
        notices.append(Message("percentageOfNodesToScore is not simulated: every node is always looked at."))
    if config.get("extenders"):
        notices.append(Message("Scheduler extenders are not simulated."))
    return ({"profiles": profiles} if profiles else {}), notices


def _checked_args(plugin: str, given: Obj, path: str) -> Obj:
    args = _checked(given, ARGS[plugin] | {"apiVersion": str, "kind": str}, path)
    if dig(args, "scoringStrategy", "type") == "RequestedToCapacityRatio":
        shape = dig(args, "scoringStrategy", "requestedToCapacityRatio", "shape", default=[])
        if not shape or any(a.get("utilization", 0) >= b.get("utilization", 0) for a, b in pairwise(shape)):
            place = f"{path}.scoringStrategy.requestedToCapacityRatio.shape"
            raise ValueError(f"{place}: needs at least one point, in increasing order of utilization")
    if args.get("defaultConstraints") and args.get("defaultingType") != "List":
        raise ValueError(f'{path}.defaultingType: must be "List" when defaultConstraints are given')
    return args


def _check_points(plugins: Obj, path: str) -> list[Message]:
    able: dict[str, Container[str]] = {
        "filter": [*(plugin.name for plugin in FILTERS), *ALWAYS_ON],
        "score": [*(plugin.name for plugin in WEIGHTS), "VolumeBinding"],
        "postFilter": [PREEMPTION, *ALWAYS_ON],
    }
    notices = []
    for point, plugin_set in sorted(plugins.items()):
        for entry in plugin_set.get("enabled", ()):
            if point in able and entry["name"] not in able[point]:
                raise ValueError(f'{path}.{point}.enabled: plugin "{entry["name"]}" does not extend {point} plugin')
        for name in (entry["name"] for entry in plugin_set.get("disabled", ())):
            if point in OTHER_POINTS or name not in (*PLUGINS, PREEMPTION, "*"):
                notices.append(Message("Disabling %(plugin)s at %(point)s is not simulated.", plugin=name, point=point))
    return notices


def _checked(value: Any, form: Any, path: str) -> Any:
    if isinstance(form, Needed):
        return _checked(value, form.form, path)
    if isinstance(form, dict):
        given = {field: item for field, item in _checked(value, dict, path).items() if item is not None}
        if unknown := sorted(given.keys() - form.keys()):
            raise ValueError(f'{path}: unknown field "{unknown[0]}"; the fields are {", ".join(form)}')
        if missing := [field for field, inner in form.items() if isinstance(inner, Needed) and field not in given]:
            raise ValueError(f"{path}.{missing[0]}: is required")
        return {field: _checked(item, form[field], f"{path}.{field}") for field, item in given.items()}
    if isinstance(form, list):
        return [_checked(item, form[0], f"{path}[{n}]") for n, item in enumerate(_checked(value, list, path))]
    if isinstance(form, tuple):
        if value not in form:
            raise ValueError(f'{path}: "{value}" is not one of {", ".join(form)}')
    elif isinstance(form, range):
        if _checked(value, int, path) not in form:
            raise ValueError(f"{path}: must be from {form.start} to {form.stop - 1}")
    elif form is not object and type(value) is not form:
        raise ValueError(f"{path}: must be {TYPE_NAMES[form]}")
    return value
