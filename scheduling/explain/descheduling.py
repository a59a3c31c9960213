"""What the descheduler did in a step, and why it evicted a pod."""

import re

from django.utils.translation import gettext as _

from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.descheduler import schedule_of
from scheduling.engine.descheduler.grounds import sentence
from scheduling.engine.happening_data import Ground, Removal
from scheduling.engine.happenings import Happening, What
from scheduling.explain import phrases

RUNS = re.compile(r"\bsim descheduler (run|start)\b(?!.*\s(-h|--help)\b)")


def ground_text(ground: Ground) -> str:
    values = {"node": ground["values"]["node"], "plugin": ground["plugin"], "reason": sentence(ground).render(_)}
    return _("Evicted from %(node)s by the descheduler's %(plugin)s. %(reason)s") % values


def plugins_that_evicted(happenings: list[Happening]) -> str:
    removals = (each.read(Removal) for each in happenings if each.what is What.EVICTED)
    return phrases.listing(removal["descheduler"]["plugin"] for removal in removals if "descheduler" in removal)


def schedule_text(cluster: Cluster) -> str:
    """How often the descheduler runs, or nothing if it does not."""
    schedule = schedule_of(cluster)
    if schedule is None:
        return ""
    seconds = schedule["interval"]
    is_round = seconds % (3600 if seconds >= 2 * 3600 else 60) == 0
    time = phrases.long_duration(seconds) if is_round else phrases.duration(seconds)
    return _("The descheduler runs every %(time)s.") % {"time": time}


def command_told(command: str, before: Cluster, after: Cluster, happenings: list[Happening]) -> list[str]:
    """What a `sim descheduler` command did that no pod shows."""
    told = []
    if schedule_of(before) != schedule_of(after):
        told.append(schedule_text(after) or _("The descheduler is stopped."))
    if RUNS.search(command) and not plugins_that_evicted(happenings):
        told.append(_("The descheduler evicted nothing."))
    return told
