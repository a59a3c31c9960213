"""Validation."""

from scheduling.engine.api.errors import FieldError
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.request import Request


def validate(request: Request, obj: Obj) -> list[FieldError]:
    return []
