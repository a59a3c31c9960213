"""Which groups, versions and resources are served: /api, /apis and the paths under them."""

from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.scale import SCALABLE

VERBS = ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"]


def by_version(served: list[Kind]) -> dict[str, list[Kind]]:
    found: dict[str, list[Kind]] = {}
    for kind in served:
        for version in (kind.version, *kind.other_versions):
            found.setdefault(f"{kind.group}/{version}".lstrip("/"), []).append(kind)
    return found


def document(served: list[Kind], path: str) -> Obj | None:
    versions = by_version(served)
    groups: dict[str, Obj] = {}
    for name in versions:
        group, _, version = name.rpartition("/")
        entry = {"groupVersion": name, "version": version}
        groups.setdefault(group, {"name": group, "versions": [], "preferredVersion": entry})["versions"].append(entry)
    del groups[""]
    if path == "/api":
        return {"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []}
    if path == "/apis":
        return {"kind": "APIGroupList", "apiVersion": "v1", "groups": list(groups.values())}
    name = "v1" if path == "/api/v1" else path.removeprefix("/apis/")
    if name in groups:
        return {"kind": "APIGroup", "apiVersion": "v1", **groups[name]}
    if name not in versions:
        return None
    resources = [resource for kind in versions[name] for resource in _resources(kind)]
    return {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": name, "resources": resources}


def _resources(kind: Kind) -> list[Obj]:
    main = {"name": kind.plural, "singularName": kind.singular, "namespaced": kind.namespaced, "kind": kind.kind}
    found = [main | {"verbs": VERBS, "shortNames": kind.short_names, "categories": kind.categories}]
    if kind.kind in SCALABLE:
        scale = {"name": f"{kind.plural}/scale", "group": "autoscaling", "version": "v1", "kind": "Scale"}
        found.append(main | scale | {"verbs": ["get", "patch", "update"]})
    return found
