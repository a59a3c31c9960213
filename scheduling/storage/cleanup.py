"""Removing what nobody can or will come back to."""

from datetime import datetime
from typing import TypeVar

from django.db import IntegrityError, transaction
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
        delete_unreferenced_steps(Step.objects.all()),
        _delete(unreferenced(owners, parts=(Browser, ApiKey))),
    )


def delete_unreferenced_steps(steps: QuerySet[Step]) -> int:
    return _delete(unreferenced(steps.only("id")))


def unreferenced(rows: QuerySet[Kept], parts: tuple[type[Model], ...] = ()) -> QuerySet[Kept]:
    """The rows that nothing but `parts` points at. It asks the models, so a table added later needs no change."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.related_model not in parts:
            pointing = relation.field.model._default_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.exclude(Exists(pointing))
    return rows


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
