"""Which groups, versions and resources are served: /api, /apis and the paths under them."""

from scheduling.engine.api.handlers import discover
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.paths import SUBRESOURCE_TYPES
from scheduling.engine.api.scale import SCALABLE
from scheduling.engine.cluster import Cluster
from scheduling.terminal.kubectl.verbs.api_resources import verbs_of
from scheduling.wire import events, reviews

AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"
READ_WRITE = ["get", "patch", "update"]
POD_PARTS = {"binding": ["create"], "eviction": ["create"], "log": ["get"], "resize": READ_WRITE}
WITH_STATUS = {
    *SCALABLE, "APIService", "CertificateSigningRequest", "CronJob", "CustomResourceDefinition", "DaemonSet",
    "FlowSchema", "HorizontalPodAutoscaler", "Ingress", "Job", "Namespace", "Node", "PersistentVolume",
    "PersistentVolumeClaim", "Pod", "PodDisruptionBudget", "PriorityLevelConfiguration", "ResourceClaim",
    "ResourceQuota", "Service", "ServiceCIDR", "ValidatingAdmissionPolicy", "VolumeAttachment",
}  # fmt: skip


def served(cluster: Cluster) -> list[Kind]:
    return [*discover(cluster), events.KIND, *reviews.KINDS]


def by_version(cluster: Cluster) -> dict[str, list[Kind]]:
    """The kinds of each apiVersion. A group's preferred version comes before its others."""
    found: dict[str, list[Kind]] = {}
    for kind in served(cluster):
        for version in (kind.version, *kind.other_versions):
            found.setdefault(f"{kind.group}/{version}".lstrip("/"), []).append(kind)
    return found


def is_aggregated(path: str, accept: str) -> bool:
    wanted = set(AGGREGATED.split(";"))
    return path in ("/api", "/apis") and any(wanted <= set(each.strip().split(";")) for each in accept.split(","))


def aggregated(cluster: Cluster, path: str) -> Obj:
    """Every resource of the core group, or of all the others, in one document."""
    groups: dict[str, list[Obj]] = {}
    for name, kinds in by_version(cluster).items():
        group, _, version = name.rpartition("/")
        if bool(group) == (path == "/apis"):
            resources = [_summary(kind, group, version) for kind in kinds]
            groups.setdefault(group, []).append({"version": version, "resources": resources, "freshness": "Current"})
    items = [{"metadata": {"name": group}, "versions": versions} for group, versions in groups.items()]
    return {"kind": "APIGroupDiscoveryList", "apiVersion": "apidiscovery.k8s.io/v2", "metadata": {}, "items": items}


def document(cluster: Cluster, path: str) -> Obj | None:
    """The older form of discovery, with a document for each group and version."""
    if path == "/api":
        return {"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []}
    versions = by_version(cluster)
    groups: dict[str, Obj] = {}
    for name in versions:
        group, _, version = name.rpartition("/")
        entry = {"groupVersion": name, "version": version}
        groups.setdefault(group, {"name": group, "versions": [], "preferredVersion": entry})["versions"].append(entry)
    del groups[""]
    if path == "/apis":
        return {"kind": "APIGroupList", "apiVersion": "v1", "groups": list(groups.values())}
    name = "v1" if path == "/api/v1" else path.removeprefix("/apis/")
    if name in groups:
        return {"kind": "APIGroup", "apiVersion": "v1", **groups[name]}
    if name not in versions or path == "/apis/v1":
        return None
    resources = [resource for kind in versions[name] for resource in _resources(kind)]
    return {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": name, "resources": resources}


def verbs(kind: Kind) -> list[str]:
    return ["create"] if kind in reviews.KINDS else verbs_of(kind)


def _subresources(kind: Kind) -> dict[str, list[str]]:
    found = dict(POD_PARTS) if kind.kind == "Pod" else {"scale": READ_WRITE} if kind.kind in SCALABLE else {}
    return found | ({"status": READ_WRITE} if kind.kind in WITH_STATUS or kind.custom else {})


def _own_type(subresource: str) -> Obj:
    if subresource not in SUBRESOURCE_TYPES:
        return {}
    api_version, kind = SUBRESOURCE_TYPES[subresource]
    group, _, version = api_version.rpartition("/")
    return {"group": group, "version": version, "kind": kind}


def _names(kind: Kind) -> Obj:
    names = {"verbs": verbs(kind), "shortNames": kind.short_names, "categories": kind.categories}
    return {field: value for field, value in names.items() if value}


def _resources(kind: Kind) -> list[Obj]:
    main = {"name": kind.plural, "singularName": kind.singular, "namespaced": kind.namespaced, "kind": kind.kind}
    parts = [
        main | {"name": f"{kind.plural}/{name}", "singularName": "", "verbs": allowed} | _own_type(name)
        for name, allowed in _subresources(kind).items()
    ]
    return [main | _names(kind), *parts]


def _summary(kind: Kind, group: str, version: str) -> Obj:
    type_ = {"group": group, "version": version, "kind": kind.kind}
    return {
        "resource": kind.plural,
        "responseKind": type_,
        "scope": "Namespaced" if kind.namespaced else "Cluster",
        "singularResource": kind.singular,
        **_names(kind),
        "subresources": [
            {"subresource": name, "responseKind": _own_type(name) or type_, "verbs": allowed}
            for name, allowed in _subresources(kind).items()
        ],
    }
