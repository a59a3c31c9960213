"""kubectl create namespace, priorityclass, poddisruptionbudget and quota"""

import re

from scheduling.engine.api.objects import Obj
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.generators.base import generator, new_object, number_or_name, present
from scheduling.terminal.kubectl.values import parse_label_selector, parse_resources

BUDGET_FIELDS = {"min-available": "minAvailable", "max-unavailable": "maxUnavailable"}
PREEMPTION_POLICIES = ("PreemptLowerPriority", "Never")


def _namespace(call: Call, name: str) -> Obj:
    return new_object("v1", "Namespace", {"name": name}, spec={}, status={})


def _priority_class(call: Call, name: str) -> Obj:
    optional = present(globalDefault=call["global-default"], description=call["description"])
    fields = {"value": call["value"], **optional, "preemptionPolicy": call["preemption-policy"]}
    return new_object("scheduling.k8s.io/v1", "PriorityClass", {"name": name}, **fields)


def _budget(call: Call, name: str) -> Obj:
    if not call["selector"]:
        raise KubectlError("a selector must be specified")
    given = [flag for flag in BUDGET_FIELDS if call[flag]]
    if not given:
        raise KubectlError("one of min-available or max-unavailable must be specified")
    if len(given) > 1:
        raise KubectlError("min-available and max-unavailable cannot be both specified")
    flag = given[0]
    if not re.fullmatch("[0-9]+%?", call[flag]):
        raise KubectlError(f"invalid format specified for {flag}")
    spec = {BUDGET_FIELDS[flag]: number_or_name(call[flag]), "selector": parse_label_selector(call["selector"])}
    status = dict.fromkeys(("disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"), 0)
    return new_object("policy/v1", "PodDisruptionBudget", {"name": name}, spec=spec, status=status)


def _quota(call: Call, name: str) -> Obj:
    spec = present(hard=parse_resources(call["hard"]), scopes=call["scopes"])
    return new_object("v1", "ResourceQuota", {"name": name}, spec=spec, status={})


VERBS = (
    generator("namespace", "Create a namespace.", _namespace, example="kubectl create namespace lab", aliases=("ns",)),
    generator(
        "priorityclass",
        "Create a PriorityClass, whose pods may preempt those of lower priority.",
        _priority_class,
        Flag("value", "int", "The priority. Higher goes first."),
        Flag("global-default", "bool", "Give it to pods that name no class."),
        Flag("description", "string", "What the class is for."),
        Flag(
            "preemption-policy",
            "string",
            "Whether its pods evict others.",
            default=PREEMPTION_POLICIES[0],
            choices=PREEMPTION_POLICIES,
        ),
        example="kubectl create priorityclass urgent --value=1000",
        failed="failed to create priorityclass: ",
        aliases=("pc",),
    ),
    generator(
        "poddisruptionbudget",
        "Create a PodDisruptionBudget, which limits how many pods a drain may evict.",
        _budget,
        Flag("selector", "string", "The labels of the pods that it protects."),
        Flag("min-available", "string", "A number or percentage of pods that must stay."),
        Flag("max-unavailable", "string", "A number or percentage of pods that may be down."),
        example="kubectl create pdb web --selector=app=web --min-available=2",
        failed="failed to create poddisruptionbudgets: ",
        aliases=("pdb",),
    ),
    generator(
        "quota",
        "Create a ResourceQuota, which limits what a namespace may use.",
        _quota,
        Flag("hard", "string", "The limits: pods=4,requests.cpu=2."),
        Flag("scopes", "list", "Count only pods in these scopes, such as BestEffort."),
        example="kubectl create quota small --hard=pods=4,requests.cpu=2",
        failed="failed to create quota: ",
        aliases=("resourcequota",),
    ),
)
