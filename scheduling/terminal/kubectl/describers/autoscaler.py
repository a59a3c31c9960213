"""The description of a HorizontalPodAutoscaler."""

from scheduling.engine.api.autoscalers import as_stored, target_key
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.tables.autoscaler_cells import Reading, readings
from scheduling.engine.cluster import Cluster
from scheduling.terminal.kubectl.describers.parts import (
    Lines,
    columns,
    field,
    identity,
    indented,
    labels_and_annotations,
    optional_section,
)
from scheduling.terminal.kubectl.printers.layout import long_date


def autoscaler(cluster: Cluster, obj: Obj) -> Lines:
    obj = as_stored(obj)
    spec, status, target = obj["spec"], obj.get("status", {}), target_key(obj)
    yield from identity(obj)
    yield from labels_and_annotations(obj)
    yield field("CreationTimestamp", long_date(obj["metadata"].get("creationTimestamp")))
    yield field("Reference", f"{target.kind}/{target.name}")
    yield field("Metrics", "( current / target )")
    yield from indented(map(_metric, readings(obj)))
    yield field("Min replicas", spec["minReplicas"])
    yield field("Max replicas", spec.get("maxReplicas", 0))
    if "behavior" in spec:
        yield "Behavior:"
        for title, way in (("Scale Up", "scaleUp"), ("Scale Down", "scaleDown")):
            yield from indented(optional_section(title, _rules(spec["behavior"][way])))
    counts = f"{status.get('currentReplicas', 0)} current / {status.get('desiredReplicas', 0)} desired"
    yield field(f"{target.kind} pods", counts)
    if conditions := status.get("conditions"):
        headers = ("Type", "Status", "Reason", "Message")
        rows = ([each.get(header.lower(), "") for header in headers] for each in conditions)
        yield from optional_section("Conditions", columns(headers, rows))


def _metric(reading: Reading) -> str:
    source = reading.source
    name = f'"{dig(source, "metric", "name")}"'
    measure = f"(target {'average ' * ('averageValue' in source.get('target', {}))}value)"
    described = "/".join(dig(source, "describedObject", part, default="") for part in ("kind", "name"))
    container = f' of container "{source["container"]}"' if "container" in source else ""
    share = "  (as a percentage of request)" * reading.target.endswith("%")
    titles = {"Pods": f"{name} on pods", "External": f"{name} {measure}", "Object": f"{name} on {described} {measure}"}
    title = titles.get(reading.type, f"resource {source.get('name')}{container} on pods{share}")
    return field(title, f"{reading.current}{f' ({reading.average})' * bool(reading.average)} / {reading.target}")


def _rules(rules: Obj) -> Lines:
    if "stabilizationWindowSeconds" in rules:
        yield f"Stabilization Window: {rules['stabilizationWindowSeconds']} seconds"
    yield f"Select Policy: {rules['selectPolicy']}"
    policies = (
        f"- Type: {each['type']}\tValue: {each['value']}\tPeriod: {each['periodSeconds']} seconds"
        for each in rules["policies"]
    )
    yield from optional_section("Policies", policies)
