"""A long list in pages: `limit` and `continue`."""

import base64
from collections.abc import Mapping

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj, key_of
from scheduling.engine.api.paths import number_in


def page(whole: Obj, query: Mapping[str, str]) -> Obj:
    """The part of a List that `query` asks for. A token names the last object sent, so none is sent twice."""
    limit, token, items = max(number_in(query, "limit") or 0, 0), query.get("continue"), whole["items"]
    if not token and not 0 < limit < len(items):
        return whole
    after = _token_text(token) if token else ""
    rest = sorted((obj for obj in items if _sort_key(obj) > after), key=_sort_key)
    if not 0 < limit < len(rest):
        return whole | {"items": rest}
    more = {"continue": base64.b32encode(_sort_key(rest[limit - 1]).encode()).decode()}
    return whole | {
        "metadata": whole["metadata"] | more | {"remainingItemCount": len(rest) - limit},
        "items": rest[:limit],
    }


def _sort_key(obj: Obj) -> str:
    key = key_of(obj)
    return f"{key.namespace} {key.name}"


def _token_text(token: str) -> str:
    try:
        return base64.b32decode(token).decode()
    except ValueError:
        raise ApiError("BadRequest", "invalid continue token: continue key is not valid") from None
