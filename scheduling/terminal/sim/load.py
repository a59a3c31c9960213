"""`sim load`: give a workload's pods work to share, list the loads, or take one off."""

from scheduling.engine import usage
from scheduling.engine.api.durations import duration_text
from scheduling.engine.api.kinds import WORKLOADS, find_kind
from scheduling.engine.api.objects import Key, Obj, dig
from scheduling.engine.api.quantity import format_quantity
from scheduling.engine.api.resources import amount
from scheduling.engine.api.selectors import workload_selector
from scheduling.engine.controllers.pod_autoscaler import autoscalers_of
from scheduling.engine.controllers.traffic import set_load
from scheduling.engine.load import LOADS, RESOURCES, SHAPES, Load, level, load_of, loads
from scheduling.engine.message import Message
from scheduling.engine.records import row
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.printers.layout import table
from scheduling.terminal.load_hints import load_command
from scheduling.terminal.sim.command import Command, Operand, Request, SimError

MOST_LOADS = 50
MOST = {"cpu": "100k", "memory": "1Pi"}
EXAMPLES = {"cpu": "500m or 2", "memory": "512Mi"}
SPIKE_SECONDS = 300
DAY = 86_400
SHORTEST_WAVE = 600
LONGEST = 30 * DAY
BASE_PART = 5  # without a base, it is a fifth of the peak


def run(request: Request) -> None:
    settings = [flag.name for flag in SETTINGS if request.flags[flag.name]]
    if not request.args:
        if settings or request.flags["off"]:
            raise SimError('"sim load" needs KIND/NAME, such as deployment/web')
        _list(request)
    elif not request.flags["off"]:
        _set(request, _named(request))
    elif settings:
        raise SimError(f"--off cannot be used with --{settings[0]}")
    else:
        _take_off(request, _named(request))


def _named(request: Request) -> Key:
    word, _, name = request.args[0].partition("/")
    if not word or not name:
        raise SimError(f'"{request.args[0]}" is not of the form KIND/NAME, such as deployment/web')
    kind = find_kind(request.cluster.store, word)
    if kind is None or kind.kind not in (*WORKLOADS, "Pod"):
        raise SimError(f'"{word}" cannot take load: name a pod, or a workload such as a deployment')
    return Key(kind.kind, request.flags["namespace"] or current_namespace(request.cluster), name)


def _set(request: Request, key: Key) -> None:
    cluster, shape = request.cluster, request.flags["shape"] or "steady"
    workload, before = cluster.api.get(key), load_of(cluster.store, key)
    if shape not in SHAPES:
        raise SimError(f'--shape "{shape}" is not one of {", ".join(SHAPES)}')
    if not (peak := _amounts(request, "")):
        raise SimError('"sim load" needs --cpu or --memory, such as --cpu 500m')
    if before is None and len(LOADS.all(cluster.store)) >= MOST_LOADS:
        raise SimError(f"at most {MOST_LOADS} workloads can have a load")
    load = Load(
        workload=row(key),
        selector=None if key.kind == "Pod" else workload_selector(workload),
        shape=shape,
        peak=peak,
        base=_base(request, shape, peak, before),
        since=cluster.now,
        seconds=_seconds(request, shape),
        serial=max((each["serial"] for each in loads(cluster.store)), default=0) + 1,
    )
    if request.flags["container"]:
        load["container"] = _container(workload, request.flags["container"])
    set_load(cluster, key, load)
    if not usage.loaded_pods(cluster, load):
        idle = Message("No pod of %(name)s is running, so nothing takes this load yet.", name=key.name)
        request.call.hints.append(Hint(idle))


def _take_off(request: Request, key: Key) -> None:
    if load_of(request.cluster.store, key) is None:
        raise SimError(f"{_name(key)} has no load")
    set_load(request.cluster, key, None)
    if autoscalers_of(request.cluster, key):
        if usage.is_measured(request.cluster):
            message = Message("Without a load its pods use what they request, which its autoscaler reads as 100%%.")
        else:
            message = Message("With no load left nothing is measured, so its autoscaler removes no pods.")
        request.call.hints.append(Hint(message, Message("Make it idle instead"), load_command(key, "0")))


