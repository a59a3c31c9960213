"""What cutting the power of some nodes leaves behind, beside a run in which nothing is lost."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scheduling.engine.api.objects import Key, Obj, condition, dig, is_active, is_finished, is_terminating, key_of
from scheduling.engine.api.scale import SCALABLE
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet.admission import is_static
from scheduling.engine.controllers.node_lifecycle import GRACE_SECONDS
from scheduling.engine.controllers.ownership import controlling
from scheduling.engine.controllers.pod_control import REFUSALS
from scheduling.engine.happening_data import Removal
from scheduling.engine.happenings import Cause, What
from scheduling.engine.machines import stop_node
from scheduling.engine.scheduler.decision import Decision, decision_of
from scheduling.engine.survival.trials import top_of

SHORTEST_WAIT = 600
EVICTION_WAIT, WAIT_A_NODE = 400, 10  # a zone's nodes are tainted one every 10 s
REASONS_SOUGHT = 4  # each costs a run of the scheduler
COST_A_POD = 3


class Harm(StrEnum):
    PENDING = "pending"
    LOST = "lost"  # a pod that nothing recreates, or a Job that has failed
    TERMINATING = "terminating"  # its owner waits for a kubelet that will never answer
    UNEVICTED = "unevicted"  # still bound to the dead node
    REFUSED = "refused"  # admission turns its replacement away
    PREEMPTED = "preempted"  # no failure in itself: what becomes of the pod is counted too


STUCK = (Harm.TERMINATING, Harm.UNEVICTED, Harm.REFUSED)


class Finding(NamedTuple):
    harm: Harm
    subject: Key  # a workload, or a pod that has none
    pods: int
    message: str = ""  # Kubernetes' own
    decision: Decision | None = None


class Breach(NamedTuple):
    """A PodDisruptionBudget with fewer healthy pods than it asks for."""

    budget: Key
    healthy: int  # the fewest
    desired: int
    seconds: int
    recovers: bool


@dataclass(frozen=True)
class Loss:
    zone: str  # empty for one node
    nodes: list[str]
    seconds: int
    findings: list[Finding]
    breaches: list[Breach]
    nodes_added: int

    @property
    def survives(self) -> bool:
        return not self.breaches and all(finding.harm is Harm.PREEMPTED for finding in self.findings)

    def of(self, *harms: Harm) -> list[Finding]:
        return [finding for finding in self.findings if finding.harm in harms]


@dataclass
class Aftermath:
    """A cluster after a wait."""

    cluster: Cluster
    breaches: dict[Key, Breach]
    harms: Counter[tuple[Harm, Key]] = field(default_factory=Counter)
    waiting: dict[Key, Obj] = field(default_factory=dict)  # a Pending pod of each subject
    refusals: dict[Key, str] = field(default_factory=dict)


def wait_for(nodes: list[str]) -> int:
    """The seconds after which these nodes' pods have been evicted, if they have the usual tolerations."""
    return max(SHORTEST_WAIT, EVICTION_WAIT + WAIT_A_NODE * len(nodes))


def aftermath(trial: Cluster, nodes: list[str], seconds: int) -> Aftermath:
    """Do to `trial` what `sim node stop NODES; sleep SECONDS` does, and count the harm."""
    before = trial.store.of_kind("Pod")
    trial.spend(COST_A_POD * len(before))
    bare = [pod for pod in before.values() if is_active(pod) and not controlling(trial, pod) and not is_static(pod)]
    for name in nodes:
        stop_node(trial, name)
    found = Aftermath(trial, _wait(trial, seconds + 1))  # a step takes one second besides
    found.harms.update(_lost(trial, bare, nodes))
    found.harms.update(_stuck(trial, nodes))
    found.harms.update(_preempted(trial))
    for pod in filter(is_active, trial.store.pods_on("")):
        subject = _subject(trial, pod)
        found.harms[Harm.PENDING, subject] += 1
        found.waiting.setdefault(subject, pod)
    for refused in REFUSALS.all(trial.store).values():
        if refused["message"] and (maker := trial.store.get(Key(*refused["owner"]))):
            subject = key_of(top_of(trial, maker))
            found.harms[Harm.REFUSED, subject] += _missing(trial, maker)
            found.refusals[subject] = refused["message"]
    return found


