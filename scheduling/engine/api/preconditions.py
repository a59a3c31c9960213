"""Refuses a write that was meant for another object of the same name, or for an earlier version of this one."""

from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj, dig

FIELDS = {"uid": ("UID", "deleted and then recreated"), "resourceVersion": ("ResourceVersion", "modified")}


def check_deletion(kind: Kind, obj: Obj, options: object) -> None:
    meta, subject = obj["metadata"], f"{kind.kind}.{kind.group}".rstrip(".")
    for field, (name, fate) in FIELDS.items():
        wanted, found = dig(options, "preconditions", field), meta.get(field)
        if wanted not in (None, found):
            problem = f"the {name} in the precondition ({wanted}) does not match the {name} in record ({found})"
            raise _conflict(subject, obj, f"{problem}. The object might have been {fate}")


def check_update(kind: Kind, old: Obj | None, sent: Obj) -> None:
    wanted = sent["metadata"].get("uid")
    if old and wanted and wanted != (found := old["metadata"]["uid"]):
        problem = f"Precondition failed: UID in precondition: {wanted}, UID in object meta: {found}"
        raise _conflict(kind.resource, old, problem)


def _conflict(subject: str, obj: Obj, problem: str) -> ApiError:
    name = quote(obj["metadata"]["name"])
    return ApiError("Conflict", f"Operation cannot be fulfilled on {subject} {name}: {problem}")
