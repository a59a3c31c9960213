"""The built-in course, lessons and examples."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from scheduling.labs.lab import Lab, Text
from scheduling.labs.lesson import Lesson
from scheduling.labs.lesson_reader import load_lesson
from scheduling.labs.loader import FOLDER, load_lab, root_of, text_of
from scheduling.manifests.fields import Field

Shelf = Literal["course", "lessons", "examples"]
MOST_FILES = 100


class Chapter(NamedTuple):
    title: Text
    slugs: tuple[str, ...]


@cache
def chapters(shelf: Shelf) -> list[Chapter]:
    contents = _read("contents.yaml")
    return [
        Chapter(text_of(chapter["title"]), chapter["files"].strings(MOST_FILES))
        for chapter in contents[shelf].items(MOST_FILES)
    ]


def files(shelf: Shelf) -> dict[str, Path]:
    """The files of a shelf by slug, in order."""
    return {slug: FOLDER / shelf / f"{slug}.yaml" for chapter in chapters(shelf) for slug in chapter.slugs}


@cache
def course_sources() -> dict[str, str]:
    """The YAML of each built-in lab."""
    return {slug: path.read_text(encoding="utf-8") for slug, path in files("course").items()}


@cache
def course() -> dict[str, Lab]:
    return {slug: load_lab(text) for slug, text in course_sources().items()}


@cache
def lessons() -> dict[str, Lesson]:
    """The lessons that are ready to teach."""
    return {slug: load_lesson(path.read_text(encoding="utf-8")) for slug, path in files("lessons").items()}


@cache
def examples() -> dict[str, Lesson]:
    """The short lessons."""
    return {slug: load_lesson(path.read_text(encoding="utf-8")) for slug, path in files("examples").items()}


@cache
def reference() -> list[Text]:
    """The sections of the one-page reference."""
    return [text_of(section) for section in _read("reference.yaml").items(MOST_FILES)]


def _read(name: str) -> Field:
    return root_of((FOLDER / name).read_text(encoding="utf-8"))
