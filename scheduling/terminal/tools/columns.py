"""cut, tr and column."""

import re
import string
from itertools import groupby

from scheduling.terminal.bounds import joined, spend_on_text
from scheduling.terminal.escapes import unescape
from scheduling.terminal.invocation import Invocation
from scheduling.terminal.tools.options import Inputs, ToolError, parse_options, print_lines, whole_number

CLASSES = {
    "[:lower:]": string.ascii_lowercase,
    "[:upper:]": string.ascii_uppercase,
    "[:digit:]": string.digits,
    "[:space:]": string.whitespace,
    "[:blank:]": " \t",
}
SET_ITEM = re.compile(r"\[:[a-z]{5,6}:\]|[\0-~]-[\0-~]|.", re.DOTALL)


def cut(call: Invocation) -> int:
    options = parse_options(call, "f:d:c:s", fields="f", delimiter="d", characters="c", only_delimited="s")
    if ("f" in options) == ("c" in options):
        raise ToolError("you must specify a list of bytes, characters, or fields")
    delimiter = options.get("d", "\t")
    if len(delimiter) != 1:
        raise ToolError("the delimiter must be a single character")
    ranges = [_range(text) for text in (options.get("f") or options.get("c")).split(",")]
    inputs = Inputs(call, options.operands, "cut: {}")
    by_character, only_delimited = "c" in options, "s" in options
    kept = []
    for line in inputs.lines():
        pieces = list(line) if by_character else line.split(delimiter)
        spend_on_text(call.cluster, (len(pieces) + 2) * len(ranges))
        if by_character or len(pieces) > 1:
            places = sorted({place for chosen in ranges for place in range(len(pieces))[chosen]})
            kept.append(("" if by_character else delimiter).join(pieces[place] for place in places))
        elif not only_delimited:
            kept.append(line)
    print_lines(call, kept)
    return int(inputs.failed)


def _range(text: str) -> slice:
    first, dash, last = text.partition("-")
    start = whole_number(first or ("1" if last else ""))
    if start < 1:
        raise ToolError("fields are numbered from 1")
    if last and whole_number(last) < start:
        raise ToolError("invalid decreasing range")
    return slice(start - 1, whole_number(last) if last else None if dash else start)


def tr(call: Invocation) -> int:
    options = parse_options(call, "ds", stop_at_operand=True, delete="d", squeeze_repeats="s")
    spend_on_text(call.cluster, 10 * sum(map(len, options.operands)))
    sets = [_characters(text) for text in options.operands]
    if len(sets) not in (1, 2) or (len(sets) == 1 and not options.given):
        raise ToolError("extra operand" if len(sets) > 2 else "missing operand")
    text = joined(call.cluster, (text for _, text in Inputs(call, [], "tr: {}")))
    spend_on_text(call.cluster, len(text))
    if "d" in options:
        text = text.translate(dict.fromkeys(map(ord, sets[0])))
    elif len(sets) == 2:
        if not sets[1]:
            raise ToolError("when not truncating set1, string2 must be non-empty")
        text = text.translate(str.maketrans(sets[0], sets[1].ljust(len(sets[0]), sets[1][-1])[: len(sets[0])]))
    if "s" in options:
        squeezed = set(sets[-1])
        text = "".join(char if char in squeezed else "".join(run) for char, run in groupby(text))
    call.out(text, end="")
    return 0


def _characters(text: str) -> str:
    characters = []
    for item in SET_ITEM.findall(unescape(text)):
        if len(item) > 3 and item not in CLASSES:
            raise ToolError(f"the class {item} is not supported here")
        characters.append(CLASSES.get(item) or "".join(map(chr, range(ord(item[0]), ord(item[-1]) + 1))))
    return "".join(characters)


def column(call: Invocation) -> int:
    options = parse_options(call, "ts:", table="t", separator="s")
    if "t" not in options:
        raise ToolError("only -t works here")
    inputs = Inputs(call, options.operands, "column: cannot open {}")
    separators = options.get("s")  # each of its characters is one
    as_first = dict.fromkeys(map(ord, separators), separators[:1])
    rows = [line.translate(as_first).split(separators[:1] or None) for line in inputs.lines() if line.strip()]
    widths: dict[int, int] = {}
    for row in rows:
        call.cluster.spend(len(row))
        widths |= {at: max(len(cell), widths.get(at, 0)) for at, cell in enumerate(row)}
    lines = ("  ".join(cell.ljust(widths[at]) for at, cell in enumerate(row)).rstrip() + "\n" for row in rows)
    call.out(joined(call.cluster, lines), end="")
    return int(inputs.failed)
