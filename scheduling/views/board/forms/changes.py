"""Changing an object that exists."""

from collections.abc import Iterator

from django import forms
from django.utils.translation import gettext_lazy as _

from scheduling.engine.api.matching import wants_node
from scheduling.engine.api.objects import ZONE_LABEL, Key, Obj, dig, key_of, labels_of
from scheduling.engine.api.taints import EFFECTS, first_toleration, taint_text, untolerated
from scheduling.engine.controllers.pod_autoscaler import autoscalers_of
from scheduling.engine.controllers.pod_autoscaler.memory import recall
from scheduling.engine.controllers.taint_eviction import countdown
from scheduling.explain.fates import Fate
from scheduling.explain.phrases import short_name, timed_toleration_text
from scheduling.explain.shadowing import SECONDS, are_rivals, covers, match_scope, with_toleration
from scheduling.explain.tolerance import near_miss, own_tolerations
from scheduling.explain.workloads import pods_of
from scheduling.views.board.actions import ROLLING_KINDS
from scheduling.views.board.commands import kubectl_on
from scheduling.views.board.forms.base import CommandForm, flags
from scheduling.views.board.forms.fields import Explained, Image, LabelKey, LabelValue, checkbox, number, radios, select
from scheduling.views.board.forms.tolerations import TolerationFields, overruled_notes, toleration_for
from scheduling.views.board.objects import SCALABLE_KINDS
from scheduling.views.board.tolerations import identity, patch_command, tolerations_of, tolerations_path

FIXED_ON_A_POD = _(
    "A pod can gain tolerations, and their tolerationSeconds can be changed. Any other change takes a new pod."
)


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

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        key, value = self.cleaned_data["label_key"], self.cleaned_data["value"]
        if (old := labels_of(self.target).get(key, value)) != value:
            yield _("This replaces “%(old)s”.") % {"old": f"{key}={old}"}


