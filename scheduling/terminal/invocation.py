"""What a terminal program is given, and what it may say."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message

MOST_HINTS = 10
NO_NETWORK = Message("That cannot be fetched here. Open the address yourself and paste its YAML here.")


class Chunk(NamedTuple):
    stream: Literal["stdout", "stderr"]
    text: str


class Need(NamedTuple):
    """What a hint is about, so that the hints of a whole paste can become one offer."""

    kind: Literal["node", "namespace", "repair", "rewording", "pod", "alias", "address"]
    name: str = ""  # for a repair, the file's; empty if the text was piped in
    damaged: str = ""
    repaired: str = ""


@dataclass(frozen=True)
class Hint:
    """Our own advice, shown apart from the program's output. `command` is offered as a button named `action`."""

    message: Message
    action: Message | None = None
    command: str | None = None
    need: Need | None = field(default=None, compare=False)  # not stored


@dataclass(frozen=True)
class EditRequest:
    """Asks the page to open its editor on `text`: a scenario file to save as `file`, or else a manifest to apply."""

    text: str
    file: str | None = None
    live: bool = False  # from `kubectl edit`: the text is an existing object, to be replaced
    line: int | None = None
    note: Message | None = None


class CommandError(Exception):
    """Ends a program. `text` goes to stderr as it is, with a line break added."""

    def __init__(self, text: str, status: int = 1, hint: Hint | None = None) -> None:
        super().__init__(text)
        self.text = text
        self.status = status
        self.hint = hint


@dataclass
class Invocation:
    """One run of a program: its input, and the output that it collects.

    `args` leaves out the program's name. `stdin` is None where nothing is piped in.
    """

    cluster: Cluster
    args: list[str]
    stdin: str | None = None
    output: list[Chunk] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    edit: EditRequest | None = None
    depth: int = 0  # how many programs (sudo, watch, xargs) lie between the shell and this one
    environment: dict[str, str] = field(default_factory=dict)  # variables that are not stored: a loop's, or `A=b cmd`
    is_refused: bool = False  # a real cluster would have answered, so its failure tells nothing
    responses: list[ApiResponse] = field(default_factory=list)  # to `sim api`

    def out(self, text: str, end: str = "\n") -> None:
        self.output.append(Chunk("stdout", text + end))

    def err(self, text: str, end: str = "\n") -> None:
        self.output.append(Chunk("stderr", text + end))


# Returns the exit status. The shell settles the cluster after each program.
Program = Callable[[Invocation], int]
