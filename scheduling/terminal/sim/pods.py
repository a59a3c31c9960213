"""`sim pod`: make a pod's containers exit, or evict it."""

from scheduling.engine.api.objects import Key, Obj, is_terminating, key_of
from scheduling.engine.cluster import Cluster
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


def evict(request: Request) -> None:
    for pod in _named(request):
        request.cluster.api.evict(key_of(pod))


def _named(request: Request) -> list[Obj]:
    namespace = request.flags["namespace"] or current_namespace(request.cluster)
    names = dict.fromkeys(name.removeprefix("pod/") for name in request.args)
    return [request.cluster.api.get(Key("Pod", namespace, name)) for name in names]


def _exit(request: Request, exit_code: int) -> None:
    pods = _named(request)
    for pod in pods:
        _check_running(request.cluster, pod)
    for pod in pods:
        if runtime.restarts_after(pod, exit_code):
            message = Message(
                "The restartPolicy of %(pod)s is %(policy)s, so its containers start again in the same pod.",
                pod=pod["metadata"]["name"],
                policy=pod["spec"]["restartPolicy"],
            )
            request.call.hints.append(Hint(message))
        runtime.exit_pod(request.cluster, pod, exit_code)


def _check_running(cluster: Cluster, pod: Obj) -> None:
    name = pod["metadata"]["name"]
    state = "Terminating" if is_terminating(pod) else pod["status"]["phase"]
    if state != "Running":
        raise SimError(f'pod "{name}" is {state}, not Running')
    if not machine.is_running(cluster, pod["spec"].get("nodeName", "")):
        raise SimError(f'the node of pod "{name}" is not running')


COMMANDS = (
    Command(
        ("pod", "evict"),
        "Evict a pod as kubectl drain does, if its disruption budget allows",
        evict,
        PODS,
        (NAMESPACE,),
    ),
    Command(("pod", "finish"), "Make a running pod's containers exit with 0", finish, PODS, (NAMESPACE,)),
    Command(
        ("pod", "fail"),
        "Make a running pod's containers exit with an error",
        fail,
        PODS,
        (NAMESPACE, Flag("exit-code", "int", "From 1 to 255", default=1)),
    ),
)
