"""Removing what nobody can or will come back to."""

from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db import IntegrityError, connection, transaction
from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, QuerySet

from scheduling.models import (
    ApiKey,
    Branch,
    Browser,
    Entry,
    Node,
    Owner,
    Pod,
    Resource,
    Scenario,
    SecretValues,
    SideObject,
    Step,
)
from scheduling.models.scenarios import SANDBOX

Kept = TypeVar("Kept", bound=Model)
BATCH = 200


def abandoned_scenarios(before: datetime) -> QuerySet[Scenario]:
    """Sandboxes untouched since `before`. One that a lab, a class or anything else knows of is no sandbox."""
    parts = (Branch, Entry, Node, Pod, Resource, ApiKey, SecretValues, SideObject)
    return unreferenced(Scenario.objects.filter(SANDBOX, updated__lt=before).exclude(api_keys__used__gte=before), parts)


def clean_up(before: datetime) -> tuple[int, int, int]:
    """Delete what is abandoned, and return the numbers of scenarios, steps and owners removed.

    Works in short transactions, beside a running server.
    """
    owners = Owner.objects.filter(created__lt=before).exclude(api_keys__used__gte=before)
    return (
        _delete(abandoned_scenarios(before)),
        # Each round takes the ends of the branches that nothing points at, which lays bare their parents.
        _delete(unreferenced(Step.objects.only("id"))),
        _delete(unreferenced(owners, parts=(Browser, ApiKey))),
    )


def is_step_unreferenced(step_id: UUID, parts: tuple[type[Model], ...] = ()) -> bool:
    return _run_for_unreferenced_step("SELECT 1", step_id, parts)


def delete_step_if_unreferenced(step_id: UUID) -> None:
    _run_for_unreferenced_step("DELETE", step_id, ())


def _run_for_unreferenced_step(verb: str, step_id: UUID, parts: tuple[type[Model], ...]) -> bool:
    """`unreferenced` for one step, in SQL: building the query took Django over half the time of a merged write."""
    unused = "".join(
        f" AND NOT EXISTS (SELECT 1 FROM {field.model._meta.db_table} WHERE {field.column} = %(id)s)"
        for field in _fields_pointing_at(Step, parts)
    )
    with connection.cursor() as cursor:
        values = {"id": Step._meta.pk.get_db_prep_value(step_id, connection)}
        cursor.execute(f"{verb} FROM {Step._meta.db_table} WHERE id = %(id)s{unused}", values)
        return bool(cursor.description and cursor.fetchone())


def unreferenced(rows: QuerySet[Kept], parts: tuple[type[Model], ...] = ()) -> QuerySet[Kept]:
    """The rows that nothing but `parts` points at. It asks the models, so a table added later needs no change."""
    for field in _fields_pointing_at(rows.model, parts):
        rows = rows.exclude(Exists(field.model._default_manager.filter(**{field.name: OuterRef("pk")})))
    return rows


def _fields_pointing_at(model: type[Model], but: tuple[type[Model], ...]) -> list[Any]:
    relations = model._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, ForeignObjectRel) and each.related_model not in but]


def _delete(rows: QuerySet[Kept]) -> int:
    removed = 0
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        try:
            with transaction.atomic():
                _, counts = rows.filter(pk__in=batch).delete()
        except IntegrityError:
            break  # a visitor has just taken one up; the next run gets the rest
        removed += counts.get(rows.model._meta.label, 0)
    return removed
