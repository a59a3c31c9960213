"""What Tab offers, and whether Enter should wait for another line. Nothing here changes the cluster."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from scheduling.engine.api.kinds import find_kind, kinds
from scheduling.engine.api.objects import Obj, dig, labels_of
from scheduling.engine.api.pods import containers_of
from scheduling.engine.api.taints import EFFECTS, taint_text
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.kubelet import images, static_pods
from scheduling.terminal import sim
from scheduling.terminal.files import list_files
from scheduling.terminal.kubectl import current_namespace, find_verb
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.lookalikes import lookalike_hints
from scheduling.terminal.paste import read_paste
from scheduling.terminal.programs import PROGRAMS
from scheduling.terminal.shell.parser import is_unfinished, spans_of
from scheduling.terminal.shell.state import definitions
from scheduling.terminal.sim import breaking

MAX_LINE = 1_000
SEPARATORS = frozenset("|&;(`\n")
BEFORE_A_COMMAND = ("do", "sudo", "watch", "xargs", "help")
UNFINISHED_ENDINGS = ("=", "/", ":")
LAST_WORD = re.compile(r"[^\s|&;<>()`]*\Z")
POD_VERBS = ("logs", "exec")
NODE_VERBS = ("cordon", "uncordon", "drain")


class Completion(NamedTuple):
    word: str  # the text just before the cursor, which is to be replaced
    replacement: str  # as much as all the choices agree on
    choices: list[str]


def needs_more_lines(text: str) -> bool:
    script = read_paste(text).script
    return is_unfinished(script) and not lookalike_hints(script)


def complete(cluster: Cluster, line: str) -> Completion:
    """What Tab offers for `line`, the text before the cursor."""
    line = line[-MAX_LINE:]
    word = LAST_WORD.findall(line)[0]
    choices = sorted({choice for choice in _choices(cluster, line.removesuffix(word), word) if choice.startswith(word)})
    replacement = os.path.commonprefix(choices) or word  # noqa: RUF071 (these are words, not paths)
    is_whole = len(choices) == 1 and not replacement.endswith(UNFINISHED_ENDINGS)
    return Completion(word, replacement + " " * is_whole, choices)


def _choices(cluster: Cluster, before: str, word: str) -> Iterable[str]:
    if before.rstrip().endswith(("<", ">")):
        return list_files(cluster)
    aliases = definitions(cluster, "aliases")
    words = _last_command(before)
    if not words:
        return [*PROGRAMS, *aliases]
    program, *words = [*(aliases.get(words[0], "").split() or words[:1]), *words[1:]]
    if program == "kubectl":
        return _kubectl(cluster, words, word)
    return _sim(cluster, words, word) if program == "sim" else list_files(cluster)


def _last_command(text: str) -> list[str]:
    text = text.replace("\\\n", " ").replace("$(", " ;").replace("`", ";")
    words: list[str] = []
    end = 0
    for span in sorted(span for span in spans_of(text) if span.kind == "word"):
        if SEPARATORS.intersection(text[end : span.start]):
            words = []
        word, end = text[span.start : span.end], span.end
        if words or not (word in BEFORE_A_COMMAND or word.startswith("-")):
            words.append(word)
    return [] if SEPARATORS.intersection(text[end:]) else words


class Typed:
    """The words so far, sorted into operands and flags."""

    def __init__(self, cluster: Cluster, words: list[str], flags: Iterable[Flag]) -> None:
        self.cluster = cluster
        self.flags = {spelling: flag for flag in flags if flag.simulated for spelling in flag.spelling.split(", ")}
        self.operands: list[str] = []
        self.namespace = current_namespace(cluster)
        self.open_flag: Flag | None = None  # the one whose value comes next
        for word in words:
            spelling, equals, value = word.partition("=")
            flag = self.open_flag or self.flags.get(spelling)
            if flag and flag.name == "namespace":
                self.namespace = word if self.open_flag else value
            if not self.open_flag and not word.startswith("-"):
                self.operands.append(word)
            self.open_flag = flag if flag and not (self.open_flag or equals or flag.implied) else None

    def flag_choices(self, word: str) -> list[str] | None:
        """The flags, or a flag's values, that could complete `word`. None where it is neither."""
        if self.open_flag:
            return self._values(self.open_flag, word)
        spelling, equals, value = word.partition("=")
        if equals and spelling in self.flags:
            return [f"{spelling}={choice}" for choice in self._values(self.flags[spelling], value)]
        return [name for name in self.flags if name.startswith("--")] if word.startswith("-") else None

    def objects(self, kind_word: str) -> list[Obj]:
        kind = find_kind(self.cluster.store, kind_word)
        return self.cluster.store.all(kind.kind, self.namespace if kind.namespaced else None) if kind else []

    def names(self, kind_word: str) -> list[str]:
        return [obj["metadata"]["name"] for obj in self.objects(kind_word)]

    def containers(self) -> list[str]:
        """Those of the pod that the first operand names."""
        named = [operand.removeprefix("pod/") for operand in self.operands[:1]]
        pods = [pod for pod in self.objects("pods") if pod["metadata"]["name"] in named]
        return [container["name"] for pod in pods for container in containers_of(pod["spec"])]

    def _values(self, flag: Flag, word: str) -> list[str]:
        match flag.name:
            case "namespace":
                return self.names("namespaces")
            case "filename":
                return list_files(self.cluster)
            case "selector" | "label":
                kind = self.operands[0] if flag.name == "selector" and self.operands else "nodes"
                return [f"{key}={value}" for obj in self.objects(kind) for key, value in labels_of(obj).items()]
            case "container":
                return self.containers()
            case "taint":
                return _taints(self.objects("nodes"), word)
        return list(flag.choices)


