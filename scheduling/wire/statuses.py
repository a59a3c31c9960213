"""The `details` of a Status, which clients act on and the terminal has no use for."""

import re

from scheduling.engine.api.deletion import is_released
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj

SUBJECT = re.compile(
    r"(?:Operation cannot be fulfilled on |object is being deleted: )?"
    r'(?P<kind>[\w/]+)(?:\.(?P<group>[\w.-]+))? "(?P<name>[^"]*)"(?::| not found| already exists| is )'
)
CAUSES = {
    "Duplicate value": "FieldValueDuplicate",
    "Forbidden": "FieldValueForbidden",
    "Invalid value": "FieldValueInvalid",
    "Not found": "FieldValueNotFound",
    "Required value": "FieldValueRequired",
    "Too long": "FieldValueTooLong",
    "Too many": "FieldValueTooMany",
    "Unsupported value": "FieldValueNotSupported",
}
# Deleting any other kind answers with a Status.
RETURNED_WHEN_DELETED = {
    "CSIDriver", "CSINode", "CustomResourceDefinition", "Namespace", "PersistentVolume", "PersistentVolumeClaim", "Pod",
    "PodTemplate", "ResourceQuota", "Service", "ServiceAccount", "StorageClass", "VolumeAttachment",
}  # fmt: skip


def with_details(status: Obj) -> Obj:
    """A failure with the object that its message names, and a reason for each of its causes."""
    subject = SUBJECT.match(status["message"])
    details: Obj = {field: value for field, value in subject.groupdict().items() if value} if subject else {}
    details |= status.get("details", {})
    if causes := details.get("causes"):
        reasons = (CAUSES.get(cause["message"].partition(":")[0], "FieldValueInvalid") for cause in causes)
        details["causes"] = [{"reason": reason, **cause} for reason, cause in zip(reasons, causes, strict=True)]
    return {field: value for field, value in {**status, "details": details}.items() if value or field == "metadata"}


def after_deletion(kind: Kind, obj: Obj) -> Obj:
    if kind.kind in RETURNED_WHEN_DELETED or not is_released(obj):
        return obj
    details = {"name": obj["metadata"]["name"], "group": kind.group, "kind": kind.plural, "uid": obj["metadata"]["uid"]}
    details = {field: value for field, value in details.items() if value}
    return {"apiVersion": "v1", "kind": "Status", "metadata": {}, "status": "Success", "details": details}
