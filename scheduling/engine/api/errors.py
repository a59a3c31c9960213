"""Refusals by the API server, in its own words."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scheduling.engine.api.objects import Obj
from scheduling.engine.message import Message

STATUS_CODES = {
    "BadRequest": 400,
    "Unauthorized": 401,
    "Forbidden": 403,
    "NotFound": 404,
    "MethodNotAllowed": 405,
    "NotAcceptable": 406,
    "AlreadyExists": 409,
    "Conflict": 409,
    "Expired": 410,
    "RequestEntityTooLarge": 413,
    "UnsupportedMediaType": 415,
    "Invalid": 422,
    "TooManyRequests": 429,
}


class ApiError(Exception):
    """A Kubernetes `Status` failure. `reason` is upstream's: NotFound, AlreadyExists, Forbidden, BadRequest...

    `path` is the field at fault, such as `spec.containers[0].image`, where there is one.
    """

    def __init__(self, reason: str, message: str, path: str = "") -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.path = path

    @property
    def code(self) -> int:
        return STATUS_CODES.get(self.reason, 500)

    def status(self) -> Obj:
        """The Status object that a client is sent."""
        failure = {"status": "Failure", "reason": self.reason, "message": self.message, "code": self.code}
        return {"apiVersion": "v1", "kind": "Status", "metadata": {}, **failure}


class FieldError(NamedTuple):
    path: str
    text: str

    def __str__(self) -> str:
        return f"{self.path}: {self.text}"


Errors = Iterator[FieldError]


class Invalid(ApiError):
    """Failed validation. kubectl prints `kind`, `name` and `causes`; controllers report `message`."""

    def __init__(self, kind: str, name: str, causes: Iterable[FieldError], group: str = "") -> None:
        self.kind = kind
        self.name = name
        self.causes = list(dict.fromkeys(causes))
        subject = f"{kind}.{group}" if group else kind
        super().__init__(
            "Invalid", f"{subject} {quote(name)} is invalid: {aggregate(self.causes)}", self.causes[0].path
        )

    def status(self) -> Obj:
        causes = [{"field": cause.path, "message": cause.text} for cause in self.causes]
        return {**super().status(), "details": {"kind": self.kind, "name": self.name, "causes": causes}}


class SimulatorLimit(ApiError):
    """A refusal that a real cluster would not make. `notice` is `message`, ready for translation."""

    def __init__(self, notice: Message, path: str = "") -> None:
        super().__init__("Forbidden", str(notice), path)
        self.notice = notice


def no_such_resource(path: str = "") -> ApiError:
    return ApiError("NotFound", "the server could not find the requested resource", path)


def not_allowed() -> ApiError:
    return ApiError("MethodNotAllowed", "the server does not allow this method on the requested resource")


def not_registered(sent: str, api_version: str, kind: str) -> ApiError:
    """The refusal of an object whose kind is unknown in its apiVersion."""
    problem = (
        f'no kind "{sent}" is registered for version "{api_version}" in scheme "pkg/api/legacyscheme/scheme.go:30"'
    )
    version = api_version.rpartition("/")[2]
    return ApiError("BadRequest", f'{sent} in version "{version}" cannot be handled as a {kind}: {problem}', "kind")


def url_mismatch(field: str, found: object, expected: str) -> ApiError:
    """The refusal of an object whose name or namespace is not the one that it was sent to."""
    mismatch = f"the {field} of the object ({found}) does not match the {field} on the URL ({expected})"
    return ApiError("BadRequest", mismatch, f"metadata.{field}")


def aggregate(problems: Iterable[object]) -> str:
    texts = list(dict.fromkeys(map(str, problems)))
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"


def quote(value: object) -> str:
    """A value as it appears in a message."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def required(path: str, detail: str = "") -> FieldError:
    return _error(path, "Required value", detail)


def invalid(path: str, value: object, detail: str) -> FieldError:
    return _error(path, f"Invalid value: {quote(value)}", detail)


def forbidden(path: str, detail: str) -> FieldError:
    return _error(path, "Forbidden", detail)


def duplicate(path: str, value: object) -> FieldError:
    return _error(path, "Duplicate value", quote(value))


def not_found(path: str, value: object) -> FieldError:
    return _error(path, "Not found", quote(value))


def unsupported(path: str, value: object, choices: Iterable[str]) -> FieldError:
    return _error(path, f"Unsupported value: {quote(value)}", f"supported values: {', '.join(map(quote, choices))}")


def _error(path: str, summary: str, detail: str) -> FieldError:
    return FieldError(path, f"{summary}: {detail}" if detail else summary)
