"""kubectl drain"""

import shlex

from scheduling.engine.api.budgets import lasting_refusals
from scheduling.engine.api.durations import duration_text
from scheduling.engine.api.errors import ApiError, aggregate
from scheduling.engine.api.matching import Selector
from scheduling.engine.api.objects import Obj, key_of
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.selectors import parse_selector
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.cordoning import FLAGS, chosen_nodes, set_cordon
from scheduling.terminal.kubectl.drain_filters import DrainPlan, plan_drain
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.removal import GRACE_PERIOD, TIMEOUT
from scheduling.terminal.kubectl.waiting import Wait, holdup, is_gone
from scheduling.terminal.kubectl.writer import Writer, reference

RETRY_SECONDS = 5
DEADLINE = "context deadline exceeded"
BUDGET_HINT = Hint(
    Message(
        "A PodDisruptionBudget allows no more evictions until enough of its pods are ready elsewhere. "
        "kubectl get pdb shows it."
    )
)


def run(call: Call) -> None:
    writer = Writer(call)
    try:
        selector = parse_selector(call["pod-selector"])
    except ValueError:
        raise KubectlError("--pod-selector=<pod_selector> must be a valid label selector") from None
    nodes = chosen_nodes(call)
    set_cordon(writer, nodes, True)
    call.cluster.settle()
    failures = {}
    for node in nodes:
        name = key_of(node).name
        if problems := _drain(writer, name, selector):
            failures[name] = problems
            call.err(
                f"error: unable to drain node {quoted(name)} due to error: {aggregate(problems)}, continuing command..."
            )
        else:
            writer.done(node, "drained")
    if failures:
        call.err("\n ".join(["There are pending nodes to be drained:", *failures]))
        found = list(failures.values())
        summary = "\n".join(found[0] if len(found) == 1 else map(aggregate, found))
        raise KubectlError(summary, alone=summary)


def _drain(writer: Writer, node: str, selector: Selector) -> list[str]:
    """Drain one node, and return what stopped it, if anything did."""
    call = writer.call
    plan = plan_drain(call, node, selector)
    if plan.blockers:
        _offer_flags(call, plan)
        return [f"cannot delete {obstacle.error}: {', '.join(pods)}" for obstacle, pods in plan.blockers.items()]
    if plan.warnings:
        call.err("Warning: " + "; ".join(f"{warning}: {', '.join(pods)}" for warning, pods in plan.warnings.items()))
    problems = _Eviction(writer, plan.pods).run()
    if problems:
        call.err(f"There are pending pods in node {quoted(node)} when an error occurred: {aggregate(problems)}")
        for pod in plan_drain(call, node, selector).pods:
            call.err(reference(pod))
    return problems


def _offer_flags(call: Call, plan: DrainPlan) -> None:
    call.hint(*(Hint(obstacle.meaning) for obstacle in plan.blockers))
    call.hint(
        Hint(
            Message("No pod was evicted, and the node stays cordoned."),
            Message("Drain with %(flags)s", flags=" ".join(plan.needed_flags)),
            shlex.join(["kubectl", *call.invocation.args, *plan.needed_flags]),
        )
    )


class _Eviction:
    """Asks all pods to go at once, asks the refused ones again every five seconds, and waits until all are gone."""

    def __init__(self, writer: Writer, pods: list[Obj]) -> None:
        self.writer, self.call, self.cluster = writer, writer.call, writer.call.cluster
        self.wait = Wait(self.call)
        self.refused = pods
        self.leaving: list[Obj] = []
        self.failed: list[Obj] = []
        self.problems: list[str] = []

    def run(self) -> list[str]:
        while self.refused and not self.wait.is_over:
            self.refused = [pod for pod in self.refused if not self._ask(pod)]
            self.cluster.settle()
            self._report_gone()
            if self.refused:
                self.wait.pause(RETRY_SECONDS)
        # kubectl announces each try before it looks at its deadline, so the last one is announced and never made.
        for pod in self.refused:
            self._announce(pod)
        self.wait.until(self._report_gone)
        return self.problems + self._unfinished()

    def _announce(self, pod: Obj) -> None:
        if self.writer.offline or not self.call["disable-eviction"]:
            self.call.out(f"evicting pod {key_of(pod)}{self.writer.suffix}")

    def _ask(self, pod: Obj) -> bool:
        """Ask for one pod's eviction. Returns False if it is to be asked for again."""
        writer, key = self.writer, key_of(pod)
        grace = None if self.call["grace-period"] < 0 else self.call["grace-period"]
        self._announce(pod)
        if writer.offline or is_gone(self.cluster, pod):
            return True
        self.cluster.spend(100)
        options = {"gracePeriodSeconds": grace}
        body = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": key.name}, "deleteOptions": options}
        eviction = ApiRequest("create", key, body, "eviction")
        try:
            writer.send(ApiRequest("delete", key, options) if self.call["disable-eviction"] else eviction)
        except ApiError as error:
            if error.reason == "TooManyRequests":
                self.call.err(f"{_when_evicting(pod)} (will retry after {RETRY_SECONDS}s): {error.message}")
                return False
            self.failed.append(pod)
            self.problems.append(f"{_when_evicting(pod)}: {error.message}")
        else:
            self.leaving += [] if writer.is_server_dry_run else [pod]
        return True

    def _report_gone(self) -> bool:
        for pod in [pod for pod in self.leaving if is_gone(self.cluster, pod)]:
            self.writer.report(pod, "deleted" if self.call["disable-eviction"] else "evicted")
            self.leaving.remove(pod)
        return not self.leaving

    def _unfinished(self) -> list[str]:
        lasting = lasting_refusals(self.cluster, self.refused + self.failed)
        if self.refused or self.leaving:
            # Where a budget will never allow it, the advice to wait would be wrong.
            self.call.hint(self.wait.hint(), BUDGET_HINT if self.refused and not lasting else None)
            self.call.hint(*(holdup(self.cluster, pod) for pod in self.leaving))
        self.call.hint(*map(Hint, lasting))
        timeout = duration_text(self.wait.seconds)
        refused = [f"{_when_evicting(pod)}: global timeout reached: {timeout}" for pod in self.refused]
        if self.leaving and self.call["disable-eviction"]:
            return [DEADLINE]
        return refused + [
            f"error when waiting for pod {quoted(name)} in namespace {quoted(namespace)} to terminate: {DEADLINE}"
            for _, namespace, name in map(key_of, self.leaving)
        ]


def _when_evicting(pod: Obj) -> str:
    key = key_of(pod)
    return f"error when evicting pods/{quoted(key.name)} -n {quoted(key.namespace)}"


VERB = Verb(
    "drain",
    "Cordon a node and evict its pods, as far as their PodDisruptionBudgets allow.",
    run,
    usage="NODE...",
    flags=(
        Flag("ignore-daemonsets", "bool", "Go ahead, and leave the pods of DaemonSets where they are."),
        Flag("delete-emptydir-data", "bool", "Also evict pods that have an emptyDir volume."),
        Flag("force", "bool", "Also evict pods that nothing will replace."),
        Flag("disable-eviction", "bool", "Delete the pods instead, which no budget can stop."),
        Flag("pod-selector", "string", "Evict only pods with these labels."),
        Flag("skip-wait-for-delete-timeout", "int", "Skip pods that should have gone this many seconds ago."),
        Flag("chunk-size", "int", "Makes no difference here: a list comes whole."),
        *(GRACE_PERIOD, TIMEOUT, *FLAGS),
    ),
    examples=("kubectl drain node-1 --ignore-daemonsets",),
)
