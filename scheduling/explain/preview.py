"""What a command would do, found by running it on a copy."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.objects import Key
from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import Cause
from scheduling.explain.fates import Fate, Outcome, fates
from scheduling.explain.workloads import drain_obstacles
from scheduling.terminal.session import run_step

LEAVING = (Outcome.PREEMPTED, Outcome.LOST, Outcome.EVICTED, Outcome.DELETED, Outcome.STUCK, Outcome.REJECTED)
MOVING = (Outcome.MOVED, Outcome.RENEWED, Outcome.PLACED)
WAITING = (Outcome.DISPLACED, Outcome.PENDING)


class Preview(NamedTuple):
    fates: list[Fate]
    error: str = ""  # what the command would complain of; a drain can evict some pods and still fail
    obstacles: tuple[str, ...] = ()  # the same in plain words, where a node is left half drained


def preview(cluster: Cluster, command: str, drained: Key | None = None) -> Preview:
    """`drained` is the node, if the command is a drain."""
    trial = cluster.copy()
    result = run_step(trial, command)
    found = fates(trial, result.happenings)
    if not result.exit:
        return Preview(found)
    node = trial.store.get(drained) if drained else None
    return Preview(found, result.stderr.strip(), tuple(drain_obstacles(trial, node)) if node else ())


def forecast(fate: Fate) -> tuple[str, str]:
    """A tone, and a few words to put on the pod."""
    if fate.outcome in MOVING:
        return "good", f"→ {fate.node}"
    if fate.outcome in WAITING:
        return "warn", "→ Pending"
    if fate.outcome is Outcome.COUNTDOWN:
        return "warn", _("leaves in %(seconds)s s") % fate.data
    if fate.outcome is Outcome.STUCK:
        return "bad", "Terminating"
    if _is_rolled_away(fate):
        return "warn", _("replaced")
    if fate.outcome in LEAVING:
        return "bad", _("deleted") if fate.outcome is Outcome.DELETED else _("evicted")
    return "good", _("stays")


def tally(found: list[Fate]) -> list[tuple[str, str]]:
    """A tone and a phrase for each kind of outcome that would occur."""
    rolled = sum(map(_is_rolled_away, found))
    leave, move, place, wait, later = (
        sum(fate.outcome in outcomes and not _is_rolled_away(fate) for fate in found)
        for outcomes in (LEAVING, [Outcome.MOVED, Outcome.RENEWED], [Outcome.PLACED], WAITING, [Outcome.COUNTDOWN])
    )
    lines = [
        ("bad", leave, ngettext("%(count)s pod would be gone", "%(count)s pods would be gone", leave)),
        ("warn", rolled, ngettext("%(count)s pod would be replaced", "%(count)s pods would be replaced", rolled)),
        ("good", move, ngettext("%(count)s pod would move", "%(count)s pods would move", move)),
        ("good", place, ngettext("%(count)s pod would be placed", "%(count)s pods would be placed", place)),
        ("warn", wait, ngettext("%(count)s pod would wait", "%(count)s pods would wait", wait)),
        ("warn", later, ngettext("%(count)s pod would leave later", "%(count)s pods would leave later", later)),
    ]
    return [(tone, text % {"count": count}) for tone, count, text in lines if count] or [("", _("No pod would move"))]


def _is_rolled_away(fate: Fate) -> bool:
    """A rollout pairs no new pod with the old one, so the two have a fate each."""
    return fate.outcome is Outcome.DELETED and fate.data["cause"] == Cause.ROLLOUT