def _amounts(request: Request, prefix: str) -> dict[str, int]:
    found = {}
    for resource in RESOURCES:
        if text := request.flags[prefix + resource]:
            try:
                found[resource] = amount(resource, text)
            except ValueError:
                raise SimError(
                    f'--{prefix}{resource} "{text}" is not an amount, such as {EXAMPLES[resource]}'
                ) from None
            if not 0 <= found[resource] <= amount(resource, MOST[resource]):
                raise SimError(f"--{prefix}{resource} must be from 0 to {MOST[resource]}")
    return found


def _base(request: Request, shape: str, peak: dict[str, int], before: Load | None) -> dict[str, int]:
    """What was asked for. Otherwise a spike goes back to the load before it, if that was lower."""
    given = _amounts(request, "base-")
    for resource, base in given.items():
        if shape == "steady":
            raise SimError(f"--base-{resource} needs --shape spike or --shape wave")
        if base > peak.get(resource, -1):
            raise SimError(f"--base-{resource} needs a --{resource} that is at least as large")
    if shape == "steady":
        return peak
    earlier = before["base"] if before and shape == "spike" else {}
    lower = {resource: earlier[resource] for resource in peak if earlier.get(resource, peak[resource]) < peak[resource]}
    return {resource: top // BASE_PART for resource, top in peak.items()} | lower | given


def _seconds(request: Request, shape: str) -> int:
    seconds = 0
    for flag, owner, usual, least in (("for", "spike", SPIKE_SECONDS, 1), ("period", "wave", DAY, SHORTEST_WAVE)):
        if shape == owner:
            seconds = request.flags[flag] if flag in request.given else usual
            if not least <= seconds <= LONGEST:
                raise SimError(f"--{flag} must be from {duration_text(least)} to {duration_text(LONGEST)}")
        elif flag in request.given:
            raise SimError(f"--{flag} needs --shape {owner}")
    return int(seconds)


def _container(workload: Obj, name: str) -> str:
    names = [each["name"] for each in usage.lasting_containers(dig(workload, "spec", "template", default=workload))]
    if name not in names:
        raise SimError(f'there is no container "{name}": choose from {", ".join(names)}')
    return name


def _list(request: Request) -> None:
    cluster = request.cluster
    rows = [("NAMESPACE", "WORKLOAD", "SHAPE", "CPU", "MEMORY", "READY PODS")]
    for load in sorted(loads(cluster.store), key=lambda each: (each["workload"][1], each["workload"])):
        key, now = Key(*load["workload"]), level(load, cluster.now)
        if request.flags["namespace"] in ("", key.namespace):
            cells = [_cell(load, resource, now[resource]) if resource in now else "-" for resource in RESOURCES]
            ready = sum(map(usage.is_serving, usage.loaded_pods(cluster, load)))
            rows.append((key.namespace, _name(key), load["shape"], cells[0], cells[1], str(ready)))
    if len(rows) > 1:
        request.call.out(table(rows))
    else:
        request.call.err("No load is set.")


def _cell(load: Load, resource: str, now: int) -> str:
    def text(size: int) -> str:
        if resource == "cpu":
            return f"{size}m"
        return format_quantity(size >> 20 << 20 or size, binary=True)

    span = f" ({text(load['base'][resource])} to {text(load['peak'][resource])})"
    return text(now) + ("" if load["shape"] == "steady" else span)


def _name(key: Key) -> str:
    return f"{key.kind.lower()}/{key.name}"


SETTINGS = (
    Flag("cpu", "string", "The CPU that its ready pods share, such as 500m; the peak of a spike or a wave"),
    Flag("memory", "string", "The memory that its running pods share, such as 1Gi"),
    Flag("shape", "string", "steady (the default), spike (the peak, then the base) or wave", choices=SHAPES),
    Flag("base-cpu", "string", "The CPU after a spike, or at the bottom of a wave (default a fifth of --cpu)"),
    Flag("base-memory", "string", "The same for memory"),
    Flag("for", "duration", "How long a spike lasts (default 5m)"),
    Flag("period", "duration", "How long a wave takes to rise from its base and fall again (default 24h)"),
    Flag("container", "string", "The container that does the work (default the first)", short="c"),
)
COMMANDS = (
    Command(
        ("load",),
        "Give a workload's pods CPU or memory to use; with no workload, list the loads",
        run,
        (Operand("KIND/NAME", optional=True),),
        (
            *SETTINGS,
            Flag("off", "bool", "Take the load off"),
            Flag("namespace", "string", "The workload's namespace", short="n"),
        ),
    ),
)
