"""Creates, changes and deletes objects, for controllers and for the requests that `handlers` answers."""

from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine import departures
from scheduling.engine.api import (
    admission,
    bindings,
    custom_schemas,
    deletion,
    nodes,
    pods,
    resize,
    services,
    strategies,
)
from scheduling.engine.api.autoscalers import HPA, as_stored, as_v1, is_v1_patch
from scheduling.engine.api.bootstrap import first_objects
from scheduling.engine.api.capacity import check_room
from scheduling.engine.api.decoding import Decoder, WrongType
from scheduling.engine.api.errors import (
    ApiError,
    Invalid,
    SimulatorLimit,
    invalid,
    no_such_resource,
    quote,
    url_mismatch,
)
from scheduling.engine.api.go_format import go_text
from scheduling.engine.api.kinds import BUILT_IN, CRD, Kind, kind_named, kind_of
from scheduling.engine.api.managed.owners import Manager, recorded
from scheduling.engine.api.notices import notices_for
from scheduling.engine.api.objects import Key, Obj, dig, is_terminating, key_of, with_condition, with_fields
from scheduling.engine.api.patch import apply_patch
from scheduling.engine.api.request import AdmissionRequest
from scheduling.engine.api.validation import validate
from scheduling.engine.api.warnings import warnings_for
from scheduling.engine.happening_data import Evidence
from scheduling.engine.happenings import Cause, What
from scheduling.engine.message import Message

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

# A dry run leaves even the counter behind uids and names alone.
DRY_RUN_UID = "00000000-0000-4000-8000-000000000000"
DRY_RUN_SUFFIX = "xxxxx"
LONGEST_PREFIX = 58
REQUEST_COST = 100
VALUE_COST = 8


class Remarks(NamedTuple):
    """What is gathered during a request, for `handlers.handle` to put in its response."""

    warnings: list[str]
    notices: list[Message]


