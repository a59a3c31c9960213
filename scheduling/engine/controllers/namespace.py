"""Empties a namespace that is being deleted, and then lets it go."""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Key, dig, is_terminating, with_fields
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.watches import keys_in
from scheduling.engine.happenings import Cause
from scheduling.engine.store import Change, is_record

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


def _sync(cluster: "Cluster", key: Key) -> None:
    namespace = cluster.store.get(key)
    if namespace is None or not is_terminating(namespace):
        return
    kinds = [kind for kind in cluster.store.kinds() if not is_record(kind)]
    contents = [found for kind in kinds for found in keys_in(cluster, kind, key.name)]
    for found in contents:
        if (obj := cluster.store.get(found)) and not is_terminating(obj):
            cluster.api.delete(found, cause=Cause.OWNER_GONE)
    if not contents:
        others = [name for name in dig(namespace, "spec", "finalizers", default=()) if name != "kubernetes"]
        cluster.api.write(with_fields(namespace, "spec", finalizers=others or None))
        if cluster.store.get(key):
            cluster.api.delete(key)


def _doomed_namespace(cluster: "Cluster", change: Change) -> list[Key]:
    if change.key.kind == "Namespace":
        return [change.key]
    if change.new is not None:
        return []
    key = Key("Namespace", "", change.key.namespace)
    namespace = cluster.store.get(key)
    return [key] if namespace and is_terminating(namespace) else []


CONTROLLER = Controller("namespace", {"*": _doomed_namespace}, _sync)
