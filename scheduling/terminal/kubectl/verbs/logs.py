"""kubectl logs"""

import shlex

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj, dig, key_of
from scheduling.engine.controllers.kubelet.status import statuses_of
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import pod_choice
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.common_flags import SELECTOR
from scheduling.terminal.kubectl.container_log import Run, log_of, run_asked_for, runs_kept
from scheduling.terminal.kubectl.errors import KubectlError, bad_request, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.printers.common import nothing_found
from scheduling.terminal.kubectl.selection import select
from scheduling.terminal.kubectl.waiting import Watch, holdup

USAGE = (
    "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\n"
    "POD or TYPE/NAME is a required argument for the logs command"
)
TAIL_WITH_SELECTOR = 10
SIMULATED = Message("No program runs here. These lines are what the simulator knows of the container, not its output.")


def run(call: Call) -> None:
    _check_arguments(call)
    pods = _pods(call)
    _check_flags(call)
    streams = [(pod, name) for pod in pods for name in _containers(call, pod)]
    if call["follow"] and len(streams) > max(call["max-log-requests"], 1):
        raise KubectlError(
            f"you are attempting to follow {len(streams)} log streams, but maximum allowed concurrency is "
            f"{call['max-log-requests']}, use --max-log-requests to increase the limit"
        )
    opened = []
    try:
        for pod, name in streams:
            if log := _open(call, pod, name):
                opened.append(log)
    finally:  # kubectl has printed those before the one that fails
        if call["follow"]:
            _follow(call, opened)
        for log in opened:
            log.print()


class Log:
    """One run of one container, as it was last seen."""

    def __init__(self, call: Call, pod: Obj, name: str, run: Run) -> None:
        self.call, self.pod, self.name, self.run = call, pod, name, run
        self.now, self.is_gone = call.cluster.now, False
        lines = log_of(pod, name, run, self.now)
        tail = call["tail"] if "tail" in call.given or not call["selector"] else TAIL_WITH_SELECTOR
        too_old = sum(line.at < self.now - call["since"] for line in lines) if call["since"] else 0
        self.skipped = max(too_old, len(lines) - tail if tail >= 0 else 0)

    @property
    def is_open(self) -> bool:
        return not self.is_gone and "exitCode" not in self.run.state

    def look_again(self) -> None:
        pod = self.call.client.find(key_of(self.pod))
        self.now = self.call.cluster.now
        if pod is None or pod["metadata"]["uid"] != self.pod["metadata"]["uid"]:
            self.is_gone = True
            return
        runs = runs_kept(statuses_of(pod).get(self.name, {}))
        self.pod, self.run = pod, next((run for run in runs if run.number == self.run.number), self.run)

    def print(self) -> None:
        call = self.call
        prefix = f"[pod/{key_of(self.pod).name}/{self.name}] " if call["prefix"] or call["all-pods"] else ""
        for line in log_of(self.pod, self.name, self.run, self.now)[self.skipped :]:
            call.out(prefix + line.shown(call["timestamps"]))
        call.hint(Hint(SIMULATED))


def _follow(call: Call, logs: list[Log]) -> None:
    watch = Watch(call.cluster)
    while any(log.is_open for log in logs) and watch.next_change():
        for log in logs:
            if log.is_open:
                log.look_again()
    if any(log.is_open for log in logs):
        call.hint(watch.hint())


def _check_arguments(call: Call) -> None:
    if len(call.args) > 2 or not (call.args or call["selector"]):
        raise call.usage_error(USAGE)
    if call.args and call["selector"]:
        raise call.usage_error("only a selector (-l) or a POD name is allowed")


def _check_flags(call: Call) -> None:
    if call["all-containers"] and (name := _container_named(call)):
        raise KubectlError(f"--all-containers=true should not be specified with container name {name}")
    if call["container"] and call.args[1:]:
        raise KubectlError("only one of -c or an inline [CONTAINER] arg is allowed")
    if call["since"] < 0:
        raise KubectlError("--since must be greater than 0")
    if call["tail"] < -1:
        raise KubectlError("--tail must be greater than or equal to -1")


def _container_named(call: Call) -> str:
    return call.args[1] if call.args[1:] else call["container"]


