"""A request's body as JSON data, whichever way it was sent."""

from typing import Any

from scheduling.engine.api.errors import ApiError
from scheduling.manifests.yaml_text import load_one

MOST_BYTES = 3 * 2**20
PROTOBUF = "application/vnd.kubernetes.protobuf"
OBJECT_TYPES = ("application/json", "application/yaml", PROTOBUF)
PATCH_TYPES = {
    "application/json-patch+json": "json",
    "application/merge-patch+json": "merge",
    "application/strategic-merge-patch+json": "strategic",
    "application/apply-patch+yaml": "apply",
}


def read(method: str, content_type: str, body: bytes) -> tuple[Any, str]:
    """The data, which is None where there is no body, and the type of patch. Raises ApiError."""
    if method == "GET" or (method == "DELETE" and not body):
        return None, "strategic"
    if len(body) > MOST_BYTES:
        raise ApiError("RequestEntityTooLarge", f"Request entity too large: limit is {MOST_BYTES}")
    accepted = PATCH_TYPES if method == "PATCH" else OBJECT_TYPES
    if (content_type or "application/json") not in accepted:
        known = f"accepted media types include: {', '.join(accepted)}"
        raise ApiError("UnsupportedMediaType", f"the body of the request was in an unknown format - {known}")
    try:
        return load_one(body.decode(errors="replace")), PATCH_TYPES.get(content_type, "strategic")
    except ValueError as error:
        raise ApiError("BadRequest", f"the body of the request could not be read: {error}") from None
