"""The pages of docs/ that are for users, as HTML."""

import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from markdown_it import MarkdownIt
from markdown_it.token import Token

FIRST = "getting-started"
# Each file of the manual in order, with its name in the contents. The rest of docs/ is for maintainers.
PAGES = {
    FIRST: _("Getting started"),
    "glossary": _("Glossary"),
    "game": _("Be the scheduler"),
    "board": _("The board"),
    "terminal": _("The terminal"),
    "scaling": _("Load and scaling"),
    "connect": _("Connecting real clients"),
    "import-export": _("Import and export"),
    "scenario-files": _("Scenario files"),
    "links": _("Links"),
    "teachers": _("Teaching a class"),
    "homework": _("Homework and exams"),
    "labs": _("Labs"),
    "lessons": _("Lessons"),
    "deploy": _("Running a server"),
    "lms": _("Moodle, Canvas and other LMSs"),
}
FOLDERS = {"zh-hans": "zh"}  # where in docs/ a language keeps the pages that it has
COMMENT = re.compile(r"^<!--.*-->\n", re.M)

parser = MarkdownIt("js-default")
# What may scroll sideways on a phone must be in the keyboard's reach.
parser.add_render_rule("table_open", lambda *_: '<div class="manual-table" tabindex="0"><table>')
parser.add_render_rule("table_close", lambda *_: "</table></div>")


class Heading(NamedTuple):
    anchor: str
    text: str


class Page(NamedTuple):
    language: str
    html: SafeString
    sections: list[Heading]


def address(name: str) -> str:
    return reverse("help") if name == FIRST else reverse("help-page", args=[name])


def source(name: str, language: str) -> tuple[str, Path]:
    """A page's file in that language, or else in English, with the language that it is in."""
    if language in FOLDERS and (path := settings.DOCS_DIR / FOLDERS[language] / f"{name}.md").exists():
        return language, path
    return "en", settings.DOCS_DIR / f"{name}.md"


def anchor(heading: str) -> str:
    """The fragment that code hosts give a heading, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@cache
def page(name: str, language: str) -> Page:
    language, path = source(name, language)
    tokens = parser.parse(COMMENT.sub("", path.read_text(encoding="utf-8")))
    sections = []
    for index, token in enumerate(tokens):
        token.attrs.pop("style", None)  # a table's alignment, which the content security policy would refuse
        if token.type == "heading_open":
            text = "".join(child.content for child in tokens[index + 1].children or ())
            token.attrs["id"] = anchor(text)
            if token.tag == "h2":
                sections.append(Heading(anchor(text), text))
        _point_at_site(token.children or [], language)
    html = parser.renderer.render(tokens, parser.options, {}).replace("<pre>", '<pre tabindex="0">')
    return Page(language, mark_safe(html), sections)


def _point_at_site(inline: list[Token], language: str) -> None:
    """Turn links to files into addresses. One to a file outside the manual becomes that file's name."""
    for index, token in enumerate(inline):
        if token.type == "image":
            token.attrs["src"] = reverse("help-image", args=[PurePosixPath(str(token.attrs["src"])).name])
        elif token.type == "link_open" and (url := urlsplit(str(token.attrs["href"]))).path and not url.scheme:
            file, label = PurePosixPath(url.path), inline[index + 1]
            if file.suffix == ".md" and file.stem in PAGES:
                token.attrs["href"] = address(file.stem) + (f"#{url.fragment}" if url.fragment else "")
                if label.content == file.name:
                    label.content = _title(file.stem, language)
            else:
                token.tag = next(each for each in inline[index:] if each.type == "link_close").tag = "span"
                token.attrs.clear()
                if label.content == file.name:
                    label.content = f"docs/{file.name}"


def _title(name: str, language: str) -> str:
    return source(name, language)[1].read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
