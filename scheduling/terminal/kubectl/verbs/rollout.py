"""kubectl rollout"""

from collections.abc import Callable
from functools import partial

from scheduling.engine.api.kinds import BUILT_IN
from scheduling.engine.api.objects import Obj, dig, timestamp
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.common_flags import DRY_RUN, FILES, OUTPUT, SELECTOR
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.printers.common import nothing_found
from scheduling.terminal.kubectl.refusals import attempt
from scheduling.terminal.kubectl.removal import TIMEOUT
from scheduling.terminal.kubectl.rollouts.history import history, undo
from scheduling.terminal.kubectl.rollouts.progress import PROGRESS
from scheduling.terminal.kubectl.rollouts.status import status
from scheduling.terminal.kubectl.selection import select
from scheduling.terminal.kubectl.writer import Writer

RESTARTED_AT = "kubectl.kubernetes.io/restartedAt"


def _restart(writer: Writer, workload: Obj) -> None:
    if workload["kind"] not in PROGRESS:
        raise _cannot(workload, "restarting is not supported")
    if dig(workload, "spec", "paused"):
        raise _cannot(workload, "can't restart paused deployment (run rollout resume first)")
    note = {"metadata": {"annotations": {RESTARTED_AT: timestamp(writer.call.cluster.now)}}}
    writer.done(writer.patch(workload, {"spec": {"template": note}}), "restarted")


def _set_paused(paused: bool, writer: Writer, workload: Obj) -> None:
    if workload["kind"] != "Deployment":
        raise _cannot(workload, "pausing is not supported" if paused else "resuming is not supported")
    if dig(workload, "spec", "paused", default=False) == paused:
        raise _cannot(workload, "is already paused" if paused else "is not paused")
    writer.done(writer.patch(workload, {"spec": {"paused": paused or None}}), "paused" if paused else "resumed")


def _cannot(obj: Obj, why: str) -> KubectlError:
    kind = BUILT_IN.get(obj["kind"])
    return KubectlError(f"{kind.resource if kind else obj['kind']} {quoted(obj['metadata']['name'])} {why}")


def _subverb(name: str, summary: str, act: Callable[[Writer, Obj], None], *flags: Flag) -> Verb:
    def run(call: Call) -> None:
        if not call.args and not call["filename"]:
            raise KubectlError("required resource not specified")
        writer, workloads = Writer(call), select(call, list_all=True).objects
        if not workloads and not call.errors:
            call.err(nothing_found("resources", call.namespace))
        for workload in workloads:
            with attempt(call, workload):
                act(writer, workload)

    return Verb(
        name, summary, run, "TYPE/NAME", (*flags, SELECTOR, *FILES), (f"kubectl rollout {name} deployment/web",)
    )


VERB = Verb(
    "rollout",
    "Follow and steer the update of a Deployment, DaemonSet or StatefulSet.",
    subverbs=(
        _subverb(
            "status",
            "Let the clock run until the rollout has finished, or say what holds it up.",
            status,
            Flag("watch", "bool", "Wait for the end. With false, only report.", short="w", default=True),
            Flag("revision", "int", "Fail unless this revision is the one rolling out."),
            TIMEOUT,
        ),
        _subverb(
            "history", "List the revisions.", history, Flag("revision", "int", "Show this one's template."), *OUTPUT
        ),
        _subverb(
            "undo",
            "Go back to an earlier revision.",
            undo,
            Flag("to-revision", "int", "The revision. By default, the one before."),
            DRY_RUN,
            *OUTPUT,
        ),
        _subverb("restart", "Replace every pod, so that each is scheduled afresh.", _restart, *OUTPUT),
        _subverb("pause", "Stop a Deployment from rolling out changes.", partial(_set_paused, True), *OUTPUT),
        _subverb("resume", "Let a paused Deployment go on.", partial(_set_paused, False), *OUTPUT),
    ),
)
