"""The plugins that go by a pod's own history: PodLifeTime, RemoveFailedPods and RemovePodsHavingTooManyRestarts."""

from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.controllers.ownership import created_at
from scheduling.engine.descheduler.turn import Turn
from scheduling.engine.message import Message

FAILED_POD_SECONDS = 3600


def pod_lifetime(turn: Turn) -> None:
    seconds = turn.args["maxPodLifeTimeSeconds"]
    for pod in sorted((pod for pod, _ in turn.pods(with_finished=True)), key=created_at):
        if turn.cycle.has_come(created_at(pod) + seconds + 1) and _is_in_state(turn, pod):
            turn.evict(pod, "age", seconds=seconds)


def failed_pods(turn: Turn) -> None:
    seconds = turn.args.get("minPodLifetimeSeconds", FAILED_POD_SECONDS)
    for pod, _ in turn.pods(with_finished=True):
        if pod["status"]["phase"] != "Failed":
            continue
        states = [state for status in _statuses(turn, pod) for state in status.get("state", {}).values()]
        found = {
            "reasons": {each.get("reason") for each in (pod["status"], *states)},
            "exitCodes": {state.get("exitCode") for state in states},
        }
        if unmet := [
            field for field, own in found.items() if turn.args.get(field) and own.isdisjoint(turn.args[field])
        ]:
            turn.cycle.spare(pod, Message("It matches none of the policy's %(field)s.", field=unmet[0]))
        elif turn.cycle.has_come(created_at(pod) + seconds):
            turn.evict(pod, "failed")
        else:
            turn.cycle.spare(pod, Message("It is younger than minPodLifetimeSeconds: %(seconds)s.", seconds=seconds))


def too_many_restarts(turn: Turn) -> None:
    def restarts(pod: Obj) -> int:
        return sum(status.get("restartCount", 0) for status in _statuses(turn, pod))

    threshold = turn.args["podRestartThreshold"]
    for node in turn.nodes:
        for pod in sorted(turn.room.pods_on(node, with_finished=True), key=restarts, reverse=True):
            if restarts(pod) >= threshold and _is_in_state(turn, pod):
                turn.evict(pod, "restarts", count=restarts(pod), threshold=threshold)


def _statuses(turn: Turn, pod: Obj) -> list[Obj]:
    first = pod["status"].get("initContainerStatuses", []) if turn.args.get("includingInitContainers") else []
    return first + pod["status"].get("containerStatuses", [])


def _is_in_state(turn: Turn, pod: Obj) -> bool:
    waits = (dig(status, "state", "waiting", "reason") for status in _statuses(turn, pod))
    own = {pod["status"]["phase"], pod["status"].get("reason"), *waits}
    if turn.args.get("states") and own.isdisjoint(turn.args["states"]):
        turn.cycle.spare(pod, Message("It matches none of the policy's %(field)s.", field="states"))
        return False
    return True
