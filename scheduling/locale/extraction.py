"""Finding the text that is marked for translation."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

SOURCES = ("clustersim/**/*.py", "scheduling/**/*.py", "templates/**/*.html")
NOTE_TAG = "Translators:"
# Which arguments are text, in Babel's notation.
MARKERS = {
    **DEFAULT_KEYWORDS,
    "Message": None,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}


class Marked(NamedTuple):
    text: str | tuple[str, ...]  # a singular and a plural, where a number decides
    context: str | None
    notes: list[str]
    file: str


def marked_in(root: Path) -> Iterator[Marked]:
    for path in sorted(path for pattern in SOURCES for path in root.glob(pattern)):
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".html":
            # Django rewrites a template as gettext calls. Its indentation would upset Python's tokenizer.
            source = "\n".join(line.lstrip() for line in templatize(source, origin=str(path)).split("\n"))
        found = extract("python", BytesIO(source.encode()), MARKERS, [NOTE_TAG], strip_comment_tags=True)
        for _line, text, notes, context in found:
            yield Marked(text, context, notes, path.relative_to(root).as_posix())
