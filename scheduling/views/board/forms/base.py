"""A form whose answers make a command."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, key_of
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.taints import EFFECTS
from scheduling.engine.cluster import Cluster
from scheduling.explain.fates import Fate
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.views.board.forms.fields import Text

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class CommandForm(forms.Form):
    """A form that writes a terminal command.

    It checks only what it needs to write the command. The cluster judges the rest, in Kubernetes' own words.
    """

    title: "StrOrPromise"  # may have a %(name)s place for the target
    submit: "StrOrPromise"
    intro: "StrOrPromise" = ""
    target_kinds: tuple[str, ...] = ()
    has_preview = False
    details_template = ""  # draws `details` under the preview
    key_field = ""  # where a tutorial's `key=value:Effect` may be typed whole
    # Fields that are folded away, under these headings. The others come first.
    folds: tuple[tuple["StrOrPromise", tuple[str, ...]], ...] = ()

    # Fields that have no effect while another is empty, each with that other.
    needs: ClassVar[dict[str, str]] = {}

    def __init__(
        self,
        cluster: Cluster,
        target: Obj | None,
        data: QueryDict | None = None,
        asked: Mapping[str, Any] | None = None,
    ) -> None:
        """`asked` is the query that opened a blank form."""
        super().__init__(self._spread_out(data) if data else data, auto_id="field-%s", label_suffix="")
        self.asked = self.data or asked or {}
        self.cluster = cluster
        self.target = target or {}
        self.suggestions: dict[str, list[str]] = {}
        if "namespace" in self.fields:
            self.offer("namespace", [(name, name) for name in self.names("Namespace")])
            self.initial["namespace"] = current_namespace(cluster)
        if self.key_field:
            self.fields[self.key_field].widget.attrs["data-spreads"] = True
        self.prepare()

    def _spread_out(self, data: QueryDict) -> QueryDict:
        """Split a `key=value:Effect` that was typed whole over its fields, as whole-key.js does while it is typed.

        What cannot be read stays in the key, which is then refused.
        """
        text = Text("").to_python(data.get(self.key_field))
        pair, colon, ending = text.partition(":")
        effects = {each.lower(): each for each in EFFECTS} if "effect" in self.base_fields else {}
        effect = effects.get(ending.strip().lower())
        key, equals, value = pair.partition("=")
        if colon and not effect and not equals:  # `key: value`, as in YAML
            value = ending
        elif not (effect or (equals and not colon)):
            return data
        data = data.copy()
        data[self.key_field], data["value"] = key, value
        if value.strip():
            data["operator"] = "Equal"
        if effect:
            data["effect"] = effect
        return data

    def prepare(self) -> None:
        """Fill in the choices, suggestions and initial values that depend on the cluster."""

    def command(self) -> str:
        raise NotImplementedError

    def remarks(self, fates: list[Fate]) -> Iterable[str]:
        """What the command does that the fields do not show. `fates` are the preview's, if the form has one."""
        return ()

    def details(self) -> dict[str, object]:
        return {}

    def full_clean(self) -> None:
        super().full_clean()
        for name, needed in self.needs.items() if self.is_bound else ():
            if self._is_set(name) and needed in self.cleaned_data and not self.cleaned_data[needed]:
                wording = _("It has no effect until you set “%(field)s”.")
                self.add_error(name, wording % {"field": self.fields[needed].label})

    def _is_set(self, name: str) -> bool:
        """Whether the field differs from that of a blank form."""
        field = self.fields[name]
        blank = next((value for value, _label in getattr(field, "choices", ())), field.initial)
        return bool(self.cleaned_data.get(name)) and self.cleaned_data[name] != blank

    def only_with(self, field: str, choice: str, value: str) -> None:
        """Ignore `field` while it is out of sight, which is unless `choice` is `value`."""
        self.fields[field].disabled = self.is_bound and self.data.get(choice) != value

    def require_one(self, *names: str) -> None:
        if all(name in self.cleaned_data for name in names) and not filled(**{n: self.cleaned_data[n] for n in names}):
            self.add_error(names[0], _("Fill in this or another amount, or there is nothing to set."))

    def check_order(self, lower: str, higher: str) -> None:
        """Add an error if the quantity in the field `higher` is less than that in `lower`."""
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
        common = [field.name for field in self.visible_fields() if field.name not in folded]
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
        """A name that no object of these kinds has: `stem`, or else `stem-2` and so on."""
        taken = {name for kind in kinds for name in self.names(kind)}
        return next(name for number in count(1) if (name := f"{stem}-{number}".removesuffix("-1")) not in taken)


def problems(form: forms.Form) -> str:
    wording = _("%(field)s: %(problem)s")
    named = [wording % {"field": field.label, "problem": problem} for field in form for problem in field.errors]
    return "\n".join([*map(str, form.non_field_errors()), *named])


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
    """The fields that are not empty."""
    return {name: value for name, value in fields.items() if value not in ("", None, [], {})}
