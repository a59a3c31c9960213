"""The Leases and Events that real clients write, kept beside the scenario.

A scheduler renews its Lease every two seconds. As steps, those would fill the history and branch it after each undo.
"""

import uuid

from django.db import transaction

from scheduling.engine.api.errors import SimulatorLimit
from scheduling.engine.api.handlers import handle
from scheduling.engine.api.objects import Key, Obj, with_fields
from scheduling.engine.api.protocol import ApiRequest, ApiResponse
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.live.hub import Notice
from scheduling.live.relay import publish
from scheduling.models import Scenario
from scheduling.models.fields import pack
from scheduling.storage.epochs import epoch_of, serial_of

KEPT = {"Event": 300, "Lease": 100}  # the ones written last
MOST_BYTES = 8_000  # of one, compressed


def topic(scenario: Scenario, kind: str) -> str:
    """On which the watches of a kind hear of its side objects."""
    return f"{scenario.topic}:{kind}"


def side_objects(scenario: Scenario | None, kind: str) -> dict[Key, Obj]:
    """A scenario's objects of a kind. Events from before an undo tell of what never happened, and are left out."""
    if scenario is None or kind not in KEPT:
        return {}
    rows = scenario.side_objects.filter(kind=kind)
    rows = rows.filter(epoch=epoch_of(scenario)) if kind == "Event" else rows
    return {Key(kind, row.namespace, row.name): row.manifest for row in rows}


def including(cluster: Cluster, objects: dict[Key, Obj]) -> Cluster:
    """The cluster with the side objects, to answer from. One that the terminal has written since wins."""
    if not objects:
        return cluster
    both = Cluster(cluster.store.copy(), cluster.limits)
    for key, obj in objects.items():
        stored = cluster.store.get(key)
        if stored is None or (serial_of(stored) or 0) < (serial_of(obj) or 0):
            both.store.put(key, obj)
    return both


def write(scenario: Scenario, cluster: Cluster, request: ApiRequest) -> ApiResponse | None:
    """Carry out a write to a Lease or an Event. None if it deletes one from the cluster itself, which takes a step."""
    kind = request.key.kind
    with transaction.atomic():
        Scenario.objects.select_for_update().filter(pk=scenario.pk).exists()
        before = including(cluster, side_objects(scenario, kind))
        after = before.copy()
        response = handle(after, request)
        changes = {key: obj for key, obj in after.store.changes_since(before.store).items() if key.kind == kind}
        if response.error or not changes:
            return response
        for key, obj in changes.items():
            scenario.side_objects.filter(**key._asdict()).delete()
            if obj is not None:
                obj = _with_own_identity(obj, before.store.get(key), cluster)
                if len(pack(obj)) > MOST_BYTES:
                    raise SimulatorLimit(Message("That is too large for a Lease or an Event here."))
                scenario.side_objects.create(**key._asdict(), epoch=epoch_of(scenario), manifest=obj)
                response = response._replace(body=obj) if response.body["kind"] == kind else response
        oldest = scenario.side_objects.filter(kind=kind).order_by("-pk").values("pk")[KEPT[kind] :]
        scenario.side_objects.filter(pk__in=oldest).delete()
        publish(Notice(topic(scenario, kind)))
    return None if any(obj is None and cluster.store.get(key) for key, obj in changes.items()) else response


def _with_own_identity(obj: Obj, old: Obj | None, cluster: Cluster) -> Obj:
    """The cluster's counter stands still for side objects, so it would give each the same uid and version."""
    serial = max(cluster.serial, (old and serial_of(old)) or 0) + 1
    uid = obj["metadata"]["uid"] if old else str(uuid.uuid4())
    return with_fields(obj, "metadata", uid=uid, resourceVersion=str(serial))
