"""cat, head, tail, uniq and wc."""

from collections.abc import Callable
from io import StringIO
from itertools import groupby
from typing import TypeVar

from scheduling.terminal.bounds import joined
from scheduling.terminal.invocation import Invocation
from scheduling.terminal.tools.options import Inputs, ToolError, parse_options, print_lines, whole_number

Piece = TypeVar("Piece", bytes, list[str])
COUNTS: dict[str, Callable[[str], int]] = {
    "l": lambda text: text.count("\n"),
    "w": lambda text: len(text.split()),
    "m": len,
    "c": lambda text: len(text.encode()),
}


def cat(call: Invocation) -> int:
    options = parse_options(call, "n", number="n")
    inputs = Inputs(call, options.operands, "cat: {}")
    text = joined(call.cluster, (text for _, text in inputs))
    if "n" in options:
        text = joined(call.cluster, (f"{number:6}\t{line}" for number, line in enumerate(StringIO(text), 1)))
    call.out(text, end="")
    return int(inputs.failed)


def head(call: Invocation) -> int:
    return _one_end(call, "head")


def tail(call: Invocation) -> int:
    return _one_end(call, "tail")


def _one_end(call: Invocation, tool: str) -> int:
    if call.args and call.args[0][1:].isdigit() and call.args[0][0] in "-+":
        call.args[0] = "-n" + call.args[0].removeprefix("-")
    options = parse_options(call, "n:c:q", lines="n", bytes="c", quiet="q")
    count = options.get("c") or options.get("n", "10")
    inputs = Inputs(call, options.operands, tool + ": cannot open '{}' for reading")
    for index, (name, text) in enumerate(inputs):
        if len(inputs.names) > 1 and "q" not in options:
            call.out(("\n" if index else "") + f"==> {name} <==")
        if "c" in options:
            call.out(_part(tool, text.encode(), count).decode(errors="replace"), end="")
        else:
            call.out("".join(_part(tool, list(StringIO(text)), count)), end="")
    return int(inputs.failed)


def _part(tool: str, whole: Piece, count: str) -> Piece:
    size = abs(whole_number(count))
    all_but = max(len(whole) - size, 0)
    if tool == "head":
        return whole[:all_but] if count.startswith("-") else whole[:size]
    return whole[max(size - 1, 0) :] if count.startswith("+") else whole[all_but:]


def uniq(call: Invocation) -> int:
    options = parse_options(call, "cdui", count="c", repeated="d", unique="u", ignore_case="i")
    if len(options.operands) > 1:
        raise ToolError("an output file is not supported here: use >")
    inputs = Inputs(call, options.operands, "uniq: {}")
    runs = [list(run) for _, run in groupby(inputs.lines(), str.lower if "i" in options else str)]
    if "d" in options:
        runs = [run for run in runs if len(run) > 1]
    if "u" in options:
        runs = [run for run in runs if len(run) == 1]
    counted = "c" in options
    print_lines(call, [f"{len(run):7} {run[0]}" if counted else run[0] for run in runs])
    return int(inputs.failed)


def wc(call: Invocation) -> int:
    options = parse_options(call, "lwmc", lines="l", words="w", chars="m", bytes="c")
    letters = [letter for letter in COUNTS if letter in options] or ["l", "w", "c"]
    inputs = Inputs(call, options.operands, "wc: {}")
    texts = list(inputs)
    rows = [(name, [COUNTS[letter](text) for letter in letters]) for name, text in texts]
    if len(inputs.names) > 1:
        rows.append(("total", [sum(counts[index] for _, counts in rows) for index in range(len(letters))]))
    # GNU's columns are as wide as the size of the files, or 7 for a pipe, unless there is only one number.
    width = 7 if "-" in inputs.names else len(str(sum(COUNTS["c"](text) for _, text in texts)))
    if len(letters) == len(inputs.names) == 1:
        width = 1
    for name, counts in rows:
        call.out(" ".join([*(f"{count:{width}}" for count in counts), *([name] if options.operands else [])]))
    return int(inputs.failed)
