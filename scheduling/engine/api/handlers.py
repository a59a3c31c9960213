"""Answers a client's request. Writes go on to `ApiServer`, which controllers call directly."""

from typing import TYPE_CHECKING, Any

from scheduling.engine.api import listing, preconditions, scale
from scheduling.engine.api.errors import (
    ApiError,
    Invalid,
    SimulatorLimit,
    no_such_resource,
    not_allowed,
    quote,
    unsupported,
    url_mismatch,
)
from scheduling.engine.api.kinds import METRICS, Kind, kind_named, kinds
from scheduling.engine.api.managed.apply import applied
from scheduling.engine.api.managed.options import check_manager, is_apply, manager_of
from scheduling.engine.api.objects import Key, Obj, dig, key_of
from scheduling.engine.api.patch import apply_patch
from scheduling.engine.api.protocol import ApiRequest, ApiResponse
from scheduling.engine.api.tables import table_of
from scheduling.engine.api.warnings import ENDPOINTS_DEPRECATED
from scheduling.engine.message import Message

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

PROPAGATION_POLICIES = ("Background", "Foreground", "Orphan")
SUCCESS = {"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "code": 201}


def discover(cluster: "Cluster", name: str | None = None) -> list[Kind]:
    """The kinds that are served, or only the one called `name`."""
    if name is None:
        return kinds(cluster.store)
    return [kind] if (kind := kind_named(cluster.store, name)) else []


def handle(cluster: "Cluster", request: ApiRequest) -> ApiResponse:
    """Answer `request`, without settling the cluster. A refusal is a response like any other."""
    warnings, notices = cluster.remarks
    warnings.clear()
    notices.clear()
    creates = request.verb == "create" or (is_apply(request) and not cluster.store.get(request.key))
    try:
        code, body, refusal = 201 if creates else 200, _answer(cluster, request), None
    except ApiError as error:
        code, body, refusal = error.code, error.status(), error.with_traceback(None)
    if request.field_validation == "Ignore":
        warnings = [warning for warning in warnings if not warning.startswith("unknown field")]
    return ApiResponse(code, body, tuple(warnings), tuple(notices), refusal)


def _answer(cluster: "Cluster", request: ApiRequest) -> Obj:
    kind = kind_named(cluster.store, request.key.kind)
    if kind is None or (request.key.namespace and not kind.namespaced):
        raise no_such_resource()
    serve = ROUTES.get((request.verb, request.subresource))
    if kind.kind == "Binding" and request.verb != "create":
        if request.verb != "list":
            raise no_such_resource()
        serve = None
    if kind in METRICS and (request.verb not in ("get", "list") or request.subresource):
        serve = None
    if serve is None:
        if all(request.subresource != subresource for _, subresource in ROUTES):
            raise no_such_resource()
        raise not_allowed()
    if request.verb in ("update", "patch", "delete") and _derived(cluster, request.key):
        if kind.kind != "Event":
            raise SimulatorLimit(Message("These endpoints follow their Service's pods. Change the Service instead."))
        raise SimulatorLimit(Message("The cluster's own Events cannot be changed here. They go after an hour."))
    if kind.kind == "Endpoints" and request.verb in ("get", "list"):
        cluster.api.warnings.append(ENDPOINTS_DEPRECATED)
    if request.verb in ("create", "update", "patch"):
        check_manager(request)
    return serve(cluster, kind, request)


def _get(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    obj = _derived(cluster, request.key) or cluster.api.get(request.key)
    return table_of(cluster, kind, [obj]) if request.as_table else obj


def _list(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    items = listing.matching_objects(cluster, kind, request)
    if request.as_table:
        return table_of(cluster, kind, items)
    return {"apiVersion": kind.api_version, "kind": f"{kind.kind}List", "metadata": {}, "items": items}


def _create(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    obj = _object_in(request, kind.kind)
    if obj["metadata"].get("resourceVersion") and kind.kind != "Binding":
        raise ApiError("", "resourceVersion should not be set on objects to be created")
    created = cluster.api.create(obj, **_write_options(request))
    return dict(SUCCESS) if kind.kind == "Binding" else created


def _bind(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if kind.kind != "Pod":
        raise no_such_resource()
    cluster.api.create(_object_for_pod(request, "Binding"), **_write_options(request))
    return dict(SUCCESS)


def _update(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    obj = _object_in(request, kind.kind)
    preconditions.check_update(kind, cluster.store.get(request.key), obj)
    return cluster.api.update(obj, **_write_options(request))


def _patch(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if not is_apply(request):
        return cluster.api.patch(request.key, request.body, request.patch_type, **_write_options(request))
    obj = _applied(cluster, kind, request, _configuration_in(request, kind.kind))
    write = cluster.api.update if cluster.store.get(request.key) else cluster.api.create
    return write(obj, **_write_options(request))


def _applied(cluster: "Cluster", kind: Kind, request: ApiRequest, wanted: Obj) -> Obj:
    if not kind.serves(str(version := wanted.get("apiVersion", ""))):
        problem = f"Specified patch version: {version}, expected: {kind.api_version}"
        raise ApiError("BadRequest", f"Incorrect version specified in apply patch. {problem}", "apiVersion")
    return applied(cluster, kind, cluster.store.get(request.key), wanted, manager_of(request), request.force)


def _delete(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    grace, propagation = _delete_options(request.body)
    preconditions.check_deletion(kind, cluster.api.get(request.key), request.body)
    return cluster.api.delete(request.key, grace=grace, propagation=propagation, dry_run=request.dry_run)


def _delete_collection(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if kind.kind == "Namespace":
        raise not_allowed()
    found = _list(cluster, kind, request)
    stored = [obj for obj in found["items"] if cluster.store.get(key_of(obj))]
    for obj in stored:
        _delete(cluster, kind, request._replace(key=key_of(obj)))
    return {**found, "items": stored}


def _evict(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if kind.kind != "Pod":
        raise no_such_resource()
    options = dig(_object_for_pod(request, "Eviction"), "deleteOptions")
    grace, _ = _delete_options(options)
    preconditions.check_deletion(kind, cluster.api.get(request.key), options)
    cluster.api.evict(request.key, grace=grace, dry_run=request.dry_run or bool(dig(options, "dryRun")))
    return dict(SUCCESS)


def _get_status(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if "status" not in cluster.api.get(request.key) and not kind.custom:
        raise no_such_resource()
    return _get(cluster, kind, request)


def _write_status(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    _get_status(cluster, kind, request)
    return _write_part(cluster, kind, request)


def _write_part(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    patch, type_ = request.body, request.patch_type
    if request.verb == "update":
        patch, type_ = [{"op": "replace", "path": "", "value": _object_in(request, kind.kind)}], "json"
    elif is_apply(request):
        obj = _applied(cluster, kind, request, _configuration_in(request, kind.kind))
        patch, type_ = [{"op": "replace", "path": "", "value": obj}], "json"
    return cluster.api.patch(request.key, patch, type_, subresource=request.subresource, **_write_options(request))


def _get_for_resize(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if kind.kind != "Pod":
        raise no_such_resource()
    return _get(cluster, kind, request)


def _resize(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    _get_for_resize(cluster, kind, request)
    return _write_part(cluster, kind, request)


def _get_scale(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    if kind.kind not in scale.SCALABLE:
        raise no_such_resource()
    return scale.scale_of(cluster.api.get(request.key))


def _write_scale(cluster: "Cluster", kind: Kind, request: ApiRequest) -> Obj:
    old = _get_scale(cluster, kind, request)
    if is_apply(request):
        wanted = scale.patch_for(_configuration_in(request, "Scale"))
        obj = _applied(cluster, kind, request, {"apiVersion": kind.api_version, "kind": kind.kind, **wanted})
        return scale.scale_of(cluster.api.update(obj, **_write_options(request)))
    if request.verb == "update":
        new = _object_in(request, "Scale")
    else:
        new = apply_patch(old, request.body, request.patch_type)
    return scale.scale_of(cluster.api.patch(request.key, scale.patch_for(new), "merge", **_write_options(request)))


# By verb and subresource.
ROUTES = {
    ("get", ""): _get,
    ("list", ""): _list,
    ("create", ""): _create,
    ("update", ""): _update,
    ("patch", ""): _patch,
    ("delete", ""): _delete,
    ("deletecollection", ""): _delete_collection,
    ("create", "binding"): _bind,
    ("create", "eviction"): _evict,
    ("get", "resize"): _get_for_resize,
    ("update", "resize"): _resize,
    ("patch", "resize"): _resize,
    ("get", "scale"): _get_scale,
    ("update", "scale"): _write_scale,
    ("patch", "scale"): _write_scale,
    ("get", "status"): _get_status,
    ("update", "status"): _write_status,
    ("patch", "status"): _write_status,
}


def _derived(cluster: "Cluster", key: Key) -> Obj | None:
    """The object at `key`, if it is one of those that are made on reading and never stored."""
    if key.kind not in listing.DERIVED_KINDS or cluster.store.get(key):
        return None
    return next((obj for obj in listing.with_derived(cluster, key.kind, key.namespace) if key_of(obj) == key), None)


def _object_in(request: ApiRequest, kind: str) -> Obj:
    """The request's body, in the namespace of its key. The two may not disagree."""
    obj, key = request.body, request.key
    if dig(obj, "kind") != kind or not isinstance(dig(obj, "metadata", default={}), dict):
        raise ApiError("BadRequest", f"the object provided is unrecognized (must be of type {kind})", "kind")
    meta = dict(obj.get("metadata") or {})
    if key.namespace and (found := meta.get("namespace") or key.namespace) != key.namespace:
        raise url_mismatch("namespace", found, key.namespace)
    if request.verb == "update" and (found := meta.get("name", "")) != key.name:
        raise url_mismatch("name", found, key.name)
    return {**obj, "metadata": meta | ({"namespace": key.namespace} if key.namespace else {})}


def _configuration_in(request: ApiRequest, kind: str) -> Obj:
    """The body of an apply, which must name its object as that of an update does."""
    return _object_in(request._replace(verb="update"), kind)


def _object_for_pod(request: ApiRequest, kind: str) -> Obj:
    """The Binding or Eviction that was posted to a pod, whose name it must bear."""
    obj = _object_in(request, kind)
    if obj["metadata"].get("name") != request.key.name:
        raise ApiError("BadRequest", f"name in URL does not match name in {kind} object", "metadata.name")
    return obj


def _write_options(request: ApiRequest) -> dict[str, Any]:
    is_anonymous = request.verb == "create" and not request.field_manager
    manager = None if is_anonymous else manager_of(request)
    return {"dry_run": request.dry_run, "strict": request.field_validation == "Strict", "manager": manager}


def _delete_options(options: object) -> tuple[int | None, str]:
    """The grace period and the propagation policy."""
    if not isinstance(options, dict | None):
        raise ApiError("BadRequest", "the object provided is unrecognized (must be of type DeleteOptions)")
    usual = "Orphan" if dig(options, "orphanDependents") else "Background"
    grace, policy = dig(options, "gracePeriodSeconds"), dig(options, "propagationPolicy", default=usual)
    if grace is not None and type(grace) is not int:
        raise ApiError("BadRequest", f"gracePeriodSeconds must be an integer, not {quote(grace)}")
    if policy not in PROPAGATION_POLICIES:
        cause = unsupported("propagationPolicy", policy, PROPAGATION_POLICIES)
        raise Invalid("DeleteOptions", "", [cause], "meta.k8s.io")
    return grace, policy
