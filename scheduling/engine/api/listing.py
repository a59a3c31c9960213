"""Lists the objects of a kind that match a request's label selector and field selector."""

import re
from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine import events
from scheduling.engine.api import endpoints, metrics
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.matching import matches
from scheduling.engine.api.objects import Obj, dig, key_of, labels_of
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.selectors import parse_selector

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

EVENT_SUBJECT = ("kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath")
DERIVED_KINDS = ("Event", *endpoints.KINDS, *metrics.KINDS)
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


def selectable_fields(kind: Kind) -> tuple[str, ...]:
    return ("metadata.name", "metadata.namespace", *SELECTABLE_FIELDS.get(kind.kind, ()))


def matching_objects(cluster: "Cluster", kind: Kind, request: ApiRequest) -> list[Obj]:
    try:
        selector = parse_selector(request.label_selector)
        terms = _field_terms(request.field_selector, selectable_fields(kind))
    except ValueError as error:
        raise ApiError("BadRequest", str(error)) from None
    found = _candidates(cluster, request, terms)
    cluster.spend(len(found))
    if not selector and not terms:
        return found
    return [obj for obj in found if matches(selector, labels_of(obj)) and all(term.matches(obj) for term in terms)]


def with_derived(cluster: "Cluster", kind: str, namespace: str) -> list[Obj]:
    """The stored objects of a kind, and those that are made on reading, in one namespace or in all."""
    stored = cluster.store.all(kind, namespace or None)
    if kind == "Event":
        return stored + _within(namespace, events.events(cluster))
    if kind in metrics.KINDS:
        return metrics.derived(cluster, kind, namespace)
    if kind in endpoints.KINDS:
        return sorted(stored + endpoints.derived(cluster, kind, namespace), key=key_of)
    return stored


def _candidates(cluster: "Cluster", request: ApiRequest, terms: list[FieldTerm]) -> list[Obj]:
    """The objects in the request's namespace, narrowed by one of the store's indexes where the request allows."""
    kind, namespace, _ = request.key
    if request.owner_uid:
        return _within(namespace, cluster.store.owned_by(request.owner_uid, kind))
    if nodes := [term.value for term in terms if term.field == "spec.nodeName" and term.equal]:
        return _within(namespace, cluster.store.pods_on(nodes[0]))
    return with_derived(cluster, kind, namespace)


def _within(namespace: str, objects: list[Obj]) -> list[Obj]:
    return [obj for obj in objects if obj["metadata"].get("namespace") == namespace] if namespace else objects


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
