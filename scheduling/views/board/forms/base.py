"""A form whose answers make a command."""

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, key_of
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.taints import EFFECTS
from scheduling.engine.cluster import Cluster
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.views.board.forms.fields import Text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CommandForm(forms.Form):
    """It checks only what it needs to write the command. The cluster judges the rest, in Kubernetes' own words."""

    title: "StrOrPromise"  # may have a %(name)s place for the target
    submit: "StrOrPromise"
    intro: "StrOrPromise" = ""
    target_kinds: tuple[str, ...] = ()
    has_preview = False
    key_field = ""  # where a tutorial's `key=value:Effect` may be typed whole
    # Fields that are folded away, under these headings. The others come first.
    folds: tuple[tuple["StrOrPromise", tuple[str, ...]], ...] = ()

    def __init__(self, cluster: Cluster, target: Obj | None, data: QueryDict | None = None) -> None:
        super().__init__(self._spread_out(data) if data else data, auto_id="field-%s", label_suffix="")
        self.cluster = cluster
        self.target = target or {}
        self.suggestions: dict[str, list[str]] = {}
        if "namespace" in self.fields:
            self.offer("namespace", [(name, name) for name in self.names("Namespace")])
            self.initial["namespace"] = current_namespace(cluster)
        self.prepare()

    def _spread_out(self, data: QueryDict) -> QueryDict:
        pair, colon, effect = Text("").to_python(data.get(self.key_field)).partition(":")
        key, equals, value = pair.partition("=")
        if not (equals or colon):
            return data
        data = data.copy()
        if not equals and effect.strip() not in EFFECTS:  # `key: value`, as in YAML
            value, effect = effect, ""
        data[self.key_field], data["value"] = key, value
        if effect:
            data["effect"] = effect.strip()
        return data

    def prepare(self) -> None:
        """Fill in the choices, suggestions and initial values that depend on the cluster."""

    def command(self) -> str:
        raise NotImplementedError

    def only_with(self, field: str, choice: str, value: str) -> None:
        """Ignore `field` while it is out of sight, which is unless `choice` is `value`."""
        self.fields[field].disabled = self.is_bound and self.data.get(choice) != value

    def check_order(self, lower: str, higher: str) -> None:
        """For two fields that hold quantities."""
        least, most = self.cleaned_data.get(lower), self.cleaned_data.get(higher)
        if least and most and parse_quantity(most) < parse_quantity(least):
            wording = _("It cannot be less than “%(field)s”, %(amount)s.")
            self.add_error(higher, wording % {"field": self.fields[lower].label, "amount": least})

    @property
    def key(self) -> Key:
        return key_of(self.target)

    @property
    def heading(self) -> str:
        return self.title % {"name": self.key.name} if self.target else str(self.title)

    def sections(self) -> list[tuple["StrOrPromise", list[forms.BoundField]]]:
        folded = {name for _title, names in self.folds for name in names}
        common = [name for name in self.fields if name not in folded]
        return [(title, [self[name] for name in names]) for title, names in (("", common), *self.folds)]

    def offer(self, field: str, choices: Iterable[tuple[str, Any]]) -> None:
        self.fields[field].choices = list(choices)  # type: ignore[attr-defined]

    def suggest(self, field: str, values: Iterable[str]) -> None:
        self.suggestions[f"suggest-{field}"] = sorted(set(values))[:100]
        self.fields[field].widget.attrs["list"] = f"suggest-{field}"

    def names(self, kind: str) -> list[str]:
        return sorted(key.name for key in self.cluster.store.of_kind(kind))

    def unused_name(self, kind: str, namespace: str = "") -> str:
        name: str = self.cleaned_data["name"]
        if self.cluster.store.get(Key(kind, namespace, name)):
            raise forms.ValidationError(_("There is already a %(kind)s named %(name)s.") % {"kind": kind, "name": name})
        return name

    def free_name(self, stem: str, *kinds: str) -> str:
        """`stem`, or else `stem-2` and so on."""
        taken = {name for kind in kinds for name in self.names(kind)}
        return next(name for number in count(1) if (name := f"{stem}-{number}".removesuffix("-1")) not in taken)


def problems(form: forms.Form) -> str:
    wording = _("%(field)s: %(problem)s")
    return "\n".join(wording % {"field": field.label, "problem": problem} for field in form for problem in field.errors)


def flags(**values: object) -> list[str]:
    """`--name=value` for each value that is given, `--name` for True, and one flag for each pair of a dict."""
    words = []
    for name, value in values.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, dict):
            words += [f"{flag}={key}={item}" for key, item in value.items()]
        elif value is True:
            words.append(flag)
        elif value is not False and value not in ("", None):
            words.append(f"{flag}={value}")
    return words


def filled(**fields: object) -> Obj:
    """Without the fields that are empty."""
    return {name: value for name, value in fields.items() if value not in ("", None, [], {})}
