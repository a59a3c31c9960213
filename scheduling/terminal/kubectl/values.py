"""Reading the values in arguments and flags: `key=value`, `key-`, selectors and JSON."""

import json
from collections.abc import Callable
from typing import Any

from scheduling.engine.api.matching import Selector
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.quantity import canonical
from scheduling.engine.api.selectors import parse_selector
from scheduling.manifests.yaml_text import load_one
from scheduling.terminal.kubectl.errors import KubectlError

JSON_PLACES = {
    "Expecting property name": "looking for beginning of object key string",
    "Expecting value": "looking for beginning of value",
    "Expecting ':'": "after object key",
    "Expecting ','": "after object key:value pair",
    "Extra data": "after top-level value",
}


def is_change(word: str) -> bool:
    return word.find("=") > 0 or (word.endswith("-") and word != "-")


def split_changes(args: list[str], what: str, test: Callable[[str], bool] = is_change) -> tuple[list[str], list[str]]:
    """The words that name objects, and the changes that follow them."""
    first = next((at for at, word in enumerate(args) if test(word)), len(args))
    for word in args[first:]:
        if not test(word):
            raise KubectlError(f"all resources must be specified before {what} changes: {word}")
    return args[:first], args[first:]


def additions_and_removals(changes: list[str]) -> tuple[dict[str, str], list[str]]:
    added = {key: value for key, equals, value in (change.partition("=") for change in changes) if equals}
    return added, [change[:-1] for change in changes if "=" not in change]


def parse_labels(text: str) -> dict[str, str]:
    """Read labels written as `app=web,tier=front`."""
    labels = {}
    for pair in text.split(","):
        if pair.count("=") != 1:
            raise KubectlError(f"unexpected label spec: {pair}")
        key, value = pair.split("=")
        if not key:
            raise KubectlError("unexpected empty label key")
        labels[key] = value
    return labels


def label_selector(text: str) -> Selector:
    try:
        return parse_selector(text)
    except ValueError as error:
        raise KubectlError(str(error)) from None


def parse_label_selector(text: str) -> Obj:
    """`app=web,tier in (a,b)` as a LabelSelector."""
    fields: Obj = {}
    for key, operator, values in label_selector(text):
        if operator == "In" and len(values) == 1:
            fields.setdefault("matchLabels", {})[key] = values[0]
        else:
            expression = {"key": key, "operator": operator, **({"values": list(values)} if values else {})}
            fields.setdefault("matchExpressions", []).append(expression)
    return fields


def parse_json(text: str) -> Any:
    """Read JSON, but not YAML, within the limits of a manifest. Raises ValueError."""
    try:
        json.loads(text)
    except RecursionError:
        raise ValueError("exceeded max depth") from None
    return load_one(text)


def json_problem(error: json.JSONDecodeError) -> str:
    """A JSON syntax error, as Go's decoder words it."""
    character = error.doc[error.pos : error.pos + 1]
    if not character or error.msg.startswith("Unterminated"):
        return "unexpected end of JSON input"
    place = next((place for start, place in JSON_PLACES.items() if error.msg.startswith(start)), "in string literal")
    return f"invalid character '{character}' {place}"


def parse_resources(text: str) -> dict[str, str]:
    """Read amounts written as `cpu=100m,memory=1Gi`."""
    resources = {}
    for pair in text.split(",") if text else []:
        if pair.count("=") != 1:
            raise KubectlError(f"Invalid argument syntax {pair}, expected <resource>=<value>")
        name, amount = pair.split("=")
        try:
            resources[name] = canonical(amount)
        except ValueError as error:
            raise KubectlError(str(error)) from None
    return resources
