"""Finding the text that is marked for translation."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

SOURCES = ("clustersim/**/*.py", "scheduling/**/*.py", "templates/**/*.html")
# What the first arguments of each marker are.
MARKERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("_", "Message", "gettext", "gettext_lazy", "gettext_noop"), ("text",)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), ("text", "plural")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ("context", "text")),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ("context", "text", "plural")),
}
# Django rewrites a template as such calls amid filler, with literals and `count` as the only arguments.
TEMPLATE_CALL = re.compile(r"""(?:n?p?gettext|_)\((?:u?'(?:\\.|[^'\\])*'|u?"(?:\\.|[^"\\])*"|, ?|count)+\)""")


class Marked(NamedTuple):
    file: str
    text: str
    plural: str | None = None
    context: str | None = None


def marked_in(root: Path) -> Iterator[Marked]:
    """Babel's own extractor is not used: it passes over a call that has an f-string among its values."""
    for path in sorted(path for pattern in SOURCES for path in root.glob(pattern)):
        source, file = path.read_text(encoding="utf-8"), path.relative_to(root).as_posix()
        if path.suffix == ".html":
            source = "\n".join(TEMPLATE_CALL.findall(templatize(source, origin=file)))
        calls = [node for node in ast.walk(ast.parse(source, file)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if parts := _literals(call):
                yield Marked(file, **parts)


def _literals(call: ast.Call) -> dict[str, str]:
    """Empty unless this is a marker with its text spelled out."""
    names = MARKERS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), ())
    parts = {
        name: argument.value
        for name, argument in zip(names, call.args, strict=False)
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
    }
    return parts if len(parts) == len(names) else {}
