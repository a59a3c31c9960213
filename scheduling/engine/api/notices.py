"""Saying so when an object is accepted, but the simulator will not do what a real cluster would."""

from collections.abc import Iterator

from scheduling.engine.api.autoscalers import HPA, unsimulated_types
from scheduling.engine.api.container_notices import container_notices
from scheduling.engine.api.kinds import CRD, Kind, template_path
from scheduling.engine.api.objects import Obj, annotations_of, dig
from scheduling.engine.api.pods import containers_of
from scheduling.engine.api.volumes import NO_PROVISIONER, REACH
from scheduling.engine.message import Message

ADMISSION_RULES = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy")
JOB_RULES = ("backoffLimitPerIndex", "maxFailedIndexes", "successPolicy")


def notices_for(kind: Kind, obj: Obj) -> Iterator[Message]:
    if kind.kind == "Secret" and obj.get("data"):
        yield Message("Secret values are not stored, because scenarios get shared. Only the keys were kept.")
    elif kind.kind in ADMISSION_RULES:
        yield Message("%(kind)s is kept but not simulated: it will not change or refuse anything here.", kind=kind.kind)
    elif kind.kind == HPA and (types := unsimulated_types(obj)):
        yield Message("Metrics of type %(types)s are not simulated: they stay <unknown>.", types=", ".join(types))
    elif kind.kind in ("CSINode", "CSIStorageCapacity"):
        yield Message("Limits on attached volumes and storage capacity are not simulated: they keep no pod off a node.")
    elif kind.kind == "StorageClass" and obj["provisioner"] != NO_PROVISIONER and REACH not in annotations_of(obj):
        yield Message(
            "The provisioner %(provisioner)s does not run here, so claims wait for it without end. "
            "For a stand-in, run: sim provisioner add --name %(name)s",
            provisioner=obj["provisioner"],
            name=obj["metadata"]["name"],
        )
    elif kind.kind == CRD and "acceptedNames" not in obj["status"]:
        yield Message(
            "There already is a kind named %(kind)s. This simulator keeps the definition but takes no objects of it.",
            kind=obj["spec"]["names"]["kind"],
        )
    elif kind.custom:
        yield Message(
            "%(kind)s is a custom resource. It is kept, but no operator runs here to act on it.", kind=kind.kind
        )
    elif kind.kind == "Job" and (unused := [field for field in JOB_RULES if field in obj["spec"]]):
        yield Message("This Job runs as if it had no %(fields)s, which is not simulated.", fields=", ".join(unused))
    path = template_path(kind.kind)
    if path is not None and (spec := dig(obj, *path, "spec")):
        yield from _pod_notices(spec)
        yield from container_notices(dig(obj, *path))


def _pod_notices(spec: Obj) -> Iterator[Message]:
    containers = containers_of(spec)
    if spec.get("resourceClaims"):
        yield Message("resourceClaims are not simulated: pods are placed as if every node had the devices they claim.")
    contexts = [spec.get("securityContext", {}) | container.get("securityContext", {}) for container in containers]
    if any(context.get("runAsNonRoot") and "runAsUser" not in context for context in contexts):
        yield Message(
            "Images are not inspected here. A real kubelet would not start this pod if its image runs as root, "
            "as runAsNonRoot is set without runAsUser."
        )
