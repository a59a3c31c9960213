"""How pages and links name an object: `Kind/namespace/name`, or `?pod=namespace/name`."""

from collections.abc import Mapping
from typing import Any

from scheduling.engine.api.objects import Key


def selector_for(key: Key) -> str:
    """What a `data-select` attribute holds."""
    return "/".join(key)


def key_from(selector: str) -> Key | None:
    parts = selector.split("/", 2)
    return Key(*parts) if len(parts) == len(Key._fields) else None


def selected_key(query: Mapping[str, Any]) -> Key | None:
    return key_from(f"Pod/{query['pod']}" if query.get("pod") else query.get("object", ""))
