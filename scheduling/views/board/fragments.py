"""Rendering the board's repeated parts once for each distinct content."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe


def render_tight(template: str, context: dict[str, object]) -> SafeString:
    """Without the template's indentation, which would be most of a large board's bytes."""
    return mark_safe("".join(line.lstrip() for line in render_to_string(template, context).splitlines()))


@lru_cache(maxsize=20_000)
def fragment(template: str, it: Hashable, language: str) -> SafeString:
    """`it` must hold everything that the template shows."""
    return render_tight(template, {"it": it})
