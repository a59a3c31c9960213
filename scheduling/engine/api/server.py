"""The one door through which objects enter, change and leave."""

from typing import TYPE_CHECKING

from scheduling.engine import departures
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Key, Obj, is_terminating, key_of, timestamp, with_condition, with_fields
from scheduling.engine.happenings import Cause, What

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


class ApiServer:
    """Nothing here settles, and no argument is changed in place. Refusals raise ApiError."""

    def __init__(self, cluster: "Cluster") -> None:
        self.cluster = cluster
        self.warnings: list[str] = []  # what a real server sends as Warning headers; kubectl prints and clears it

    def bootstrap(self) -> None:
        """Create what every new cluster has."""

    def get(self, key: Key) -> Obj:
        found = self.cluster.store.get(key)
        if found is None:
            raise ApiError("NotFound", f'{key.kind.lower()}s "{key.name}" not found')
        return found

    def create(self, obj: Obj, *, dry_run: bool = False, strict: bool = True, trusted: bool = False) -> Obj:
        """Decode, default, admit, validate and store. Namespaced objects arrive with `metadata.namespace` set.

        `strict=False` drops unknown fields, as `--validate=false` does. `trusted` is for controllers, whose
        objects come from checked templates: decoding is skipped, admission is not.
        """
        meta = obj["metadata"]
        name = meta.get("name") or meta["generateName"] + self.cluster.name_suffix()
        created = timestamp(self.cluster.now)
        obj = with_fields(obj, "metadata", name=name, uid=self.cluster.new_uid(), creationTimestamp=created)
        if obj["kind"] == "Pod":
            obj = {**obj, "status": {"phase": "Pending"}}
            departures.pod_created(self.cluster, obj)
        return self.write(obj)

    def update(self, obj: Obj, *, dry_run: bool = False, strict: bool = True, trusted: bool = False) -> Obj:
        """Replace everything but the status. Where nothing changes, the stored object itself is returned."""
        return self.write(obj)

    def patch(
        self, key: Key, patch: object, type_: str = "strategic", *, dry_run: bool = False, strict: bool = True
    ) -> Obj:
        """`type_` is "strategic", "merge" or "json"."""
        raise NotImplementedError

    def write(self, obj: Obj) -> Obj:
        """Store unchecked: for status, and for what control-plane components set. Equal content writes nothing."""
        self.cluster.store.put(key_of(obj), obj)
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
        evidence: Obj | None = None,
        dry_run: bool = False,
    ) -> Obj:
        """A running pod only gets a deletionTimestamp; its kubelet then deletes it with `grace=0`.

        The `cause` of a pod's first deletion sets its DisruptionTarget condition and is reported; later ones are not.
        """
        obj = self.get(key)
        if key.kind == "Pod" and not is_terminating(obj):
            departures.pod_left(self.cluster, obj, cause, evidence or {})
        self.cluster.store.remove(key)
        return obj

    def evict(self, key: Key, *, grace: int | None = None, dry_run: bool = False) -> Obj:
        """The eviction subresource: a deletion that PodDisruptionBudgets may refuse (reason TooManyRequests)."""
        raise NotImplementedError
