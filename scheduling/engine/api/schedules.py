"""A CronJob's schedule: what Kubernetes accepts, its words for what it does not, and the times that follow.

cronsim finds the times. Its dialect is Debian's, so it is handed only plain lists of numbers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from scheduling.engine.api.durations import parse_duration
from scheduling.engine.api.errors import quote
from scheduling.engine.api.objects import EPOCH, Obj


class Field(NamedTuple):
    least: int
    most: int
    names: str = ""  # of the values, from the least


FIELDS = (
    Field(0, 59),
    Field(0, 23),
    Field(1, 31),
    Field(1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    Field(0, 6, "sun mon tue wed thu fri sat"),
)
MACROS = {
    "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *", "@monthly": "0 0 1 * *", "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@hourly": "0 * * * *",
}  # fmt: skip
LAST_SECOND = 7000 * 365 * 86400  # Python's dates end with the year 9999


@dataclass(frozen=True)
class Schedule:
    zone: tzinfo
    expression: str = ""  # for cronsim; empty if no time matches
    every: int = 0  # the seconds of `@every`, which counts from the last run

    def after(self, start: int) -> Iterator[int]:
        """The times after `start`, in order. There are none for a date that never comes, such as 30 February."""
        return count(start + self.every, self.every) if self.every else self._times(start, reverse=False)

    def latest(self, start: int, end: int) -> int | None:
        """The last time after `start` that is not after `end`."""
        time = end - (end - start) % self.every if self.every else next(self._times(end + 1, reverse=True), start)
        return time if time > start else None

    def local(self, time: int) -> datetime:
        return (EPOCH + timedelta(seconds=min(time, LAST_SECOND))).astimezone(self.zone)

    def _times(self, start: int, reverse: bool) -> Iterator[int]:
        if not self.expression or start >= LAST_SECOND:
            return
        try:
            times = CronSim(self.expression, self.local(start), reverse)
        except CronSimError:
            return
        yield from (int((time - EPOCH).total_seconds()) for time in times)


def schedule_of(cron_job: Obj) -> Schedule:
    """Raises ValueError, which only an object from before schedules were checked can cause."""
    return parse_schedule(cron_job["spec"]["schedule"], cron_job["spec"].get("timeZone", "UTC"))


@lru_cache(maxsize=256)
def parse_schedule(text: str, zone: str = "UTC") -> Schedule:
    """Raises ValueError, with Kubernetes' message."""
    if text.startswith(("TZ=", "CRON_TZ=")):
        prefix, space, text = text.partition(" ")
        if not space:
            raise ValueError("invalid schedule format")
        zone, text = prefix.partition("=")[2], text.strip()
        if zone not in ("", "Local") and zone not in _zone_names():
            raise ValueError(f"provided bad location {zone}: unknown time zone {zone}")
        zone = "UTC" if zone in ("", "Local") else zone
    if text.startswith("@every "):
        try:
            return Schedule(time_zone(zone), every=max(1, int(parse_duration(text.removeprefix("@every ")))))
        except ValueError as error:
            raise ValueError(f"failed to parse duration {text}: {error}") from None
    if text.startswith("@") and text not in MACROS:
        raise ValueError(f"unrecognized descriptor: {text}")
    words = MACROS.get(text, text).split()
    if len(words) != len(FIELDS):
        raise ValueError(f"expected exactly 5 fields, found {len(words)}: [{' '.join(words)}]")
    return Schedule(time_zone(zone), _expression(*map(_values, words, FIELDS)))


def time_zone(name: str) -> tzinfo:
    if name == "UTC":
        return UTC
    if name not in _zone_names():
        raise ValueError(f"unknown time zone {name}")
    return ZoneInfo(name)


@cache
def _zone_names() -> set[str]:
    return available_timezones() - {"localtime"}


def _expression(minutes: str, hours: str, days: str, months: str, weekdays: str) -> str:
    """The fields as cronsim takes them. A field of only commas has no values: "" if that leaves no time at all."""
    if "*" not in (days, weekdays) and (days or weekdays):  # a day need match only one of the two
        days, weekdays = days or "*", weekdays or "*"
    # With a field for seconds, cronsim treats a change to or from summer time as Kubernetes does.
    fields = ["0", minutes, hours, days, months, weekdays]
    return " ".join(fields) if all(fields) else ""


def _values(word: str, field: Field) -> str:
    """A field as a list of numbers, or a star. A day must match both its fields only if one of them is a star."""
    terms = [_term(term, field) for term in word.split(",") if term]
    return "*" if None in terms else ",".join(map(str, sorted({value for term in terms for value in term or ()})))


def _term(term: str, field: Field) -> range | None:
    """The values of one term, or None for a star with no step."""
    span, *steps = term.split("/")
    ends = span.split("-")
    is_star = ends[0] in ("*", "?")
    first = last = field.least if is_star else _number(ends[0], field)
    if is_star or (steps and len(ends) == 1):
        last = field.most
    elif len(ends) > 2:
        raise ValueError(f"too many hyphens: {term}")
    elif len(ends) == 2:
        last = _number(ends[1], field)
    if len(steps) > 1:
        raise ValueError(f"too many slashes: {term}")
    step = _number(steps[0], field._replace(names="")) if steps else 1
    if first < field.least:
        raise ValueError(f"beginning of range ({first}) below minimum ({field.least}): {term}")
    if last > field.most:
        raise ValueError(f"end of range ({last}) above maximum ({field.most}): {term}")
    if first > last:
        raise ValueError(f"beginning of range ({first}) beyond end of range ({last}): {term}")
    if step == 0:
        raise ValueError(f"step of range should be a positive number: {term}")
    return None if is_star and step == 1 else range(first, last + 1, step)


def _number(word: str, field: Field) -> int:
    if word.lower() in field.names.split():
        return field.least + field.names.split().index(word.lower())
    is_number = re.fullmatch("[+-]?[0-9]+", word)
    if not is_number or len(word) > 20 or abs(int(word)) >= 2**63:
        fault = "value out of range" if is_number else "invalid syntax"
        raise ValueError(f"failed to parse int from {word}: strconv.Atoi: parsing {quote(word)}: {fault}")
    if int(word) < 0:
        raise ValueError(f"negative number ({int(word)}) not allowed: {word}")
    return int(word)
