"""Refuses a deletion that was meant for another object of the same name, or for an earlier version of this one."""

from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj, dig

FIELDS = {"uid": ("UID", "deleted and then recreated"), "resourceVersion": ("ResourceVersion", "modified")}


def check(kind: Kind, obj: Obj, options: object) -> None:
    meta, subject = obj["metadata"], f"{kind.kind}.{kind.group}".rstrip(".")
    for field, (name, fate) in FIELDS.items():
        if (wanted := dig(options, "preconditions", field)) not in (None, meta.get(field)):
            raise ApiError(
                "Conflict",
                f"Operation cannot be fulfilled on {subject} {quote(meta['name'])}: the {name} in the precondition "
                f"({wanted}) does not match the {name} in record ({meta.get(field)}). The object might have been {fate}",
            )
