"""POSIX regular expressions, run by RE2: it takes linear time, so no pattern can hang the server."""

from collections.abc import Iterator
from typing import Any

import re2

from scheduling.engine.cluster import Cluster
from scheduling.terminal.tools.options import ToolError

MAX_PATTERN = 2_000
COMPILE_COST = 100
MATCH_COST = 5
BASIC_OPERATORS = "(){}|+?"  # these need a backslash in a basic expression, and none in an extended one
ESCAPES = {"<": r"\b", ">": r"\b", "`": r"\A", "'": r"\z"} | {letter: "\\" + letter for letter in "bBnrsStwW"}
Match = Any  # re2 has no type information


class Pattern:
    """`source` is in RE2's syntax."""

    def __init__(self, cluster: Cluster, source: str, *, ignore_case: bool = False, longest: bool = True) -> None:
        if len(source) > 5 * MAX_PATTERN:
            raise ToolError("regular expression too big", 2)
        options = re2.Options()
        options.log_errors = False
        options.case_sensitive = not ignore_case
        options.longest_match = longest
        options.dot_nl = True
        options.max_mem = 2**20
        try:
            self._compiled = re2.compile(source.encode(), options)
        except re2.error as error:
            raise ToolError(f"invalid regular expression: {error.args[0].decode(errors='replace')}", 2) from None
        self._cluster = cluster
        self.groups: int = self._compiled.groups
        cluster.spend(COMPILE_COST + 2 * self._compiled.programsize)
        self._weight: int = self._compiled.programsize * (1 + self.groups // 8)

    def found_in(self, line: str) -> bool:
        self._spend(len(line))
        return self._compiled.search(line.encode()) is not None

    def matches(self, line: bytes) -> Iterator[Match]:
        """Bytes, because re2 would encode a text again for every match. No empty match touches the one before."""
        position, last_end = 0, -1
        while position <= len(line):
            self._spend(len(line) - position)
            found = self._compiled.search(line, position)
            if found is None:
                return
            start, end = found.span()
            inside_character = start == end < len(line) and line[start] & 0xC0 == 0x80
            if end != last_end and not inside_character:
                yield found
            position, last_end = end + (start == end), end

    def _spend(self, length: int) -> None:
        """RE2's worst case is the text's length times the program's size."""
        self._cluster.spend(MATCH_COST + length * self._weight // 200)


def literal(text: str) -> str:
    return "".join(char if char.isalnum() or char > "~" else f"\\x{ord(char):02x}" for char in text[: MAX_PATTERN * 6])


def translate(pattern: str, extended: bool) -> str:
    """A GNU basic or extended expression in RE2's syntax."""
    if len(pattern) > MAX_PATTERN:
        raise ToolError("regular expression too big", 2)
    pieces: list[str] = []
    position = 0
    while position < len(pattern):
        char, position = pattern[position], position + 1
        at_start = not pieces or pieces[-1] in ("(", "|", "^")
        is_operator = extended and char in BASIC_OPERATORS
        if char == "\\":
            char, position = pattern[position : position + 1], position + 1
            is_operator = not extended and char in BASIC_OPERATORS
            if not char or not is_operator:
                pieces.append(_escape(char))
                continue
        if char == "[":
            end = bracket_end(pattern, position)
            pieces.append(_bracket(pattern[position:end]))
            position = end + 1
        elif at_start and (char == "*" or (is_operator and char in "+?")):
            pieces.append("" if extended else literal(char))
        elif char == "," and pieces[-1:] == ["{"]:
            pieces.append("0,")
        elif char == "^" and not extended:
            pieces.append("^" if at_start and pieces[-1:] != ["^"] else literal(char))
        elif char == "$" and not extended:
            pieces.append("$" if pattern[position : position + 2] in ("", r"\)", r"\|") else literal(char))
        else:
            pieces.append(char if is_operator or char in ".*^$," else literal(char))
    return "".join(pieces)


def bracket_end(pattern: str, start: int) -> int:
    """The place of the `]` that closes the `[` just before `start`."""
    position = start + pattern.startswith("^", start)
    position += pattern.startswith("]", position)
    while position < len(pattern):
        if pattern[position] == "]":
            return position
        class_end = pattern.find(":]", position, position + 12) if pattern.startswith("[:", position) else -1
        position = max(class_end + 2, position + 1)
    raise ToolError("Unmatched [, [^, [:, [., or [=", 2)


def _bracket(inside: str) -> str:
    """A backslash is an ordinary character here, except that sed and awk read `\\t` and `\\n`."""
    return "[" + inside.replace("\\", r"\\").replace(r"\\t", r"\t").replace(r"\\n", r"\n") + "]"


def _escape(char: str) -> str:
    if not char:
        raise ToolError("Trailing backslash", 2)
    if char in "123456789":
        raise ToolError("back-references inside a pattern are not supported here", 2)
    return ESCAPES.get(char) or literal(char)
