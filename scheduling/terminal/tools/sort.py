"""sort, in the C locale."""

import re
from dataclasses import dataclass
from typing import Any

from scheduling.terminal.bounds import spend_on_text
from scheduling.terminal.invocation import Invocation
from scheduling.terminal.tools.options import Inputs, ToolError, parse_options, print_lines, whole_number

ORDERINGS = "bfhnrV"
FIELD = re.compile(r"[ \t]*+[^ \t]+|[ \t]+")
LEADING_NUMBER = re.compile(r"[ \t]*+(-?(?:[0-9]+\.?[0-9]*|\.[0-9]+))([kKMGTPE]?)")
DIGITS = re.compile(r"([0-9]+)")


@dataclass(frozen=True)
class SortKey:
    first: int
    last: int | None
    ordering: str
    separator: str

    def of(self, line: str) -> Any:
        fields = line.split(self.separator) if self.separator else FIELD.findall(line)
        text = self.separator.join(fields[self.first - 1 : self.last])
        if "n" in self.ordering or "h" in self.ordering:
            found = LEADING_NUMBER.match(text)
            number, unit = (float(found[1]), found[2].upper()) if found else (0, "")
            return (" KMGTPE".index(unit or " ") if "h" in self.ordering else 0, number)
        text = text.lstrip(" \t") if "b" in self.ordering else text
        text = text.upper() if "f" in self.ordering else text
        if "V" in self.ordering:
            return [float(piece) if index % 2 else piece for index, piece in enumerate(DIGITS.split(text))]
        return text


def main(call: Invocation) -> int:
    options = parse_options(
        call, ORDERINGS + "usk:t:", reverse="r", numeric_sort="n", unique="u", key="k", field_separator="t"
    )
    ordering = "".join(letter for letter in ORDERINGS if letter in options)
    keys = [_key(text, ordering, options.get("t")) for text in options.all("k") or ["1"]]
    inputs = Inputs(call, options.operands, "sort: cannot read: {}")
    lines = inputs.lines()
    spend_on_text(call.cluster, (10 * len(lines) + sum(map(len, lines)) // 4) * len(keys))
    if "u" in options:
        lines = list({repr([key.of(line) for key in keys]): line for line in reversed(lines)}.values())
    elif "s" not in options:
        lines.sort(reverse="r" in options)
    for key in reversed(keys):
        lines.sort(key=key.of, reverse="r" in key.ordering)
    print_lines(call, lines)
    return 2 if inputs.failed else 0


def _key(text: str, default_ordering: str, separator: str) -> SortKey:
    if "." in text:
        raise ToolError(f"a key that starts inside a field is not supported here: '{text}'", 2)
    first, _, last = "".join(char for char in text if char not in ORDERINGS).partition(",")
    if whole_number(first) < 1:
        raise ToolError(f"field number is zero: invalid field specification '{text}'", 2)
    ordering = "".join(letter for letter in ORDERINGS if letter in text) or default_ordering
    return SortKey(int(first), whole_number(last) if last else None, ordering, separator)
