"""`sim node`: machines and their health."""

from scheduling.engine import machines
from scheduling.engine.api.objects import Obj, node_key
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.kubelet import pressure
from scheduling.engine.controllers.kubelet.machine import DEFAULT_SIZE
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.sim.command import Command, Operand, Request, SimError, pairs

NODES = Operand("NAME", kind="Node", repeats=True)
MACHINE_FLAGS = (
    Flag("cpu", "string", "Cores, such as 4 or 500m", default=DEFAULT_SIZE["cpu"]),
    Flag("memory", "string", "Memory, such as 8Gi", default=DEFAULT_SIZE["memory"]),
    Flag("pods", "string", "The most pods that it runs", default=DEFAULT_SIZE["pods"]),
    Flag("resource", "array", "Another resource, such as nvidia.com/gpu=1; may be repeated"),
    Flag("label", "array", "KEY=VALUE; may be repeated"),
    Flag("taint", "array", "KEY[=VALUE]:EFFECT; may be repeated"),
)


def add(request: Request) -> None:
    description = machine_from(request)
    for name in request.args:
        machines.add_node(request.cluster, name, **description)


def machine_from(request: Request) -> Obj:
    """The arguments of `new_node` that MACHINE_FLAGS give."""
    flags = request.flags
    try:
        taints = [machines.parse_taint(text) for text in flags["taint"]]
    except ValueError as error:
        raise SimError(f"{error}; write KEY[=VALUE]:NoSchedule, :PreferNoSchedule or :NoExecute") from None
    sizes = {size: flags[size] for size in ("cpu", "memory", "pods")}
    resources, labels = pairs(flags["resource"], "NAME=QUANTITY"), pairs(flags["label"], "KEY=VALUE")
    for resource, size in (sizes | resources).items():
        try:
            parse_quantity(size)
        except ValueError:
            flag = f"--{resource}" if resource in sizes else resource
            raise SimError(f'{flag}: "{size}" is not a quantity, such as 2, 500m or 8Gi') from None
    return {"resources": sizes | resources, "labels": labels, "taints": taints}


def clone(request: Request) -> None:
    cluster, (original, *names), count = request.cluster, request.args, request.flags["count"]
    node = cluster.api.get(node_key(original))
    if names and "count" in request.given:
        raise SimError("give either the copies' names or --count")
    if count < 1:
        raise SimError("--count must be at least 1")
    check_room(request, len(names) or count)
    template = pools.template_of(node)
    for name in names:
        cluster.api.create(pools.node_from(template, name), dry_run=True)
    for name in dict.fromkeys(names) or pools.clone_names(cluster.store, node, count):
        pools.add_node_from(cluster, template, name)
        request.call.out(f"node/{name} created")


def check_room(request: Request, count: int) -> None:
    room, most = pools.room_for_nodes(request.cluster), request.cluster.limits.nodes
    if count > room:
        raise SimError(f"this simulator holds at most {most} nodes, and has room for {room} more")


def stop(request: Request) -> None:
    for name in _existing(request, request.args):
        machines.stop_node(request.cluster, name)


def start(request: Request) -> None:
    for name in _existing(request, request.args):
        machines.start_node(request.cluster, name)


def make_unready(request: Request) -> None:
    for name in _existing(request, request.args):
        _check_running(request, name)
    for name in request.args:
        machines.break_node(request.cluster, name)


def start_pressure(request: Request) -> None:
    name, kind = request.args
    if request.flags["evict"] < 0:
        raise SimError("--evict cannot be negative")
    _check_running(request, name)
    pressure.begin(request.cluster, request.cluster.api.get(node_key(name)), kind, request.flags["evict"])


def relieve(request: Request) -> None:
    for name in request.args:
        _check_running(request, name)
    start(request)


def _existing(request: Request, names: list[str]) -> list[str]:
    """Check that every node exists, and return the names. So one wrong name changes none of the nodes."""
    return [request.cluster.api.get(node_key(name))["metadata"]["name"] for name in names]


def _check_running(request: Request, name: str) -> None:
    if machines.is_stopped(request.cluster, name):
        raise SimError(f'node "{name}" is stopped; start it with: sim node start {name}')


COMMANDS = (
    Command(
        ("node", "add"),
        "Add machines to the cluster",
        add,
        (Operand("NAME", repeats=True),),
        MACHINE_FLAGS,
    ),
    Command(
        ("node", "clone"),
        "Add machines with a node's size, labels and taints",
        clone,
        (Operand("NODE", kind="Node"), Operand("NAME", repeats=True, optional=True)),
        (Flag("count", "int", "How many copies to make, if they are not named", default=1),),
    ),
    Command(("node", "stop"), "Cut a machine's power; the cluster notices after 50 s", stop, (NODES,)),
    Command(("node", "break"), "Make a node report NotReady, which taints it not-ready", make_unready, (NODES,)),
    Command(("node", "start"), "Start a stopped machine again, or mend a broken one", start, (NODES,)),
    Command(
        ("node", "pressure"),
        "Run a node short, so that its kubelet evicts; the condition lingers 5 minutes",
        start_pressure,
        (Operand("NAME", kind="Node"), Operand("RESOURCE", choices=tuple(pressure.PRESSURES))),
        (Flag("evict", "int", "How many pods must go, one every 10 s", default=1),),
    ),
    Command(("node", "relieve"), "End a node's pressure now", relieve, (NODES,)),
)
