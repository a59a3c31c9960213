"""The form that puts a load on a workload, or takes it off."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scheduling.engine.api.objects import dig
from scheduling.engine.api.quantity import format_quantity
from scheduling.engine.api.resources import amount, pod_amounts
from scheduling.engine.load import RESOURCES, load_of
from scheduling.explain.commands import in_namespace, sim
from scheduling.explain.fates import Fate
from scheduling.explain.phrases import number as amount_text
from scheduling.explain.phrases import quantity
from scheduling.explain.workloads import pods_of
from scheduling.terminal.sim.load import DAY, SHORTEST_WAVE, SPIKE_SECONDS
from scheduling.views.board.forms.base import CommandForm, flags
from scheduling.views.board.forms.fields import Bytes, Cpu, Explained, number, radios
from scheduling.views.board.owners import WORKLOAD_KINDS

SHAPES = {
    "steady": Explained(_("Steady"), _("The same at every moment.")),
    "spike": Explained(_("A spike"), _("The peak at once, and then the base.")),
    "wave": Explained(_("A daily wave"), _("From the base up to the peak and back, again and again.")),
    "off": Explained(_("Off"), _("Takes the load off.")),
}
USUAL_CPU = 500  # for pods that request none


class LoadForm(CommandForm):
    title = _("Load on %(name)s")
    intro = _("A load is work that its pods share. The board then shows what is used beside what is requested.")
    submit = _("Apply")
    target_kinds = (*WORKLOAD_KINDS, "Pod")

    pattern = radios(_("Shape"), SHAPES, "steady")
    cpu = Cpu(_("Total CPU"), "500m")
    memory = Bytes(_("Total memory"), "512Mi")
    base_cpu = Cpu(_("Base CPU"), help_text=_("A fifth of the peak, if left empty."))
    base_memory = Bytes(_("Base memory"))
    spike_minutes = number(_("Minutes at the peak"), SPIKE_SECONDS // 60, least=1)
    wave_minutes = number(_("Minutes per wave"), DAY // 60, least=SHORTEST_WAVE // 60)

    def prepare(self) -> None:
        self.load = load_of(self.cluster.store, self.key)
        if self.load is None:
            self.offer("pattern", [(name, label) for name, label in SHAPES.items() if name != "off"])
            self.initial["cpu"] = amount_text("cpu", self._requested("cpu") // 2 or USUAL_CPU)
        else:
            self._fill_in()
        shape = self.data.get("pattern")
        for name in (*RESOURCES, "base_cpu", "base_memory"):
            is_hidden = shape == "off" or (shape == "steady" and name not in RESOURCES)
            self.fields[name].disabled = self.is_bound and is_hidden
        self.only_with("spike_minutes", "pattern", "spike")
        self.only_with("wave_minutes", "pattern", "wave")

    def _fill_in(self) -> None:
        assert self.load
        shape = self.initial["pattern"] = self.load["shape"]
        for prefix, amounts in (("", self.load["peak"]), ("base_", {} if shape == "steady" else self.load["base"])):
            for resource, size in amounts.items():
                text = amount_text(resource, size) if resource == "cpu" else format_quantity(size, binary=True)
                self.initial[prefix + resource] = text
        if shape != "steady":
            self.initial[f"{shape}_minutes"] = -(-self.load["seconds"] // 60)

    def _requested(self, resource: str) -> int:
        """What the workload's pods request together."""
        pods = [self.target] if self.key.kind == "Pod" else pods_of(self.cluster, self.target)
        running = (pod for pod in pods if dig(pod, "status", "phase") == "Running")
        return sum(pod_amounts(pod["spec"]).get(resource, 0) for pod in running)

    def clean(self) -> dict[str, Any]:
        shape = self.cleaned_data.get("pattern")
        if shape != "off":
            self.require_one(*RESOURCES)
        for resource in RESOURCES if shape in ("spike", "wave") else ():
            self.check_order(f"base_{resource}", resource)
        return self.cleaned_data

    def command(self) -> str:
        data, shape = self.cleaned_data, self.cleaned_data["pattern"]
        words = ["--off"]
        if shape != "off":
            words = flags(cpu=data["cpu"], memory=data["memory"], container=self.load and self.load.get("container"))
        if shape in ("spike", "wave"):
            words += flags(shape=shape, **{f"base_{name}": data[name] and data[f"base_{name}"] for name in RESOURCES})
            seconds = 60 * data[f"{shape}_minutes"]
            flag, usual = ("for", SPIKE_SECONDS) if shape == "spike" else ("period", DAY)
            words += [f"--{flag}={seconds // 60}m"] if seconds != usual else []
        target = f"{self.key.kind.lower()}/{self.key.name}"
        return sim("load", target, *words, *in_namespace(self.cluster, self.key.namespace))

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        for resource in RESOURCES if self.cleaned_data["pattern"] != "off" else ():
            if (text := self.cleaned_data[resource]) and (requested := self._requested(resource)):
                wording = gettext("That is %(percent)s%% of the %(amount)s that its running pods request.")
                percent = 100 * amount(resource, text) // requested
                yield wording % {"percent": percent, "amount": quantity(resource, requested)}
