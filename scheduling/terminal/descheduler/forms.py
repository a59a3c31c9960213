"""The fields of a DeschedulerPolicy and of each plugin's arguments, and checking their types."""

from typing import Any

from scheduling.engine.api.matching import PREFERRED, REQUIRED
from scheduling.engine.descheduler.evictor import OFF_BY_DEFAULT, ON_BY_DEFAULT
from scheduling.engine.message import Message
from scheduling.manifests.fields import Field, FieldError

# A form is a type, a range of whole numbers, a tuple of choices, a list of one form, or a dict of fields.
# The key "*" stands for any name, and `object` for any value.
MOST_ENTRIES = 200
COUNT, INT32 = range(2**63), range(-(2**31), 2**31)
NAMESPACES = {"include": [str], "exclude": [str]}
SELECTOR = {"matchLabels": {"*": str}, "matchExpressions": [{"key": str, "operator": str, "values": [str]}]}
SCOPE = {"namespaces": NAMESPACES, "labelSelector": SELECTOR}
UTILIZATION = {"thresholds": {"*": float}, "numberOfNodes": INT32, "evictableNamespaces": NAMESPACES}
POD_STATES = (
    *("Running", "Pending", "Succeeded", "Failed", "Unknown", "NodeAffinity", "NodeLost", "Shutdown"),
    *("UnexpectedAdmissionError", "PodInitializing", "ContainerCreating", "ImagePullBackOff", "CrashLoopBackOff"),
    *("CreateContainerConfigError", "ErrImagePull", "CreateContainerError", "InvalidImageName"),
)
OLDER_SWITCHES = tuple(filter(None, (ON_BY_DEFAULT | OFF_BY_DEFAULT).values()))
AFFINITY_TYPES = (REQUIRED, PREFERRED)
ARGUMENTS: dict[str, dict[str, Any]] = {
    "DefaultEvictor": {
        "nodeSelector": str,
        "labelSelector": SELECTOR,
        "priorityThreshold": {"value": range(-(2**31), 2_000_000_001), "name": str},
        "nodeFit": bool,
        "minReplicas": COUNT,
        "minPodAge": str,
        "noEvictionPolicy": ("Preferred", "Mandatory", ""),
        "podProtections": {"extraEnabled": [tuple(OFF_BY_DEFAULT)], "defaultDisabled": [tuple(ON_BY_DEFAULT)]},
        **dict.fromkeys(OLDER_SWITCHES, bool),
    },
    "LowNodeUtilization": {
        **UTILIZATION,
        "targetThresholds": {"*": float},
        "useDeviationThresholds": bool,
        "evictionLimits": {"node": COUNT},
        "metricsUtilization": object,
    },
    "HighNodeUtilization": {**UTILIZATION, "evictionModes": [("OnlyThresholdingResources",)]},
    "RemoveDuplicates": {"namespaces": NAMESPACES, "excludeOwnerKinds": [str]},
    "RemovePodsViolatingTopologySpreadConstraint": {
        **SCOPE,
        "constraints": [("DoNotSchedule", "ScheduleAnyway")],
        "topologyBalanceNodeFit": bool,
    },
    "RemovePodsViolatingNodeTaints": {
        **SCOPE,
        "includePreferNoSchedule": bool,
        "excludedTaints": [str],
        "includedTaints": [str],
    },
    "RemovePodsViolatingNodeAffinity": {**SCOPE, "nodeAffinityType": [str]},
    "RemovePodsViolatingInterPodAntiAffinity": SCOPE,
    "PodLifeTime": {
        **SCOPE,
        "maxPodLifeTimeSeconds": COUNT,
        "states": [POD_STATES],
        "includingInitContainers": bool,
        "includingEphemeralContainers": bool,
    },
    "RemoveFailedPods": {
        **SCOPE,
        "excludeOwnerKinds": [str],
        "minPodLifetimeSeconds": COUNT,
        "reasons": [str],
        "exitCodes": [INT32],
        "includingInitContainers": bool,
    },
    "RemovePodsHavingTooManyRestarts": {
        **SCOPE,
        "podRestartThreshold": range(1, 2**31),
        "includingInitContainers": bool,
        "states": [("Running", "CrashLoopBackOff")],
    },
}
POINTS = ("deschedule", "balance", "filter", "preevictionfilter", "presort", "sort")
POLICY = {
    "apiVersion": str,
    "kind": str,
    "nodeSelector": str,
    "maxNoOfPodsToEvictPerNode": COUNT,
    "maxNoOfPodsToEvictPerNamespace": COUNT,
    "maxNoOfPodsToEvictTotal": COUNT,
    "evictionFailureEventNotification": bool,
    "gracePeriodSeconds": range(-(2**63), 2**63),
    "metricsCollector": object,
    "metricsProviders": object,
    "profiles": [
        {
            "name": str,
            "pluginConfig": [{"name": tuple(ARGUMENTS), "args": object}],
            "plugins": {point: {"enabled": [str], "disabled": [str]} for point in POINTS},
        }
    ],
}


def typed(field: Field, form: Any, unknown: list[FieldError] | None = None) -> Any:
    """The field's value without nulls, or FieldError. Given a list, unknown fields go there and are no error."""
    if isinstance(form, dict):
        found = {}
        for name, inner in field.entries().items():
            if name not in form and "*" not in form:
                _refuse_name(Field(field.document, field.path, {name: None}), form, unknown)
            elif inner or "*" in form:
                found[name] = typed(inner, form.get(name, form.get("*")), unknown)
        return found
    if isinstance(form, list):
        if not isinstance(field.value, list):
            raise field.error(Message("“%(field)s” must be a list, with “- ” before each entry.", field=field.name))
        return [typed(item, form[0], unknown) for item in field.items(MOST_ENTRIES)]
    return _scalar(field, form)


def _refuse_name(holder: Field, form: dict[str, Any], unknown: list[FieldError] | None) -> None:
    try:
        holder.allow(*form)
    except FieldError as error:
        if unknown is None:
            raise
        unknown.append(error)


def _scalar(field: Field, form: Any) -> Any:
    value = field.value
    if isinstance(form, tuple) and field.text() not in form:
        Field(field.document, field.path, {value: None}).allow(*filter(None, form))
    elif isinstance(form, range):
        value = int(value) if type(value) is float and value.is_integer() else value
        if type(value) is not int:
            raise field.error(Message("“%(field)s” must be a whole number.", field=field.name))
        if value < form.start:
            raise field.error(Message("“%(field)s” must be at least %(least)s.", field=field.name, least=form.start))
        if value >= form.stop:
            raise field.error(Message("“%(field)s” must be at most %(most)s.", field=field.name, most=form[-1]))
    elif form is float and not (type(value) in (int, float) and 0 <= value <= 100):
        raise field.error(
            Message("“%(field)s” must be a number from 0 to 100, with no unit or quotes.", field=field.name)
        )
    return field.text() if form is str else field.boolean() if form is bool else value
