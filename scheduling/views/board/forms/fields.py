"""Kinds of field that the forms share."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _

from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.selectors import parse_selector

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Explained:
    """A choice's label, with a line about it."""

    label: "StrOrPromise"
    help: "StrOrPromise" = ""
    icon: str = ""


class Text(forms.CharField):
    """Optional unless it says otherwise. `example` is shown while it is empty."""

    def __init__(self, label: "StrOrPromise", example: str = "", wide: bool = False, **options: Any) -> None:
        attributes = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "placeholder": example}
        options.setdefault("required", False)
        super().__init__(label=label, max_length=1000, widget=forms.TextInput(attributes), **options)
        self.wide = wide


class Word(Text):
    """Becomes one argument of a command, so it must not read as a flag."""

    def validate(self, value: str) -> None:
        super().validate(value)
        if value.startswith("-") or value.endswith("-"):
            raise forms.ValidationError(_("It cannot start or end with a hyphen."))


class Quantity(Text):
    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            parse_quantity(value or "0")
        except ValueError as error:
            raise forms.ValidationError(_("Write an amount such as 2, 500m or 256Mi.")) from error


class Pairs(Text):
    """`key=value` pairs, as a dict."""

    def clean(self, value: object) -> dict[str, str]:
        pairs = [word.partition("=") for word in re.split(r"[\s,，]+", super().clean(value)) if word]
        if not all(key and equals for key, equals, _value in pairs):
            raise forms.ValidationError(_("Write key=value, with commas between several."))
        return {key: value for key, _equals, value in pairs}


class Expressions(Text):
    """A selector in kubectl's syntax, as a list of matchExpressions."""

    def clean(self, value: object) -> list[dict[str, object]]:
        try:
            selector = parse_selector(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return [
            {"key": key, "operator": operator} | ({"values": list(values)} if values else {})
            for key, operator, values in selector
        ]


def number(label: "StrOrPromise", initial: int | None = None, least: int = 0, **options: Any) -> forms.IntegerField:
    """Required if it has an initial value."""
    return forms.IntegerField(label=label, initial=initial, min_value=least, required=initial is not None, **options)


def select(label: "StrOrPromise", *choices: "tuple[str, StrOrPromise]", **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, **{"required": False, **options})


def radios(label: "StrOrPromise", choices: dict[str, Explained], initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=initial, widget=forms.RadioSelect)


def checkboxes(label: "StrOrPromise", choices: dict[str, Explained]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple)


def checkbox(label: "StrOrPromise", help_text: "StrOrPromise" = "", initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)
