"""A HorizontalPodAutoscaler's arithmetic in plain words: what it will conclude at its next look, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.autoscalers import as_stored, source_of, target_key
from scheduling.engine.api.objects import Obj, dig, is_active
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.pod_autoscaler.memory import Memory, advice_before, look_from, recall
from scheduling.engine.controllers.pod_autoscaler.pace import window
from scheduling.engine.controllers.pod_autoscaler.proposals import Lack, Proposal, Unknown
from scheduling.engine.controllers.pod_autoscaler.verdict import Outcome, Verdict, assess
from scheduling.engine.usage import Meter
from scheduling.explain import phrases


class Line(NamedTuple):
    text: str
    formula: str = ""


def reasoning(cluster: Cluster, autoscaler: Obj) -> list[Line]:
    """Each metric, then what holds the answer back, and last what will happen."""
    autoscaler, memory = as_stored(autoscaler), recall(cluster, autoscaler)
    target = target_key(autoscaler)
    if memory is None:
        resting = _("It rests until %(name)s gets a load, so that the cluster stays as it came.")
        return [Line(resting % {"name": target.name})]
    look = look_from(memory, cluster.now + 1)
    verdict = assess(cluster, autoscaler, memory, look)
    values = {"name": target.name, "kind": target.kind, "before": verdict.current, "after": verdict.replicas}
    lines = [line for each in verdict.metrics for line in _metric(each, verdict)]
    sentences = [*_unloaded(cluster, verdict), *_obstacles(autoscaler["spec"], verdict, memory, look)]
    if verdict.outcome is Outcome.NO_TARGET:
        sentences.append(_("There is no %(kind)s %(name)s that it can scale.") % values)
    elif verdict.outcome is Outcome.DISABLED:
        sentences.append(_("%(name)s is scaled to 0, which turns its autoscaler off.") % values)
    elif verdict.replicas == verdict.current:
        sentences.append(_("%(name)s stays at %(before)s.") % values)
    else:
        plan = _("At its next look, at %(time)s, it scales %(name)s from %(before)s to %(after)s.")
        sentences.append(plan % {**values, "time": phrases.clock_time(look)})
    return [*dict.fromkeys(lines), *map(Line, sentences)]


def _metric(found: Proposal | Unknown, verdict: Verdict) -> Iterator[Line]:
    if isinstance(found, Unknown):
        yield Line(_why_unknown(found))
        return
    source = source_of(found.metric)

    def text(level: int) -> str:
        if found.is_percent:
            return f"{level}%"
        return f"{level}m" if source["name"] == "cpu" else phrases.number("memory", level // 1000)

    values = {
        "resource": phrases.resource_name(source["name"]),
        "level": text(found.level),
        "target": text(found.target),
    }
    if found.is_percent:
        said = _("Ready pods use %(level)s of the %(resource)s that they request, and the target is %(target)s.")
    else:
        said = _("Ready pods use %(level)s of %(resource)s each, and the target is %(target)s.")
    if "container" in source:
        yield Line(_("Only the container %(container)s counts.") % source)
    yield Line(said % values)
    if found.assumed:
        yield Line(_assumption(found) % {"count": found.assumed, "level": text(found.damped)})
    pods = found.measured + found.assumed
    exact = -(-pods * found.damped // found.target)
    formula = f"ceil({pods} \N{MULTIPLICATION SIGN} {text(found.damped)} / {text(found.target)}) = {exact}"
    if found.is_tolerated:
        yield Line(_("That is within a tenth of the target, which is too close to act on."))
    elif found.replicas == exact:
        yield Line("", formula)
    elif found.assumed and found.replicas == verdict.current:
        yield Line(_("That leaves no clear case for a change."))
    else:
        yield Line(_("Kubernetes computes in floating point, and gets %(count)s.") % {"count": found.replicas}, formula)


def _assumption(found: Proposal) -> str:
    if found.level > found.target:
        return ngettext(
            "%(count)s pod is not ready and counts as idle, which makes it %(level)s.",
            "%(count)s pods are not ready and count as idle, which makes it %(level)s.",
            found.assumed,
        )
    return ngettext(
        "%(count)s pod is not ready and counts as busy, which makes it %(level)s.",
        "%(count)s pods are not ready and count as busy, which makes it %(level)s.",
        found.assumed,
    )


def _why_unknown(found: Unknown) -> str:
    source = source_of(found.metric)
    name = source.get("name") or dig(source, "metric", "name")
    return {
        Lack.NOT_SIMULATED: _("The metric %(name)s is <unknown>: only CPU and memory are simulated."),
        Lack.NO_SERVER: _("The metric %(name)s is <unknown>: nothing is measured until a workload has a load."),
        Lack.NO_READY_POD: _("The metric %(name)s is <unknown>: no pod is ready to be measured."),
        Lack.NO_CONTAINER: _("The metric %(name)s is <unknown>: the pods have no container %(container)s."),
        Lack.NO_REQUEST: _(
            "The metric %(name)s is <unknown>: the target is a percentage of the request, and the container "
            "%(container)s requests none."
        ),
    }[found.lack] % {"name": name, "container": found.container}


def _unloaded(cluster: Cluster, verdict: Verdict) -> Iterator[str]:
    """Warn where more pods cannot bring the level down, because they share nothing."""
    leader = verdict.leader
    if leader and leader.level > leader.target and not leader.is_tolerated:
        resource, meter = source_of(leader.metric)["name"], Meter(cluster)
        if not any((share := meter.share(pod)) and resource in share.amounts for pod in verdict.pods):
            said = _("These pods share no load of %(resource)s, so more of them will not lower what each one uses.")
            yield said % {"resource": phrases.resource_name(resource)}


def _obstacles(spec: Obj, verdict: Verdict, memory: Memory, look: int) -> Iterator[str]:
    bounds = {"least": spec["minReplicas"], "most": spec["maxReplicas"], "count": verdict.replicas}
    limit = verdict.paced.limit if verdict.paced else ""
    if verdict.outcome is Outcome.OUT_OF_BOUNDS:
        limit = "TooManyReplicas" if verdict.replicas < verdict.current else "TooFewReplicas"
    elif verdict.outcome is Outcome.AMBIGUOUS:
        rivals = phrases.listing(key.name for key in verdict.rivals)
        yield _("The autoscaler %(name)s selects the same pods, so neither acts.") % {"name": rivals}
    elif verdict.outcome is Outcome.UNKNOWN and any(isinstance(each, Proposal) for each in verdict.metrics):
        yield _("It removes no pods while a metric is unknown.")
    if verdict.leader and len(verdict.metrics) > 1:
        yield _("The largest answer counts: %(count)s.") % {"count": verdict.leader.replicas}
    yield from _stabilization(spec, verdict, memory, look)
    way = {"ScaleUpLimit": "scaleUp", "ScaleDownLimit": "scaleDown"}.get(limit)
    if limit == "TooManyReplicas":
        if verdict.leader is None or verdict.leader.replicas > spec["maxReplicas"]:  # not just an earlier answer
            yield _("Its maximum is %(most)s.") % bounds
    elif limit == "TooFewReplicas":
        yield _("Its minimum is %(least)s.") % bounds
    elif way and "behavior" not in spec:
        yield _("One look may at most double the pods, or go to 4.")
    elif way and spec["behavior"][way]["selectPolicy"] == "Disabled":
        yield _("Its behavior disables %(way)s.") % {"way": way}
    elif way:
        yield _("For now, its %(way)s policies let it go no further than %(count)s.") % {**bounds, "way": way}
    if waiting := sum(is_active(pod) and "nodeName" not in pod["spec"] for pod in verdict.pods):
        yield ngettext(
            "%(count)s pod has no node. This autoscaler adds pods, not room for them.",
            "%(count)s pods have no node. This autoscaler adds pods, not room for them.",
            waiting,
        ) % {"count": waiting}


def _stabilization(spec: Obj, verdict: Verdict, memory: Memory, look: int) -> Iterator[str]:
    """Tell of a window only if it changes the outcome, and of when the count will first move."""
    if not (verdict.leader and verdict.paced):
        return
    wanted, held = verdict.leader.replicas, min(verdict.paced.stabilized, spec["maxReplicas"])
    if held == min(max(wanted, spec["minReplicas"]), spec["maxReplicas"]) or held < spec["minReplicas"]:
        return
    is_down = wanted < held
    seconds = window(spec, "scaleDown" if is_down else "scaleUp")
    advice = advice_before(memory, look) or {verdict.current: look}
    last = max(at for count, at in advice.items() if (count >= held if is_down else count <= held))
    if is_down:
        said = _(
            "Load may return, so it keeps its highest answer in the last %(seconds)s s: %(count)s, until %(time)s."
        )
    else:
        said = _("Load may pass, so it keeps its lowest answer in the last %(seconds)s s: %(count)s, until %(time)s.")
    yield said % {"seconds": seconds, "count": held, "time": phrases.clock_time(look_from(memory, last + seconds))}
