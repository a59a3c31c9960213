"""Checks that many kinds share. Most take the object that holds a field, and that object's path."""

from collections.abc import Iterable, Sequence

from scheduling.engine.api.errors import Errors, forbidden, invalid, required, unsupported
from scheduling.engine.api.names import (
    check_dns_subdomain,
    check_label_key,
    check_label_value,
    check_percent,
    check_port_name,
)
from scheduling.engine.api.objects import Obj

NOT_NEGATIVE = "must be greater than or equal to 0"
PROTOCOLS = ("SCTP", "TCP", "UDP")


def at(path: str, field: str) -> str:
    return f"{path}.{field}" if path else field


def items(holder: Obj, path: str, field: str) -> list[tuple[Obj, str]]:
    """Each item of a list field, with its path."""
    return [(item, f"{at(path, field)}[{index}]") for index, item in enumerate(holder.get(field, ()))]


def each_invalid(path: str, value: object, problems: Iterable[str]) -> Errors:
    return (invalid(path, value, problem) for problem in problems)


def present(holder: Obj, path: str, *fields: str) -> Errors:
    return (required(at(path, field)) for field in fields if not holder.get(field))


def one_of(holder: Obj, path: str, field: str, choices: Sequence[str]) -> Errors:
    if field in holder and holder[field] not in choices:
        yield unsupported(at(path, field), holder[field], choices)


def not_negative(holder: Obj, path: str, *fields: str) -> Errors:
    return (invalid(at(path, field), holder[field], NOT_NEGATIVE) for field in fields if holder.get(field, 0) < 0)


def port(value: int | str, path: str) -> Errors:
    if isinstance(value, str):
        yield from each_invalid(path, value, check_port_name(value))
    elif not 1 <= value <= 65535:
        yield invalid(path, value, "must be between 1 and 65535, inclusive")


def count_or_percent(holder: Obj, path: str, field: str, capped: bool = True) -> Errors:
    value = holder.get(field, 0)
    if isinstance(value, int):
        yield from not_negative(holder, path, field)
    elif problems := check_percent(value):
        yield from each_invalid(at(path, field), value, problems)
    elif capped and int(value[:-1]) > 100:
        yield invalid(at(path, field), value, "must not be greater than 100%")


def label_key(key: str, path: str) -> Errors:
    return each_invalid(path, key, check_label_key(key))


def labels(found: dict[str, str], path: str) -> Errors:
    for key, value in sorted(found.items()):
        yield from label_key(key, path)
        yield from each_invalid(path, value, check_label_value(value))


def label_selector(selector: Obj | None, path: str) -> Errors:
    yield from labels((selector or {}).get("matchLabels", {}), f"{path}.matchLabels")
    for expression, where in items(selector or {}, path, "matchExpressions"):
        yield from _requirement(expression, where)


def _requirement(expression: Obj, path: str, numeric: tuple[str, ...] = ()) -> Errors:
    operator, values = expression["operator"], expression.get("values", [])
    if operator in ("In", "NotIn"):
        if not values:
            yield required(f"{path}.values", "must be specified when `operator` is 'In' or 'NotIn'")
    elif operator in ("Exists", "DoesNotExist"):
        if values:
            yield forbidden(f"{path}.values", "may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
    elif operator not in numeric:
        yield invalid(f"{path}.operator", operator, "not a valid selector operator")
    elif len(values) != 1:
        yield required(f"{path}.values", "must be specified single value when `operator` is 'Lt' or 'Gt'")
    yield from label_key(expression["key"], f"{path}.key")
    for index, value in enumerate(values):
        yield from each_invalid(f"{path}.values[{index}]", value, check_label_value(value))


def node_selector(selector: Obj, path: str) -> Errors:
    if not selector["nodeSelectorTerms"]:
        yield required(f"{path}.nodeSelectorTerms", "must have at least one node selector term")
    for term, where in items(selector, path, "nodeSelectorTerms"):
        yield from node_selector_term(term, where)


def node_selector_term(term: Obj, path: str) -> Errors:
    for expression, where in items(term, path, "matchExpressions"):
        yield from _requirement(expression, where, ("Gt", "Lt"))
    for expression, where in items(term, path, "matchFields"):
        if expression["operator"] not in ("In", "NotIn"):
            yield invalid(f"{where}.operator", expression["operator"], "not a valid selector operator")
        elif len(expression.get("values", ())) != 1:
            rule = "must be only one value when `operator` is 'In' or 'NotIn' for node field selector"
            yield required(f"{where}.values", rule)
        if expression["key"] != "metadata.name":
            yield invalid(f"{where}.key", expression["key"], "not a valid field selector key")
            continue
        for index, name in enumerate(expression.get("values", ())):
            yield from each_invalid(f"{where}.values[{index}]", name, check_dns_subdomain(name))
