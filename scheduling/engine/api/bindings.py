"""A Binding: a client gives a waiting pod its node, as a scheduler does. No filter is run."""

from typing import TYPE_CHECKING, NotRequired, TypedDict

from scheduling.engine.api.errors import ApiError, aggregate, quote, required, unsupported
from scheduling.engine.api.objects import Key, Obj, annotations_of, dig, is_terminating, with_annotations
from scheduling.engine.records import Records
from scheduling.engine.scheduler.decision_data import RejectionRow

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


class Comparison(TypedDict):
    """What the default scheduler made of a pod at the moment that another scheduler bound it."""

    default: Obj  # the fields of its Decision
    fits: bool  # whether the node that was bound passed its filters
    rejections: list[RejectionRow]


class ManualBinding(TypedDict):
    node: str
    comparison: NotRequired[Comparison]


MANUAL_BINDINGS = Records("sim.ManualBinding", ManualBinding)


def record_key(pod: Key) -> Key:
    return pod._replace(kind=MANUAL_BINDINGS.kind)


def is_bound_by_hand(cluster: "Cluster", pod: Key) -> bool:
    return MANUAL_BINDINGS.get(cluster.store, record_key(pod)) is not None


def create(cluster: "Cluster", binding: Obj, *, dry_run: bool = False) -> None:
    """Bind the pod that a decoded Binding names, or raise ApiError."""
    meta, node = binding["metadata"], dig(binding, "target", "name")
    problems = []
    if (kind := dig(binding, "target", "kind") or "Node") != "Node":
        problems.append(unsupported("target.kind", kind, ("Node", "<empty>")))
    if not node:
        problems.append(required("target.name"))
    if problems:
        raise ApiError("", aggregate(problems), problems[0].path)
    if not meta.get("name"):
        raise ApiError("BadRequest", "Name parameter required.", "metadata.name")
    key = Key("Pod", meta["namespace"], meta["name"])
    pod = cluster.api.get(key)
    if conflict := _conflict(pod, meta.get("uid")):
        raise ApiError("Conflict", f"Operation cannot be fulfilled on pods/binding {quote(key.name)}: {conflict}")
    if not dry_run:
        cluster.scheduler.forget(key)
        record: ManualBinding = {"node": node}
        if comparison := cluster.scheduler.compare(key, node):
            record["comparison"] = comparison
        MANUAL_BINDINGS.put(cluster.store, record_key(key), record)
        cluster.api.bind(with_annotations(pod, annotations_of(binding)) if annotations_of(binding) else pod, node)


def _conflict(pod: Obj, wanted_uid: str | None) -> str | None:
    name, uid = pod["metadata"]["name"], pod["metadata"]["uid"]
    if wanted_uid and wanted_uid != uid:
        return f"Precondition failed: UID in precondition: {wanted_uid}, UID in object meta: {uid}"
    if is_terminating(pod):
        return f"pod {name} is being deleted, cannot be assigned to a host"
    if node := pod["spec"].get("nodeName"):
        return f"pod {name} is already assigned to node {quote(node)}"
    if pod["spec"].get("schedulingGates"):
        return f"pod {name} has non-empty .spec.schedulingGates"
    return None
