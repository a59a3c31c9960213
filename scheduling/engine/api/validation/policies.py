"""PriorityClasses, disruption budgets, limit ranges and quotas."""

from itertools import combinations

from scheduling.engine.api.admission.resource_quota import MUST_BE_STATED
from scheduling.engine.api.bootstrap import SYSTEM_PRIORITIES
from scheduling.engine.api.errors import Errors, duplicate, forbidden, invalid, required
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.validation import fields
from scheduling.engine.api.validation.containers import QUOTA_STANDARD, check_amount, check_resource_name

HIGHEST_USER_PRIORITY = 1_000_000_000
SCOPES = (
    "BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating", "PriorityClass", "Terminating",
    "VolumeAttributesClass",
)  # fmt: skip
UNVALUED_SCOPES = ("Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "CrossNamespacePodAffinity")
RISING_BOUNDS = {"min": "min", "defaultRequest": "default request", "default": "default", "max": "max"}


def check_priority_class(priority_class: Obj) -> Errors:
    name = priority_class["metadata"]["name"]
    if not name.startswith("system-"):
        if priority_class["value"] > HIGHEST_USER_PRIORITY:
            yield forbidden("value", f"maximum allowed value of a user defined priority is {HIGHEST_USER_PRIORITY}")
    elif name not in SYSTEM_PRIORITIES:
        rule = "priority class names with 'system-' prefix are reserved for system use only"
        yield forbidden("metadata.name", f"{rule}. error: {name} is not a known system priority class")
    yield from fields.one_of(priority_class, "", "preemptionPolicy", ("PreemptLowerPriority", "Never"))


def check_budget(budget: Obj) -> Errors:
    spec = budget["spec"]
    if "minAvailable" in spec and "maxUnavailable" in spec:
        names = ("minAvailable", "selector", "maxUnavailable", "unhealthyPodEvictionPolicy")
        shown = {name[0].upper() + name[1:]: spec.get(name) for name in names}
        yield invalid("spec", shown, "minAvailable and maxUnavailable cannot be both set")
    for field in ("minAvailable", "maxUnavailable"):
        yield from fields.count_or_percent(spec, "spec", field)
    yield from fields.label_selector(spec.get("selector"), "spec.selector")
    yield from fields.one_of(spec, "spec", "unhealthyPodEvictionPolicy", ("AlwaysAllow", "IfHealthyBudget"))


def check_limit_range(limit_range: Obj) -> Errors:
    types = set()
    for item, path in fields.items(limit_range["spec"], "spec", "limits"):
        if item["type"] in types:
            yield duplicate(f"{path}.type", item["type"])
        types.add(item["type"])
        for field in RISING_BOUNDS if item["type"] in ("Container", "Pod") else ():
            for name in sorted(item.get(field, ())):
                yield from check_resource_name(name, f"{path}.{field}[{name}]")
        if item["type"] == "PersistentVolumeClaim" and "storage" not in item.get("min", {}) | item.get("max", {}):
            rule = "either minimum or maximum storage value is required, but neither was provided"
            yield required(f"{path}.limits", rule)
        if item["type"] not in ("Container", "Pod", "PersistentVolumeClaim") and "/" not in item["type"]:
            yield invalid(f"{path}.type", item["type"], "must be a standard limit type or fully qualified")
        for field in ("default", "defaultRequest"):
            if item["type"] == "Pod" and field in item:
                yield forbidden(f"{path}.{field}", "may not be specified when `type` is 'Pod'")
        for lower, upper in combinations(RISING_BOUNDS, 2):
            yield from _in_order(item, path, lower, upper)
        for name, ratio in sorted(item.get("maxLimitRequestRatio", {}).items()):
            if parse_quantity(ratio) < 1:
                yield invalid(f"{path}.maxLimitRequestRatio[{name}]", ratio, f"ratio {ratio} is less than 1")


def _in_order(item: Obj, path: str, lower: str, upper: str) -> Errors:
    for name in sorted(item.get(lower, {}).keys() & item.get(upper, {}).keys()):
        low, high = item[lower][name], item[upper][name]
        if parse_quantity(low) > parse_quantity(high):
            blamed = upper if lower == "min" and upper != "max" else lower
            title = "default limit" if (lower, upper) == ("defaultRequest", "default") else RISING_BOUNDS[upper]
            problem = f"{RISING_BOUNDS[lower]} value {low} is greater than {title} value {high}"
            shown = item[blamed][name] if blamed != "default" else high if lower == "default" else low
            yield invalid(f"{path}.{blamed}[{name}]", shown, problem)


def check_quota(quota: Obj) -> Errors:
    spec = quota["spec"]
    for name, size in sorted(spec.get("hard", {}).items()):
        yield from check_resource_name(name, f"spec.hard[{name}]", QUOTA_STANDARD, "quota")
        yield from check_amount(name, size, f"spec.hard[{name}]")
    scopes = spec.get("scopes", [])
    for scope in scopes:
        if scope not in SCOPES:
            yield invalid("spec.scopes", scopes, "unsupported scope")
        elif not _can_count(scope, spec):
            yield invalid("spec.scopes", scopes, "unsupported scope applied to resource")
    if any(f"Not{scope}" in scopes for scope in scopes):
        yield invalid("spec.scopes", scopes, "conflicting scopes")
    for scope in spec.get("scopeSelector", {}).get("matchExpressions", ()):
        path = "spec.scopeSelector.matchExpressions"
        if scope["scopeName"] not in SCOPES:
            yield invalid(f"{path}.scopeName", scope["scopeName"], "unsupported scope")
        elif not _can_count(scope["scopeName"], spec):
            yield invalid(path, spec["scopeSelector"], "unsupported scope applied to resource")
        if scope["scopeName"] in UNVALUED_SCOPES and scope["operator"] != "Exists":
            *others, last = (f"ResourceQuotaScope{name}" for name in UNVALUED_SCOPES)
            rule = f"must be 'Exists' when scope is any of {', '.join(others)} or {last}"
            yield invalid(f"{path}.operator", scope["operator"], rule)
        if scope["operator"] not in ("In", "NotIn", "Exists", "DoesNotExist"):
            yield invalid(f"{path}.operator", scope["operator"], "not a valid selector operator")
        elif scope["operator"].endswith("In") and not scope.get("values"):
            rule = "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector"
            yield required(f"{path}.values", rule)


def _can_count(scope: str, spec: Obj) -> bool:
    """Whether a scope applies to every standard resource that the quota limits."""
    if scope == "VolumeAttributesClass":
        countable: tuple[str, ...] = ("persistentvolumeclaims", "requests.storage")
    else:
        countable = ("pods",) if scope == "BestEffort" else ("pods", *MUST_BE_STATED)
    return all(name in countable for name in spec.get("hard", ()) if name in QUOTA_STANDARD)
