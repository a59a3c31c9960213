"""kubectl autoscale"""

import re

from scheduling.engine.api.autoscalers import HPA, V2, as_v1, resource_metric, utilization
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj, key_of, with_fields
from scheduling.engine.api.quantity import canonical
from scheduling.engine.api.scale import SCALABLE
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.generators.base import new_object, present
from scheduling.terminal.kubectl.selection import plural_of, select
from scheduling.terminal.kubectl.verbs.scale import NO_REPLICAS
from scheduling.terminal.kubectl.writer import Writer, group_kind

BARE_UNITS = {"cpu": "m", "memory": "Mi"}
DEPRECATED = (
    "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format "
    "(e.g., '70%' for utilization or '500m' for milliCPU)."
)
NOT_V1 = "failed to create autoscaling/v2 HPA and the configuration is incompatible with autoscaling/v1"


def run(call: Call) -> None:
    if "cpu-percent" in call.given:
        call.err(DEPRECATED)
    writer, least, most = Writer(call), call["min"], call["max"]
    if most < 1:
        raise KubectlError(f"--max=MAXPODS is required and must be at least 1, max: {most}")
    if most < least:
        raise KubectlError(f"--max=MAXPODS must be larger or equal to --min=MINPODS, max: {most}, min: {least}")
    if call["cpu-percent"] > 0 and call["cpu"]:
        raise KubectlError("--cpu-percent and --cpu are mutually exclusive")
    texts = {"cpu": f"{call['cpu-percent']}%" if call["cpu-percent"] > 0 else call["cpu"], "memory": call["memory"]}
    targets = {resource: _target(resource, text) for resource, text in texts.items() if text}
    metrics = [resource_metric(resource, target) for resource, target in targets.items()]
    for obj in select(call).objects:
        key = key_of(obj)
        if key.kind not in SCALABLE:
            group, _, version = obj["apiVersion"].rpartition("/")
            lack = f"could not find scale subresource for {group}/{version}, Resource={plural_of(call, obj)}"
            raise KubectlError(f"cannot autoscale a {group_kind(obj)}: {lack} in discovery information", NO_REPLICAS)
        reference = {"apiVersion": obj["apiVersion"], "kind": key.kind, "name": key.name}
        spec = present(scaleTargetRef=reference, minReplicas=max(least, 0), maxReplicas=most, metrics=metrics)
        status = {"currentMetrics": None, "desiredReplicas": 0}
        autoscaler = new_object(V2, HPA, {"name": call["name"] or key.name}, spec=spec, status=status)
        if not writer.offline:
            autoscaler = with_fields(autoscaler, "metadata", namespace=key.namespace)
        writer.done(_create(writer, autoscaler, texts), "created" if writer.offline else "autoscaled")


def _target(resource: str, text: str) -> Obj:
    """A percentage of the request, or an amount."""
    text = text.strip()
    if text.endswith("%"):
        if not re.fullmatch(r"\+?[0-9]{1,9}", text[:-1]):
            raise KubectlError(f"invalid percentage value: {text[:-1]}")
        return utilization(int(text[:-1]))
    try:
        size = canonical(text + BARE_UNITS[resource] if re.fullmatch(r"[-+]?[0-9.]+", text) else text)
    except ValueError:
        raise KubectlError(f"invalid resource {resource} value: {text}") from None
    return {"type": "AverageValue", "averageValue": size}


def _create(writer: Writer, autoscaler: Obj, texts: dict[str, str]) -> Obj:
    """kubectl tries again as autoscaling/v1 where it can. Where it cannot, it loses the server's reason."""
    try:
        return writer.create(autoscaler)
    except ApiError as error:
        if texts["memory"] or not texts["cpu"].endswith("%"):
            hint = Hint(Message("The server's reason was: %(reason)s", reason=error.message))
            raise KubectlError(f"{NOT_V1}: {'%!w(<nil>)' if texts['cpu'] else 'empty input'}", hint) from None
    return as_v1(writer.create(as_v1(autoscaler)))


VERB = Verb(
    "autoscale",
    "Create a HorizontalPodAutoscaler, which sets a workload's replicas by what its pods use.",
    run,
    usage="TYPE NAME --max=N",
    flags=(
        Flag("max", "int", "The most pods.", default=-1, required=True),
        Flag("min", "int", "The fewest pods. By default, 1.", default=-1),
        Flag("cpu", "string", "The CPU that a pod should use: 50% of its request, or 500m. By default, 80%."),
        Flag("memory", "string", "The memory that a pod should use: 70% of its request, or 200Mi."),
        Flag("cpu-percent", "int", "The same as --cpu with a percentage (deprecated).", default=-1),
        Flag("name", "string", "The autoscaler's name. By default, the workload's."),
        *(*flags.FILES, flags.SAVE_CONFIG, flags.RECORD, *flags.WRITING),
    ),
    examples=("kubectl autoscale deployment web --cpu=50% --min=1 --max=6",),
)
