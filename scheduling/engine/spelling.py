"""Guessing what a mistyped word was meant to be."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_WORD = 253


def closest(word: str, choices: Iterable[str]) -> str | None:
    by_lower_case = {choice.lower(): choice for choice in sorted(choices)}
    found = get_close_matches(word[:LONGEST_WORD].lower(), by_lower_case, n=1, cutoff=0.7)
    return by_lower_case[found[0]] if found else None
