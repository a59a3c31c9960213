"""What gets copied along with a block of code. All keep the number of lines, so later causes name the right one."""

import re

from scheduling.engine.message import Message

NUMBERED = re.compile(r"\s*([0-9]{1,5})(?:[.:)、]|\s?[|│])?(\s*)")
ELLIPSIS = re.compile(r"\s*+(?:[.。·]{3,}+|…++)\s*+")
FEWEST_NUMBERS = 3


def without_fences(lines: list[str], causes: list[Message]) -> list[str]:
    fences = {index for index, line in enumerate(lines) if line.startswith("```")}
    if fences:
        causes.append(Message("Line %(line)s is a Markdown code fence, which is no YAML.", line=min(fences) + 1))
    return ["" if index in fences else line for index, line in enumerate(lines)]


def without_ellipses(lines: list[str], causes: list[Message]) -> list[str]:
    marks = {index for index, line in enumerate(lines) if ELLIPSIS.fullmatch(line)}
    if marks:
        causes.append(Message("Line %(line)s has only dots, where the author left something out.", line=min(marks) + 1))
    return ["" if index in marks else line for index, line in enumerate(lines)]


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
