"""Builders and readers for the controllers' tests."""

from scheduling.engine.api.objects import Key, condition, dig, is_terminating, node_key
from scheduling.engine.api.taints import taint_text
from scheduling.engine.events import events
from tests.support import pod

API_VERSIONS = {"Job": "batch/v1", "ReplicationController": "v1"}


def workload(kind, name="web", *, template=None, annotations=None, command=None, **spec):
    """`template` holds the arguments for `pod`."""
    made = pod(name, labels={"app": name}, **({"restartPolicy": "Never"} if kind == "Job" else {}) | (template or {}))
    if command:
        made["spec"]["containers"][0]["command"] = ["sh", "-c", command]
    meta = {"labels": {"app": name}, "annotations": annotations or {}}
    selector = {} if kind in API_VERSIONS else {"selector": {"matchLabels": {"app": name}}}
    return {
        "apiVersion": API_VERSIONS.get(kind, "apps/v1"),
        "kind": kind,
        "metadata": {"name": name, "namespace": "default"},
        "spec": {**selector, "template": {"metadata": meta, "spec": made["spec"]}, **spec},
    }


def tolerating(key, seconds=None):
    toleration = {"key": key, "operator": "Exists", "effect": "NoExecute"}
    return toleration if seconds is None else {**toleration, "tolerationSeconds": seconds}


def get(cluster, kind, name="web"):
    return cluster.store.get(Key(kind, "default", name)) or cluster.store.get(Key(kind, "", name))


def names(cluster, kind="Pod"):
    return [obj["metadata"]["name"] for obj in cluster.store.all(kind)]


def state(found):
    return "Terminating" if is_terminating(found) else found["status"].get("reason", found["status"]["phase"])


def states(cluster):
    """Each pod's state by name, for pods whose names are known."""
    return {found["metadata"]["name"]: state(found) for found in cluster.store.all("Pod")}


def placements(cluster):
    """Sorted "state node" lines, for pods with generated names."""
    return sorted(f"{state(found)} {found['spec'].get('nodeName', '-')}" for found in cluster.store.all("Pod"))


def taints(cluster, node):
    found = dig(cluster.store.get(node_key(node)), "spec", "taints", default=[])
    return sorted(taint_text(taint).removeprefix("node.kubernetes.io/") for taint in found)


def reason(obj, type_):
    return dig(condition(obj, type_), "reason")


def happened(cluster, what):
    return [happening for happening in cluster.happenings if happening.what is what]


def event_lines(cluster, name):
    about = (event for event in events(cluster) if event["involvedObject"]["name"] == name)
    return [f"{event['reason']} x{event['count']}: {event['message']}" for event in about]
