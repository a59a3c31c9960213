"""The scheduler's strategy and weights."""

from django.utils.translation import gettext_lazy as _

from scheduling.engine.api.objects import dig
from scheduling.engine.scheduler.config import profiles
from scheduling.engine.scheduler.plugins import WEIGHTS
from scheduling.engine.scheduler.profile import Profile
from scheduling.engine.scheduler.shape import DEFAULT_SCHEDULER
from scheduling.explain.commands import sim
from scheduling.views.board.forms.base import CommandForm, flags
from scheduling.views.board.forms.fields import Explained, Text, number, radios

PLUGINS = tuple(plugin.name for plugin in WEIGHTS)
CURVED = "RequestedToCapacityRatio"
STRATEGIES = {
    "LeastAllocated": Explained("LeastAllocated", _("Prefers the emptiest node, which spreads the load. The default.")),
    "MostAllocated": Explained("MostAllocated", _("Prefers the fullest node, which packs pods together.")),
    CURVED: Explained(CURVED, _("Scores a node by a curve of your own.")),
}


class SchedulerForm(CommandForm):
    title = _("Scheduler settings")
    submit = _("Save")
    intro = _("These decide among the nodes that fit. Running pods stay where they are.")
    folds = ((_("Weight of each score (0 turns it off)"), PLUGINS),)

    strategy = radios(_("Strategy"), STRATEGIES, "LeastAllocated")
    shape = Text(_("Curve"), wide=True, initial="0=0,100=10", help_text=_("Percent used = score from 0 to 10."))

    def prepare(self) -> None:
        profile = profiles(self.cluster).get(DEFAULT_SCHEDULER) or Profile.of({})
        scoring = dig(profile.args, "NodeResourcesFit", "scoringStrategy", default={})
        self.initial["strategy"] = scoring.get("type", "LeastAllocated")
        if points := dig(scoring, "requestedToCapacityRatio", "shape"):
            self.initial["shape"] = ",".join(f"{one.get('utilization', 0)}={one.get('score', 0)}" for one in points)
        for plugin in PLUGINS:
            self.fields[plugin] = number(plugin, profile.weights.get(plugin, 0))

    def command(self) -> str:
        data = self.cleaned_data
        shape = flags(shape=data["shape"]) if data["strategy"] == CURVED else []
        strategy = sim("scheduler", "strategy", data["strategy"], *shape)
        weights = [f"{plugin}={data[plugin]}" for plugin in PLUGINS if plugin in self.changed_data]
        if not weights:
            return strategy
        weighing = sim("scheduler", "weight", *weights)
        return f"{strategy} && {weighing}" if {"strategy", "shape"} & set(self.changed_data) else weighing
