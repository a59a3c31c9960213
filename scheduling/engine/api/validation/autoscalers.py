"""Validation of HorizontalPodAutoscalers."""

from scheduling.engine.api.autoscalers import SOURCES, as_stored
from scheduling.engine.api.errors import Errors, forbidden, invalid, required, unsupported
from scheduling.engine.api.names import check_dns_label, check_path_segment
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.validation.fields import each_invalid, items, one_of, present

TARGET_TYPES = ("Utilization", "Value", "AverageValue")
CONTAINER_RESOURCES = ("cpu", "memory", "ephemeral-storage")
LONGEST_WINDOW = 3600
LONGEST_PERIOD = 1800


def check_autoscaler(autoscaler: Obj) -> Errors:
    spec = as_stored(autoscaler)["spec"]
    least, most = spec["minReplicas"], spec.get("maxReplicas", 0)
    if least < 1:
        yield invalid("spec.minReplicas", least, "must be greater than or equal to 1")
    if most < 1:
        yield invalid("spec.maxReplicas", most, "must be greater than 0")
    if most < least:
        yield invalid("spec.maxReplicas", most, "must be greater than or equal to `minReplicas`")
    reference = spec.get("scaleTargetRef", {})
    yield from _reference(reference, "spec.scaleTargetRef")
    version, path = reference.get("apiVersion", ""), "spec.scaleTargetRef.apiVersion"
    if version.count("/") > 1:
        yield invalid(path, version, f"unexpected GroupVersion string: {version}")
    elif not version.rpartition("/")[0] and reference.get("kind") != "ReplicationController":
        yield invalid(path, version, "apiVersion must specify API group")
    for metric, where in items(spec, "spec", "metrics"):
        yield from _metric(metric, where)
    if least == 0 and not any(metric["type"] in ("Object", "External") for metric in spec["metrics"]):
        rule = "must specify at least one Object or External metric to support scaling to zero replicas"
        yield forbidden("spec.metrics", rule)
    for way in ("scaleUp", "scaleDown") if "behavior" in spec else ():
        yield from _rules(spec["behavior"][way], f"spec.behavior.{way}")


def _reference(reference: Obj, path: str) -> Errors:
    for field in ("kind", "name"):
        yield from present(reference, path, field)
        yield from each_invalid(f"{path}.{field}", reference.get(field), check_path_segment(reference.get(field, "")))


def _metric(metric: Obj, path: str) -> Errors:
    """Of several sources, only the first is checked."""
    if not metric["type"]:
        yield required(f"{path}.type", "must specify a metric source type")
    yield from one_of(metric, path, "type", sorted(SOURCES))
    given, expected = [field for field in SOURCES.values() if field in metric], SOURCES.get(metric["type"])
    if given:
        yield from _source(given[0], metric[given[0]], f"{path}.{given[0]}")
    if expected and expected not in given:
        yield required(f"{path}.{expected}", "must populate information for the given metric source")
    for field in given if len(given) > 1 else ():
        if field != expected:
            yield forbidden(f"{path}.{field}", "must populate the given metric source only")


def _source(field: str, source: Obj, path: str) -> Errors:
    target = source["target"]
    is_resource = field in ("resource", "containerResource")
    if field == "object":
        yield from _reference(source["describedObject"], f"{path}.describedObject")
    if is_resource and not source["name"]:
        yield required(f"{path}.name", "must specify a resource name")
    elif not is_resource and not dig(source, "metric", "name"):
        yield required(f"{path}.metric.name", "must specify a metric name")
    if field == "containerResource":
        yield from _container(source, path)
    yield from _target(target, f"{path}.target")
    average, other = "averageValue" in target, ("averageUtilization" if is_resource else "value") in target
    if is_resource and not (average or other):
        yield required(
            f"{path}.target.averageUtilization", "must set either a target raw value or a target utilization"
        )
    elif is_resource and average and other:
        yield forbidden(f"{path}.target.averageValue", "may not set both a target raw value and a target utilization")
    elif field == "pods" and not average:
        yield required(f"{path}.target.averageValue", "must specify a positive target averageValue")
    elif field == "object" and not (average or other):
        yield required(f"{path}.target.averageValue", "must set either a target value or averageValue")
    elif field == "external" and not (average or other):
        yield required(f"{path}.target.averageValue", "must set either a target value for metric or a per-pod target")
    elif field == "external" and average and other:
        yield forbidden(f"{path}.target.value", "may not set both a target value for metric and a per-pod target")


def _container(source: Obj, path: str) -> Errors:
    name = source["name"]
    if name and "/" not in name and name not in CONTAINER_RESOURCES and not name.startswith("hugepages-"):
        yield invalid(f"{path}.name", name, "must be a standard resource type or fully qualified")
        yield invalid(f"{path}.name", name, "must be a standard resource for containers")
    if source["container"]:
        yield from each_invalid(f"{path}.container", source["container"], check_dns_label(source["container"]))
    else:
        yield required(f"{path}.container", "must specify a container")


def _target(target: Obj, path: str) -> Errors:
    if not target["type"]:
        yield required(f"{path}.type", "must specify a metric target type")
    if target["type"] not in TARGET_TYPES:
        yield invalid(f"{path}.type", target["type"], "must be either Utilization, Value, or AverageValue")
    for field in ("value", "averageValue"):
        if field in target and parse_quantity(target[field]) <= 0:
            yield invalid(f"{path}.{field}", target[field], "must be positive")
    if target.get("averageUtilization", 1) < 1:
        yield invalid(f"{path}.averageUtilization", target["averageUtilization"], "must be greater than 0")


def _rules(rules: Obj, path: str) -> Errors:
    window, where = rules.get("stabilizationWindowSeconds", 0), f"{path}.stabilizationWindowSeconds"
    if window < 0:
        yield invalid(where, window, "must be greater than or equal to zero")
    if window > LONGEST_WINDOW:
        yield invalid(where, window, f"must be less than or equal to {LONGEST_WINDOW}")
    yield from one_of(rules, path, "selectPolicy", ("Disabled", "Max", "Min"))
    for policy, where in items(rules, path, "policies"):
        if policy["type"] not in ("Percent", "Pods"):
            yield unsupported(f"{where}.type", policy["type"], ("Percent", "Pods"))
        for field in ("value", "periodSeconds"):
            if policy[field] <= 0:
                yield invalid(f"{where}.{field}", policy[field], "must be greater than zero")
        if (period := policy["periodSeconds"]) > LONGEST_PERIOD:
            yield invalid(f"{where}.periodSeconds", period, f"must be less than or equal to {LONGEST_PERIOD}")
