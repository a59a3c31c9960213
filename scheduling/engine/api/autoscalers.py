"""A HorizontalPodAutoscaler's defaults, and its two versions. It is stored as autoscaling/v2."""

from scheduling.engine.api.objects import Key, Obj, clone, dig, with_fields

HPA = "HorizontalPodAutoscaler"
V1, V2 = "autoscaling/v1", "autoscaling/v2"
V1_TARGET = "targetCPUUtilizationPercentage"
DEFAULT_PERCENT = 80
# Each type of metric, with the field that describes it.
SOURCES = {
    "Object": "object",
    "External": "external",
    "Pods": "pods",
    "Resource": "resource",
    "ContainerResource": "containerResource",
}
SIMULATED_TYPES = ("Resource", "ContainerResource")
DOUBLING = {"type": "Percent", "value": 100, "periodSeconds": 15}
DEFAULT_RULES: dict[str, Obj] = {
    "scaleUp": {
        "stabilizationWindowSeconds": 0,
        "selectPolicy": "Max",
        "policies": [{"type": "Pods", "value": 4, "periodSeconds": 15}, DOUBLING],
    },
    "scaleDown": {"selectPolicy": "Max", "policies": [DOUBLING]},
}


def source_of(metric: Obj) -> Obj:
    return metric.get(SOURCES.get(metric.get("type", ""), "")) or {}


def unsimulated_types(autoscaler: Obj) -> list[str]:
    return sorted({each["type"] for each in dig(autoscaler, "spec", "metrics", default=())} - set(SIMULATED_TYPES))


def target_key(autoscaler: Obj) -> Key:
    reference = dig(autoscaler, "spec", "scaleTargetRef", default={})
    return Key(reference.get("kind", ""), autoscaler["metadata"].get("namespace", ""), reference.get("name", ""))


def resource_metric(resource: str, target: Obj) -> Obj:
    return {"type": "Resource", "resource": {"name": resource, "target": target}}


def utilization(percent: int) -> Obj:
    return {"type": "Utilization", "averageUtilization": percent}


def as_stored(autoscaler: Obj, before: Obj | None = None) -> Obj:
    """An autoscaler as v2 with its defaults. What v1 cannot say is kept from the object `before` a change."""
    spec = {"minReplicas": 1, **autoscaler.get("spec", {})}
    if autoscaler["apiVersion"] == V1:
        earlier = as_stored(before)["spec"] if before else {}
        percent = spec.pop(V1_TARGET, None)
        spec["metrics"] = [metric for metric in earlier.get("metrics", ()) if _cpu_percent(metric) is None]
        spec["metrics"] += [] if percent is None else [resource_metric("cpu", utilization(percent))]
        spec |= {"behavior": earlier["behavior"]} if "behavior" in earlier else {}
        autoscaler = _with_v2_status(autoscaler)
    spec["metrics"] = spec.get("metrics") or [resource_metric("cpu", utilization(DEFAULT_PERCENT))]
    if "behavior" in spec:
        spec["behavior"] = {way: clone(usual) | _rules(spec["behavior"], way) for way, usual in DEFAULT_RULES.items()}
    return {**autoscaler, "apiVersion": V2, "spec": spec}


def as_v1(autoscaler: Obj) -> Obj:
    """What v1 has fields for: the bounds, and the target and the use of CPU in percent."""
    autoscaler = as_stored(autoscaler)
    wanted = next(filter(None, map(_cpu_percent, autoscaler["spec"]["metrics"])), None)
    found = (_cpu_percent(each, "current") for each in dig(autoscaler, "status", "currentMetrics", default=()))
    autoscaler = with_fields(autoscaler, "spec", metrics=None, behavior=None, **{V1_TARGET: wanted})
    status = {
        "conditions": None,
        "currentMetrics": None,
        "currentReplicas": dig(autoscaler, "status", "currentReplicas", default=0),
        "currentCPUUtilizationPercentage": next((each for each in found if each is not None), None),
    }
    return {**with_fields(autoscaler, "status", **status), "apiVersion": V1}


def as_version(obj: Obj, api_version: str) -> Obj:
    """Any object as a client of `api_version` sees it. Only an autoscaler has versions that differ."""
    if obj["kind"] != HPA or obj["apiVersion"] == api_version:
        return obj
    return as_v1(obj) if api_version == V1 else as_stored(obj)


def is_v1_patch(patch: object) -> bool:
    spec = dig(patch, "spec")
    return dig(patch, "apiVersion") == V1 or (isinstance(spec, dict) and V1_TARGET in spec)


def _rules(behavior: Obj, way: str) -> Obj:
    """The rules for one direction, less the tolerance, whose feature gate is off."""
    return {field: value for field, value in behavior.get(way, {}).items() if field != "tolerance"}


def _cpu_percent(metric: Obj, side: str = "target") -> int | None:
    is_cpu = metric.get("type") == "Resource" and dig(metric, "resource", "name") == "cpu"
    return dig(metric, "resource", side, "averageUtilization") if is_cpu else None


def _with_v2_status(autoscaler: Obj) -> Obj:
    percent = dig(autoscaler, "status", "currentCPUUtilizationPercentage")
    if percent is None:
        return autoscaler
    metric = {"type": "Resource", "resource": {"name": "cpu", "current": {"averageUtilization": percent}}}
    return with_fields(autoscaler, "status", currentCPUUtilizationPercentage=None, currentMetrics=[metric])
