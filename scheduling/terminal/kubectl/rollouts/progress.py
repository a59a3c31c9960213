"""How far a rollout has come, in kubectl's words."""

from collections.abc import Callable
from typing import NamedTuple

from scheduling.engine.api.objects import Obj, condition, dig, key_of
from scheduling.engine.controllers.deployment.replica_sets import counted, size
from scheduling.engine.controllers.deployment.status import TIMED_OUT
from scheduling.terminal.kubectl.errors import KubectlError, quoted


class Progress(NamedTuple):
    text: str
    done: bool = False


def _deployment(deployment: Obj) -> Progress:
    name = quoted(key_of(deployment).name)
    if dig(condition(deployment, "Progressing"), "reason") == TIMED_OUT:
        raise KubectlError(f"deployment {name} exceeded its progress deadline")
    total, updated, available = (counted(deployment, f) for f in ("replicas", "updatedReplicas", "availableReplicas"))
    waiting = f"Waiting for deployment {name} rollout to finish:"
    if updated < size(deployment):
        return Progress(f"{waiting} {updated} out of {size(deployment)} new replicas have been updated...")
    if total > updated:
        return Progress(f"{waiting} {total - updated} old replicas are pending termination...")
    if available < updated:
        return Progress(f"{waiting} {available} of {updated} updated replicas are available...")
    return Progress(f"deployment {name} successfully rolled out", done=True)


def _daemon_set(daemon_set: Obj) -> Progress:
    _require_rolling_update(daemon_set)
    name = quoted(key_of(daemon_set).name)
    fields = ("desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable")
    desired, updated, available = (counted(daemon_set, field) for field in fields)
    waiting = f"Waiting for daemon set {name} rollout to finish:"
    if updated < desired:
        return Progress(f"{waiting} {updated} out of {desired} new pods have been updated...")
    if available < desired:
        return Progress(f"{waiting} {available} of {desired} updated pods are available...")
    return Progress(f"daemon set {name} successfully rolled out", done=True)


def _stateful_set(stateful_set: Obj) -> Progress:
    _require_rolling_update(stateful_set)
    ready, updated = counted(stateful_set, "readyReplicas"), counted(stateful_set, "updatedReplicas")
    if ready < size(stateful_set):
        return Progress(f"Waiting for {size(stateful_set) - ready} pods to be ready...")
    if (rolling := dig(stateful_set, "spec", "updateStrategy", "rollingUpdate")) is not None:
        wanted = size(stateful_set) - rolling.get("partition", 0)
        if updated < wanted:
            return Progress(
                f"Waiting for partitioned roll out to finish: {updated} out of {wanted} new pods have been updated..."
            )
        return Progress(f"partitioned roll out complete: {updated} new pods have been updated...", done=True)
    current, update = (dig(stateful_set, "status", field) for field in ("currentRevision", "updateRevision"))
    if current != update:
        return Progress(f"waiting for statefulset rolling update to complete {updated} pods at revision {update}...")
    pods = counted(stateful_set, "currentReplicas")
    return Progress(f"statefulset rolling update complete {pods} pods at revision {current}...", done=True)


def _require_rolling_update(workload: Obj) -> None:
    if dig(workload, "spec", "updateStrategy", "type") != "RollingUpdate":
        raise KubectlError("rollout status is only available for RollingUpdate strategy type")


PROGRESS: dict[str, Callable[[Obj], Progress]] = {
    "Deployment": _deployment,
    "DaemonSet": _daemon_set,
    "StatefulSet": _stateful_set,
}
