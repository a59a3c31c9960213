"""Working out which entry belongs under which, from the schema. What indentation is left only breaks ties."""

from dataclasses import dataclass, field
from itertools import takewhile
from textwrap import dedent

from scheduling.engine.api.objects import Obj
from scheduling.engine.api.schema import fields_of, resolve, type_of
from scheduling.engine.message import Message
from scheduling.manifests.repair.entries import Entry

LOOKAHEAD = 6
DEEPEST = 40


@dataclass
class Level:
    """A mapping or a list that is still open. Its keys or dashes go at `indent`, and were at `written`."""

    schema: Obj
    indent: int
    name: str = ""
    written: int | None = None
    keys: set[str] = field(default_factory=set)

    @property
    def is_list(self) -> bool:
        return type_of(self.schema) == "array"

    def takes(self, entry: Entry) -> bool:
        if entry.dash != self.is_list or entry.key in self.keys:
            return False
        if not entry.key:
            return not fields_of(self.schema)
        if (self.name, entry.key) == ("containers", "restartPolicy"):
            return False  # the field exists, but people mean the pod's
        if fields := fields_of(self.schema):
            return entry.key in fields
        return not self.is_list and (not entry.opens or not self.schema)


def reindented(entries: list[Entry], schema: Obj, causes: list[Message]) -> str:
    if not schema:
        return "".join(_text(entry, entry.indent) for entry in entries)
    placed = [entry for entry in entries if entry.key or entry.dash]
    nesting = Nesting(schema, trusts_indentation=any(entry.indent for entry in placed))
    indents = {id(entry): nesting.place(entry, placed[at + 1 : at + LOOKAHEAD]) for at, entry in enumerate(placed)}
    if nesting.first_moved and len({entry.line for entry in placed}) == len(placed):
        causes.append(Message("The indentation is lost or wrong, starting at line %(line)s.", line=nesting.first_moved))
    texts, indent = [], 0
    for entry in reversed(entries):  # a comment goes with what follows it
        indent = indents.get(id(entry), indent)
        texts.append(_text(entry, indent))
    return "".join(reversed(texts))


def _text(entry: Entry, indent: int) -> str:
    words = ["-"] * entry.dash + [f"{entry.key}:"] * bool(entry.key) + [entry.value]
    deeper = " " * (indent + 2 + 2 * (entry.dash and bool(entry.key)))
    below = [deeper + line for line in dedent("\n".join(entry.below)).split("\n")] if entry.below else []
    return "".join(line.rstrip() + "\n" for line in [" " * indent + " ".join(words), *below])


class Nesting:
    def __init__(self, schema: Obj, trusts_indentation: bool) -> None:
        self.levels = [Level(schema, 0)]
        self.trusts_indentation = trusts_indentation
        self.first_moved = 0

    def place(self, entry: Entry, following: list[Entry]) -> int:
        """The indentation that `entry` should have."""
        depth = max(range(len(self.levels)), key=lambda depth: (*self._rank(depth, entry, following), depth))
        del self.levels[depth + 1 :]
        level = self.levels[depth]
        self._compare(entry, depth)
        holder = level
        if entry.dash and entry.key:
            holder = Level(resolve(level.schema).get("items", {}), level.indent + 2, level.name, entry.column)
            self.levels.append(holder)
        if entry.key:
            holder.keys.add(entry.key)
        if entry.key and entry.opens and len(self.levels) < DEEPEST:
            child = Level(fields_of(holder.schema).get(entry.key, {}), holder.indent, entry.key)
            child.indent += 0 if child.is_list else 2
            self.levels.append(child)
        return level.indent

    def _rank(self, depth: int, entry: Entry, following: list[Entry]) -> tuple[bool, bool, int, bool, bool]:
        level = self.levels[depth]
        takes = level.takes(entry)
        is_waiting = takes and level.written is None
        lines_up = self.trusts_indentation and level.written == entry.indent
        support = _support(level, entry, following) if takes else 0
        return takes, is_waiting, support, lines_up, takes and bool(fields_of(level.schema))

    def _compare(self, entry: Entry, depth: int) -> None:
        level = self.levels[depth]
        if level.written is None:
            above = self.levels[depth - 1].written if depth else None
            in_place = above is None or entry.indent > above - level.is_list
            level.written = entry.indent
        else:
            in_place = entry.indent == level.written
        if not in_place and not self.first_moved:
            self.first_moved = entry.line


def _support(level: Level, entry: Entry, following: list[Entry]) -> int:
    """How many of the next entries bear this choice out: `- name:` starts a container if `image:` follows."""
    fields = fields_of(level.schema)
    if entry.opens and entry.key in fields:
        return int(bool(following) and Level(fields[entry.key], 0).takes(following[0]))
    if entry.dash:
        return len(list(takewhile(lambda other: not other.dash and other.key in fields, following)))
    return 0
