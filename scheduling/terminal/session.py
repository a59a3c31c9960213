"""Running one step: a typed line, a paste, or the command behind a click."""

from dataclasses import dataclass, field

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import CLOCK, Cluster
from scheduling.engine.happenings import Happening
from scheduling.engine.limits import LimitExceeded
from scheduling.engine.message import Message
from scheduling.terminal.bounds import MAX_SHOWN
from scheduling.terminal.invocation import Chunk, EditRequest, Hint
from scheduling.terminal.shell.interpreter import Interpreter

MAX_HINTS = 10


@dataclass
class Result:
    command: str  # safe to store and show: without prompts, pasted output or secret values
    exit: int = 0
    output: list[Chunk] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    edit: EditRequest | None = None
    happenings: list[Happening] = field(default_factory=list)
    scored: list[Obj] = field(default_factory=list)  # {"pod": "ns/name", "scores": {node: {plugin: points}}}
    changed: bool = False  # False where the command only read, so that only its one second has passed

    @property
    def stdout(self) -> str:
        return "".join(chunk.text for chunk in self.output if chunk.stream == "stdout")

    @property
    def stderr(self) -> str:
        return "".join(chunk.text for chunk in self.output if chunk.stream == "stderr")


def run_step(cluster: Cluster, text: str) -> Result:
    """Run `text` on `cluster` in place, settle, and let one second pass. Past a limit, nothing changes."""
    cluster.begin()
    before = cluster.copy()
    result = Result(text)
    shell = Interpreter(cluster)
    try:
        result.exit = shell.run(text)
        cluster.advance(1)
    except LimitExceeded as error:
        cluster.restore(before)
        return Result(text, 1, [Chunk("stderr", f"clustersim: {error}\n")])
    result.output, result.hints, result.edit = shell.output, shell.hints, shell.edit
    result.happenings, result.scored = cluster.happenings, cluster.scheduler.scored
    result.changed = cluster.now > before.now + 1 or bool(cluster.store.changes_since(before.store).keys() - {CLOCK})
    return result
