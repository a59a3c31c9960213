"""A request's body as JSON data, whichever way it was sent."""

import json
from typing import Any

from scheduling.engine.api.errors import ApiError
from scheduling.manifests.yaml_text import load_one
from scheduling.terminal.kubectl.values import json_problem, parse_json

MOST_BYTES = 3 * 2**20
JSON = "application/json"
YAML = "application/yaml"
PROTOBUF = "application/vnd.kubernetes.protobuf"
PATCH_TYPES = {
    "application/json-patch+json": "json",
    "application/merge-patch+json": "merge",
    "application/apply-patch+yaml": "apply",
    "application/strategic-merge-patch+json": "strategic",
}


def read(method: str, content_type: str, body: bytes, kind: str, is_custom: bool = False) -> Any:
    """The data that was sent to a `kind`, or None if a request of this method has none. Raises ApiError."""
    if method not in ("POST", "PUT", "PATCH", "DELETE") or (method == "DELETE" and not body):
        return None
    if len(body) > MOST_BYTES:
        raise ApiError("RequestEntityTooLarge", f"Request entity too large: limit is {MOST_BYTES}")
    accepted = list(PATCH_TYPES) if method == "PATCH" else [JSON, YAML, PROTOBUF]
    if is_custom and method != "DELETE":
        accepted.pop()  # both need Go types
    if (content_type or JSON) not in accepted:
        known = f"accepted media types include: {', '.join(accepted)}"
        raise ApiError("UnsupportedMediaType", f"the body of the request was in an unknown format - {known}")
    try:
        if content_type == PROTOBUF:
            from scheduling.wire import protobuf  # the library is slow to import

            return protobuf.read(body)
        text = body.decode(errors="replace")
        return load_one(text) if content_type.endswith("yaml") else parse_json(text)
    except ValueError as error:
        problem = json_problem(error) if isinstance(error, json.JSONDecodeError) else str(error)
        if method != "PATCH":
            expected = "DeleteOptions" if method == "DELETE" else kind
            problem = f"the object provided is unrecognized (must be of type {expected}): {problem}"
        elif PATCH_TYPES[content_type] != "strategic":
            problem = f"error decoding patch: {problem}"
        raise ApiError("BadRequest", problem) from None
