"""Takes the values out of whatever is sent to a Secret: the object, or a patch of any type."""

from typing import Any

from scheduling.manifests.secrets import scrub_object

OPERATION_FIELDS = ("op", "path", "from")


def without_values(body: Any) -> Any:
    """`body` with its keys, labels and type. A null stays, since in a patch it removes a key."""
    if isinstance(body, list):
        return [_operation(each) for each in body if isinstance(each, dict)]
    if not isinstance(body, dict):
        return ""
    scrubbed = scrub_object({**body, "kind": "Secret"})
    return {field: body[field] if field == "kind" else scrubbed[field] for field in body}


def _operation(operation: dict[str, Any]) -> dict[str, Any]:
    """One operation of a JSON patch. Its value is judged by the place in a Secret that it is meant for."""
    kept = {field: operation[field] for field in OPERATION_FIELDS if field in operation}
    if "value" not in operation:
        return kept
    steps = [step.replace("~1", "/").replace("~0", "~") for step in str(operation.get("path")).split("/")[1:9]]
    value = operation["value"]
    for step in reversed(steps):
        value = {step: value}
    value = without_values(value)
    for step in steps:
        value = value[step]
    return kept | {"value": value}
