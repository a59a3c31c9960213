"""A kubectl for the simulated cluster, with the output, errors and exit codes of the real one."""

from scheduling.terminal.kubectl.context import current_namespace
from scheduling.terminal.kubectl.dispatch import VERBS, find_verb, main

__all__ = ["VERBS", "current_namespace", "find_verb", "main"]
