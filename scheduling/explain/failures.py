"""A failed command in a few lines, for whoever is not looking at the terminal."""

import re
import textwrap

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, is_active
from scheduling.engine.cluster import Cluster
from scheduling.engine.scheduler.decision import decision_of
from scheduling.explain.claims import CLAIM, why_unbound
from scheduling.explain.headline import headline
from scheduling.explain.workloads import about
from scheduling.terminal.invocation import Hint

EXPLANATIONS_SHOWN = 4
LONGEST_LINE = 320
PATTERN_RULE = re.compile(r" +\((?:e\.g\. .*?)?regex used for validation is '.*?'\)(?=[,;\]]|$)")


def explanations(hints: list[Hint], cluster: Cluster | None = None) -> list[str]:
    """The texts of a failed command's hints, each once. How long a command waited comes after what it waited for.

    Given the `cluster`, a hint that a pod or a claim waits gives way to the cause.
    """
    ordered = sorted(hints, key=lambda hint: hint.message.values.keys() == {"seconds"})
    texts = ((cluster and _cause(cluster, hint)) or hint.message.render(_) for hint in ordered)
    return list(dict.fromkeys(texts))[:EXPLANATIONS_SHOWN]


def _cause(cluster: Cluster, hint: Hint) -> str | None:
    key = Key(*(str(hint.message.values.get(field, "")) for field in Key._fields))
    obj = cluster.store.get(key) if key.namespace else None
    if obj and key.kind == CLAIM:
        return why_unbound(cluster, obj)
    if obj and key.kind == "Pod" and is_active(obj) and "nodeName" not in obj["spec"]:
        return about(obj, headline(cluster, obj, decision_of(cluster, key)))
    return None


def error_lines(stderr: str, most: int = 2) -> list[str]:
    """The first distinct lines of the error itself, without the warnings before it or validation's patterns."""
    lines = list(dict.fromkeys(filter(None, map(str.strip, stderr.splitlines()))))
    errors = [line for line in lines if not line.lower().startswith("warning")] or lines
    return [_shortened(PATTERN_RULE.sub("", line)) for line in errors[:most]]


def without_echoes(hints: list[Hint], stderr: str) -> list[Hint]:
    """The hints that add to the error. One that only translates it adds nothing in English."""
    return [hint for hint in hints if hint.command or hint.message.render(_) not in stderr]


def failure_lines(hints: list[Hint], stderr: str) -> list[str]:
    """The explanation, then as much of the error as it leaves room for, unless it would say the same again."""
    explained = explanations(hints)
    if any(text in stderr for text in explained):
        return explained
    return [*explained, *error_lines(stderr, 1 if explained else 2)]


def _shortened(line: str) -> str:
    return textwrap.shorten(line, LONGEST_LINE, placeholder=" …", break_on_hyphens=False)
