"""What a `sim` subcommand declares, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scheduling.engine.cluster import Cluster
from scheduling.terminal.files import read_file
from scheduling.terminal.invocation import CommandError, Hint, Invocation
from scheduling.terminal.kubectl.flags import Flag


class SimError(CommandError):
    def __init__(self, message: str, hint: Hint | None = None) -> None:
        super().__init__(f"error: {message}", 1, hint)


@dataclass(frozen=True)
class Request:
    """What a `sim` command is given. `flags` holds every declared flag, with its default where it was not given."""

    call: Invocation
    args: list[str]
    flags: dict[str, Any]
    given: frozenset[str] = frozenset()  # the flags that were typed

    @property
    def cluster(self) -> Cluster:
        return self.call.cluster


@dataclass(frozen=True)
class Operand:
    """A positional argument of a `sim` command.

    `kind` is the kind of object that it names, for completion. Only a command's last operand may repeat.
    """

    name: str
    kind: str | None = None
    choices: tuple[str, ...] = ()
    repeats: bool = False
    optional: bool = False

    def __str__(self) -> str:
        text = ("|".join(self.choices) or self.name) + "..." * self.repeats
        return f"[{text}]" if self.optional else text


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    summary: str
    run: Callable[[Request], None]
    operands: tuple[Operand, ...] = ()
    flags: tuple[Flag, ...] = ()

    @property
    def usage(self) -> str:
        return " ".join(["sim", *self.words, *map(str, self.operands)])


def text_of(request: Request) -> str:
    """What is in the file that the first operand names, or what is piped in for `-`."""
    name = request.args[0]
    text = request.call.stdin if name == "-" else read_file(request.cluster, name)
    if text is None:
        raise SimError("nothing was piped in" if name == "-" else f'the path "{name}" does not exist')
    return text


def pairs(texts: list[str], form: str) -> dict[str, str]:
    """Parse KEY=VALUE words. `form` shows the user what was expected, such as `--label KEY=VALUE`."""
    found = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not key or not equals:
            raise SimError(f'"{text}" is not of the form {form}')
        found[key] = value
    return found
