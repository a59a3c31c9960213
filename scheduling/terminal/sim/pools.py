"""`sim pool`: groups of like nodes that the cluster autoscaler grows and shrinks."""

from scheduling.engine import machines
from scheduling.engine.api.names import check_dns_label
from scheduling.engine.api.objects import Obj, key_of, labels_of, node_key, with_fields
from scheduling.engine.api.taints import taint_text
from scheduling.engine.controllers import cluster_autoscaler
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.pools import POOL_LABEL, Pool, Template
from scheduling.engine.message import Message
from scheduling.engine.spelling import closest
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.printers.layout import table
from scheduling.terminal.sim.command import Command, Operand, Request, SimError
from scheduling.terminal.sim.nodes import MACHINE_FLAGS, check_room, machine_from

POOL = Operand("POOL")
DEFAULT_MAX = 10
LONGEST_BOOT = 900  # after that, a real autoscaler gives up on the machine


def add(request: Request) -> None:
    cluster, (name,), flags = request.cluster, request.args, request.flags
    if check_dns_label(name):
        raise SimError(f'"{name}" cannot name a pool: use at most 63 lower-case letters, digits and inner hyphens')
    if name in pools.members(cluster.store):
        advice = Message("A pool's nodes keep their size, labels and taints. For other nodes, add another pool.")
        raise SimError(
            f'pool "{name}" already exists; change it with: sim pool set {name} --min N --max N', Hint(advice)
        )
    joining = [cluster.api.get(node_key(node)) for node in dict.fromkeys(flags["join"])]
    template = _template(request, joining)
    template["labels"] = {**template["labels"], POOL_LABEL: name}
    cluster.api.create(pools.node_from(template, "x" * 63), dry_run=True)  # so that every node of it will be valid
    pool = _with_settings(request, _new_pool(request, name, template, len(joining)))
    wanted = flags["nodes"] if "nodes" in request.given else max(pool["min"] - len(joining), 0)
    if wanted < 0:
        raise SimError("--nodes cannot be negative")
    if wanted + len(joining) > pool["max"]:
        raise SimError(f"it would start with {wanted + len(joining)} nodes, but --max is {pool['max']}")
    check_room(request, wanted)
    cluster_autoscaler.set_pool(cluster, pool)
    for node in joining:
        cluster.api.update(with_fields(node, "metadata", labels=labels_of(node) | {POOL_LABEL: name}))
    for node_name in pools.take_names(cluster, name, wanted):
        pools.add_node_from(cluster, template, node_name)
    request.call.out(f"pool/{name} created")


def _template(request: Request, joining: list[Obj]) -> Template:
    """From the node that the pool is to be like, or else from the flags, or else from a node that joins it."""
    described = [flag.name for flag in MACHINE_FLAGS if flag.name in request.given]
    if like := request.flags["like"]:
        if described:
            raise SimError(f"--like takes everything from the node, so it cannot be used with --{described[0]}")
        return pools.template_of(request.cluster.api.get(node_key(like)))
    if joining and not described:
        return pools.template_of(pools.sample_of(joining))
    node = machines.new_node(request.cluster, "", **machine_from(request))
    return {**pools.template_of(node), "taints": node["spec"].get("taints", [])}


def _new_pool(request: Request, name: str, template: Template, size: int) -> Pool:
    most = max(DEFAULT_MAX, size + request.flags.get("nodes", 0), request.flags["min"])
    most = min(most, request.cluster.limits.nodes)
    return {"name": name, "template": template, "min": 0, "max": most, "boot": pools.BOOT_SECONDS, "numbered": 0}


def _with_settings(request: Request, pool: Pool) -> Pool:
    least, most, boot = (
        request.flags[name] if name in request.given else pool[name] for name in ("min", "max", "boot")
    )
    for flag, size in (("min", least), ("max", most)):
        if size < 0:
            raise SimError(f"--{flag} cannot be negative")
        if size > request.cluster.limits.nodes:
            raise SimError(f"--{flag} is {size}, but this simulator holds at most {request.cluster.limits.nodes} nodes")
    if least > most:
        raise SimError(f"the minimum ({least}) cannot be above the maximum ({most})")
    if not 1 <= boot <= LONGEST_BOOT:
        raise SimError("--boot must be from 1s to 15m")
    return {**pool, "min": least, "max": most, "boot": round(boot)}


