"""`sim pod`: make a pod's containers exit."""

from scheduling.engine.api.objects import Key, Obj, is_terminating
from scheduling.engine.controllers.kubelet import machine, runtime
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.sim.command import Command, Operand, Request, SimError

PODS = (Operand("NAME", kind="Pod", repeats=True),)
NAMESPACE = Flag("namespace", "string", "The pods' namespace", short="n")


def finish(request: Request) -> None:
    _exit(request, 0)


def fail(request: Request) -> None:
    if not 1 <= request.flags["exit-code"] <= 255:
        raise SimError("--exit-code must be from 1 to 255")
    _exit(request, request.flags["exit-code"])


def _exit(request: Request, exit_code: int) -> None:
    names = dict.fromkeys(name.removeprefix("pod/") for name in request.args)
    for pod in [_running(request, name) for name in names]:
        if runtime.restarts_after(pod, exit_code):
            message = Message(
                "The restartPolicy of %(pod)s is %(policy)s, so its containers start again in the same pod.",
                pod=pod["metadata"]["name"],
                policy=pod["spec"]["restartPolicy"],
            )
            request.call.hints.append(Hint(message))
        runtime.exit_pod(request.cluster, pod, exit_code)


def _running(request: Request, name: str) -> Obj:
    cluster = request.cluster
    pod = cluster.api.get(Key("Pod", request.flags["namespace"] or current_namespace(cluster), name))
    state = "Terminating" if is_terminating(pod) else pod["status"]["phase"]
    if state != "Running":
        raise SimError(f'pod "{name}" is {state}, not Running')
    if not machine.is_running(cluster, pod["spec"].get("nodeName", "")):
        raise SimError(f'the node of pod "{name}" is not running')
    return pod


COMMANDS = (
    Command(("pod", "finish"), "Make a running pod's containers exit with 0", finish, PODS, (NAMESPACE,)),
    Command(
        ("pod", "fail"),
        "Make a running pod's containers exit with an error",
        fail,
        PODS,
        (NAMESPACE, Flag("exit-code", "int", "From 1 to 255", default=1)),
    ),
)
