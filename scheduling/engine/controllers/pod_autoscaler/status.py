"""An autoscaler's status and Events after a look, in Kubernetes' words."""

from collections.abc import Iterator

from scheduling.engine.api.autoscalers import source_of
from scheduling.engine.api.objects import Obj, dig, key_of, timestamp, with_condition, with_fields
from scheduling.engine.api.selectors import label_selector_text, workload_selector
from scheduling.engine.controllers.pod_autoscaler.proposals import Proposal, Unknown
from scheduling.engine.controllers.pod_autoscaler.verdict import Outcome, Verdict

Condition = tuple[str, bool, str, str]  # type, status, reason and message
MESSAGES = {
    "SucceededGetScale": "the HPA controller was able to get the target's current scale",
    "ScalingDisabled": "scaling is disabled since the replica count of the target is zero",
    "ReadyForNewScale": "recommended size matches current size",
    "ScaleDownStabilized": "recent recommendations were higher than current one, "
    "applying the highest recent recommendation",
    "ScaleUpStabilized": "recent recommendations were lower than current one, "
    "applying the lowest recent recommendation",
    "DesiredWithinRange": "the desired count is within the acceptable range",
    "ScaleUpLimit": "the desired replica count is increasing faster than the maximum scale rate",
    "ScaleDownLimit": "the desired replica count is decreasing faster than the maximum scale rate",
    "TooManyReplicas": "the desired replica count is more than the maximum replica count",
    "TooFewReplicas": "the desired replica count is less than the minimum replica count",
}


def updated(autoscaler: Obj, target: Obj | None, verdict: Verdict, now: int, refusal: str = "") -> Obj:
    """The autoscaler with its new status. `refusal` is why its target could not be scaled."""
    conditions = {each[0]: each for each in _conditions(autoscaler, target, verdict, refusal)}
    for type_, holds, reason, message in conditions.values():
        autoscaler = with_condition(autoscaler, now, type_, str(holds), reason=reason, message=message)
    if verdict.outcome is Outcome.NO_TARGET:
        return {**autoscaler, "status": {"currentMetrics": None, **autoscaler["status"]}}
    status: Obj = {"currentReplicas": verdict.current or None}
    if verdict.outcome not in (Outcome.AMBIGUOUS, Outcome.UNKNOWN) and not refusal:
        status["desiredReplicas"] = verdict.replicas
        status |= {"lastScaleTime": timestamp(now)} if verdict.replicas != verdict.current else {}
    metrics = [each.status() if isinstance(each, Proposal) else {"type": ""} for each in verdict.metrics]
    autoscaler = with_fields(autoscaler, "status", **status)
    return {**autoscaler, "status": {**autoscaler["status"], "currentMetrics": metrics or None}}


def warnings(autoscaler: Obj, target: Obj | None, verdict: Verdict) -> Iterator[tuple[str, str]]:
    """The reason and the message of each Warning Event."""
    failed = [each for each in verdict.metrics if isinstance(each, Unknown)]
    yield from ((_reason(each), each.error) for each in failed)
    if verdict.outcome is Outcome.NO_TARGET:
        yield "FailedGetScale", verdict.error
    elif verdict.outcome is Outcome.AMBIGUOUS:
        yield "AmbiguousSelector", _ambiguity(autoscaler, target, verdict)
        yield "FailedComputeMetricsReplicas", _ambiguity(autoscaler, target, verdict)
    elif verdict.outcome is Outcome.UNKNOWN:
        first = f"failed to get {_title(failed[0].metric)} metric value: {failed[0].error}"
        counts = f"{len(failed)} invalid out of {len(verdict.metrics)}"
        yield "FailedComputeMetricsReplicas", f"invalid metrics ({counts}), first error is: {first}"


def rescale_message(verdict: Verdict) -> str:
    if verdict.leader is None:
        side = "above Spec.MaxReplicas" if verdict.replicas < verdict.current else "below Spec.MinReplicas"
        reason = f"Current number of replicas {side}"
    elif verdict.leader.replicas > verdict.current:
        reason = f"{_measure(verdict.leader)} above target"
    else:
        reason = "All metrics below target" if verdict.leader.replicas < verdict.current else ""
    return f"New size: {verdict.replicas}; reason: {reason}"


def _conditions(autoscaler: Obj, target: Obj | None, verdict: Verdict, refusal: str) -> Iterator[Condition]:
    """Of two with one type, the later counts."""

    def usual(type_: str, holds: bool, reason: str) -> Condition:
        return type_, holds, reason, MESSAGES[reason]

    if verdict.outcome is Outcome.NO_TARGET:
        message = f"the HPA controller was unable to get the target's current scale: {verdict.error}"
        yield "AbleToScale", False, "FailedGetScale", message
        return
    yield usual("AbleToScale", True, "SucceededGetScale")
    if verdict.outcome is Outcome.DISABLED:
        yield usual("ScalingActive", False, "ScalingDisabled")
    elif verdict.outcome is Outcome.AMBIGUOUS:
        yield "ScalingActive", False, "AmbiguousSelector", _ambiguity(autoscaler, target, verdict)
    elif verdict.outcome is Outcome.UNKNOWN:
        first = next(each for each in verdict.metrics if isinstance(each, Unknown))
        yield "ScalingActive", False, _reason(first), f"the HPA was unable to compute the replica count: {first.error}"
    elif verdict.leader and verdict.paced:
        message = f"the HPA was able to successfully calculate a replica count from {_measure(verdict.leader)}"
        yield "ScalingActive", True, "ValidMetricFound", message
        wanted, paced = verdict.leader.replicas, verdict.paced
        is_up = "behavior" in autoscaler["spec"] and wanted >= verdict.current
        held = "ScaleUpStabilized" if is_up else "ScaleDownStabilized"
        yield usual("AbleToScale", True, "ReadyForNewScale" if paced.stabilized == wanted else held)
        yield usual("ScalingLimited", paced.replicas != paced.stabilized, paced.limit)
    if refusal:
        message = f"the HPA controller was unable to update the target scale: {refusal}"
        yield "AbleToScale", False, "FailedUpdateScale", message
    elif verdict.replicas != verdict.current:
        message = f"the HPA controller was able to update the target scale to {verdict.replicas}"
        yield "AbleToScale", True, "SucceededRescale", message


def _ambiguity(autoscaler: Obj, target: Obj | None, verdict: Verdict) -> str:
    selector = label_selector_text((target and workload_selector(target)) or {})
    names = " ".join(map(str, sorted([key_of(autoscaler), *verdict.rivals])))
    return f"pods by selector {selector} are controlled by multiple HPAs: [{names}]"


def _reason(unknown: Unknown) -> str:
    return f"FailedGet{unknown.metric['type']}Metric"


def _title(metric: Obj) -> str:
    source = source_of(metric)
    titles = {
        "Resource": f"{source.get('name')} resource",
        "ContainerResource": f"{source.get('container')} container",
        "External": f"{dig(source, 'metric', 'name')} external",
    }
    return titles.get(metric["type"], metric["type"].lower())


def _measure(proposal: Proposal) -> str:
    source = source_of(proposal.metric)
    name = f"{source['name']} {'container ' * ('container' in source)}resource"
    return f"{name} utilization (percentage of request)" if proposal.is_percent else name
