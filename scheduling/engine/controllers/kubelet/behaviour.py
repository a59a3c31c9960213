"""What a container would do if it ran, as its command and its pod's annotations tell: see docs/fidelity.md."""

import re
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from scheduling.engine.api.objects import Obj, annotations_of, controller_of, dig
from scheduling.engine.api.resources import amount, is_sidecar
from scheduling.engine.controllers.kubelet import annotations
from scheduling.engine.controllers.kubelet.annotations import LONGEST, stated, stated_seconds

DEFAULT_JOB_SECONDS = 60
HELM_HOOK = "helm.sh/hook"
KILLED = 137
SLEEP = re.compile(r"\bsleep +([0-9]{1,9}(?:\.[0-9]{1,9})?)([smhd]?)\b")
EXIT = re.compile(r"(?:\bexit +([0-9]{1,3})|(?:^|/bin/|(?:;|\n|&&|sh -c) ?)false)\Z")
ENDLESS = re.compile(r"\bsleep +inf|\bwhile +(true|:|sleep |\[+ (1|true) \])|\buntil false|\btail +-[fF]\b")
SUCCEEDS = re.compile(r"\bexit 0\b")
HANDS_OVER = re.compile(r"(?:;|\n|&&|\bthen|\belse|sh -\w*c) ?exec (?!sleep )[A-Za-z/.\"$]")
LAST_COMMAND = re.compile(r"(?:^|;|\n|&&|sh -\w*c )")
BRIEF = {"sleep", "exit", "false", "true", "echo", "printf", "date", "touch", "rm", "ls", "cat"}
SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
LONGEST_SCRIPT = 10_000
LEAST_GRACE = 2  # left to a container whose preStop hook took it all


class Run(NamedTuple):
    seconds: int
    exit_code: int


class Script(NamedTuple):
    """What can be read from a command."""

    seconds: int | None  # None if it neither sleeps nor exits
    exit_code: int
    is_endless: bool
    ends_briefly: bool  # its last command is no server


def run_of(pod: Obj, container: Obj, *, is_init: bool = False) -> Run | None:
    """How long a container runs and how it exits. None if it runs until it is stopped."""
    if is_over_memory_limit(pod, container):
        return Run(1, KILLED)
    script = _read(command_text(container))
    is_task = is_init and not is_sidecar(container)
    is_server = not is_task and (is_init or pod["spec"].get("restartPolicy", "Always") == "Always")
    seconds = stated_seconds(pod, annotations.RUN_SECONDS)
    if seconds is None:
        if script.is_endless or (is_server and not script.ends_briefly):
            return None
        seconds = script.seconds
    if seconds is None and is_task:
        return Run(0, 0)
    if seconds is None and dig(controller_of(pod), "kind") == "Job":
        seconds = DEFAULT_JOB_SECONDS
    if seconds is None and not is_server and HELM_HOOK in annotations_of(pod):  # helm waits for it to end
        seconds = 1
    code = stated(pod, annotations.EXIT_CODE)
    return None if seconds is None else Run(max(1, seconds), (script.exit_code if code is None else code) % 256)


def is_restarted(pod: Obj, container: Obj, exit_code: int, *, is_init: bool) -> bool:
    """Whether the kubelet starts the container again after such an exit."""
    policy = restart_policy(pod, container)
    is_task = is_init and not is_sidecar(container)
    return policy != "Never" if exit_code else policy == "Always" and not is_task


def restart_policy(pod: Obj, container: Obj) -> str:
    return container.get("restartPolicy") or pod["spec"].get("restartPolicy", "Always")


def is_over_memory_limit(pod: Obj, container: Obj) -> bool:
    usage = stated(pod, annotations.USAGE["memory"])
    return usage is not None and 0 < amount("memory", memory_limit(pod, container) or "0") < usage


def memory_limit(pod: Obj, container: Obj) -> str | None:
    return dig(container, "resources", "limits", "memory") or dig(pod, "spec", "resources", "limits", "memory")


def stop_of(pod: Obj, container: Obj, grace: int) -> Run:
    """How long a container takes to stop, with its preStop hook, and how it exits. Past `grace` it is killed."""
    hook = dig(container, "lifecycle", "preStop", default={})
    hook_seconds = dig(hook, "sleep", "seconds") or _read(command_text(hook.get("exec", {}))).seconds or 0
    hook_seconds = min(max(hook_seconds, 0), grace)
    needed, left = stated_seconds(pod, annotations.STOP_SECONDS) or 0, max(grace - hook_seconds, LEAST_GRACE)
    return Run(hook_seconds + min(needed, left), KILLED if needed > left else 0)


def command_words(container: Obj) -> list[str]:
    return [*container.get("command", ()), *container.get("args", ())]


def command_text(container: Obj) -> str:
    return " ".join(command_words(container))[:LONGEST_SCRIPT]


@lru_cache(maxsize=256)
def _read(command: str) -> Script:
    text = re.sub(r"[ \t]+", " ", command).strip(" \n;")
    last = LAST_COMMAND.split(text)[-1]
    # A script often ends with its way to fail. Where it has another way out, that is taken.
    hands_over = bool(HANDS_OVER.search(text))
    exit_ = None if "||" in last or hands_over else EXIT.search(text)
    sleeps = [float(number) * SECONDS_IN[unit] for number, unit in SLEEP.findall(text)]
    return Script(
        seconds=min(ceil(sum(sleeps)), LONGEST) if sleeps or exit_ else None,
        exit_code=int(exit_[1] or 1) if exit_ and not SUCCEEDS.search(text) else 0,
        is_endless=bool(ENDLESS.search(text)),
        ends_briefly=not hands_over and last.strip().partition(" ")[0].rpartition("/")[2] in BRIEF,
    )
