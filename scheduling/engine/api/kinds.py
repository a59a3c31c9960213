"""The kinds of object that the API serves: those of Kubernetes 1.34, and those that CRDs define."""

from dataclasses import dataclass

from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.load import LOADS
from scheduling.engine.store import Store

CRD = "CustomResourceDefinition"


@dataclass(frozen=True)
class Kind:
    """A type of object that the API serves. If it is not `simulated`, its objects are kept and nothing acts on them."""

    kind: str
    group: str
    version: str
    plural: str
    singular: str
    short_names: tuple[str, ...] = ()
    namespaced: bool = True
    categories: tuple[str, ...] = ()
    simulated: bool = False
    custom: bool = False
    other_versions: tuple[str, ...] = ()

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    @property
    def resource(self) -> str:
        """The plural with its group, as errors name it: `deployments.apps`."""
        return f"{self.plural}.{self.group}" if self.group else self.plural

    @property
    def qualified(self) -> str:
        """The kind with its group, as kubectl prefixes names: `deployment.apps`."""
        return f"{self.kind.lower()}.{self.group}" if self.group else self.kind.lower()

    def serves(self, api_version: str) -> bool:
        group, _, version = api_version.rpartition("/")
        return group == self.group and version in (self.version, *self.other_versions)


# Each group's kinds, in discovery order, with short names after colons.
GROUPS = {
    "v1": "Binding ConfigMap:cm Endpoints:ep Event:ev LimitRange:limits Namespace:ns Node:no "
    "PersistentVolumeClaim:pvc PersistentVolume:pv Pod:po PodTemplate ReplicationController:rc ResourceQuota:quota "
    "Secret ServiceAccount:sa Service:svc",
    "admissionregistration.k8s.io/v1": "MutatingWebhookConfiguration ValidatingAdmissionPolicy "
    "ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration",
    "apiextensions.k8s.io/v1": "CustomResourceDefinition:crd:crds",
    "apiregistration.k8s.io/v1": "APIService",
    "apps/v1": "ControllerRevision DaemonSet:ds Deployment:deploy ReplicaSet:rs StatefulSet:sts",
    "autoscaling/v2": "HorizontalPodAutoscaler:hpa",
    "batch/v1": "CronJob:cj Job",
    "certificates.k8s.io/v1": "CertificateSigningRequest:csr",
    "coordination.k8s.io/v1": "Lease",
    "discovery.k8s.io/v1": "EndpointSlice",
    "flowcontrol.apiserver.k8s.io/v1": "FlowSchema PriorityLevelConfiguration",
    "networking.k8s.io/v1": "IngressClass Ingress:ing IPAddress:ip NetworkPolicy:netpol ServiceCIDR",
    "node.k8s.io/v1": "RuntimeClass",
    "policy/v1": "PodDisruptionBudget:pdb",
    "rbac.authorization.k8s.io/v1": "ClusterRoleBinding ClusterRole RoleBinding Role",
    "resource.k8s.io/v1": "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
    "scheduling.k8s.io/v1": "PriorityClass:pc",
    "storage.k8s.io/v1": "CSIDriver CSINode CSIStorageCapacity StorageClass:sc VolumeAttachment "
    "VolumeAttributesClass:vac",
}
EXTENSION_GROUPS = ("admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io")
CLUSTER_WIDE = {
    "CertificateSigningRequest", "ClusterRole", "ClusterRoleBinding", "CSIDriver", "CSINode", "DeviceClass",
    "FlowSchema", "IngressClass", "IPAddress", "Namespace", "Node", "PersistentVolume", "PriorityClass",
    "PriorityLevelConfiguration", "ResourceSlice", "RuntimeClass", "ServiceCIDR", "StorageClass", "VolumeAttachment",
    "VolumeAttributesClass",
}  # fmt: skip
WORKLOADS = {"DaemonSet", "Deployment", "Job", "ReplicaSet", "ReplicationController", "StatefulSet"}
IN_ALL = WORKLOADS | {"CronJob", "HorizontalPodAutoscaler", "Pod", "Service"}
SIMULATED = WORKLOADS | {
    "ControllerRevision", "Event", "LimitRange", "Namespace", "Node", "PersistentVolume", "PersistentVolumeClaim",
    "Pod", "PodDisruptionBudget", "PriorityClass", "ResourceQuota", "RuntimeClass", "Service", "ServiceAccount",
    "StorageClass", "Binding", "ConfigMap", "Secret", "HorizontalPodAutoscaler",
    "CronJob",
}  # fmt: skip


