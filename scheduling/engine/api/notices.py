"""Saying so when an object is accepted, but the simulator will not do what a real cluster would."""

from collections.abc import Iterator

from scheduling.engine.api.kinds import CRD, Kind, template_path
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.message import Message

ADMISSION_RULES = ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy")


def notices_for(kind: Kind, obj: Obj) -> Iterator[Message]:
    if kind.kind == "Secret" and obj.get("data"):
        yield Message("Secret values are not stored, because scenarios get shared. Only the keys were kept.")
    elif kind.kind in ADMISSION_RULES:
        yield Message("%(kind)s is kept but not simulated: it will not change or refuse anything here.", kind=kind.kind)
    elif kind.kind == "CronJob":
        yield Message("A CronJob starts no Jobs by itself here. Start one with kubectl create job --from=cronjob/NAME.")
    elif kind.kind == "HorizontalPodAutoscaler":
        yield Message("There is no load here, so a HorizontalPodAutoscaler scales nothing. Use kubectl scale.")
    elif kind.kind in ("CSINode", "CSIStorageCapacity"):
        yield Message("Limits on attached volumes and storage capacity are not simulated: they keep no pod off a node.")
    elif kind.kind == CRD and "acceptedNames" not in obj["status"]:
        yield Message(
            "There already is a kind named %(kind)s. This simulator keeps the definition but takes no objects of it.",
            kind=obj["spec"]["names"]["kind"],
        )
    elif kind.custom:
        yield Message(
            "%(kind)s is a custom resource. It is kept, but no operator runs here to act on it.", kind=kind.kind
        )
    path = template_path(kind.kind)
    if path is not None and dig(obj, *path, "spec", "resourceClaims"):
        yield Message("resourceClaims are not simulated: pods are placed as if every node had the devices they claim.")
