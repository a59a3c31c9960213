"""The descheduler: a policy, its preview, and when to run it."""

from contextlib import suppress

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scheduling.engine.api.objects import Key
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.descheduler import schedule_of
from scheduling.engine.descheduler.forecast import Forecast, forecast
from scheduling.engine.limits import LimitExceeded
from scheduling.explain import phrases
from scheduling.explain.commands import sim
from scheduling.explain.descheduling import schedule_text
from scheduling.manifests.fields import FieldError
from scheduling.terminal.descheduler.finding import MENTION
from scheduling.terminal.descheduler.offer import command_for
from scheduling.terminal.descheduler.reading import Reading, read_policy
from scheduling.terminal.descheduler.ready import ready_policy
from scheduling.terminal.files import FILE_RECORDS
from scheduling.views.board.forms.base import CommandForm
from scheduling.views.board.forms.fields import Explained, radios

RUNNING, FILE = "running", "file:"
GROUPS_SHOWN = 12
POLICIES = {
    "balance": Explained(_("Relieve full nodes"), _("From nodes over 50% requested, if another is under 20%.")),
    "duplicates": Explained(_("Separate replicas"), _("No node keeps more than its share of a workload.")),
    "rules": Explained(_("Enforce rules again"), _("Taints, affinity and spread that no longer hold.")),
    "pack": Explained(_("Clear quiet nodes"), _("Those under 20% requested. It needs MostAllocated to work.")),
}


class DeschedulerForm(CommandForm):
    title = _("Descheduler")
    submit = _("Run")
    intro = _(
        "The scheduler never moves a pod. The descheduler evicts some, so that their replacements are placed anew."
    )
    has_preview = True
    details_template = "board/dialogs/descheduler.html"

    policy = radios(_("Policy"), POLICIES, "balance")
    when = forms.ChoiceField(label=_("When"), choices={"run": _("Once"), "start": _("Every 5 minutes")}, initial="run")

    def prepare(self) -> None:
        files = sorted(FILE_RECORDS.all(self.cluster.store).items())
        self.texts = {FILE + key.name: file["text"] for key, file in files if MENTION.search(file["text"])}
        own = {choice: Explained(choice.removeprefix(FILE), _("A file of this scenario.")) for choice in self.texts}
        if schedule_of(self.cluster):
            own = {RUNNING: Explained(_("The running policy"), schedule_text(self.cluster)), **own}
        self.offer("policy", (own | POLICIES).items())
        self.initial["policy"] = next(iter(own | POLICIES))

    def command(self) -> str:
        choice, verb = self.cleaned_data["policy"], self.cleaned_data["when"]
        if choice == RUNNING:
            return sim("descheduler", verb)
        if choice in POLICIES:
            return command_for(verb, None, ready_policy(choice))
        return sim("descheduler", verb, *["--"] * choice.startswith(f"{FILE}-"), choice.removeprefix(FILE))

    def details(self) -> dict[str, object]:
        trial = self.cluster.copy()
        with suppress(FieldError, LimitExceeded):  # the command's own preview tells of these
            reading = self._reading(trial)
            faults = {"ignored": list(map(_fault, reading.ignored)), "skipped": list(map(_fault, reading.skipped))}
            return faults | _told(forecast(trial, reading.policy))
        return {}

    def _reading(self, trial: Cluster) -> Reading:
        choice, schedule = self.cleaned_data["policy"], schedule_of(trial)
        if schedule and choice == RUNNING:
            return Reading(schedule["policy"], schedule["text"], [], [])
        return read_policy(trial, self.texts.get(choice) or ready_policy(choice))


def _fault(error: FieldError) -> tuple[int | None, str]:
    return error.line, error.message if isinstance(error.message, str) else error.message.render(gettext)


def _told(found: Forecast) -> dict[str, object]:
    groups: dict[tuple[str, str, bool], list[Key]] = {}
    for move in found.moves:
        groups.setdefault((move.why.render(gettext), move.then.render(gettext), move.is_in_vain), []).append(move.pod)
    moves = [(_names(pods), *texts) for texts, pods in groups.items()]
    return {
        "findings": [finding.render(gettext) for _plugin, finding in found.findings],
        "moves": moves[:GROUPS_SHOWN],
        "more": sum(map(len, list(groups.values())[GROUPS_SHOWN:])),
        "staying": [(_names(pods), why.render(gettext)) for why, pods in list(found.staying.items())[:GROUPS_SHOWN]],
    }


def _names(pods: list[Key]) -> str:
    return phrases.listing(phrases.short_name(pod.name) for pod in pods)