def change(request: Request) -> None:
    cluster, (name,) = request.cluster, request.args
    nodes, pool = _nodes_of(request, name), pools.scaling_pools(cluster.store).get(name)
    if pool is None and "max" not in request.given:
        raise SimError(f'pool "{name}" does not scale yet, so it needs --max')
    if not request.given:
        raise SimError("nothing to set: give --min, --max or --boot")
    pool = pool or _new_pool(request, name, pools.template_of(pools.sample_of(nodes)), len(nodes))
    pool = _with_settings(request, pool)
    cluster_autoscaler.set_pool(cluster, pool)
    request.call.out(f"pool/{name} scales from {pool['min']} to {pool['max']} nodes")
    if len(nodes) > pool["max"]:
        advice = Message("The pool is above its maximum. It will not grow, but a node goes only once it is unneeded.")
        request.call.hints.append(Hint(advice))


def remove(request: Request) -> None:
    (name,) = request.args
    nodes = _nodes_of(request, name)
    if name not in pools.scaling_pools(request.cluster.store) and POOL_LABEL not in labels_of(nodes[0]):
        raise SimError(f'pool "{name}" does not scale; it is only read from the labels of {key_of(nodes[0]).name}')
    cluster_autoscaler.remove_pool(request.cluster, name)
    request.call.out(f"pool/{name} no longer scales" + ("; its nodes stay" if nodes else ""))


def _nodes_of(request: Request, name: str) -> list[Obj]:
    known = pools.members(request.cluster.store)
    if name not in known:
        guess = closest(name, known)
        advice = Message("Did you mean %(choice)s?", choice=guess) if guess else Message("There is no such pool.")
        raise SimError(f'pool "{name}" not found', Hint(advice, Message("List the pools"), "sim pool list"))
    return known[name]


def show(request: Request) -> None:
    store = request.cluster.store
    scaling, coming = pools.scaling_pools(store), [boot["pool"] for boot in pools.booting(store).values()]
    rows = []
    for name, nodes in pools.members(store).items():
        pool = scaling.get(name)
        template = pool["template"] if pool else pools.template_of(pools.sample_of(nodes))
        bounds = ("on", pool["min"], pool["max"]) if pool else ("off", "-", "-")
        size = (template["capacity"].get(resource, "0") for resource in ("cpu", "memory"))
        taints = ",".join(map(taint_text, template["taints"])) or "<none>"
        rows.append((name, len(nodes), coming.count(name), *bounds, *size, taints))
    if rows:
        request.call.out(
            table([("NAME", "NODES", "BOOTING", "SCALING", "MIN", "MAX", "CPU", "MEMORY", "TAINTS"), *rows])
        )
    else:
        request.call.err("No pools found. Make one with: sim pool add NAME --max 5")


SETTINGS = (
    Flag("min", "int", "The fewest nodes; 0 at first"),
    Flag("max", "int", f"The most nodes; {DEFAULT_MAX} for a new pool"),
    Flag("boot", "duration", f"How long a new machine takes to join; {pools.BOOT_SECONDS}s at first"),
)
COMMANDS = (
    Command(
        ("pool", "add"),
        "Make a pool of like nodes, which the cluster autoscaler grows and shrinks",
        add,
        (Operand("NAME"),),
        (
            *SETTINGS,
            Flag("nodes", "int", "How many new nodes it starts with; by default enough for its minimum"),
            Flag("like", "string", "A node whose size, labels and taints its nodes get"),
            Flag("join", "list", "Nodes to put in the pool, which may then be removed when idle"),
            *MACHINE_FLAGS,
        ),
    ),
    Command(("pool", "set"), "Set a pool's minimum and maximum, and so have it scale", change, (POOL,), SETTINGS),
    Command(("pool", "remove"), "Stop scaling a pool; its nodes stay", remove, (POOL,)),
    Command(("pool", "list"), "List the pools, with those that the nodes' labels name", show),
)
