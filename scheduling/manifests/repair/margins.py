"""What gets copied along with a block of code. No line is removed, so that later causes name the right one."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from scheduling.engine.message import Message

NUMBERED = re.compile(r"\s*([0-9]{1,5})(?:[.:)、]|\s?[|│])?(\s*)")
FEWEST_NUMBERS = 3


class Leftover(NamedTuple):
    pattern: re.Pattern[str]
    replacement: str | Callable[[re.Match[str]], str]
    cause: Callable[[int], Message]


FENCE = Leftover(
    re.compile("^```.*"),
    "",
    lambda line: Message("Line %(line)s is a Markdown code fence, which is no YAML.", line=line),
)
LEFTOVERS = (
    FENCE,
    Leftover(
        re.compile(r"^(?:ya?ml|YAML|Copy(?: code)?|(?:ya?ml ?)?(?:登录后)?复制(?:代码)?|1\.?2\.?3\.?4[0-9.]*+)\s*+$"),
        "",
        lambda line: Message("Line %(line)s belongs to the web page, not to the YAML.", line=line),
    ),
    Leftover(
        re.compile(r"^\s*+(?:[.。·]{3,}+|…++)\s*+$"),
        "",
        lambda line: Message("Line %(line)s has only dots, where the author left something out.", line=line),
    ),
    Leftover(
        re.compile("^>(?: |$)"),
        "",
        lambda line: Message("Line %(line)s starts with a > that was copied with it.", line=line),
    ),
    Leftover(
        re.compile("&(?:nbsp|quot|lt|gt|#3[49]|#160);"),
        lambda found: html.unescape(found[0]).replace("\u00a0", " "),
        lambda line: Message("Line %(line)s has an HTML code where a character belongs.", line=line),
    ),
    Leftover(
        re.compile(r"^(\s*+)(?:[•●◦]\s*+|-(?=[A-Za-z]++:(?:\s|$)))"),
        r"\1- ",
        lambda line: Message("Line %(line)s is a list item, so it must start with a hyphen and a space.", line=line),
    ),
)


def without_fences(lines: list[str], causes: list[Message]) -> list[str]:
    return without_leftovers(lines, causes, (FENCE,))


def without_leftovers(lines: list[str], causes: list[Message], kinds: tuple[Leftover, ...] = LEFTOVERS) -> list[str]:
    for pattern, replacement, cause in kinds:
        if first := next((number for number, line in enumerate(lines, 1) if pattern.search(line)), None):
            causes.append(cause(first))
            lines = [pattern.sub(replacement, line) for line in lines]
    return lines


def without_line_numbers(lines: list[str], causes: list[Message]) -> list[str]:
    """The numbers stand before their lines, or on lines of their own."""
    numbered: dict[int, re.Match[str]] = {}
    last = None
    for index, line in enumerate(lines):
        if (found := NUMBERED.match(line)) and last in (None, int(found[1]) - 1):
            numbered[index], last = found, int(found[1])
    if len(numbered) < max(FEWEST_NUMBERS, sum(bool(line.strip()) for line in lines) // 3):
        return lines
    causes.append(Message("Line %(line)s starts with a line number that was copied with it.", line=min(numbered) + 1))
    gap = min((len(found[2]) for index, found in numbered.items() if lines[index][found.end() :]), default=0)
    return [line[numbered[index].start(2) + gap :] if index in numbered else line for index, line in enumerate(lines)]
