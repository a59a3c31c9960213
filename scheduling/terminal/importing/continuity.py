"""Keeping the controllers from redoing what the other cluster has done already."""

from scheduling.engine.api.autoscalers import HPA
from scheduling.engine.api.kinds import template_path
from scheduling.engine.api.objects import Key, Obj, dig, labels_of, timestamp, with_annotations, with_fields
from scheduling.engine.api.pods import containers_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.deployment.replica_sets import revision_of, runs_template
from scheduling.engine.controllers.kubelet import images, machine, memory, references
from scheduling.engine.controllers.kubelet.behaviour import run_of
from scheduling.engine.controllers.kubelet.pod_sync import is_in_trouble
from scheduling.engine.controllers.ownership import controlled_by
from scheduling.engine.controllers.pod_autoscaler.memory import let_rest
from scheduling.engine.controllers.revisions import REVISION_LABEL, latest_revision

IMPORTED_REVISION = "clustersim/imported-revision"


def mark_as_current(cluster: Cluster, keys: list[Key]) -> None:
    for key in keys:
        obj = cluster.store.get(key)
        if obj and (path := template_path(key.kind)) is not None and (spec := dig(obj, *path, "spec")):
            _keep_starting(cluster, key.namespace, spec)
        if obj and key.kind == "StatefulSet":
            _keep_revision(cluster, obj)
        elif obj and key.kind == "Deployment":
            _keep_replica_sets_apart(cluster, obj)
        elif obj and key.kind == HPA:
            let_rest(cluster, obj)
        elif obj and key.kind == "Pod" and obj["status"]["phase"] == "Running":
            _keep_running(cluster, obj)


def _keep_starting(cluster: Cluster, namespace: str, spec: Obj) -> None:
    """New pods find the ConfigMaps, Secrets and local images that their like had in the other cluster."""
    references.assume_present(cluster, namespace, spec)
    for container in containers_of(spec):
        if container.get("imagePullPolicy") == "Never":
            for node in cluster.store.all("Node"):
                images.hold(cluster, machine.register(cluster, node)["metadata"]["name"], container["image"])


def _keep_revision(cluster: Cluster, owner: Obj) -> None:
    """Label the owner's current pods with its revision here.

    Dumps seldom hold ControllerRevisions, and pods that name an unknown one would be replaced.
    """
    name = latest_revision(cluster, owner, "controller.kubernetes.io/hash")["metadata"]["name"]
    dumped = dig(owner, "status", "updateRevision")
    for pod in controlled_by(cluster, owner):
        if dumped in (None, labels_of(pod).get(REVISION_LABEL)):
            cluster.api.write(with_fields(pod, "metadata", labels=labels_of(pod) | {REVISION_LABEL: name}))


def _keep_replica_sets_apart(cluster: Cluster, deployment: Obj) -> None:
    """Annotate the older ReplicaSets that have the Deployment's template, so that they differ from it.

    Revisions that differed only in a dropped value look alike, and the Deployment would roll back to the oldest.
    """
    alike = [each for each in controlled_by(cluster, deployment, "ReplicaSet") if runs_template(each, deployment)]
    for older in sorted(alike, key=revision_of)[:-1]:
        template = with_annotations(older["spec"]["template"], {IMPORTED_REVISION: str(revision_of(older))})
        cluster.api.write(with_fields(older, "spec", template=template))


def _keep_running(cluster: Cluster, pod: Obj) -> None:
    """Give a pod its start time. One that is going to end, as a Job's is, gets its whole time from now."""
    started = pod["status"].get("startTime", timestamp(cluster.now))
    pod = with_fields(pod, "status", startTime=started)
    for container in () if is_in_trouble(pod) else containers_of(pod["spec"]):
        if run_of(pod, container):
            memory.note(cluster, pod, container["name"], {"counts_from": cluster.now})
    cluster.api.write(pod)
