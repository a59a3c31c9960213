"""Whatever goes wrong with a real client's request, as a Kubernetes Status."""

import logging

from django.db import OperationalError

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj
from scheduling.engine.limits import LimitExceeded
from scheduling.storage.errors import Busy, Refusal, is_database_busy

RETRY_SECONDS = 2
logger = logging.getLogger(__name__)


def status_for(error: Exception) -> Obj:
    if isinstance(error, ApiError):
        return error.status()
    if isinstance(error, Busy) or is_database_busy(error):
        return _try_again("the server is busy with other changes, so this one was not made")
    if isinstance(error, Refusal) and error.status == 429:
        return _try_again(error.text)
    if isinstance(error, Refusal | LimitExceeded):  # never a Conflict, which clients try again at once
        return ApiError("Forbidden", str(error)).status()
    if isinstance(error, OperationalError):
        logger.error("The database failed: %s", error)
        return ApiError("InternalError", "the server could not use its database; its disk may be full").status()
    logger.error("A request to the API failed", exc_info=error)
    return ApiError("InternalError", "that ran into a fault in the simulator; the scenario is as it was").status()


def _try_again(text: str) -> Obj:
    return ApiError("TooManyRequests", text).status() | {"details": {"retryAfterSeconds": RETRY_SECONDS}}
