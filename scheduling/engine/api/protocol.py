"""What a client asks of the API server and what it gets back, in the shape of Kubernetes' HTTP API."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.message import Message

FieldValidation = Literal["Strict", "Warn", "Ignore"]


class ApiRequest(NamedTuple):
    """A method (`verb`), a path (`key` and `subresource`), a body, and options.

    The key of a list has no name, and no namespace if all are meant. The body of a delete is its DeleteOptions.
    """

    verb: Literal["get", "list", "create", "update", "patch", "delete", "deletecollection"]
    key: Key
    body: Any = None
    subresource: str = ""
    label_selector: str = ""
    field_selector: str = ""
    owner_uid: str = ""  # not in Kubernetes: lists one owner's objects without reading all the others
    as_table: bool = False
    patch_type: str = "strategic"  # or "merge", "json" or "apply"
    field_validation: FieldValidation = "Warn"
    dry_run: bool = False
    field_manager: str = ""  # who will own the fields that this writes; an apply must have one
    force: bool = False  # lets an apply take fields from their owners


class ApiResponse(NamedTuple):
    """An HTTP status code and a body: an object, a List, a Table or a Status."""

    code: int
    body: Obj
    warnings: Sequence[str] = ()  # Kubernetes' Warning headers
    notices: Sequence[Message] = ()  # the simulator's own remarks
    error: ApiError | None = None  # what a failure's Status was made from; it also knows the field at fault
