"""What would place a pod: the smallest changes, each confirmed by a trial run on a copy."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, dig, is_active, is_terminating, key_of, node_key
from scheduling.engine.cluster import Cluster
from scheduling.engine.scheduler.decision import Decision
from scheduling.engine.scheduler.running import is_scheduler_stopped
from scheduling.explain import cluster_remedies, phrases
from scheduling.explain.ailments import ailment_of, stopping_until
from scheduling.explain.container_fixes import container_fixes, wait
from scheduling.explain.outdated import why_outdated
from scheduling.explain.plans import Remedies, command_for
from scheduling.explain.pod import decision_now
from scheduling.explain.pool_remedies import raise_maximum, wait_for_node
from scheduling.explain.remedies import Fix as Fix
from scheduling.explain.remedies import pin, remedies
from scheduling.explain.side_effects import side_effects
from scheduling.explain.verdicts import closest_first
from scheduling.explain.workloads import pods_of, workload_of
from scheduling.terminal.session import run_step

FIXES_SHOWN = 6
TRIALS = 14
TRIALS_A_KIND = 2
NODES_CONSIDERED = 12
TRIAL_OPERATIONS = 1_500_000  # for all trials together: the panel is redrawn after every step


def fixes(cluster: Cluster, key: Key, node: str | None = None) -> list[Fix]:
    """The smallest changes that would place a waiting pod, start a placed one or free a stuck one.

    With `node`, those that would get any pod there.
    """
    pod = cluster.store.get(key)
    if pod is None:
        return []
    if node is None and (ailment := ailment_of(cluster, pod)):
        return container_fixes(cluster, pod, ailment)
    found: dict[frozenset[str], Fix] = {}
    tries: Counter[frozenset[str]] = Counter()
    budget = TRIAL_OPERATIONS
    plans = _plans(cluster, pod, node)
    if is_scheduler_stopped(cluster) and not is_terminating(pod) and (plans or "nodeName" not in pod["spec"]):
        start = cluster_remedies.start_scheduler()
        plans = [(start,), *((*plan, start) for plan in plans)]
    for plan in plans:
        kinds = frozenset(remedy.kind for remedy in plan)
        # A plan that only adds to one that works is not the smallest change.
        if tries[kinds] == TRIALS_A_KIND or any(kinds >= smaller for smaller in found):
            continue
        tries[kinds] += 1
        trial = cluster.copy()
        trial.limits = replace(cluster.limits, operations=budget)
        if fix := _confirmed(cluster, trial, pod, plan, node):
            found[kinds] = fix
        budget -= trial.spent or budget // 2  # a trial that ran out is undone, and its count with it
        if len(found) == FIXES_SHOWN or tries.total() == TRIALS:
            break
    return list(found.values())


def _plans(cluster: Cluster, pod: Obj, target: str | None) -> list[Remedies]:
    """The combinations of remedies to try, the fewest changes first."""
    if due := stopping_until(cluster, pod):
        return [(wait(due - cluster.now),), (cluster_remedies.force_delete(cluster, pod),)]
    if is_terminating(pod):
        return [(remedy,) for remedy in cluster_remedies.for_stuck(cluster, pod)]
    home, wanted = pod["spec"].get("nodeName"), cluster.store.get(node_key(target or ""))
    if not is_active(pod) or (target and not wanted) or (home and target in (None, home)):
        return []
    if not home and why_outdated(cluster, pod):  # its rejections say nothing about the current template
        return [(cluster_remedies.renew(cluster, pod),)]
    leaving = cluster.store.pods_on(nominated) if (nominated := pod["status"].get("nominatedNodeName")) else []
    if not target and (due := max((stopping_until(cluster, each) or 0 for each in leaving), default=0)):
        return [(wait(due - cluster.now),)]
    if not target and (patience := wait_for_node(cluster, pod)):
        return [(patience,)]
    decision = decision_now(cluster, key_of(pod))
    plans: list[Remedies] = (
        [] if home else [(remedy,) for remedy in cluster_remedies.for_waiting(cluster, pod, decision)]
    )
    if decision is None:
        return plans
    plans += [] if target else [(remedy,) for remedy in raise_maximum(cluster, pod)]
    for node in [target] if target else closest_first(pod, decision)[:NODES_CONSIDERED]:
        plans += _plans_for_node(pod, decision, node)
    if not decision.node and any(each[0].resolvable for each in decision.rejections().values()):
        plans += [(remedy,) for remedy in cluster_remedies.raise_priority(cluster, pod)]
    if wanted:
        plans += [(*plan, pin(wanted)) for plan in plans]
    else:
        plans += [(remedy,) for remedy in cluster_remedies.add_node(cluster, pod, decision)]
    return sorted(plans, key=len)


def _plans_for_node(pod: Obj, decision: Decision, node: str) -> Iterator[Remedies]:
    choices = (remedies(rejection, node, pod["spec"]) for rejection in decision.rejections().get(node, ()))
    return islice(product(*(choice for choice in choices if choice is not None)), 4)


def _confirmed(cluster: Cluster, trial: Cluster, pod: Obj, plan: Remedies, target: str | None) -> Fix | None:
    command = command_for(cluster, pod, plan)
    result = run_step(trial, command)
    if result.exit or not result.changed:
        return None
    text = phrases.clauses(remedy.text for remedy in plan) or _("Have it scheduled afresh")
    key, uid = key_of(pod), pod["metadata"]["uid"]
    remains = dig(trial.store.get(key), "metadata", "uid") == uid
    new_pods = [each for each in _replacements(cluster, trial, pod, remains) if is_active(each)]
    nodes = [each["spec"].get("nodeName") for each in new_pods]
    if is_terminating(pod):
        done, node = not remains, next(filter(None, nodes), None)
    else:
        node = target if target in nodes else next(filter(None, nodes), None)
        done = node is not None and target in (None, node)
    if not done or not _helps_workload(cluster, trial, pod):
        return None
    own_fate = ""
    if not remains and (new_pods or workload_of(cluster, pod) is None):
        own_fate = _("The pod is replaced by a new one.") if new_pods else _("Nothing replaces the pod.")
    return Fix(text, command, node, list(side_effects(cluster, trial, result.happenings, pod, own_fate)))


def _replacements(cluster: Cluster, trial: Cluster, pod: Obj, remains: bool) -> list[Obj]:
    """The pod itself or, where it has gone, the pods newly made for its name or its workload."""
    workload = workload_of(cluster, pod)
    if remains or workload is None or workload["kind"] == "StatefulSet":
        return [same] if (same := trial.store.get(key_of(pod))) else []
    return [each for each in pods_of(trial, workload) if cluster.store.get(key_of(each)) is None]


def _helps_workload(cluster: Cluster, trial: Cluster, pod: Obj) -> bool:
    """Whether more of the workload's pods have a node in the trial than before.

    As many will do where none is missing, as at the end of a rollout.
    """
    workload = workload_of(cluster, pod)
    if workload is None:
        return True
    before, after = ([each for each in pods_of(c, workload) if _counts(each)] for c in (cluster, trial))
    had, has = (sum("nodeName" in each["spec"] for each in pods) for pods in (before, after))
    keeps_up = has >= min(had, workload["spec"].get("replicas", had))
    return has > had or (keeps_up and ("nodeName" in pod["spec"] or has == len(after)))


def _counts(pod: Obj) -> bool:
    return is_active(pod) or pod["status"]["phase"] == "Succeeded"
