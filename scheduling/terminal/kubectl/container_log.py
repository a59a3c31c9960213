"""What `kubectl logs` prints in place of a program's output: the story of one run of a container."""

import shlex
from collections.abc import Iterator
from typing import NamedTuple

from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.objects import Obj, dig, is_terminating, seconds_at, timestamp
from scheduling.engine.api.pods import containers_of
from scheduling.engine.controllers.kubelet import behaviour, probes
from scheduling.engine.controllers.kubelet.status import statuses_of
from scheduling.engine.controllers.kubelet.termination import deleted_at

MARK = "[simulated]"
LONGEST_COMMAND = 200
WAITING = {"ErrImagePull": "image can't be pulled", "ImagePullBackOff": "trying and failing to pull image"}


class Line(NamedTuple):
    at: int
    text: str

    def shown(self, with_time: bool) -> str:
        return f"{timestamp(self.at).removesuffix('Z')}.000000000Z {self.text}" if with_time else self.text


class Run(NamedTuple):
    number: int  # the first is 1
    state: Obj  # what a status has under `running` or `terminated`


def runs_kept(status: Obj) -> list[Run]:
    """The runs whose logs the kubelet still has, the latest first."""
    count, last = status.get("restartCount", 0), dig(status, "lastState", "terminated")
    current = dig(status, "state", "running") or dig(status, "state", "terminated")
    return [Run(count + 1 - age, state) for age, state in enumerate(filter(None, (current, last)))]


def run_asked_for(pod: Obj, name: str, previous: bool) -> Run:
    """The run whose log the kubelet would send, or its refusal. Between two runs that is the last one either way."""
    status, subject = statuses_of(pod).get(name), f"container {quote(name)} in pod {quote(pod['metadata']['name'])}"
    if status is None:
        raise ApiError("BadRequest", f"{subject} is not available")
    if previous and not dig(status, "lastState", "terminated"):
        raise ApiError("BadRequest", f"previous terminated {subject} not found")
    if runs := runs_kept(status):
        return runs[-1] if previous else runs[0]
    reason = dig(status, "state", "waiting", "reason", default="")
    raise ApiError("BadRequest", f"{subject} is waiting to start: {WAITING.get(reason, reason)}")


def log_of(pod: Obj, name: str, run: Run, now: int) -> list[Line]:
    spec = next((each for each in containers_of(pod["spec"]) if each["name"] == name), {"name": name})
    start = seconds_at(run.state.get("startedAt") or pod["metadata"]["creationTimestamp"])
    has_ended = "exitCode" in run.state
    end = seconds_at(run.state["finishedAt"]) if run.state.get("finishedAt") else now
    lines = [Line(start, _beginning(spec, run))]
    lines += [line for line in _probing(pod, spec, start) if line.at <= end]
    if is_terminating(pod) and start <= (asked := deleted_at(pod)) <= end:
        lines.append(Line(asked, "Asked to stop, as its pod is being deleted"))
    lines.sort(key=lambda line: line.at)
    if has_ended:
        lines.append(Line(end, _ending(pod, spec, run.state, end - start)))
    return [Line(at, f"{MARK} {text}") for at, text in lines]


def _beginning(spec: Obj, run: Run) -> str:
    text = f"Container {spec['name']} started" + (f" again (restart {run.number - 1})" if run.number > 1 else "")
    command = " ".join(shlex.join(behaviour.command_words(spec)).split())
    if len(command) > LONGEST_COMMAND:
        command = command[:LONGEST_COMMAND] + "..."
    return f"{text}: {command}" if command else text


def _probing(pod: Obj, spec: Obj, start: int) -> Iterator[Line]:
    outlook = probes.outlook(pod, spec)
    fails_until: dict[str, float] = {}
    for name, since, until in outlook.failing:
        if fails_until.get(name, 0) <= since < min(until, outlook.killed + 1):
            fails_until[name] = until
            yield Line(start + int(since), f"{name} probe began to fail, {since:.0f}s after the start")
            if until < outlook.killed:
                yield Line(start + int(until), f"{name} probe passed, {until:.0f}s after the start")
    if outlook.killed < probes.NEVER:
        yield Line(start + int(outlook.killed), f"Stopped by the kubelet: its {outlook.killed_by} probe kept failing")


def _ending(pod: Obj, spec: Obj, state: Obj, seconds: int) -> str:
    text = f"Exited with code {state['exitCode']} after {seconds}s"
    if state.get("reason") == "OOMKilled" and (limit := behaviour.memory_limit(pod, spec)):
        return f"{text} (OOMKilled): it went over its memory limit of {limit}"
    return f"{text} ({state['reason']})" if state.get("reason") else text
