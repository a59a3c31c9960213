"""Changing an object that exists."""

import json

from django.utils.translation import gettext_lazy as _

from scheduling.engine.api.kinds import template_path
from scheduling.engine.api.objects import ZONE_LABEL, dig, labels_of
from scheduling.engine.api.taints import EFFECTS, untolerated
from scheduling.views.board.actions import ROLLING_KINDS
from scheduling.views.board.commands import kubectl_on
from scheduling.views.board.forms.base import CommandForm, flags
from scheduling.views.board.forms.fields import LabelKey, LabelValue, Word, number, select
from scheduling.views.board.forms.tolerations import TolerationFields, toleration_for
from scheduling.views.board.objects import SCALABLE_KINDS


class LabelForm(CommandForm):
    title = _("Label %(name)s")
    submit = _("Add label")
    intro = _("Selectors, affinity and spread rules find nodes and pods by their labels.")
    target_kinds = ("Node", "Pod")
    has_preview = True
    key_field = "label_key"

    label_key = LabelKey(_("Key"), "disk", required=True)
    value = LabelValue(_("Value"), "ssd")

    def prepare(self) -> None:
        pairs = [pair for obj in self.cluster.store.all(self.key.kind) for pair in labels_of(obj).items()]
        self.suggest("label_key", [ZONE_LABEL, *(key for key, _value in pairs)])

    def command(self) -> str:
        key, value = self.cleaned_data["label_key"], self.cleaned_data["value"]
        return kubectl_on(
            self.cluster, "label", self.key, f"{key}={value}", *flags(overwrite=key in labels_of(self.target))
        )


class TolerationForm(TolerationFields):
    title = _("Add a toleration to %(name)s")
    submit = _("Add toleration")
    intro = _("A toleration allows a pod onto a tainted node. It does not draw the pod there.")
    target_kinds = ("Pod", *SCALABLE_KINDS, *ROLLING_KINDS)
    has_preview = True

    @property
    def path(self) -> tuple[str, ...]:
        return (*(template_path(self.key.kind) or ()), "spec", "tolerations")

    def prepare(self) -> None:
        """Starts from a taint that is in the way; a control plane's is the least likely to be meant."""
        taints = untolerated(self.cluster_taints().values(), dig(self.target, *self.path, default=[]), EFFECTS)
        self.suggest("toleration_key", (taint["key"] for taint in taints))
        self.suggest("value", filter(None, (taint.get("value") for taint in taints)))
        if taints:
            likely = min(taints, key=lambda taint: (taint["effect"] == "PreferNoSchedule", "/" in taint["key"]))
            self.initial.update(toleration_for(likely), toleration_key=likely["key"])

    def clean(self) -> None:
        self.require_key()

    def command(self) -> str:
        path, toleration = "/" + "/".join(self.path), self.toleration()
        change = (
            {"path": f"{path}/-", "value": toleration}
            if dig(self.target, *self.path)
            else {"path": path, "value": [toleration]}
        )
        patch = json.dumps([{"op": "add", **change}], separators=(",", ":"), ensure_ascii=False)
        return kubectl_on(self.cluster, "patch", self.key, "--type=json", "-p", patch)


class ScaleForm(CommandForm):
    title = _("Scale %(name)s")
    submit = _("Scale")
    target_kinds = SCALABLE_KINDS

    replicas = number(_("Replicas"), 1)

    def prepare(self) -> None:
        self.initial["replicas"] = self.target["spec"]["replicas"]

    def command(self) -> str:
        return kubectl_on(self.cluster, "scale", self.key, *flags(**self.cleaned_data))


class ImageForm(CommandForm):
    title = _("Set the image of %(name)s")
    submit = _("Set image")
    intro = _("A change to the pod template starts a rollout: new pods take the place of the old ones.")
    target_kinds = ROLLING_KINDS

    image = Word(_("Image"), required=True)
    container = select(_("Container"), required=True)

    def prepare(self) -> None:
        containers = self.target["spec"]["template"]["spec"]["containers"]
        self.offer("container", ((container["name"], container["name"]) for container in containers))
        self.initial["image"] = containers[0].get("image")

    def command(self) -> str:
        return kubectl_on(self.cluster, "set image", self.key, "{container}={image}".format(**self.cleaned_data))
