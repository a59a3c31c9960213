"""What one scenario may hold, and how much work one command may do."""

from dataclasses import dataclass

from scheduling.engine.message import Message


@dataclass(frozen=True)
class Limits:
    nodes: int = 1_000
    pods: int = 10_000
    objects: int = 30_000
    input_bytes: int = 16 * 2**20
    # Counted, not timed, so that a script gives the same result on every machine. One is about a microsecond.
    operations: int = 60_000_000

    def pace(self) -> None:
        """Called now and then during a command, so that a server can let lighter work go first."""


class LimitExceeded(Exception):
    """The simulator's own refusal. Whoever catches it puts the cluster back as it was."""

    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = message
