"""Refusals by the API server."""


class ApiError(Exception):
    """A Kubernetes `Status` failure. `reason` is upstream's: NotFound, AlreadyExists, Forbidden, BadRequest..."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
