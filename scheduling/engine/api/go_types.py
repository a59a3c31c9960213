"""What the Go types behind the API know, and the published schema does not."""

from scheduling.engine.api.objects import Obj
from scheduling.engine.api.schema import resolve, type_of

# Optional numbers and booleans are pointers, which keep a zero, except these.
DROPPED_WHEN_ZERO = {
    "failureThreshold", "generation", "globalDefault", "healthCheckNodePort", "hostIPC", "hostNetwork", "hostPID",
    "hostPort", "initialDelaySeconds", "minReadySeconds", "nodePort", "observedGeneration", "paused", "periodSeconds",
    "publishNotReadyAddresses", "readOnly", "stdin", "stdinOnce", "successThreshold", "timeoutSeconds", "tty",
    "unschedulable",
}  # fmt: skip
# Optional strings are dropped when empty, except these.
KEPT_WHEN_EMPTY = {"CronJobSpec.timeZone", "PersistentVolumeClaimSpec.storageClassName", "PodSpec.runtimeClassName"}
# Optional structs that are no pointers, so that they are always there. `metadata`, `spec` and `status` are too.
ALWAYS_THERE = {
    "Container.resources", "DaemonSetSpec.updateStrategy", "DeploymentSpec.strategy", "EphemeralContainer.resources",
    "PersistentVolumeClaimSpec.resources", "PodTemplate.template", "ReplicaSetSpec.template",
    "ServiceStatus.loadBalancer", "StatefulSetSpec.updateStrategy",
}  # fmt: skip
NAMED_STRINGS = {
    "Container.imagePullPolicy": "v1.PullPolicy",
    "ContainerPort.protocol": "v1.Protocol",
    "LabelSelectorRequirement.operator": "v1.LabelSelectorOperator",
    "NodeSelectorRequirement.operator": "v1.NodeSelectorOperator",
    "PersistentVolumeClaimSpec.accessModes": "v1.PersistentVolumeAccessMode",
    "PersistentVolumeSpec.accessModes": "v1.PersistentVolumeAccessMode",
    "PodSpec.dnsPolicy": "v1.DNSPolicy",
    "PodSpec.restartPolicy": "v1.RestartPolicy",
    "ServicePort.protocol": "v1.Protocol",
    "ServiceSpec.type": "v1.ServiceType",
    "Capabilities.add": "v1.Capability",
    "Capabilities.drop": "v1.Capability",
    "Taint.effect": "v1.TaintEffect",
    "Toleration.effect": "v1.TaintEffect",
    "Toleration.operator": "v1.TolerationOperator",
    "TopologySpreadConstraint.whenUnsatisfiable": "v1.UnsatisfiableConstraintAction",
}
# Errors print a struct whole, under its Go names and in its Go order. Keyed by the field that holds it.
PROFILE = ("Type", "LocalhostProfile")
STRUCT_FIELDS = {
    "appArmorProfile": PROFILE,
    "capabilities": ("Add", "Drop"),
    "seccompProfile": PROFILE,
    "securityContext": (
        "Capabilities", "Privileged", "SELinuxOptions", "WindowsOptions", "RunAsUser", "RunAsGroup", "RunAsNonRoot",
        "ReadOnlyRootFilesystem", "AllowPrivilegeEscalation", "ProcMount", "SeccompProfile", "AppArmorProfile",
    ),
}  # fmt: skip


def go_struct(field: str, value: object) -> object:
    if not isinstance(value, dict) or field not in STRUCT_FIELDS:
        return value
    given = {name.lower(): go_struct(name, item) for name, item in value.items()}
    return {name: given.get(name.lower()) for name in STRUCT_FIELDS[field]}


def is_resource_list(schema: Obj) -> bool:
    return resolve(schema.get("additionalProperties", {})).get("name") == "Quantity"


def go_type(schema: Obj, field: str) -> str:
    """The type that errors name. `field` is like `PodSpec.tolerations`."""
    schema = resolve(schema)
    if "properties" in schema:
        return f"{schema['package']}.{schema['name']}"
    if "items" in schema:
        return f"[]{go_type(schema['items'], field)}"
    if is_resource_list(schema):
        return "v1.ResourceList"
    if "additionalProperties" in schema:
        return f"map[string]{go_type(schema['additionalProperties'], field)}"
    if schema.get("format") == "byte":
        return "[]uint8"
    simple = {"boolean": "bool", "number": "float64", "integer": schema.get("format", "int32")}
    return simple.get(type_of(schema)) or NAMED_STRINGS.get(field, "string")
