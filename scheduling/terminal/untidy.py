"""Advice on YAML that is damaged, or that is something other than a manifest."""

import shlex

from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.manifests.contents import is_dump, is_scenario, is_simulator_export, lone_value, pod_fragment
from scheduling.manifests.repair import LONGEST, Repair, repair
from scheduling.terminal.descheduler.finding import HELM_KEY, holds_policy
from scheduling.terminal.invocation import Hint, Need
from scheduling.terminal.paste import heredoc

REPAIR_COST = 10  # for each character
FRAGMENT = Message("This is only a piece of a pod's spec. It has to go into a pod or a workload.")
SCENARIO = Message("This is a scenario file. Open it with Import, or play it with clustersim run.")


def text_hints(cluster: Cluster, text: str, file: str | None) -> list[Hint]:
    """Advice on text that is damaged or is no manifest.

    Empty for clean manifests. `file` is None for text that was piped in.
    """
    value = lone_value(text) if len(text) <= LONGEST else None
    if is_dump(text) or is_simulator_export(value):
        advice = Message("This was exported from a cluster. sim import keeps its placements and owners.")
        return [Hint(advice, Message("Import it"), shlex.join(["sim", "import", file])) if file else Hint(advice)]
    if hints := repair_hints(cluster, text, file):
        return hints
    if pod_fragment(value):
        return [fragment_hint(text, file)]
    return [Hint(SCENARIO)] if is_scenario(value) else []


def fragment_hint(text: str, file: str | None) -> Hint:
    return Hint(FRAGMENT, Message("Choose where it goes"), _editor_command(text, file))


def repair_hints(cluster: Cluster, text: str, file: str | None) -> list[Hint]:
    """A hint for each cause of damage, the last offering the repaired text."""
    if HELM_KEY in text and len(text) <= LONGEST and holds_policy(lone_value(text)):
        return []  # a chart's values look like a pod that has lost its indentation
    found = counted_repair(cluster, text)
    if found is None:
        return []
    *others, last = found.causes
    need = Need("repair", file or "", text, found.text)
    offer = Hint(last, Message("Look over the repair"), _editor_command(found.text, file), need)
    return [*(Hint(cause, need=need) for cause in others), offer]


def counted_repair(cluster: Cluster, text: str) -> Repair | None:
    cluster.spend(REPAIR_COST * min(len(text), LONGEST))
    return repair(text)


def _editor_command(text: str, file: str | None) -> str:
    """The command that opens the editor on a repair. For a file, the editor makes the offer itself."""
    return shlex.join(["vim", file]) if file else heredoc("vim -", text)
