"""Showing what the terminal said."""

from django import template
from django.utils.translation import gettext

from scheduling.engine.message import Message

register = template.Library()
OPEN_LINES = 4


@register.filter
def translated(message: Message) -> str:
    return message.render(gettext)


@register.filter
def folded(command: str) -> tuple[str, str]:
    """What to show at once, and what to fold away: a manifest would push its own answer out of sight."""
    if command.count("\n") < OPEN_LINES:
        return command, ""
    first, _, rest = command.partition("\n")
    return first, rest
