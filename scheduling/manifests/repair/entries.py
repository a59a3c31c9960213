"""Cutting damaged YAML into its keys and list items, without trusting its line breaks or its indentation."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from scheduling.engine.api.schema import definitions, type_of
from scheduling.engine.message import Message
from scheduling.manifests.repair.characters import OPENS_BLOCK, STRING

WORD = r"[A-Za-z0-9_./-]"
HEAD = re.compile(rf"(?P<dash>-(?: +|\Z))?(?:(?P<key>{WORD}++|{STRING}) *:(?P<gap> +|\Z)?)?")
ENCLOSED = re.compile(rf"{STRING}|[\[{{](?:{STRING}|[^\[\]{{}}]|[\[{{][^\[\]{{}}]*+[\]}}])*+[\]}}]")
BOUNDARY = re.compile(rf"(?<!-)---(?!-)|(?<!-)- +(?=\S)|(?<!{WORD})(?P<word>{WORD}+?)(?P<end>:|(?=---|- ))")
LONGEST_FIELD = 60
SEPARATOR = "---"


@dataclass
class Entry:
    """`key: value`, `- key: value`, `- value`, or with neither a comment or a blank line."""

    line: int
    indent: int
    dash: bool = False
    key: str = ""
    value: str = ""  # with its comment
    below: list[str] = field(default_factory=list)  # the further lines of its value

    @property
    def opens(self) -> bool:
        return not self.value or self.value.startswith("#")

    @property
    def column(self) -> int:
        return self.indent + 2 * self.dash


@cache
def _fields() -> dict[str, bool]:
    """The field names of workloads and their kin, and whether each usually holds further fields or items."""
    votes = Counter(cpu=0, memory=0)
    for full_name, definition in definitions().items():
        if re.search(r"\.(core|apps|batch|policy|scheduling|storage|rbac|meta)\.v1\.", full_name):
            for name, schema in definition.get("properties", {}).items():
                votes[name] += 1 if type_of(schema) in ("object", "array") else -1
    return {name: vote > 0 for name, vote in votes.items()}


def entries_in(text: str, first_line: int, causes: list[Message]) -> list[list[Entry]]:
    """The entries of each document."""
    documents: list[list[Entry]] = [[]]
    lines = text.removesuffix("\n").split("\n")
    is_flat = not any(line.startswith(" ") and line.strip() for line in lines)
    for number, line in enumerate(lines, first_line):
        entries = documents[-1]
        if entries and _continues(entries[-1], line, is_flat):
            entries[-1].below.append(line)
            continue
        found = list(_split(line, number, causes))
        if found[1:]:
            causes.append(Message("Line %(line)s holds several lines, run together when it was copied.", line=number))
        for entry in found:
            if entry.value == SEPARATOR and not (entry.key or entry.dash):
                documents.append([])
            else:
                documents[-1].append(entry)
    return [entries for entries in documents if entries]


def _continues(entry: Entry, line: str, is_flat: bool) -> bool:
    if entry.opens:
        return False
    head = _head(line.lstrip(), 0)
    if not OPENS_BLOCK.match(entry.value):
        return not head[0] and not line.lstrip().startswith("#") and bool(line.strip())
    if is_flat:
        return not head["dash"] and head["key"] not in _fields()
    return not line.strip() or line.startswith(" " * (entry.indent + 1 + 2 * (entry.dash and bool(entry.key))))


def _head(line: str, start: int) -> re.Match[str]:
    """Only a known field counts as a key without a space after its colon: `nginx:1.27` is a value."""
    head = HEAD.match(line, start)
    assert head
    if head["key"] and head["gap"] is None and head["key"] not in _fields():
        head = HEAD.match(line, start, head.start("key"))
        assert head
    return head


def _split(line: str, number: int, causes: list[Message]) -> Iterator[Entry]:
    text = line.strip()
    indent = line.index(text)
    if not text or (text.startswith("#") and "apiVersion:" not in text[3:]):
        yield Entry(number, indent, value=text)
        return
    start = 0
    while start < len(text):
        head = _head(text, start)
        if head["key"] and head["gap"] is None:
            causes.append(Message("Line %(line)s needs a space after its colon.", line=number))
        # A comment ends a line that is not collapsed, whatever it says.
        end = start + 3 if text.startswith(SEPARATOR, start) else _value_end(text, head, past_comments=start > 0)
        value = text[head.end() : end]
        yield Entry(number, indent, bool(head["dash"]), head["key"] or "", value.strip())
        start = end + len(text[end : end + 200]) - len(text[end : end + 200].lstrip())
        indent = 0


def _value_end(text: str, head: re.Match[str], past_comments: bool) -> int:
    start = head.end()
    enclosed = ENCLOSED.match(text, start)
    comment = text.find("#", start)
    past_comments = past_comments or text.startswith("#") or head["key"] == "apiVersion"
    stop = len(text) if past_comments or comment < 0 else comment
    may_be_empty = _fields().get(head["key"], False)
    for found in BOUNDARY.finditer(text, enclosed.end() if enclosed else start, stop):
        if found["word"] and not found["end"]:
            return found.end()
        at = found.start()
        if found["word"]:
            is_first = at == start and not may_be_empty
            at += _key_start(found["word"], text[found.end() : found.end() + 1], is_first, at == start)
        if found.start() <= at < found.end() and at > head.start():
            return at
    return len(text)


def _key_start(word: str, following: str, needs_value: bool, is_first: bool) -> int:
    """Where the key starts in a word before a colon, such as `nginximage`. Negative if it holds none."""
    is_spaced = following in ("", " ")
    if not needs_value and (word in _fields() or (is_first and is_spaced)):
        return 0
    if not is_spaced and not (following.isalpha() or following == "-"):
        return -1
    starts = range(max(1, len(word) - LONGEST_FIELD), len(word) - 2)
    glued = next((start for start in starts if word[start:] in _fields()), None)
    if glued is not None and (needs_value or not is_spaced or not word[0].isalpha()):
        return glued
    return 0 if is_spaced else -1
