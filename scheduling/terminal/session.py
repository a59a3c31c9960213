"""Running one step: a typed line, a paste, or the command behind a click."""

from dataclasses import dataclass, field

from scheduling.engine.api.objects import Obj
from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import Happening
from scheduling.terminal.invocation import Chunk, EditRequest, Hint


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
    raise NotImplementedError
