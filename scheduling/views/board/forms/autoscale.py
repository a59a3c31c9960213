"""Giving a workload a HorizontalPodAutoscaler."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from scheduling.engine.api.autoscalers import HPA
from scheduling.engine.api.pods import stated
from scheduling.engine.load import load_of
from scheduling.engine.usage import is_measured, lasting_containers
from scheduling.explain.fates import Fate
from scheduling.explain.workloads import pods_of
from scheduling.views.board.commands import kubectl_on
from scheduling.views.board.forms.base import CommandForm, flags
from scheduling.views.board.forms.fields import number
from scheduling.views.board.objects import SCALABLE_KINDS


class AutoscaleForm(CommandForm):
    title = _("Autoscale %(name)s")
    submit = _("Create")
    intro = _("A HorizontalPodAutoscaler adds and removes pods to keep their CPU use near a share of their request.")
    target_kinds = SCALABLE_KINDS

    least = number(_("Fewest pods"), 1, least=1)
    most = number(_("Most pods"), 6, least=1)
    percent = number(_("Target, in percent of the CPU request"), 50, least=1, max_value=10_000)

    def prepare(self) -> None:
        self.initial["most"] = max(6, 2 * self.target["spec"]["replicas"])

    def clean(self) -> None:
        least, most = self.cleaned_data.get("least"), self.cleaned_data.get("most")
        if least and most and most < least:
            wording = _("It cannot be less than “%(field)s”, %(amount)s.")
            self.add_error("most", wording % {"field": self.fields["least"].label, "amount": least})

    def command(self) -> str:
        data, is_taken = self.cleaned_data, self.cluster.store.get(self.key._replace(kind=HPA))
        name = self.free_name(self.key.name, HPA) if is_taken else ""
        options = flags(cpu=f"{data['percent']}%", min=data["least"], max=data["most"], name=name)
        return kubectl_on(self.cluster, "autoscale", self.key, *options)

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        pod = next(iter(pods_of(self.cluster, self.target)), self.target["spec"]["template"])  # with any defaults
        holders = [pod["spec"]] if "cpu" in stated(pod["spec"], "requests") else lasting_containers(pod)
        if any("cpu" not in stated(each, "requests") for each in holders):
            yield str(_("A container requests no CPU, so there is nothing to take a percentage of."))
        elif not is_measured(self.cluster):
            yield str(_("Nothing is measured until a workload has a load, so this autoscaler only keeps its bounds."))
        elif load_of(self.cluster.store, self.key) is None:
            yield str(_("It has no load, so each pod uses all that it requests."))