def loss(trial: Cluster, zone: str, nodes: list[str], unharmed: Aftermath) -> Loss:
    """What losing `nodes` does that would not have happened anyway."""
    seconds, known = wait_for(nodes), set(trial.store.of_kind("Node"))
    found = aftermath(trial, nodes, seconds)
    findings: list[Finding] = []
    for (harm, subject), pods in sorted((found.harms - unharmed.harms).items()):
        finding = Finding(harm, subject, pods, found.refusals[subject] if harm is Harm.REFUSED else "")
        if harm is Harm.PENDING:
            pod = found.waiting[subject]
            finding = finding._replace(message=dig(condition(pod, "PodScheduled"), "message", default=""))
            if sum(each.harm is Harm.PENDING for each in findings) < REASONS_SOUGHT:
                trial.spend(len(trial.store.of_kind("Pod")) + 30 * len(known))
                finding = finding._replace(decision=decision_of(trial, key_of(pod)))
        findings.append(finding)
    breaches = [
        breach
        for key, breach in sorted(found.breaches.items())
        if (usual := unharmed.breaches.get(key)) is None
        or breach.healthy < usual.healthy
        or breach.seconds > usual.seconds
    ]
    added = len(trial.store.of_kind("Node").keys() - known)
    anyway = len(unharmed.cluster.store.of_kind("Node").keys() - known)
    return Loss(zone, nodes, seconds, findings, breaches, max(added - anyway, 0))


def _wait(trial: Cluster, seconds: int) -> dict[Key, Breach]:
    """Let time pass, and watch the budgets from the moment at which a silent node is noticed."""
    end, breaches = trial.now + seconds, dict[Key, Breach]()
    trial.advance(GRACE_SECONDS)
    while True:
        budgets = trial.store.of_kind("PodDisruptionBudget")
        trial.spend(len(budgets))
        due = trial.next_deadline() if budgets else None
        lasts = min(end if due is None else max(due, trial.now + 1), end) - trial.now
        for key, budget in budgets.items():
            healthy, desired = (dig(budget, "status", name, default=0) for name in ("currentHealthy", "desiredHealthy"))
            if healthy < desired:
                earlier = breaches.get(key) or Breach(key, healthy, desired, 0, False)
                worst = earlier if earlier.healthy <= healthy else earlier._replace(healthy=healthy, desired=desired)
                breaches[key] = worst._replace(seconds=earlier.seconds + lasts, recovers=False)
            elif key in breaches:
                breaches[key] = breaches[key]._replace(recovers=True)
        if not lasts:
            return breaches
        trial.advance(lasts)


def _subject(trial: Cluster, pod: Obj) -> Key:
    owner = controlling(trial, pod)
    return key_of(top_of(trial, owner) if owner and owner["kind"] != "Node" else pod)


def _lost(trial: Cluster, bare: list[Obj], nodes: list[str]) -> Iterator[tuple[Harm, Key]]:
    for was in bare:
        pod = trial.store.get(key_of(was))
        if pod is None or pod["status"]["phase"] == "Failed" or is_terminating(pod):
            yield Harm.LOST, key_of(was)
        elif is_active(pod) and pod["spec"].get("nodeName") in nodes:
            yield Harm.UNEVICTED, key_of(was)
    for key, job in trial.store.of_kind("Job").items():
        if any(dig(condition(job, type_), "status") == "True" for type_ in ("Failed", "FailureTarget")):
            yield Harm.LOST, key


def _stuck(trial: Cluster, nodes: list[str]) -> Iterator[tuple[Harm, Key]]:
    """The pods on the dead nodes that have no replacement. Daemons and static pods need none."""
    for pod in (pod for name in nodes for pod in trial.store.pods_on(name) if not is_finished(pod)):
        owner = controlling(trial, pod)
        if owner is None or owner["kind"] not in (*SCALABLE, "Job"):
            if owner and owner["kind"] not in ("DaemonSet", "Node"):  # its controller does not run here
                yield Harm.LOST, _subject(trial, pod)
        elif not is_terminating(pod):
            yield Harm.UNEVICTED, _subject(trial, pod)
        elif owner["kind"] == "StatefulSet" or owner["spec"].get("podReplacementPolicy") == "Failed":
            yield Harm.TERMINATING, _subject(trial, pod)


def _preempted(trial: Cluster) -> Iterator[tuple[Harm, Key]]:
    for happening in trial.happenings:
        if happening.what is What.EVICTED and (removal := happening.read(Removal)).get("cause") == Cause.PREEMPTION:
            kind, name = removal["owner"] or ("", "")
            owner = trial.store.get(Key(kind, happening.subject.namespace, name))
            yield Harm.PREEMPTED, key_of(top_of(trial, owner)) if owner else happening.subject


def _missing(trial: Cluster, maker: Obj) -> int:
    present = sum(map(is_active, trial.store.owned_by(maker["metadata"]["uid"], "Pod")))
    return int(max(maker["spec"].get("replicas", 0) - present, 1))
