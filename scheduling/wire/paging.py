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
    after = _read(token) if token else ""
    rest = sorted((obj for obj in items if _place(obj) > after), key=_place)
    if not 0 < limit < len(rest):
        return whole | {"items": rest}
    more = {"continue": base64.b32encode(_place(rest[limit - 1]).encode()).decode()}
    return whole | {
        "metadata": whole["metadata"] | more | {"remainingItemCount": len(rest) - limit},
        "items": rest[:limit],
    }


def _place(obj: Obj) -> str:
    return "{1} {2}".format(*key_of(obj))


def _read(token: str) -> str:
    try:
        return base64.b32decode(token).decode()
    except ValueError:
        raise ApiError("BadRequest", "invalid continue token: continue key is not valid") from None
