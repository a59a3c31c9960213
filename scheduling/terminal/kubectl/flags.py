"""Declaring flags, and parsing them as kubectl's pflag library does."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from scheduling.engine.api.durations import parse_duration
from scheduling.engine.message import Message
from scheduling.terminal.kubectl.errors import FlagError, quoted

# A "list" is split at commas; an "array" is not. Both may be repeated.
FlagType = Literal["bool", "string", "int", "duration", "list", "array"]

BOOLEANS = dict.fromkeys(("1", "t", "T", "true", "TRUE", "True"), True) | dict.fromkeys(
    ("0", "f", "F", "false", "FALSE", "False"), False
)


@dataclass(frozen=True)
class Flag:
    """A flag of a command. `name` and `short` have no dashes; `bare` is its value when it is given without one."""

    name: str
    type: FlagType = "bool"
    help: str = ""
    short: str = ""
    default: Any = None
    bare: str | None = None
    choices: tuple[str, ...] = ()  # for help and completion; the verb checks the value
    required: bool = False
    simulated: bool = True
    because: Message | None = None  # why it is not

    @property
    def implied(self) -> str | None:
        return "true" if self.type == "bool" else self.bare

    @property
    def spelling(self) -> str:
        return f"-{self.short}, --{self.name}" if self.short else f"--{self.name}"


def not_simulated(*names: str, because: Message | None = None) -> tuple[Flag, ...]:
    """Real flags that are refused with an explanation. Write `name` or `name/s` (its shorthand)."""
    parts = (name.partition("/") for name in names)
    return tuple(Flag(name, short=short, simulated=False, because=because) for name, _, short in parts)


class Parsed(NamedTuple):
    values: dict[str, Any]  # of the flags that were given; durations in seconds
    args: list[str]
    after_dash: list[str] | None  # the words after `--`, which also end `args`


def parse(words: Iterable[str], flags: Iterable[Flag]) -> Parsed:
    """Split words into flags and arguments. It stops at a flag that is not simulated, whose type is unknown."""
    declared = list(flags)
    values: dict[str, Any] = {}
    args: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            after_dash = list(rest)
            return Parsed(values, args + after_dash, after_dash)
        if not word.startswith("-") or word == "-":
            args.append(word)
            continue
        read = _long_flag if word.startswith("--") else _short_flags
        for flag, text in read(word, rest, declared):
            if not flag.simulated:
                return Parsed({flag.name: True}, args, None)
            value = _convert(flag, text)
            values[flag.name] = values.get(flag.name, []) + value if isinstance(value, list) else value
    return Parsed(values, args, None)


def _long_flag(word: str, rest: Iterator[str], flags: list[Flag]) -> Iterator[tuple[Flag, str]]:
    name, equals, text = word[2:].partition("=")
    if not name or name.startswith("-"):
        raise FlagError(f"bad flag syntax: {word}")
    flag = next((flag for flag in flags if flag.name == name.replace("_", "-")), None)
    if flag is None:
        raise FlagError(f"unknown flag: --{name}", unknown=name)
    yield flag, text if equals else _following(flag, rest, word)


def _short_flags(word: str, rest: Iterator[str], flags: list[Flag]) -> Iterator[tuple[Flag, str]]:
    letters = word[1:]
    while letters:
        letter, tail = letters[0], letters[1:]
        flag = next((flag for flag in flags if flag.short == letter), None)
        if flag is None:
            raise FlagError(f"unknown shorthand flag: '{letter}' in -{letters}", unknown=word[1:].partition("=")[0])
        if len(tail) > 1 and tail[0] == "=":
            yield flag, tail[1:]
            return
        if tail and flag.implied is None:
            yield flag, tail
            return
        yield flag, _following(flag, rest, f"'{letter}' in -{letters}")
        letters = tail


def _following(flag: Flag, rest: Iterator[str], shown: str) -> str:
    text = flag.implied or next(rest, None)
    if text is None:
        raise FlagError(f"flag needs an argument: {shown}")
    return text


def _convert(flag: Flag, text: str) -> Any:
    try:
        return CONVERTERS[flag.type](text)
    except ValueError as error:
        raise FlagError(f'invalid argument {quoted(text)} for "{flag.spelling}" flag: {error}') from None


def parse_bool(text: str) -> bool:
    if text not in BOOLEANS:
        raise ValueError(f"strconv.ParseBool: parsing {quoted(text)}: invalid syntax")
    return BOOLEANS[text]


def parse_int(text: str, function: str = "ParseInt") -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise ValueError(f"strconv.{function}: parsing {quoted(text)}: invalid syntax")
    if len(text) > 20 or abs(int(text)) >= 2**63:
        raise ValueError(f"strconv.{function}: parsing {quoted(text)}: value out of range")
    return int(text)


CONVERTERS: dict[FlagType, Callable[[str], Any]] = {
    "bool": parse_bool,
    "string": str,
    "int": parse_int,
    "duration": parse_duration,
    "list": lambda text: text.split(",") if text else [],
    "array": lambda text: [text],
}
ZERO_VALUES: dict[FlagType, Any] = {"bool": False, "string": "", "int": 0, "duration": 0, "list": [], "array": []}
