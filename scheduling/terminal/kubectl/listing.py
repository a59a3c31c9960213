"""Listing the objects of a kind that match -l and --field-selector."""

import re
from typing import NamedTuple

from scheduling.engine import events
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.matching import matches
from scheduling.engine.api.objects import Obj, dig, labels_of
from scheduling.engine.api.selectors import parse_selector
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import quoted, server_error

EVENT_SUBJECT = ("kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath")
SELECTABLE_FIELDS = {
    "Pod": (
        *("spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName", "spec.hostNetwork"),
        *("status.phase", "status.podIP", "status.nominatedNodeName"),
    ),
    "Node": ("spec.unschedulable",),
    "Namespace": ("status.phase",),
    "Event": (*(f"involvedObject.{name}" for name in EVENT_SUBJECT), "reason", "reportingComponent", "source", "type"),
    "Secret": ("type",),
    "Service": ("spec.clusterIP", "spec.type"),
    "Job": ("status.successful",),
}
FIELD_PATHS = {"source": "source.component", "status.successful": "status.succeeded"}
FIELD_DEFAULTS = {"spec.unschedulable": False, "spec.hostNetwork": False, "status.successful": 0}


class FieldTerm(NamedTuple):
    field: str
    equal: bool
    value: str

    def matches(self, obj: Obj) -> bool:
        path = FIELD_PATHS.get(self.field, self.field).split(".")
        value = dig(obj, *path, default=FIELD_DEFAULTS.get(self.field, ""))
        return (self.value == (value if isinstance(value, str) else str(value).lower())) == self.equal


def list_objects(call: Call, kind: Kind) -> list[Obj]:
    labels, fields = call["selector"] or "", call["field-selector"] or ""
    known = ("metadata.name", "metadata.namespace", *SELECTABLE_FIELDS.get(kind.kind, ()))
    try:
        selector, terms = parse_selector(labels), _field_terms(fields, known)
    except ValueError as error:
        resource = quoted(f"{kind.group}/{kind.version}, Resource={kind.plural}")
        asked = f"Unable to find {resource} that match label selector {quoted(labels)}, field selector {quoted(fields)}"
        hint = Hint(Message("These fields can be selected: %(fields)s.", fields=", ".join(known))) if fields else None
        raise server_error(ApiError("BadRequest", f"{asked}: {error}"), hint) from None
    namespace = call.scope if kind.namespaced else None
    if kind.kind == "Event":
        found = [event for event in events.events(call.cluster) if namespace in (None, event["metadata"]["namespace"])]
    else:
        found = call.cluster.store.all(kind.kind, namespace)
    call.cluster.spend(len(found))
    return [obj for obj in found if matches(selector, labels_of(obj)) and all(term.matches(obj) for term in terms)]


def _field_terms(text: str, known: tuple[str, ...]) -> list[FieldTerm]:
    terms = []
    for part in filter(None, text.split(",")):
        pieces = re.split("(!=|==|=)", part, maxsplit=1)
        if len(pieces) != 3:
            raise ValueError(f"invalid selector: '{text}'; can't understand '{part}'")
        field, operator, value = pieces
        if field not in known:
            raise ValueError(f"field label not supported: {field}")
        terms.append(FieldTerm(field, operator != "!=", value))
    return terms