def _built_in(api_version: str, entry: str) -> Kind:
    kind, *short_names = entry.split(":")
    group, _, version = api_version.rpartition("/")
    extension = group in EXTENSION_GROUPS
    return Kind(
        kind,
        group,
        version,
        plural=_plural(kind.lower()),
        singular=kind.lower(),
        short_names=tuple(short_names),
        namespaced=not extension and kind not in CLUSTER_WIDE,
        categories=("all",) if kind in IN_ALL else ("api-extensions",) if extension else (),
        simulated=kind in SIMULATED,
        other_versions=("v1",) if group == "autoscaling" else (),
    )


def _plural(word: str) -> str:
    if word.endswith("y"):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith("ss") else f"{word.removesuffix('s')}s"


BUILT_IN = {
    kind.kind: kind
    for kind in (_built_in(version, entry) for version, entries in GROUPS.items() for entry in entries.split())
}
# Served only while a load is set, as if that installed a metrics server.
METRICS = [
    Kind("NodeMetrics", "metrics.k8s.io", "v1beta1", "nodes", "", namespaced=False, simulated=True),
    Kind("PodMetrics", "metrics.k8s.io", "v1beta1", "pods", "", simulated=True),
]


def defined_by(crd: Obj) -> Kind | None:
    """The kind that a CRD defines. None if it serves no version, or if its name was already taken."""
    names, spec = dig(crd, "status", "acceptedNames", default={}), crd["spec"]
    versions = [version["name"] for version in spec["versions"] if version["served"]]
    if not names.get("kind") or not versions:
        return None
    return Kind(
        names["kind"],
        spec["group"],
        versions[-1],
        names["plural"],
        names["singular"],
        short_names=tuple(names.get("shortNames", ())),
        namespaced=spec["scope"] == "Namespaced",
        categories=tuple(names.get("categories", ())),
        custom=True,
        other_versions=tuple(versions[:-1]),
    )


def kinds(store: Store) -> list[Kind]:
    """Every kind that is served. No two have the same `kind`, because objects are stored by it."""
    return [*BUILT_IN.values(), *filter(None, map(defined_by, store.all(CRD))), *(METRICS if LOADS.all(store) else ())]


def kind_named(store: Store, name: str) -> Kind | None:
    """The kind of a stored object's key."""
    return BUILT_IN.get(name) or next((kind for kind in kinds(store) if kind.kind == name), None)


def kind_of(store: Store, obj: Obj) -> Kind | None:
    """The kind of an object, if both its `kind` and its `apiVersion` are served."""
    kind = kind_named(store, str(obj.get("kind")))
    return kind if kind and kind.serves(str(obj.get("apiVersion"))) else None


def find_kind(store: Store, word: str) -> Kind | None:
    return kind_meant_by(word, kinds(store))


def kind_meant_by(word: str, served: list[Kind]) -> Kind | None:
    """The kind that a user means by `po`, `Pod`, `deployments.apps` or `deployments.v1.apps`."""
    name, _, group = word.lower().partition(".")
    for kind in served:
        versions = (f"{version}.{kind.group}" for version in (kind.version, *kind.other_versions))
        in_group = kind.group.startswith(group) or group == kind.version or group in versions
        if name and in_group and name in (kind.plural, kind.singular, kind.kind.lower(), *kind.short_names):
            return kind
    return None


def template_path(kind: str) -> tuple[str, ...] | None:
    """Where a kind keeps its pod (`metadata` and `spec`), if it has one."""
    if kind in WORKLOADS:
        return ("spec", "template")
    return {"Pod": (), "PodTemplate": ("template",), "CronJob": ("spec", "jobTemplate", "spec", "template")}.get(kind)
