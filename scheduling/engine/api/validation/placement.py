"""The fields that say where a pod may go: tolerations, affinity and topology spread."""

from scheduling.engine.api.errors import Errors, duplicate, forbidden, invalid, required
from scheduling.engine.api.matching import PREFERRED, REQUIRED
from scheduling.engine.api.names import check_dns_label, check_label_value
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.taints import EFFECTS
from scheduling.engine.api.validation import fields


def check_tolerations(holder: Obj, path: str) -> Errors:
    for toleration, where in fields.items(holder, path, "tolerations"):
        operator, value, effect = (toleration.get(field, "") for field in ("operator", "value", "effect"))
        if "key" in toleration:
            yield from fields.label_key(toleration["key"], f"{where}.key")
        elif operator != "Exists":
            rule = 'operator must be Exists when `key` is empty, which means "match all values and all keys"'
            yield invalid(f"{where}.operator", operator, rule)
        if "tolerationSeconds" in toleration and effect != "NoExecute":
            yield invalid(f"{where}.effect", effect, "effect must be 'NoExecute' when `tolerationSeconds` is set")
        if operator in ("", "Equal") and (problems := check_label_value(value)):
            yield invalid(f"{where}.operator", value, ";".join(problems))
        if operator == "Exists" and value:
            yield invalid(f"{where}.operator", value, "value must be empty when `operator` is 'Exists'")
        yield from fields.one_of(toleration, where, "operator", ("Equal", "Exists"))
        yield from fields.one_of(toleration, where, "effect", EFFECTS)


def check_affinity(affinity: Obj, path: str) -> Errors:
    nodes = affinity.get("nodeAffinity", {})
    if REQUIRED in nodes:
        yield from fields.node_selector(nodes[REQUIRED], f"{path}.nodeAffinity.{REQUIRED}")
    for preferred, where in fields.items(nodes, f"{path}.nodeAffinity", PREFERRED):
        yield from _weight(preferred, where)
        errors = fields.node_selector_term(preferred["preference"], f"{where}.preference")
        yield from (error for error in errors if ".values[" not in error.path)  # a preference may name any value
    for side in ("podAffinity", "podAntiAffinity"):
        for term, where in fields.items(affinity.get(side, {}), f"{path}.{side}", REQUIRED):
            yield from _pod_term(term, where)
        for preferred, where in fields.items(affinity.get(side, {}), f"{path}.{side}", PREFERRED):
            yield from _weight(preferred, where)
            yield from _pod_term(preferred["podAffinityTerm"], f"{where}.podAffinityTerm")


def _weight(preferred: Obj, path: str) -> Errors:
    if not 1 <= preferred["weight"] <= 100:
        yield invalid(f"{path}.weight", preferred["weight"], "must be in the range 1-100")


def _pod_term(term: Obj, path: str) -> Errors:
    for field in ("labelSelector", "namespaceSelector"):
        yield from fields.label_selector(term.get(field), f"{path}.{field}")
    for name in term.get("namespaces", ()):
        yield from fields.each_invalid(f"{path}.namespace", name, check_dns_label(name))
    yield from _label_keys(term, path)
    if not term["topologyKey"]:
        yield required(f"{path}.topologyKey", "can not be empty")
    yield from fields.label_key(term["topologyKey"], f"{path}.topologyKey")


def _label_keys(term: Obj, path: str) -> Errors:
    for field in ("matchLabelKeys", "mismatchLabelKeys"):
        if field in term and "labelSelector" not in term:
            yield forbidden(f"{path}.{field}", "must not be specified when labelSelector is not set")
        for index, key in enumerate(term.get(field, ())):
            yield from fields.label_key(key, f"{path}.{field}[{index}]")
    selector = term.get("labelSelector", {})
    selected = [*selector.get("matchLabels", ()), *(each["key"] for each in selector.get("matchExpressions", ()))]
    for index, key in enumerate(term.get("matchLabelKeys", ())):
        if selected.count(key) > 1:
            yield invalid(f"{path}[{index}]", key, "exists in both matchLabelKeys and labelSelector")
        if key in term.get("mismatchLabelKeys", ()):
            yield invalid(f"{path}.matchLabelKeys[{index}]", key, "exists in both matchLabelKeys and mismatchLabelKeys")


def check_spread(spec: Obj, path: str) -> Errors:
    constraints = fields.items(spec, path, "topologySpreadConstraints")
    pairs = [f"{{{each['topologyKey']}, {each['whenUnsatisfiable']}}}" for each, _ in constraints]
    last = {pair: index for index, pair in enumerate(pairs)}
    for index, (constraint, where) in enumerate(constraints):
        if constraint["maxSkew"] <= 0:
            yield invalid(f"{where}.maxSkew", constraint["maxSkew"], "must be greater than zero")
        if not constraint["topologyKey"]:
            yield required(f"{where}.topologyKey", "can not be empty")
        yield from fields.one_of(constraint, where, "whenUnsatisfiable", ("DoNotSchedule", "ScheduleAnyway"))
        if last[pairs[index]] != index:
            yield duplicate(f"{where}.{{topologyKey, whenUnsatisfiable}}", pairs[index])
        if (domains := constraint.get("minDomains")) is not None:
            if domains <= 0:
                yield invalid(f"{where}.minDomains", domains, "must be greater than zero")
            if (action := constraint["whenUnsatisfiable"]) != "DoNotSchedule":
                rule = f"can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {action}"
                yield invalid(f"{where}.minDomains", domains, rule)
        for policy in ("nodeAffinityPolicy", "nodeTaintsPolicy"):
            yield from fields.one_of(constraint, where, policy, ("Honor", "Ignore"))
        yield from _label_keys(constraint, where)
        yield from fields.label_selector(constraint.get("labelSelector"), f"{where}.labelSelector")
