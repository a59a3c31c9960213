"""Brace expansion: `node-{1..3}` and `{web,api}.yaml`."""

import re
from itertools import pairwise

from scheduling.engine.cluster import Cluster
from scheduling.terminal.bounds import check_words
from scheduling.terminal.shell.syntax import Part, Text, Word

OPEN, COMMA, CLOSE = Text("{"), Text(","), Text("}")
MARKS = re.compile(r"([{,}])")
SEQUENCE = re.compile(r"(-?[0-9]{1,18}|[a-zA-Z])\.\.(-?[0-9]{1,18}|[a-zA-Z])(?:\.\.-?([0-9]{1,18}))?")


def expand_braces(cluster: Cluster, word: Word) -> list[Word]:
    if not any(isinstance(part, Text) and not part.quoted and "{" in part.text for part in word):
        return [word]
    done: list[Word] = []
    waiting = [tuple(piece for part in word for piece in _split_at_marks(part))]
    while waiting:
        word = waiting.pop()
        if group := _first_group(word):
            start, end, choices = group
            check_words(len(done) + len(waiting) + len(choices))
            cluster.spend(5 * len(word) * len(choices))
            waiting += [(*word[:start], *choice, *word[end + 1 :]) for choice in reversed(choices)]
        else:
            done.append(word)
    return done


def _split_at_marks(part: Part) -> list[Part]:
    if isinstance(part, Text) and not part.quoted:
        pieces = MARKS.split(part.text)
        check_words(len(pieces))
        return [Text(piece) for piece in pieces if piece]
    return [part]


def _first_group(word: Word) -> tuple[int, int, list[Word]] | None:
    """The leftmost pair of braces that stands for several words."""
    groups = []
    opened: list[list[int]] = []  # for each open brace, its place and those of its commas
    for index, part in enumerate(word):
        if part == OPEN:
            opened.append([index])
        elif part == COMMA and opened:
            opened[-1].append(index)
        elif part == CLOSE and opened:
            marks = [*opened.pop(), index]
            if len(marks) > 2 or (index == marks[0] + 2 and _sequence(word[index - 1])):
                groups.append(marks)
    if not groups:
        return None
    marks = min(groups)
    if len(marks) == 2:
        return marks[0], marks[-1], [(Text(item),) for item in _sequence(word[marks[0] + 1])]
    return marks[0], marks[-1], [word[start + 1 : end] for start, end in pairwise(marks)]


def _sequence(part: Part) -> list[str]:
    found = SEQUENCE.fullmatch(part.text) if isinstance(part, Text) and not part.quoted else None
    if not found or found[1].isalpha() != found[2].isalpha():
        return []
    ends, step = found.group(1, 2), int(found[3] or 1) or 1
    first, last = (ord(end) if end.isalpha() else int(end) for end in ends)
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    check_words(len(numbers))
    if ends[0].isalpha():
        return [chr(number) for number in numbers]
    padded = any(len(end) > 1 and end.lstrip("-").startswith("0") for end in ends)
    return [str(number).zfill(max(map(len, ends)) if padded else 0) for number in numbers]
