"""What the page says of the step shown, and of a command that failed."""

import re

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from scheduling.engine.scheduler.config import get_config
from scheduling.engine.scheduler.running import is_scheduler_stopped
from scheduling.explain.descheduling import command_told
from scheduling.explain.failures import error_lines, explanations, failure_lines
from scheduling.explain.narration import narrate
from scheduling.terminal.sim import faults
from scheduling.views.board.node_names import node_labels, with_labels
from scheduling.views.stage import Stage

EXPLANATIONS_TOLD = 2
BREAK = re.compile(r"sim break \w+/(?P<name>\S+) (?P<fault>\S+)( -n \S+)?")


def failure_of(stage: Stage) -> str:
    """What to say beside the button or form whose command failed."""
    if stage.result is None:
        return ""
    lines = failure_lines(stage.result.hints, stage.result.stderr)
    return "\n".join(lines) or _("The command failed. The terminal has its output.")


def narration_of(stage: Stage) -> str:
    if stage.position > 0:
        return _step_told(stage)
    has_pods = bool(stage.cluster.store.of_kind("Pod"))
    if stage.origin or not stage.can_edit:  # a lab has its own task to set
        return _("Choose a pod to see why it is there.") if has_pods else _("There are no pods yet.")
    if has_pods:
        return _("Pods are programs, and nodes are the machines that run them. Choose a pod to see why it is there.")
    return _("There are no pods yet. Add a workload and watch where the scheduler puts it.")


def _set_scheduler(stage: Stage) -> bool:
    """The command is looked at first, because the earlier cluster may have to be loaded."""
    return "scheduler" in stage.command and get_config(stage.previous()) != get_config(stage.cluster)


def _switched_scheduler(stage: Stage) -> bool:
    return "sim " in stage.command and is_scheduler_stopped(stage.previous()) != is_scheduler_stopped(stage.cluster)


def _fault_to_come(command: str) -> str:
    """What *Break it* did, for the faults that the board does not show at once."""
    asked = BREAK.fullmatch(command.strip())
    if asked and asked["fault"] == "crash":
        text, seconds = _("%(name)s now crashes %(seconds)s s after each start."), faults.CRASH_SECONDS
    elif asked and asked["fault"] == "slow-stop":
        text, seconds = _("%(name)s now takes %(seconds)s s to stop."), faults.STOP_SECONDS
    else:
        return ""
    return text % {"name": asked["name"], "seconds": seconds}


def _step_told(stage: Stage) -> str:
    """A command can change things and still fail, as a blocked drain does."""
    result = stage.place.state.step.result
    if not (result.exit or stage.happenings) and _set_scheduler(stage):
        return _("The scheduler's settings were saved. They count from the next pod on: running pods stay.")
    if not result.exit and _switched_scheduler(stage):
        switched = _("The scheduler runs again.")
        if is_scheduler_stopped(stage.cluster):
            switched = _("The scheduler is stopped. Running pods stay, and new ones will wait.")
        told = narrate(stage.cluster, stage.happenings, is_whole_step=False) if stage.happenings else ""
        return format_html("{} {}", switched, told)
    is_descheduler = "sim descheduler" in stage.command and not result.exit
    if is_descheduler and (said := command_told(stage.command, stage.previous(), stage.cluster, stage.happenings)):
        told = narrate(stage.cluster, stage.happenings, is_whole_step=False) if stage.happenings else ""
        return format_html("{} {}", " ".join(said), told)
    if not result.exit or not result.stderr.strip():
        told = narrate(stage.cluster, stage.happenings, before=stage.previous())
        told = mark_safe(with_labels(conditional_escape(told), node_labels(stage.cluster)))
        return format_html("{} {}", fault, told) if (fault := _fault_to_come(stage.command)) else told
    complaint = " ".join(explanations(result.hints, stage.cluster)[:EXPLANATIONS_TOLD] or error_lines(result.stderr))
    told = narrate(stage.cluster, stage.happenings, is_whole_step=False) if stage.happenings else ""
    return format_html('{} <b class="bad">{}</b> {}', told, _("The command failed."), complaint)