def _pods(call: Call) -> list[Obj]:
    found = select(call, pod_choice.pod_words(call.args[0]) if call.args else ["pods"]).objects
    if call.errors:
        error = call.errors.pop()
        problem = f"error from server (NotFound): {error.cause} in namespace {quoted(call.namespace)}"
        raise KubectlError(problem, *error.hints) if "(NotFound)" in error.message else error
    if not found:
        call.err(nothing_found("resources", call.namespace))
    if not found or found[0]["kind"] == "Pod":
        return found
    pods = pod_choice.pods_of(call, found[0], "cannot get the logs from")
    if pods[1:] and not call["all-pods"]:
        call.err(f"Found {len(pods)} pods, using pod/{key_of(pods[0]).name}")
    return pods if call["all-pods"] else pods[:1]


def _containers(call: Call, pod: Obj) -> list[str]:
    names = pod_choice.container_names(pod)
    if call["all-containers"]:
        return names
    name = _container_named(call) or pod_choice.default_container(call, pod)
    if name not in names:
        invalid = f"container {name} is not valid for pod {key_of(pod).name}"
        raise KubectlError(invalid, pod_choice.containers_hint(pod))
    return [name]


def _open(call: Call, pod: Obj, name: str) -> Log | None:
    """The log that is asked for. A pod with no node has none, and that is no error."""
    if "nodeName" not in pod["spec"]:
        call.hint(holdup(call.cluster, pod))
        return None
    try:
        address = f"https://ADDRESS/containerLogs/{key_of(pod)}/{name}"
        pod_choice.check_kubelet(call, pod, f'Get "{address}"')
        return Log(call, pod, name, _chosen_run(call, pod, name))
    except KubectlError as error:
        if not call["ignore-errors"]:
            raise
        call.out(f"error: {error.cause}")
        return None


def _chosen_run(call: Call, pod: Obj, name: str) -> Run:
    try:
        return run_asked_for(pod, name, call["previous"])
    except ApiError as error:
        status = statuses_of(pod).get(name)
        if status and call["previous"]:
            first = Hint(Message("Container %(name)s has not restarted, so it has no earlier run.", name=name))
            raise bad_request(error.message, first) from None
        offer = _init_offer(call, pod) if dig(status, "state", "waiting", "reason") == "PodInitializing" else None
        raise bad_request(error.message, holdup(call.cluster, pod), offer) from None


def _init_offer(call: Call, pod: Obj) -> Hint | None:
    """Offer the log of the init container that has been reached."""
    begun = [each["name"] for each in pod["status"].get("initContainerStatuses", ()) if runs_kept(each)]
    if not begun:
        return None
    where = ["-n", call.namespace] if call["namespace"] else []
    command = shlex.join(["kubectl", "logs", key_of(pod).name, "-c", begun[-1], *where])
    return Hint(Message("An init container has a log of its own."), Message("Show that log"), command)


VERB = Verb(
    "logs",
    "Print what the simulator knows of a container's run: its start, probes and exit. No program really runs.",
    run,
    usage="(POD | TYPE/NAME) [CONTAINER]",
    flags=(
        pod_choice.CONTAINER,
        Flag("previous", "bool", "The run before the last restart.", short="p"),
        Flag("follow", "bool", "Let the clock run until the container exits, for a minute at most.", short="f"),
        SELECTOR,
        Flag("all-containers", "bool", "Every container of the pod, init containers first."),
        Flag("all-pods", "bool", "Every pod of the workload, not just one."),
        Flag("tail", "int", "Only the last lines.", default=-1),
        Flag("since", "duration", "Only the lines that are this recent."),
        Flag("timestamps", "bool", "Put its time before each line."),
        Flag("prefix", "bool", "Put its pod and container before each line."),
        Flag("ignore-errors", "bool", "Go on after a container that has no log."),
        Flag("max-log-requests", "int", "How many containers -f may follow.", default=5),
        pod_choice.pod_timeout(20),
        *not_simulated("insecure-skip-tls-verify-backend", "limit-bytes", "since-time"),
    ),
    examples=("kubectl logs web", "kubectl logs web -c setup --previous", "kubectl logs deployment/web --all-pods"),
)
