"""What a command would do, found by running it on a copy."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import Cause
from scheduling.explain.failures import error_lines, explanations, without_echoes
from scheduling.explain.fates import Fate, FateKind, fates
from scheduling.explain.workloads import drain_obstacles, held_by_budgets
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.drain_filters import BARE, DAEMON, LOCAL_STORAGE
from scheduling.terminal.session import run_step

LEAVING = (
    FateKind.PREEMPTED,
    FateKind.LOST,
    FateKind.EVICTED,
    FateKind.DELETED,
    FateKind.STUCK,
    FateKind.STOPPING,
    FateKind.REJECTED,
)
MOVING = (FateKind.MOVED, FateKind.RENEWED, FateKind.PLACED)
WAITING = (FateKind.DISPLACED, FateKind.NOMINATED, FateKind.PENDING)


class Preview(NamedTuple):
    fates: list[Fate]
    error: str = ""  # what the command would complain of; a drain can evict some pods and still fail
    obstacles: tuple[str, ...] = ()  # the same in plain words


def preview(cluster: Cluster, command: str, drained: Key | None = None) -> Preview:
    """Run a command on a copy, and report what it would do. `drained` is the node, if the command is a drain."""
    trial = cluster.copy()
    result = run_step(trial, command)
    found = fates(trial, result.happenings)
    if not result.exit:
        return Preview(found)
    node = trial.store.get(drained) if drained else None
    obstacles = tuple(_drain_obstacles(trial, node, result.hints)) if node else ()
    hints = without_echoes(result.hints, result.stderr)
    return Preview(found, "\n".join(error_lines(result.stderr)), obstacles or tuple(explanations(hints)))


def _drain_obstacles(cluster: Cluster, node: Obj, hints: list[Hint]) -> Iterator[str]:
    """Say what stopped this drain, with the flags that it was given."""
    met, budgets = [hint.message for hint in hints], list(held_by_budgets(cluster, node))
    for obstacle in (DAEMON, LOCAL_STORAGE):
        if obstacle.meaning in met:
            values = {"flag": obstacle.flag, "reason": obstacle.meaning.render(_)}
            yield _("A drain needs --%(flag)s here. %(reason)s") % values
    if BARE.meaning in met:
        yield from (text for text in drain_obstacles(cluster, node) if text not in budgets)
    if all(obstacle.meaning not in met for obstacle in (DAEMON, LOCAL_STORAGE, BARE)):  # or it asked no budget
        yield from budgets


def forecast(fate: Fate) -> tuple[str, str]:
    """A tone, and a few words to put on the pod."""
    if fate.outcome in MOVING and fate.node == fate.data.get("node"):
        return "good", _("replaced")
    if fate.outcome in MOVING:
        return "good", f"→ {fate.node}"
    if fate.outcome in WAITING:
        return "warn", "→ Pending"
    if fate.outcome is FateKind.COUNTDOWN:
        return "warn", _("leaves in %(seconds)s s") % fate.data
    if fate.outcome in (FateKind.STUCK, FateKind.STOPPING):
        return "bad", "Terminating"
    if _is_deleted_by_rollout(fate):
        return "warn", _("replaced")
    if fate.outcome in LEAVING:
        return "bad", _("deleted") if fate.outcome is FateKind.DELETED else _("evicted")
    return "good", _("stays")


def outcome_counts(found: list[Fate]) -> list[tuple[str, str]]:
    """A tone and a phrase for each kind of outcome that would occur."""
    counts = Counter(FateKind.RENEWED if _is_deleted_by_rollout(fate) else fate.outcome for fate in found)
    gone = sum(counts[outcome] for outcome in LEAVING)
    renewed, evicted, displaced = counts[FateKind.RENEWED], counts[FateKind.MOVED], counts[FateKind.DISPLACED]
    placed, waiting = counts[FateKind.PLACED], counts[FateKind.PENDING] + counts[FateKind.NOMINATED]
    later, spared = counts[FateKind.COUNTDOWN], counts[FateKind.SPARED]
    evicted_text = ngettext(
        "%(count)s pod would be evicted and replaced", "%(count)s pods would be evicted and replaced", evicted
    )
    displaced_text = ngettext(
        "%(count)s pod would be replaced by a Pending one",
        "%(count)s pods would be replaced by Pending ones",
        displaced,
    )
    lines = [
        ("bad", gone, ngettext("%(count)s pod would be gone", "%(count)s pods would be gone", gone)),
        ("warn", renewed, ngettext("%(count)s pod would be replaced", "%(count)s pods would be replaced", renewed)),
        ("good", evicted, evicted_text),
        ("warn", displaced, displaced_text),
        ("good", placed, ngettext("%(count)s pod would be placed", "%(count)s pods would be placed", placed)),
        ("warn", waiting, ngettext("%(count)s pod would wait", "%(count)s pods would wait", waiting)),
        ("warn", later, ngettext("%(count)s pod would leave later", "%(count)s pods would leave later", later)),
        ("good", spared, ngettext("%(count)s countdown would stop", "%(count)s countdowns would stop", spared)),
    ]
    told = [(tone, text % {"count": count}) for tone, count, text in lines if count]
    return told or [("", _("No pod would be affected"))]


def _is_deleted_by_rollout(fate: Fate) -> bool:
    """Whether a rollout deleted the pod. A rollout pairs no new pod with the old one, so the two have a fate each."""
    return fate.outcome is FateKind.DELETED and fate.data["cause"] == Cause.ROLLOUT
