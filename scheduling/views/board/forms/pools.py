"""Cloning a node, and making or changing a pool."""

from collections.abc import Iterator
from typing import Any

from django.forms import CharField, HiddenInput, ValidationError
from django.utils.translation import gettext_lazy as _

from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.explain.commands import sim
from scheduling.explain.fates import Fate
from scheduling.terminal.sim.pools import DEFAULT_MAX, LONGEST_BOOT
from scheduling.views.board.forms.base import CommandForm, flags
from scheduling.views.board.forms.fields import Bytes, Cpu, Devices, Name, Pairs, Taints, checkbox, number


class CloneForm(CommandForm):
    title = _("Clone %(name)s")
    intro = _("A copy has the same size, labels and taints, and starts without pods.")
    submit = _("Clone")
    target_kinds = ("Node",)

    count = number(_("Copies"), 1, least=1)

    def command(self) -> str:
        count = self.cleaned_data["count"]
        return sim("node", "clone", self.key.name, *flags(count=count if count > 1 else None))


class BoundsForm(CommandForm):
    """The fields that every pool has."""

    intro = _("The cluster autoscaler adds nodes to a pool for Pending pods, and removes those that are not needed.")

    min = number(_("Fewest nodes"), 0)
    max = number(_("Most nodes"), DEFAULT_MAX)
    boot = number(_("Seconds to boot"), pools.BOOT_SECONDS, least=1, max_value=LONGEST_BOOT)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "min" in data and "max" in data and data["max"] < data["min"]:
            wording = _("It cannot be less than “%(field)s”, %(amount)s.")
            self.add_error("max", wording % {"field": self.fields["min"].label, "amount": data["min"]})
        return data

    def bounds(self) -> list[str]:
        data = self.cleaned_data
        boot = f"{data['boot']}s" if data["boot"] != self.initial.get("boot", pools.BOOT_SECONDS) else None
        return flags(min=str(data["min"]), max=str(data["max"]), boot=boot)


class NewPoolForm(BoundsForm):
    submit = _("Add pool")
    field_order = ("name",)

    name = Name(_("Name"), required=True)

    def prepare(self) -> None:
        taken = pools.members(self.cluster.store)
        names = (f"workers-{number}".removesuffix("-1") for number in range(1, len(taken) + 2))
        self.initial["name"] = next(name for name in names if name not in taken)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name in pools.members(self.cluster.store):
            raise ValidationError(_("There is already a pool named %(name)s.") % {"name": name})
        return name


class PoolForm(NewPoolForm):
    title = _("Add a node pool")
    folds = ((_("Labels, taints and other resources"), ("labels", "taints", "resources")),)

    cpu = Cpu("CPU", initial="2", required=True)
    memory = Bytes(_("Memory"), initial="4Gi", required=True)
    labels = Pairs(_("Labels"), "disk=ssd, team=red", wide=True)
    taints = Taints(_("Taints"), "team=red:NoSchedule", wide=True)
    resources = Devices(_("Extended resources"), "nvidia.com/gpu=1")

    def command(self) -> str:
        data = self.cleaned_data
        machine = flags(cpu=data["cpu"], memory=data["memory"], resource=data["resources"], label=data["labels"])
        taints = [f"--taint={taint}" for taint in data["taints"].split(",") if taint]
        return sim("pool", "add", data["name"], *self.bounds(), *machine, *taints)


class PoolLikeForm(NewPoolForm):
    title = _("Make a pool of nodes like %(name)s")
    target_kinds = ("Node",)

    join = checkbox(_("Put this node in the pool"), _("It may then be removed when it is not needed."), initial=True)

    def prepare(self) -> None:
        super().prepare()
        self.initial["min"] = 1

    def command(self) -> str:
        source = flags(**{"join" if self.cleaned_data["join"] else "like": self.key.name})
        return sim("pool", "add", self.cleaned_data["name"], *self.bounds(), *source)


class PoolSizeForm(BoundsForm):
    title = _("Scale the pool %(name)s")
    submit = _("Save")

    pool = CharField(label=_("Pool"), widget=HiddenInput)
    stop = checkbox(_("Stop scaling it"), _("Its nodes stay."))

    def prepare(self) -> None:
        name, store = self.asked.get("pool", ""), self.cluster.store
        if pool := pools.scaling_pools(store).get(name):
            self.initial.update(min=pool["min"], max=pool["max"], boot=pool["boot"])
        else:
            del self.fields["stop"]
            self.initial.update(min=1, max=max(DEFAULT_MAX, len(pools.members(store).get(name, ()))))

    @property
    def heading(self) -> str:
        return self.title % {"name": self.asked.get("pool", "")}

    def clean_pool(self) -> str:
        name: str = self.cleaned_data["pool"]
        if name not in pools.members(self.cluster.store):
            raise ValidationError(_("There is no such pool."))
        return name

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        data = self.cleaned_data
        if not data.get("stop") and len(pools.members(self.cluster.store)[data["pool"]]) > data["max"]:
            yield str(_("The pool is above its maximum. It will not grow, but a node goes only once it is unneeded."))

    def command(self) -> str:
        name = self.cleaned_data["pool"]
        return (
            sim("pool", "remove", name) if self.cleaned_data.get("stop") else sim("pool", "set", name, *self.bounds())
        )
