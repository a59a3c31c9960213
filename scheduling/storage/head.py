"""Keeping the Node, Pod and Resource rows equal to the cluster at a scenario's head."""

from collections import defaultdict
from collections.abc import Mapping

from scheduling.engine.api.objects import Key, Obj
from scheduling.models import Node, Pod, Resource, Scenario

Table = type[Node | Pod | Resource]
TABLES: dict[str, Table] = {"Node": Node, "Pod": Pod}
IDENTITY = ["scenario", "kind", "namespace", "name"]
BATCH = 500


def write_rows(scenario: Scenario, changes: Mapping[Key, Obj | None]) -> None:
    written: dict[Table, list[Node | Pod | Resource]] = defaultdict(list)
    removed: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key, obj in changes.items():
        if obj is None:
            removed[key.kind, key.namespace].append(key.name)
        else:
            table = TABLES.get(key.kind, Resource)
            written[table].append(table.of(scenario, key, obj))
    for (kind, namespace), names in removed.items():
        rows = TABLES.get(kind, Resource).objects.filter(scenario=scenario, kind=kind, namespace=namespace)
        for start in range(0, len(names), BATCH):
            rows.filter(name__in=names[start : start + BATCH]).delete()
    for table, fresh in written.items():
        table.objects.bulk_create(
            fresh,  # type: ignore[arg-type]
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=IDENTITY,
            update_fields=["manifest", *table.columns({})],
        )


def read_rows(scenario: Scenario) -> dict[Key, Obj] | None:
    """The contents at `scenario.head`, or None if the head has moved since `scenario` was read."""
    contents = {
        Key(kind, namespace, name): manifest
        for table in (Node, Pod, Resource)
        for kind, namespace, name, manifest in table.objects.filter(scenario=scenario).values_list(
            "kind", "namespace", "name", "manifest"
        )
    }
    return contents if Scenario.objects.filter(pk=scenario.pk, version=scenario.version).exists() else None
