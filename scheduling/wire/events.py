"""events.k8s.io/v1, where schedulers report. It holds the same Events as v1, with some fields renamed."""

import re
from dataclasses import replace
from typing import Any

from scheduling.engine.api.kinds import BUILT_IN
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.protocol import ApiRequest

KIND = replace(BUILT_IN["Event"], group="events.k8s.io")
STORED_NAMES = {
    "deprecatedCount": "count",
    "deprecatedFirstTimestamp": "firstTimestamp",
    "deprecatedLastTimestamp": "lastTimestamp",
    "deprecatedSource": "source",
    "note": "message",
    "regarding": "involvedObject",
    "reportingController": "reportingComponent",
}
SERVED_NAMES = {stored: served for served, stored in STORED_NAMES.items()}
FIRST_FIELD = re.compile(r"(?:\A/?|,)(\w+)")  # of a JSON pointer, or of each term of a field selector


def as_stored(request: ApiRequest) -> ApiRequest:
    """The request that does the same in v1."""
    body: Any = request.body
    if isinstance(body, list):
        body = [_operation(each) if isinstance(each, dict) else each for each in body]
    elif isinstance(body, dict) and request.verb not in ("delete", "deletecollection"):
        body = _renamed(body, STORED_NAMES, "v1")
    return request._replace(body=body, field_selector=_with_stored_names(request.field_selector))


def as_served(event: Obj) -> Obj:
    served = _renamed(event, SERVED_NAMES, KIND.api_version)
    if (first := event.get("firstTimestamp")) and not event.get("eventTime"):  # the Python client insists on one
        served["eventTime"] = first.replace("Z", ".000000Z")
    return served


def _renamed(event: Obj, names: dict[str, str], version: str) -> Obj:
    return {names.get(field, field): version if field == "apiVersion" else value for field, value in event.items()}


def _operation(operation: Obj) -> Obj:
    return operation | {end: _with_stored_names(str(operation[end])) for end in ("path", "from") if end in operation}


def _with_stored_names(text: str) -> str:
    return FIRST_FIELD.sub(lambda found: found[0].replace(found[1], STORED_NAMES.get(found[1], found[1])), text)
