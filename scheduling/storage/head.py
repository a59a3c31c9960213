"""Keeping the Node, Pod and Resource rows equal to the cluster at a scenario's head."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from scheduling.engine.api.objects import Key, Obj
from scheduling.models import Node, Pod, Resource, Scenario
from scheduling.storage.pacing import paced

Table = type[Node | Pod | Resource]
Batches = dict[str, list[list[Any]]]  # for each statement, its parameters after the scenario
TABLES: dict[str, Table] = {"Node": Node, "Pod": Pod}

# Written by hand because a click changes dozens of rows, and making model instances of them took a tenth of its time.
REMOVE = "DELETE FROM {table} WHERE scenario_id = %s AND kind = %s AND namespace = %s AND name = %s"
PUT = """
    INSERT INTO {table} (scenario_id, kind, namespace, name, {columns}) VALUES (%s, %s, %s, %s, {places})
    ON CONFLICT (scenario_id, kind, namespace, name) DO UPDATE SET {updates}
"""


def prepare_rows(changes: Mapping[Key, Obj | None]) -> Batches:
    """The slow part of writing, to be done before the database is locked."""
    connection = connections[DEFAULT_DB_ALIAS]  # not the proxy, which is slow to ask
    batches: Batches = defaultdict(list)
    for key, obj in paced(changes.items()):
        table = TABLES.get(key.kind, Resource)
        if obj is None:
            batches[REMOVE.format(table=table._meta.db_table)].append([*key])
        else:
            statement, fields = _put(table)
            columns = {"manifest": obj, **table.columns(obj)}
            values = [field.get_db_prep_save(columns[field.name], connection) for field in fields]
            batches[statement].append([*key, *values])
    return batches


def write_rows(scenario: Scenario, batches: Batches) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for statement, rows in batches.items():
            cursor.executemany(statement, [[scenario.pk, *row] for row in rows])


@cache
def _put(table: Table) -> tuple[str, list[Any]]:
    names = ["manifest", *table.columns({})]
    statement = PUT.format(
        table=table._meta.db_table,
        columns=", ".join(names),
        places=", ".join("%s" for _ in names),
        updates=", ".join(f"{name} = excluded.{name}" for name in names),
    )
    return statement, [table._meta.get_field(name) for name in names]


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
