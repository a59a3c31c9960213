"""The cluster as the current task began. Undo and Reset can go further back, but tasks that are done stay done."""

from bisect import bisect

from scheduling.engine.cluster import Cluster
from scheduling.storage.history import History
from scheduling.terminal.session import run_step
from scheduling.views.stage import Stage


def way_back(history: History, script: list[str]) -> tuple[int, str]:
    """The last step on the way that `script` took, and what is left to run from there, if anything."""

    def strays(position: int) -> bool:
        taken = history.script(position)
        return taken != script[: len(taken)]

    position = bisect(range(history.last + 1), False, key=strays) - 1
    return position, _worth_running(history.state(position).cluster, script[len(history.script(position)) :])


def is_behind(stage: Stage, script: list[str]) -> bool:
    if stage.position >= len(script):
        return False
    taken = stage.history.script(stage.position)
    return taken == script[: len(taken)] and bool(_worth_running(stage.cluster, script[len(taken) :]))


def _worth_running(cluster: Cluster, commands: list[str]) -> str:
    """A prediction whose command was refused is in the script, but made no step."""
    if len(commands) == 1 and not run_step(cluster.copy(), commands[0]).changed:
        return ""
    return "\n".join(commands)
