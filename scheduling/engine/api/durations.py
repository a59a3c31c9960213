"""Reads and writes lengths of time as Go does."""

import re

from scheduling.engine.api.errors import quote

SECONDS_IN = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
DURATION_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)([^0-9.]*)")


def parse_duration(text: str) -> float:
    """The seconds in a Go duration, such as `1m30s`."""
    unsigned = text[1:] if text[:1] in ("+", "-") else text
    if unsigned == "0":
        return 0
    parts = DURATION_PART.findall(unsigned)
    if not parts or "".join(number + unit for number, unit in parts) != unsigned:
        raise ValueError(f"time: invalid duration {quote(text)}")
    for _, unit in parts:
        if unit not in SECONDS_IN:
            problem = f"unknown unit {quote(unit)}" if unit else "missing unit"
            raise ValueError(f"time: {problem} in duration {quote(text)}")
    seconds = sum(float(number) * SECONDS_IN[unit] for number, unit in parts)
    return -seconds if text.startswith("-") else seconds


def duration_text(seconds: int) -> str:
    """Seconds as Go prints a duration: `8s`, `1m0s`."""
    hours, minutes = divmod(seconds // 60, 60)
    return (f"{hours}h" if hours else "") + (f"{minutes}m" if seconds >= 60 else "") + f"{seconds % 60}s"