class TolerationForm(TolerationFields):
    """Adds a toleration or, given `old`, changes or removes that one. Given one `pod` of a workload, it asks which."""

    title = _("Add a toleration to %(name)s")
    submit = _("Add toleration")
    intro = _("A toleration allows a pod onto a tainted node. It does not draw the pod there.")
    target_kinds = ("Pod", *SCALABLE_KINDS, *ROLLING_KINDS)
    has_preview = True

    scope = radios(_("Apply it to"), {}, "workload")
    remove = checkbox(_("Remove this toleration"))
    pod = forms.CharField(required=False, widget=forms.HiddenInput)
    old = forms.CharField(required=False, widget=forms.HiddenInput)

    @property
    def path(self) -> tuple[str, ...]:
        return tolerations_path(self.holder["kind"])

    @property
    def holder(self) -> Obj:
        """The pod or the workload that the command changes."""
        return self.subject if self.data.get("scope") == "pod" else self.target

    def prepare(self) -> None:
        # What the form was opened from. The workload outlasts its pod, which may go while the form is open.
        self.subject = self.cluster.store.get(Key("Pod", self.key.namespace, self.asked.get("pod", ""))) or self.target
        present = [*tolerations_of(self.subject), *tolerations_of(self.target)]
        self.changed = next((each for each in present if identity(each) == self.asked.get("old")), None)
        timer = countdown(self.cluster, key_of(self.subject)) if self.subject["kind"] == "Pod" else None
        self._offer_scopes(bool(timer))
        if self.asked.get("old"):
            self.title, self.submit = _("Change a toleration"), _("Save")
        elif "scope" in self.fields:
            self.title = _("Add a toleration")
        if self.changed and self.key.kind == "Pod":
            self.intro = FIXED_ON_A_POD
        if not self.changed or self.key.kind == "Pod":
            del self.fields["remove"]
        taints = untolerated(self.cluster_taints().values(), tolerations_of(self.subject), EFFECTS)
        taints = [timer["taint"], *taints] if timer else self._likeliest_first(taints)
        self.suggest("toleration_key", (taint["key"] for taint in taints))
        self.suggest("value", filter(None, (taint.get("value") for taint in taints)))
        # Under a countdown it opens on the toleration that counts, without its time: that stops the countdown.
        counting = first_toleration(tolerations_of(self.subject), timer["taint"]) if timer else None
        if start := self.changed or counting or next(map(toleration_for, taints), None):
            self.initial.update(start, toleration_key=start.get("key"), seconds=dig(self.changed, SECONDS))

    def _offer_scopes(self, is_counting: bool) -> None:
        if not self.asked.get("pod"):
            del self.fields["scope"]
            return
        workload = Explained(f"{self.key.kind} {self.key.name}", _("The template of all its pods."))
        pod = Explained(
            _("Only the pod %(name)s") % {"name": short_name(self.asked["pod"])},
            _("A pod that replaces it will not have the change."),
        )
        self.offer("scope", {"workload": workload, "pod": pod}.items())
        # A rollout may not reach the pod before its time is up.
        if is_counting or (self.changed and self.changed not in tolerations_of(self.target)):
            self.initial["scope"] = "pod"

    def _likeliest_first(self, taints: list[Obj]) -> list[Obj]:
        """Sort taints by how likely each is to be meant.

        Those of the nodes that the pod selects come first, then near misses. A control plane's is seldom meant.
        """
        spec = dig(self.subject, *tolerations_path(self.subject["kind"])[:-1])
        nodes = (node for node in self.cluster.store.all("Node") if wants_node(spec, node))
        in_the_way = {taint_text(taint) for node in nodes for taint in dig(node, "spec", "taints", default=[])}
        own = own_tolerations(tolerations_of(self.subject))

        def unlikeliness(taint: Obj) -> tuple[bool, ...]:
            is_soft, is_built_in = taint["effect"] == "PreferNoSchedule", "/" in taint["key"]
            return is_soft, taint_text(taint) not in in_the_way, is_built_in, near_miss(own, taint) is None

        return sorted(taints, key=unlikeliness)

    def clean_scope(self) -> str:
        scope: str = self.cleaned_data["scope"]
        if scope == "pod" and self.subject is self.target:
            raise forms.ValidationError(_("That pod no longer exists."))
        return scope

    def clean(self) -> None:
        self.require_key()
        if not self.errors and (problem := self._problem()):
            self.add_error(None, problem)

    def _problem(self) -> str:
        present, new = tolerations_of(self.holder), self.toleration()
        is_removal, is_there = self.cleaned_data.get("remove"), self.changed in present
        if (self.cleaned_data["old"] and not self.changed) or (is_removal and not is_there):
            return _("%(name)s does not have that toleration.") % self.holder["metadata"]
        is_reworded = self.changed and is_there and match_scope(self.changed) != match_scope(new)
        if self.holder["kind"] == "Pod" and (is_removal or is_reworded):
            return str(FIXED_ON_A_POD)
        first = next((each for each in present if covers(each, new) or are_rivals(each, new)), None)
        if first and not (is_removal or is_reworded or are_rivals(first, new)):
            values = {**self.holder["metadata"], "toleration": timed_toleration_text(first)}
            return _("%(name)s tolerates that already, through %(toleration)s.") % values
        return ""

    def _wanted(self) -> list[Obj]:
        present = tolerations_of(self.holder)
        if self.cleaned_data.get("remove"):
            return [each for each in present if each != self.changed]
        return with_toleration(present, self.toleration(), self.changed, only_adds=self.holder["kind"] == "Pod")

    def command(self) -> str:
        patch = patch_command(self.cluster, self.holder, self._wanted())
        is_left_waiting = self.holder is not self.subject and "nodeName" not in self.subject["spec"]
        # Only these two replace a Pending pod by themselves when its template changes.
        if is_left_waiting and self.key.kind not in ("Deployment", "DaemonSet"):
            return f"{patch} && {kubectl_on(self.cluster, 'delete', key_of(self.subject))}"
        return patch

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        if not self.cleaned_data.get("remove"):
            others = [each for each in tolerations_of(self.holder) if each != self.changed]
            yield from overruled_notes(others, self._wanted(), self.toleration())
        if self.subject["kind"] != "Pod":
            if not fates and pods_of(self.cluster, self.target):
                yield str(_("Its present pods keep their tolerations. Only new ones get the change."))
        elif all(fate.uid != self.subject["metadata"]["uid"] for fate in fates):
            if self.holder is not self.subject:
                name = short_name(self.subject["metadata"]["name"])
                yield _("%(pod)s keeps its tolerations until it is replaced.") % {"pod": name}
            elif timer := countdown(self.cluster, key_of(self.subject)):
                wording = _("Its countdown runs on. To stop it, tolerate %(taint)s with no tolerationSeconds.")
                yield wording % {"taint": taint_text(timer["taint"])}


class ScaleForm(CommandForm):
    title = _("Scale %(name)s")
    submit = _("Scale")
    target_kinds = SCALABLE_KINDS

    replicas = number(_("Replicas"), 1)

    def prepare(self) -> None:
        self.initial["replicas"] = self.target["spec"]["replicas"]

    def command(self) -> str:
        return kubectl_on(self.cluster, "scale", self.key, *flags(**self.cleaned_data))

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        if self.cleaned_data["replicas"] and any(
            recall(self.cluster, each) for each in autoscalers_of(self.cluster, self.key)
        ):
            yield str(_("It has an autoscaler, which may change this number again."))


class ImageForm(CommandForm):
    title = _("Set the image of %(name)s")
    submit = _("Set image")
    intro = _("A change to the pod template starts a rollout: new pods take the place of the old ones.")
    target_kinds = ROLLING_KINDS

    image = Image(_("Image"), required=True)
    container = select(_("Container"), required=True)

    def prepare(self) -> None:
        containers = self.target["spec"]["template"]["spec"]["containers"]
        self.offer("container", ((container["name"], container["name"]) for container in containers))
        self.images = {container["name"]: container.get("image", "") for container in containers}
        self.initial["image"] = containers[0].get("image")

    def remarks(self, fates: list[Fate]) -> Iterator[str]:
        old = self.images[self.cleaned_data["container"]]
        if old == self.cleaned_data["image"]:
            yield str(_("That is its present image, so no rollout starts."))
        else:
            yield _("This replaces “%(old)s”.") % {"old": old}

    def command(self) -> str:
        return kubectl_on(self.cluster, "set image", self.key, "{container}={image}".format(**self.cleaned_data))
