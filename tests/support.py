"""Tiny builders that every area's tests share."""

import json
from pathlib import Path

from scheduling.engine.api.objects import Key
from scheduling.engine.cluster import Cluster
from scheduling.engine.machines import add_node
from scheduling.terminal.session import run_step

CASES = Path(__file__).parent / "conformance" / "cases"


def cluster_of(*names, **described):
    """`cluster_of("a", b={"cpu": "4"})` has a default node a and a bigger node b."""
    cluster = Cluster.empty()
    for name, options in ({name: {} for name in names} | described).items():
        add_node(cluster, name, **options)
    cluster.settle()
    return cluster


def pod(name, *, cpu=None, memory=None, labels=None, namespace="default", **spec):
    requests = {resource: size for resource, size in (("cpu", cpu), ("memory", memory)) if size}
    container = {"name": "main", "image": "nginx", "resources": {"requests": requests}}
    metadata = {"name": name, "namespace": namespace, "labels": labels or {}}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [container], **spec}}


def create(cluster, *objects):
    for obj in objects:
        cluster.api.create(obj)
        cluster.settle()


def run(cluster, *commands):
    """Run commands that must succeed, and return the last one's result."""
    for command in commands:
        result = run_step(cluster, command)
        assert result.exit == 0, f"{command}\n{result.stderr}"
    return result


def pod_key(name):
    return Key("Pod", "default", name)


def node_of(cluster, name):
    return cluster.store.get(pod_key(name))["spec"].get("nodeName")


def reloaded(cluster):
    """The cluster after a trip through JSON that keeps no order and no cache, as a database's does not."""
    rows = json.loads(json.dumps(sorted(cluster.store.items(), key=lambda row: row[0], reverse=True), sort_keys=True))
    return Cluster.of({Key(*key): obj for key, obj in rows}, cluster.limits)
