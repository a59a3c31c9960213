"""Finalizers hold a deleted object until a controller lets it go."""

from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Key, Obj, with_fields

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


def has_finalizer(obj: Obj, name: str) -> bool:
    return name in obj["metadata"].get("finalizers", ())


def remove_finalizer(cluster: "Cluster", key: Key, name: str) -> None:
    obj = cluster.api.get(key)
    kept = [finalizer for finalizer in obj["metadata"].get("finalizers", ()) if finalizer != name]
    cluster.api.write(with_fields(obj, "metadata", finalizers=kept or None))
