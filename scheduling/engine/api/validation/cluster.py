"""Nodes, and the other kinds that set a cluster up."""

from scheduling.engine.api import names
from scheduling.engine.api.errors import Errors, FieldError, duplicate, invalid
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.taints import EFFECTS
from scheduling.engine.api.validation import fields
from scheduling.engine.api.validation.containers import check_amount
from scheduling.engine.api.validation.placement import check_tolerations


def check_node(node: Obj) -> Errors:
    seen = set()
    for taint, path in fields.items(node["spec"], "metadata", "taints"):  # upstream's path, though they are in spec
        key, value, effect = taint["key"], taint.get("value", ""), taint["effect"]
        yield from fields.label_key(key, f"{path}.key")
        if problems := names.check_label_value(value):
            yield invalid(f"{path}.value", value, ";".join(problems))
        yield from fields.one_of(taint, path, "effect", EFFECTS) if effect else fields.present(taint, path, "effect")
        if (key, effect) in seen:
            repeated = duplicate(path, {"Key": key, "Value": value, "Effect": effect, "TimeAdded": None})
            yield FieldError(path, f"{repeated.text}: taints must be unique by key and effect pair")
        seen.add((key, effect))
    for field in ("capacity", "allocatable"):
        for name, size in sorted(node["status"].get(field, {}).items()):
            yield from check_amount(name, size, f"status.{field}.{name}")


def check_runtime_class(runtime: Obj) -> Errors:
    yield from fields.each_invalid("handler", runtime["handler"], names.check_dns_label(runtime["handler"]))
    for name, size in sorted(runtime.get("overhead", {}).get("podFixed", {}).items()):
        yield from check_amount(name, size, f"overhead.limits[{name}]")
    scheduling = runtime.get("scheduling", {})
    yield from fields.labels(scheduling.get("nodeSelector", {}), "scheduling.nodeSelector")
    yield from check_tolerations(scheduling, "scheduling")


def check_config_keys(config: Obj) -> Errors:
    for key in sorted(config.get("data", ())):
        yield from fields.each_invalid(f"data[{key}]", key, names.check_config_key(key))


def check_definition(crd: Obj) -> Errors:
    spec, name = crd["spec"], crd["metadata"]["name"]
    if name != f"{spec['names']['plural']}.{spec['group']}":
        yield invalid("metadata.name", name, 'must be spec.names.plural+"."+spec.group')
    if "." not in spec["group"]:
        yield invalid("spec.group", spec["group"], "should be a domain with at least one dot")
    yield from fields.one_of(spec, "spec", "scope", ("Cluster", "Namespaced"))
    if problems := names.check_dns_1035_label(spec["names"]["kind"].lower()):
        rule = f"may have mixed case, but should otherwise match: {','.join(problems)}"
        yield invalid("spec.names.kind", spec["names"]["kind"], rule)