class ApiServer:
    """Admits, validates and stores objects, or raises ApiError. It never settles, or changes an argument in place."""

    def __init__(self, cluster: "Cluster") -> None:
        self.cluster = cluster
        self.warnings, self.notices = cluster.remarks

    def bootstrap(self) -> None:
        """Create what every new cluster has."""
        for obj in first_objects():
            self.create(obj)

    def get(self, key: Key) -> Obj:
        found = self.cluster.store.get(key)
        if found is None:
            kind = kind_named(self.cluster.store, key.kind)
            raise ApiError("NotFound", f"{kind.resource if kind else key.kind} {quote(key.name)} not found")
        return found

    def create(
        self,
        obj: Obj,
        *,
        dry_run: bool = False,
        strict: bool = True,
        trusted: bool = False,
        manager: Manager | None = None,
    ) -> Obj:
        """Decode, default, admit, validate and store. Namespaced objects arrive with `metadata.namespace` set.

        `strict=False` drops unknown fields, with a warning. `trusted` is for controllers, whose pods come from
        checked templates: decoding is skipped, admission is not. With a `manager`, the object gets managedFields.
        """
        cluster = self.cluster
        request = AdmissionRequest(cluster, self._kind_of(obj), None, dry_run, trusted)
        is_pod = request.kind.kind == "Pod"
        written = obj if trusted and is_pod else self._decode(request.kind, obj, strict)
        if request.kind.kind == "Binding":  # it acts on its pod, and is not stored
            bindings.create(cluster, written, dry_run=dry_run)
            return written
        obj = admission.mutate(request, pods.with_pod_defaults(written) if is_pod else written)
        name = obj["metadata"].get("name") or self._generate_name(request, obj["metadata"])
        obj = strategies.prepare_for_create(request, obj, name, DRY_RUN_UID if dry_run else cluster.new_uid())
        obj = self._check(request, recorded(request, manager, written, obj))
        if dry_run:
            return obj
        obj = self.write(obj)
        if is_pod:
            departures.pod_created(cluster, obj)
            if origins := pods.request_origins(written, obj):
                pods.ORIGINS.put(cluster.store, pods.origins_key(key_of(obj)), origins)
        else:
            cluster.emit(What.CREATED, obj, owner=departures.owner_of(obj))
        return obj

    def update(
        self,
        obj: Obj,
        *,
        dry_run: bool = False,
        strict: bool = True,
        trusted: bool = False,
        manager: Manager | None = None,
    ) -> Obj:
        """Replace everything but the status. Where nothing changes, the stored object itself is returned."""
        kind = self._kind_of(obj)
        if not trusted:
            obj = self._decode(kind, obj, strict)
        old = self.get(Key(kind.kind, obj["metadata"].get("namespace", ""), obj["metadata"].get("name", "")))
        return self._replace(AdmissionRequest(self.cluster, kind, old, dry_run, trusted), obj, old, manager)

    def patch(
        self,
        key: Key,
        patch: object,
        type_: str = "strategic",
        *,
        dry_run: bool = False,
        strict: bool = True,
        subresource: str = "",
        manager: Manager | None = None,
    ) -> Obj:
        """Change an object by a patch of type "strategic", "merge" or "json". Subresources: "status", "resize"."""
        old = self.get(key)
        seen = as_v1(old) if key.kind == HPA and is_v1_patch(patch) else old
        kind, patched = self._kind_of(old), apply_patch(seen, patch, type_)
        if kind_of(self.cluster.store, patched) != kind:
            raise Invalid(kind.kind, key.name, [invalid("kind", patched.get("kind", ""), f"must be {kind.kind}")])
        try:
            obj = self._decoded(kind, patched, strict)
        except ApiError as error:
            if type_ != "strategic":
                shown, problem = quote(patched), error.message
            else:
                shown, problem = go_text(patch), error.in_patch if isinstance(error, WrongType) else error.message
            refusal = Invalid("", "", [invalid("patch", shown, problem)])
            refusal.path = error.path
            raise refusal from None
        for field, expected in (("name", key.name), ("namespace", key.namespace)):
            if (found := obj["metadata"].get(field, "")) != expected:
                raise url_mismatch(field, found, expected)
        request = AdmissionRequest(self.cluster, kind, old, dry_run, trusted=False, subresource=subresource)
        if not subresource:
            return self._replace(request, obj, old, manager)
        if (key.kind, subresource) == ("Pod", "resize"):
            return self._resize(request, obj, old, manager)
        self._check_version(request, obj, old)
        sent, status = obj, obj.get("status", {})
        if key.kind == "Pod" and pods.leaves_kubelets_status(obj, self._decoded(kind, old, False)):
            obj = with_fields(old, "status", **{name: status.get(name) for name in ("conditions", "nominatedNodeName")})
        elif key.kind == "Node":
            obj = self._check(request, nodes.with_extended_resources_offered({**old, "status": status}, old))
        elif kind.custom:
            obj = self._check(request, {**old, "status": status})
        else:
            raise SimulatorLimit(
                Message(
                    "The simulator keeps that status itself. You can write a node's, a custom resource's, "
                    "and what a scheduler or a readiness gate reports of a pod."
                )
            )
        obj = recorded(request, manager, sent, obj)
        return obj if dry_run else self.write(obj)

    def write(self, obj: Obj) -> Obj:
        """Store unchecked: for status, and for what control-plane components set. Equal content writes nothing.

        A deleted object goes for good when this takes away its last finalizer.
        """
        cluster, key = self.cluster, key_of(obj)
        old = cluster.store.get(key)
        meta = {**obj["metadata"], "resourceVersion": old and old["metadata"].get("resourceVersion")}
        obj = {**obj, "metadata": meta}
        if old is not None and obj == old:
            return old
        meta["resourceVersion"] = str(cluster.next_serial())
        if deletion.is_released(obj):
            self._remove(key, obj)
            return obj
        cluster.store.put(key, obj)
        if key.kind == "Node" and old is not None:
            nodes.report_changes(cluster, old, obj)
        return obj

    def bind(self, pod: Obj, node: str) -> Obj:
        bound = with_condition(with_fields(pod, "spec", nodeName=node), self.cluster.now, "PodScheduled", "True")
        self.cluster.emit(What.BOUND, bound, node=node)
        return self.write(bound)

    def delete(
        self,
        key: Key,
        *,
        grace: int | None = None,
        propagation: str = "Background",
        cause: Cause = Cause.USER,
        evidence: Evidence | None = None,
        dry_run: bool = False,
    ) -> Obj:
        """Delete an object. A running pod only gets a deletionTimestamp; its kubelet then deletes it with `grace=0`.

        The `cause` of a pod's first deletion sets its DisruptionTarget condition and is reported; later ones are not.
        """
        cluster, obj = self.cluster, self.get(key)
        cluster.spend(REQUEST_COST)
        admission.check_deletion(key)
        if not is_terminating(obj) and not dry_run:
            if key.kind == "Pod":
                obj = deletion.with_disruption(obj, cluster.now, cause)
                departures.pod_left(cluster, obj, cause, evidence or {})
            else:
                cluster.emit(What.DELETED, obj, owner=departures.owner_of(obj))
        obj = deletion.marked_for_deletion(obj, cluster.now, grace, propagation)
        return obj if dry_run else self.write(obj)

    def evict(
        self, key: Key, *, grace: int | None = None, dry_run: bool = False, evidence: Evidence | None = None
    ) -> Obj:
        """The eviction subresource: a deletion that PodDisruptionBudgets may refuse (reason TooManyRequests)."""
        budget = deletion.budget_to_charge(self.cluster, self.get(key))
        if budget and not dry_run:
            self.write(with_fields(budget, "status", disruptionsAllowed=budget["status"]["disruptionsAllowed"] - 1))
        return self.delete(key, grace=grace, cause=Cause.EVICTION_API, evidence=evidence, dry_run=dry_run)

    def _kind_of(self, obj: Obj) -> Kind:
        kind = kind_of(self.cluster.store, obj)
        if kind is None:
            raise no_such_resource("kind")
        return kind

    def _decode(self, kind: Kind, obj: Obj, strict: bool) -> Obj:
        try:
            return self._decoded(kind, obj, strict)
        except ApiError as error:
            version = obj["apiVersion"].rpartition("/")[2]
            message = f'{kind.kind} in version "{version}" cannot be handled as a {kind.kind}: {error.message}'
            raise ApiError("BadRequest", message, error.path) from None

    def _decoded(self, kind: Kind, obj: Obj, strict: bool) -> Obj:
        decoder = Decoder()
        obj = decoder.decode(obj)
        self.cluster.spend(VALUE_COST * decoder.visited)
        if kind.custom:
            obj = custom_schemas.fitted(self.cluster.store, kind, obj, decoder.unknown, self.cluster.spend)
        unknown = [f"unknown field {quote(path)}" for path in decoder.unknown]
        if unknown and strict:
            raise ApiError("BadRequest", f"strict decoding error: {', '.join(unknown)}", decoder.unknown[0])
        self.warnings += unknown
        namespace = obj["metadata"].get("namespace", "default") if kind.namespaced else None
        if kind.kind == HPA:
            obj = as_stored(obj, self.cluster.store.get(Key(HPA, namespace or "", obj["metadata"].get("name", ""))))
        return with_fields(obj, "metadata", namespace=namespace)

    def _generate_name(self, request: AdmissionRequest, meta: Obj) -> str:
        prefix = meta.get("generateName", "")[:LONGEST_PREFIX]
        if not prefix or request.dry_run:
            return prefix and prefix + DRY_RUN_SUFFIX
        while True:
            name = prefix + self.cluster.name_suffix()
            if not self.cluster.store.get(Key(request.kind.kind, meta.get("namespace", ""), name)):
                return name

    def _check_version(self, request: AdmissionRequest, obj: Obj, old: Obj) -> None:
        version = old["metadata"].get("resourceVersion")
        if not request.trusted and obj["metadata"].get("resourceVersion", version) != version:
            raise ApiError(
                "Conflict",
                f"Operation cannot be fulfilled on {request.kind.resource} {quote(old['metadata']['name'])}: "
                "the object has been modified; please apply your changes to the latest version and try again",
                "metadata.resourceVersion",
            )

    def _replace(self, request: AdmissionRequest, sent: Obj, old: Obj, manager: Manager | None) -> Obj:
        self._check_version(request, sent, old)
        obj = admission.mutate(request, pods.with_pod_defaults(sent) if request.kind.kind == "Pod" else sent)
        obj = self._check(request, recorded(request, manager, sent, strategies.prepare_for_update(request, obj, old)))
        return obj if request.dry_run else self.write(obj)

    def _resize(self, request: AdmissionRequest, sent: Obj, old: Obj, manager: Manager | None) -> Obj:
        self._check_version(request, sent, old)
        obj = pods.with_pod_defaults(resize.with_new_sizes(old, sent))
        obj = self._check(request, recorded(request, manager, sent, strategies.prepare_for_update(request, obj, old)))
        if obj["spec"] != old["spec"]:
            obj = resize.with_allocation_stated(obj, resize.allocated_spec(old))
        return obj if request.dry_run else self.write(obj)

    def _check(self, request: AdmissionRequest, obj: Obj) -> Obj:
        """Validate and admit a prepared object, and charge it to its quotas."""
        kind, key = request.kind, key_of(obj)
        self.cluster.spend(REQUEST_COST)
        if kind is BUILT_IN["Service"]:
            obj = services.allocate(self.cluster.store, obj, request.old)
        if causes := validate(request, obj):
            raise Invalid(kind.kind, key.name, causes, kind.group)
        check_room(request, obj)
        admission.check(request, obj)
        if request.old is None and (taken := self.cluster.store.get(key)):
            leaving = "object is being deleted: " if is_terminating(taken) else ""
            raise ApiError("AlreadyExists", f"{leaving}{kind.resource} {quote(key.name)} already exists")
        admission.charge_quotas(request, obj)
        if not request.trusted:
            for warning in warnings_for(request, obj):
                request.warn(warning)
            self.notices += [notice for notice in notices_for(kind, obj) if notice not in self.notices]
        return obj

    def _remove(self, key: Key, obj: Obj) -> None:
        store = self.cluster.store
        store.remove(key)
        if key.kind == "Pod":
            store.remove(pods.origins_key(key))
            store.remove(bindings.record_key(key))
        elif key.kind == CRD and (defined := dig(obj, "status", "acceptedNames", "kind")):
            for instance in sorted(store.of_kind(defined)):
                store.remove(instance)