def _kubectl(cluster: Cluster, words: list[str], word: str) -> list[str]:
    command, verb, rest = find_verb(words)
    typed = Typed(cluster, rest, verb.all_flags)
    if verb.name in POD_VERBS and typed.open_flag and typed.open_flag.name == "selector":
        typed.operands = ["pods"]
    if (choices := typed.flag_choices(word)) is not None:
        return choices
    if verb.subverbs:
        return [subverb.name for subverb in verb.subverbs if not subverb.unavailable]
    if verb.name in NODE_VERBS:
        return typed.names("nodes")
    if verb.name in POD_VERBS and "/" not in word:
        return typed.containers() if typed.operands else typed.names("pods")
    if "TYPE" not in verb.usage and verb.name not in ("taint", "explain"):
        return []
    if "/" in word and (names := typed.names(kind_word := word.partition("/")[0])):
        return [f"{kind_word}/{name}" for name in names]
    if not typed.operands:
        return ["node"] if verb.name == "taint" else _kind_words(cluster, word)
    kind_word, *names = "/".join(typed.operands[:1]).split("/") + typed.operands[1:]
    others = [name for name in typed.names(kind_word) if name not in names]
    if command not in ("kubectl taint", "kubectl label") or not (names or "--all" in rest):
        return others
    chosen = [obj for obj in typed.objects(kind_word) if obj["metadata"]["name"] in names or not names]
    if verb.name == "label":
        return [key + ending for obj in chosen for key in labels_of(obj) for ending in "=-"]
    present = [taint_text(taint) for node in chosen for taint in dig(node, "spec", "taints", default=[])]
    return [*(text + "-" for text in present), *(set(_taints(typed.objects("nodes"), word)) - set(present))]


def _kind_words(cluster: Cluster, word: str) -> list[str]:
    """The kinds that start with `word`.

    Inert kinds would crowd the list, so they come up only when nothing else fits.
    """
    fitting = [kind for kind in kinds(cluster.store) if kind.plural.startswith(word)]
    return [kind.plural for kind in fitting if kind.simulated] or [kind.plural for kind in fitting]


def _taints(nodes: list[Obj], word: str) -> list[str]:
    """The taints to offer: those in use, and each effect for the one being typed."""
    pair, colon, _ = word.partition(":")
    in_use = [taint_text(taint) for node in nodes for taint in dig(node, "spec", "taints", default=[])]
    return in_use + [f"{pair}:{effect}" for effect in EFFECTS if colon]


def _images(typed: Typed) -> list[str]:
    return [container["image"] for pod in typed.objects("pods") for container in containers_of(pod["spec"])]


def _sim(cluster: Cluster, words: list[str], word: str) -> list[str]:
    for command in sim.COMMANDS:
        if tuple(words[: len(command.words)]) == command.words:
            typed = Typed(cluster, words[len(command.words) :], command.flags)
            if (choices := typed.flag_choices(word)) is not None or not command.operands:
                return choices or []
            operand = command.operands[min(len(typed.operands), len(command.operands) - 1)]
            if operand.name == breaking.TARGET.name:
                return breaking.targets(cluster, typed.namespace)
            if operand.name == "POOL":
                return list(pools.members(cluster.store))
            if operand.name == "IMAGE":
                return images.missing(cluster) if command.words == ("image", "add") else _images(typed)
            if command.words == ("static", "remove") and typed.operands:
                return list(static_pods.files_on(cluster, typed.operands[0]))
            if operand.name.startswith("FILE"):
                return list_files(cluster)
            return typed.names(operand.kind) if operand.kind else list(operand.choices)
    return [command.words[len(words)] for command in sim.COMMANDS if list(command.words[: len(words)]) == words]
