"""kubectl top"""

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Key, Obj, dig, key_of
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.resources import amounts
from scheduling.engine.api.tables.cells import UNKNOWN
from scheduling.engine.message import Message
from scheduling.engine.usage import Use, total
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.printers.common import NO_HEADERS
from scheduling.terminal.kubectl.printers.layout import table
from scheduling.terminal.kubectl.selection import fetch

NO_LOAD = Hint(
    Message("Nothing is measured until a workload has a load, such as: sim load deployment/web --cpu 500m"),
    Message("Show its help"),
    "sim load --help",
)
ONLY_READY = Hint(Message("Only ready pods are measured here."))
SORTS = ("cpu", "memory")


def pods(call: Call) -> None:
    _check(call, "pod")
    if call.args and call["all-namespaces"]:
        raise KubectlError("a resource cannot be retrieved by name across all namespaces")
    found = _read(call, "PodMetrics", call.scope or "")
    if not found:
        if waiting := _read(call, "Pod", call.scope or ""):
            raise KubectlError(f"metrics not available yet for pod {key_of(waiting[0])}", ONLY_READY)
        call.err("No resources found" + (f" in {call.scope} namespace." if call.scope else ""))
        return
    uses = {key_of(each): {part["name"]: _use(part) for part in each["containers"]} for each in found}
    totals = {key: total(parts.values()) for key, parts in uses.items()}
    titles = ["NAMESPACE"] * call["all-namespaces"] + ["POD"] * call["containers"] + ["NAME"]
    rows = []
    for key in sorted(uses, key=lambda key: _rank(call, totals[key])):
        names = [key.namespace] * call["all-namespaces"] + [key.name]
        if call["containers"]:
            parts = sorted(uses[key].items(), key=lambda part: (_rank(call, part[1]), part[0]))
            rows += [[*names, name, *_cells(use)] for name, use in parts]
        else:
            rows.append([*names, *_cells(totals[key])])
    if call["sum"]:
        blank = [""] * len(titles)
        rows += [[*blank, "________", "________"], [*blank, *_cells(total(totals.values()))]]
    _print(call, [*titles, "CPU(cores)", "MEMORY(bytes)"], rows)


def nodes(call: Call) -> None:
    _check(call, "node")
    uses = {key_of(each).name: _use(each) for each in _read(call, "NodeMetrics", "")}
    if not uses:
        raise KubectlError("metrics not available yet")
    found = {key_of(node).name: node for node in _read(call, "Node", "")}
    rows = []
    for name in sorted(uses, key=lambda name: _rank(call, uses[name])):
        room = amounts(dig(found[name], "status", "capacity" if call["show-capacity"] else "allocatable", default={}))
        shares = [f"{uses[name].of(each) * 100 // room[each] if room.get(each) else 0}%" for each in SORTS]
        cpu, memory = _cells(uses[name])
        rows.append([name, cpu, shares[0], memory, shares[1]])
    rows += [[name, *[UNKNOWN] * 4] for name in found if name not in uses]
    _print(call, ["NAME", "CPU(cores)", "CPU(%)", "MEMORY(bytes)", "MEMORY(%)"], rows)


def _check(call: Call, word: str) -> None:
    if len(call.args) > 1:
        raise call.usage_error(f"{word} [NAME | -l label]")
    if call["sort-by"] not in ("", *SORTS):
        raise KubectlError("--sort-by accepts only cpu or memory")
    if call.args and (call["selector"] or call["field-selector"]):
        raise KubectlError("only one of NAME or selector can be provided")
    if call.client.kind_meant_by("podmetrics") is None:
        raise KubectlError("Metrics API not available", NO_LOAD)


def _read(call: Call, kind: str, namespace: str) -> list[Obj]:
    if not call.args:
        selectors = {"label_selector": call["selector"], "field_selector": call["field-selector"] or ""}
        return call.client.send(ApiRequest("list", Key(kind, namespace, ""), **selectors))["items"]
    fetch(call, Key(kind.removesuffix("Metrics"), namespace, call.args[0]))
    try:
        return [call.client.get(Key(kind, namespace, call.args[0]))]
    except ApiError:
        call.hint(ONLY_READY if namespace else None)
        raise


def _use(holder: Obj) -> Use:
    return Use(**amounts(holder["usage"]))


def _rank(call: Call, use: Use) -> int:
    return -use.of(call["sort-by"]) if call["sort-by"] else 0


def _cells(use: Use) -> list[str]:
    return [f"{use.cpu}m", f"{use.memory // 2**20}Mi"]


def _print(call: Call, headers: list[str], rows: list[list[str]]) -> None:
    call.out(table([*row, ""] for row in (rows if call["no-headers"] else [headers, *rows])))


SHARED = (
    flags.SELECTOR,
    NO_HEADERS,
    Flag("sort-by", "string", "Put the heaviest users of this first.", choices=SORTS),
    Flag("use-protocol-buffers", "bool", "Makes no difference here."),
    *not_simulated("show-swap"),
)
VERB = Verb(
    "top",
    "Show the CPU and memory that nodes or pods use, once sim load has given a workload a load.",
    subverbs=(
        Verb(
            "node",
            "Show what each node's pods use.",
            nodes,
            "[NAME]",
            (*SHARED, Flag("show-capacity", "bool", "Give percentages of the capacity, not of what is allocatable.")),
            ("kubectl top nodes",),
            aliases=("nodes", "no"),
        ),
        Verb(
            "pod",
            "Show what each ready pod uses.",
            pods,
            "[NAME]",
            (
                *(*SHARED, flags.ALL_NAMESPACES, flags.FIELD_SELECTOR),
                Flag("containers", "bool", "Show each container."),
                Flag("sum", "bool", "Add a line with the totals."),
            ),
            ("kubectl top pods --sort-by=cpu",),
            aliases=("pods", "po"),
        ),
    ),
)
