"""A container's environment variables."""

from scheduling.engine.api.errors import Errors, invalid
from scheduling.engine.api.names import check_dns_subdomain
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.validation import fields

POD_FIELDS = (
    "metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid", "spec.host",
    "spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName", "status.hostIP",
    "status.hostIPs", "status.phase", "status.podIP", "status.podIPs",
)  # fmt: skip
NAME_RULE = "a valid environment variable name must consist only of printable ASCII characters other than '='"


def check_environment(container: Obj, path: str) -> Errors:
    for variable, where in fields.items(container, path, "env"):
        yield from fields.present(variable, where, "name")
        if "=" in (name := variable["name"]) or not (name.isascii() and name.isprintable()):
            yield invalid(f"{where}.name", name, NAME_RULE)
        if "valueFrom" in variable:
            yield from _source(variable, f"{where}.valueFrom")
    for source in container.get("envFrom", ()):
        if source.keys().isdisjoint(("configMapRef", "secretRef")):
            yield invalid(f"{path}.envFrom", "", "must specify one of: `configMapRef` or `secretRef`")


def _source(variable: Obj, path: str) -> Errors:
    source = variable["valueFrom"]
    if (field := source.get("fieldRef", {}).get("fieldPath")) and field.partition("['")[0] not in POD_FIELDS:
        problem = f"error converting fieldPath: field label not supported: {field}"
        yield invalid(f"{path}.fieldRef.fieldPath", field, problem)
    for kind in ("configMapKeyRef", "secretKeyRef"):
        if kind in source:
            name = source[kind].get("name", "")
            yield from fields.each_invalid(f"{path}.{kind}.name", name, check_dns_subdomain(name))
            yield from fields.present(source[kind], f"{path}.{kind}", "key")
    if not source:
        yield invalid(
            path, "", "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`"
        )
    elif "value" in variable:
        yield invalid(path, "", "may not be specified when `value` is not empty")
