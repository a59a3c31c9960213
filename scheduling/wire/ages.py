"""Right ages for the clients that count them from their computer's clock, and not the cluster's.

Those clients get each time as long before the present as it lies before the cluster's own. No other client does,
because such a time changes from one reply to the next, which `kubectl diff` would show. Only times that the server
sets are moved, so it passes over any that come back in an update.
"""

from contextlib import suppress
from typing import Any

from scheduling.engine.api.objects import EPOCH, Obj, seconds_at, timestamp

COMMANDS = ("kubectl describe", "kubectl events")
EVENT_TIMES = ("eventTime", "firstTimestamp", "lastTimestamp", "deprecatedFirstTimestamp", "deprecatedLastTimestamp")
TIME_ENDINGS = ("Time", "Timestamp", "At")


def are_counted_by(client: str, kubectl_command: str) -> bool:
    return client == "k9s" or kubectl_command in COMMANDS


def moved(body: Obj, now: int, wall_time: float, is_custom: bool) -> Obj:
    """An object, a List or a Table as if the cluster's `now` were `wall_time`, in Unix seconds."""
    lead = int(wall_time - EPOCH.timestamp()) - now

    def time(name: str, text: str) -> str:
        with suppress(ValueError, TypeError, OverflowError):
            # A later time is a client's own, as in the Events of a real scheduler.
            if (seconds := seconds_at(text)) <= now or name == "deletionTimestamp":
                return timestamp(seconds + lead).replace("Z", ".000000Z" if "." in text else "Z")
        return text

    def within(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {field: within(field, each) for field, each in value.items()}
        if isinstance(value, list):
            return [within(name, each) for each in value]
        return time(name, value) if isinstance(value, str) and name.endswith(TIME_ENDINGS) else value

    def one(obj: Obj) -> Obj:
        meta = obj["metadata"]
        stamps = {name: time(name, meta[name]) for name in ("creationTimestamp", "deletionTimestamp") if name in meta}
        # A custom resource's status is its client's, and is stored as it comes back.
        parts = () if is_custom else ("status", "series", *EVENT_TIMES)
        return obj | {name: within(name, obj[name]) for name in parts if name in obj} | {"metadata": meta | stamps}

    if "name" in body["metadata"]:
        return one(body)
    if "rows" in body:
        return body | {"rows": [row | {"object": row["object"] and one(row["object"])} for row in body["rows"]]}
    return body | {"items": list(map(one, body["items"]))} if "items" in body else body
