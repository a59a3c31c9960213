"""Showing what the terminal said."""

from django import template
from django.utils.translation import gettext

from scheduling.engine.api.objects import Key
from scheduling.engine.message import Message
from scheduling.explain.failures import without_echoes
from scheduling.terminal.api_titles import title_of
from scheduling.terminal.downloads import download_for, split_downloads
from scheduling.terminal.invocation import Hint
from scheduling.terminal.session import Result

register = template.Library()
OPEN_LINES = 4


@register.filter
def translated(message: Message) -> str:
    return message.render(gettext)


register.filter(split_downloads)
register.filter(title_of)


@register.filter
def hints_to_show(result: Result) -> list[Hint]:
    return without_echoes(result.hints, result.stderr)


@register.filter
def grouped(hints: list[Hint]) -> list[list[Hint]]:
    """Each button with the sentences that lead up to it."""
    groups: list[list[Hint]] = []
    for hint in hints:
        if not groups or groups[-1][-1].command:
            groups.append([])
        groups[-1].append(hint)
    return groups


@register.filter
def link(hint: Hint) -> str:
    address = str(hint.message.values.get("address", ""))
    return address if download_for(address) else ""


@register.filter
def subject(hint: Hint) -> str:
    """The selector of the waiting pod or claim that a hint is about, whose panel has the cause. Empty if none."""
    parts = [str(hint.message.values.get(field, "")) for field in Key._fields]
    return "/".join(parts) if all(parts) else ""


@register.filter
def folded(command: str) -> tuple[str, str]:
    """What to show at once, and what to fold away: a manifest would push its own answer out of sight."""
    if title := title_of(command):
        return f"# {title}", command
    if command.count("\n") < OPEN_LINES:
        return command, ""
    first, _, rest = command.partition("\n")
    return first, rest
