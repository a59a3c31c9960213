"""Writing a scenario file, and manifests that a real cluster takes."""

import shlex
from collections.abc import Iterator

from scheduling.engine.api.admission.default_toleration_seconds import DEFAULT_TOLERATIONS
from scheduling.engine.api.bootstrap import first_objects
from scheduling.engine.api.kinds import CRD, template_path
from scheduling.engine.api.objects import (
    Key,
    Obj,
    annotations_of,
    controller_of,
    dig,
    is_terminating,
    key_of,
    labels_of,
    with_fields,
)
from scheduling.engine.api.pods import containers_of
from scheduling.engine.api.strategies import LAST_APPLIED
from scheduling.engine.api.taints import taint_text
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler.pools import DELETION_CANDIDATE, TO_BE_DELETED
from scheduling.engine.controllers.cluster_autoscaler.status import STATUS
from scheduling.engine.controllers.namespace import FURNITURE
from scheduling.engine.controllers.ownership import controlling
from scheduling.engine.scheduler.decision import stored_decision
from scheduling.engine.store import is_record
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.importing.identity import JOB_LABELS
from scheduling.terminal.scenario import ScenarioFile, scenario_fields

# What others need comes first, and what makes pods comes last.
FIRST = (CRD, "Namespace", "PriorityClass", "RuntimeClass", "StorageClass")
SET_BY_CLUSTER = (
    LAST_APPLIED,
    "deployment.kubernetes.io/",
    "deprecated.daemonset.",
    "pv.kubernetes.io/",
    "volume.kubernetes.io/",
    "volume.beta.kubernetes.io/storage-provisioner",
    "kubernetes.io/metadata.name",
    *JOB_LABELS,
)
SET_BY_KUBELET = ("kubernetes.io/", "beta.kubernetes.io/", "node.kubernetes.io/")
NOT_BY_HAND = (*SET_BY_KUBELET, DELETION_CANDIDATE, TO_BE_DELETED)


def scenario_text(scenario: ScenarioFile) -> str:
    """A file that `clustersim run` plays, with its keys in the order that people read them."""
    return "".join(dump_yaml({key: value}) for key, value in scenario_fields(scenario).items())


def manifests_text(cluster: Cluster) -> str:
    """The YAML of what people made, without what the cluster made or added. Nodes are only described, in comments."""
    built_in = set(map(key_of, first_objects()))
    objects = [
        obj
        for kind in cluster.store.kinds()
        if not is_record(kind) and kind not in ("Node", "ControllerRevision")
        for obj in cluster.store.all(kind)
        if key_of(obj) not in built_in and not _is_automatic(cluster, obj)
    ]
    objects.sort(key=lambda obj: ((*FIRST, obj["kind"]).index(obj["kind"]), template_path(obj["kind"]) is not None))
    comments = "".join(f"# {command}\n" for node in cluster.store.all("Node") for command in _node_commands(node))
    return comments + "---\n".join(_warning(obj) + dump_yaml(_portable(cluster, obj)) for obj in objects)


def _warning(obj: Obj) -> str:
    """A comment that warns of the object's emptied values, if it has any.

    Applied to the cluster that they came from, they would overwrite the real ones.
    """
    if obj["kind"] == "Secret" and obj.get("data"):
        return "# The values of this Secret were not stored. Fill them in before applying it.\n"
    path = template_path(obj["kind"])
    spec = {} if path is None else dig(obj, *path, "spec", default={})
    containers = containers_of(spec) if "containers" in spec else []
    variables = [each for container in containers for each in container.get("env", ())]
    if any(not (each.get("value") or each.get("valueFrom")) for each in variables):
        return "# Some env values are empty, as an import drops them. Fill them in before applying this.\n"
    return ""


def _is_automatic(cluster: Cluster, obj: Obj) -> bool:
    key = key_of(obj)
    provisioned = key.kind == "PersistentVolume" and "pv.kubernetes.io/provisioned-by" in annotations_of(obj)
    owned = controller_of(obj) and controlling(cluster, obj)
    return bool(owned or provisioned or is_terminating(obj) or (key.kind, key.name) in FURNITURE or key == STATUS)


def _node_commands(node: Obj) -> Iterator[str]:
    name = node["metadata"]["name"]
    labels = [f"{key}={value}" for key, value in sorted(labels_of(node).items()) if not key.startswith(SET_BY_KUBELET)]
    taints = [taint_text(taint) for taint in dig(node, "spec", "taints", default=[])]
    for verb, words in (("label", labels), ("taint", [text for text in taints if not text.startswith(NOT_BY_HAND)])):
        if words:
            yield shlex.join(["kubectl", verb, "node", name, *words])
    if dig(node, "spec", "unschedulable"):
        yield shlex.join(["kubectl", "cordon", name])


def _portable(cluster: Cluster, obj: Obj) -> Obj:
    key = key_of(obj)
    names = {"name": key.name, "namespace": key.namespace if key.namespace not in ("", "default") else None}
    portable = with_fields({**obj, "metadata": _own_metadata(obj)}, "metadata", **names)
    portable.pop("status", None)
    if changes := _spec_changes(cluster, key, obj):
        portable = with_fields(portable, "spec", **changes)
    return {field: value for field, value in portable.items() if value != {}}


def _own_metadata(obj: Obj) -> Obj:
    sections = {
        name: {key: value for key, value in pairs.items() if not key.startswith(SET_BY_CLUSTER)}
        for name, pairs in (("labels", labels_of(obj)), ("annotations", annotations_of(obj)))
    }
    return {name: pairs for name, pairs in sections.items() if pairs}


def _spec_changes(cluster: Cluster, key: Key, obj: Obj) -> Obj:
    """The changes that undo what the cluster put in an object's spec. None takes a field away."""
    spec = obj.get("spec", {})
    match key.kind:
        case "Pod":
            own = [toleration for toleration in spec.get("tolerations", ()) if toleration not in DEFAULT_TOLERATIONS]
            was_scheduled = stored_decision(cluster, key)
            added = ["priority", "preemptionPolicy", "overhead", *(["nodeName"] if was_scheduled else [])]
            return {"tolerations": own or None, **dict.fromkeys(added)}
        case "Job" if not spec.get("manualSelector"):
            return {"selector": None, "template": {**spec["template"], "metadata": _own_metadata(spec["template"])}}
        case "Service" if spec.get("clusterIP") != "None":
            return dict.fromkeys(("clusterIP", "clusterIPs"))
        case "PersistentVolumeClaim" if "pv.kubernetes.io/bound-by-controller" in annotations_of(obj):
            return {"volumeName": None}
        case "PersistentVolume" if "claimRef" in spec:
            return {"claimRef": {field: spec["claimRef"].get(field, "") for field in ("name", "namespace")}}
        case "Namespace":
            return {"finalizers": None}
    return {}
