"""Offering `sim descheduler` for a policy that was given to kubectl."""

import shlex

from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.paste import heredoc


def command_for(verb: str, file: str | None, text: str) -> str:
    """The command that gives a policy to a verb: from the scenario's `file` or, without one, as `text`."""
    words = ["sim", "descheduler", verb]
    return shlex.join([*words, file]) if file else heredoc(shlex.join([*words, "-"]), text)


def preview_offer(file: str | None, text: str) -> Hint:
    advice = Message("Applying a DeschedulerPolicy evicts nothing. Here, sim descheduler reads it and runs it.")
    return Hint(advice, Message("Preview the policy"), command_for("preview", file, text))
