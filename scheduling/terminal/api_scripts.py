"""Real clients' writes as history keeps them: `sim api` commands, each with one line of JSON, and waits between."""

import json
import re
from typing import Any

COMMAND = re.compile(
    r"sim api (?P<method>POST|PUT|PATCH|DELETE) (?P<url>[\w/.:,=%@+-]++|'[^\s']++')(?: --type=(?P<type>\w+))?"
    r"(?: <<'(?P<end>EOF_*)'\n(?P<body>.*+)\n(?P=end))?(?:\n+|\Z)|sleep [0-9]+(?:\n+|\Z)"
)
NOT_PLAIN = re.compile(r"[^ -~]")


def writes_in(script: str) -> list[re.Match[str]]:
    """The writes of a script that has this form from end to end. For any other there are none."""
    writes, at = [], 0
    while at < len(script):
        if not (found := COMMAND.match(script, at)):
            return []
        writes += [found] if found["method"] else []
        at = found.end()
    return writes


def body_of(write: re.Match[str]) -> Any:
    """Raises ValueError."""
    try:
        return json.loads(write["body"] or "null")
    except RecursionError:
        raise ValueError("exceeded max depth") from None


def one_line(body: Any) -> str:
    """JSON in which every character can be seen, so that none is taken for a line break."""
    return NOT_PLAIN.sub(_printable, json.dumps(body, ensure_ascii=False, separators=(",", ":")))


def _printable(character: re.Match[str]) -> str:
    return character[0] if character[0].isprintable() else json.dumps(character[0])[1:-1]
