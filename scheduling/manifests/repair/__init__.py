"""Mending YAML that a web page, a word processor or an input method has damaged. A repair is only ever offered."""

from dataclasses import dataclass

from scheduling.engine.message import Message
from scheduling.manifests.contents import is_dump
from scheduling.manifests.repair.characters import with_plain_characters
from scheduling.manifests.repair.entries import entries_in
from scheduling.manifests.repair.fit import UNREADABLE, misfits, schema_for
from scheduling.manifests.repair.margins import without_leftovers, without_line_numbers
from scheduling.manifests.repair.nesting import reindented
from scheduling.manifests.yaml_text import SEPARATOR

LONGEST = 200_000  # characters; nobody can look over more


@dataclass(frozen=True)
class Repair:
    text: str
    causes: list[Message]  # one for each kind of damage, with the `line` where it first shows


def repair(text: str) -> Repair | None:
    """None for text that is fine, and for text that cannot be made better."""
    if len(text) > LONGEST:
        return None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    before = misfits(text)
    if not before and is_dump(text):  # whatever odd characters it has, its cluster had them too
        return None
    causes: list[Message] = []
    lines = text.split("\n")
    if before:
        lines = without_line_numbers(without_leftovers(lines, causes), causes)
    if before or not text.isascii():
        lines = with_plain_characters(lines, causes)
    mended = "\n".join(lines)
    if before or causes:
        mended = _restructured(mended, causes)
        mended = "\n".join(with_plain_characters(mended.split("\n"), causes))  # those that a collapsed line hid
    if not causes or misfits(mended) > before:
        return None
    once: dict[str, Message] = {}
    for cause in causes:
        once.setdefault(cause.template, cause)
    return Repair(mended.strip("\n") + "\n", list(once.values()))


def _restructured(text: str, causes: list[Message]) -> str:
    """Documents that already fit their schema are left exactly as they are."""
    documents, line = [], 1
    for document in SEPARATOR.split(text):
        found: list[Message] = []
        better = _rebuilt(document, line, found) if misfits(document) else document
        if misfits(better) and "\n  " not in document:  # a page shrinks every run of spaces to one
            better = _rebuilt(document.replace("\n ", "\n"), line, found := [])
        helps = bool(found) and misfits(better) < min(misfits(document), UNREADABLE)
        documents.append(better if helps else document)
        causes += found if helps else []
        line += document.count("\n") + 1
    return "---\n".join(documents)


def _rebuilt(document: str, line: int, causes: list[Message]) -> str:
    """A collapsed line may hold several documents."""
    parts = entries_in(document, line, causes)
    return "---\n".join(reindented(entries, schema_for(entries), causes) for entries in parts)
