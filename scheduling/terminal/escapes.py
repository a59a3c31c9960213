"""Backslash escapes, as `echo -e`, `printf` and `$'...'` read them."""

import re

LETTERS = {"a": "\a", "b": "\b", "e": "\x1b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
ESCAPE = re.compile(r"""\\(0[0-7]{0,3}|[1-3][0-7]{2}|x[0-9a-fA-F]{1,2}|[abefnrtv\\'"])""")


def unescape(text: str) -> str:
    return ESCAPE.sub(lambda found: _character(found[1]), text)


def _character(code: str) -> str:
    if code[0] == "x":
        return chr(int(code[1:], 16))
    return chr(int(code, 8)) if code.isdigit() else LETTERS.get(code, code)
