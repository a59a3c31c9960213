"""Answers everything that leaves the cluster as it is: reads and dry runs."""

from scheduling.engine.api.errors import ApiError, SimulatorLimit, no_such_resource
from scheduling.engine.api.handlers import handle
from scheduling.engine.api.kinds import kinds
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.cluster import Cluster
from scheduling.engine.limits import LimitExceeded
from scheduling.wire import discovery, replies
from scheduling.wire.calls import Call
from scheduling.wire.replies import Reply


def answer(cluster: Cluster, call: Call) -> Reply:
    """The whole reply to a call that is neither a write nor a watch."""
    if call.request:
        return replies.render(cluster, call, respond(cluster, call))
    found = discovery.document(kinds(cluster.store), call.path)
    return replies.as_json(200, found) if found else replies.failure(no_such_resource())


def respond(cluster: Cluster, call: Call) -> ApiResponse:
    """The object, List or Status for a read or a dry run that has a `request`."""
    assert call.request and not call.is_write
    # Even a read counts its work and gathers warnings, and other threads may hold this cluster.
    own = cluster.copy() if call.is_dry_run else Cluster(cluster.store, cluster.limits)
    try:
        return handle(own, call.request)
    except LimitExceeded as error:
        return replies.refusal(SimulatorLimit(error.message))
    except ApiError as error:
        return replies.refusal(error)


def watched(cluster: Cluster, call: Call) -> list[Obj]:
    """The objects that a watch selects now. Raises ApiError for a bad selector, or a kind that has gone."""
    response = respond(cluster, call)
    if response.error:
        raise response.error
    return response.body["items"]
