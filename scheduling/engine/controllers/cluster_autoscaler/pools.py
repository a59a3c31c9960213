"""Node pools: which nodes belong together, what a new one looks like, and the machines that are booting.

A pool is read from its nodes' labels. Only one that someone has asked to scale has a record.
"""

import re
from collections.abc import Iterator
from itertools import count, islice
from typing import TYPE_CHECKING, TypedDict

from scheduling.engine.api.objects import HOSTNAME_LABEL, Key, Obj, dig, is_ready, key_of, labels_of, node_key
from scheduling.engine.controllers.kubelet import machine
from scheduling.engine.records import Records
from scheduling.engine.store import Store, is_record

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

POOL_LABEL = "clustersim/pool"
# The first of these that a node has names its pool.
NAMING_LABELS = (
    POOL_LABEL,
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "cloud.google.com/gke-nodepool",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    "karpenter.sh/nodepool",
    "karpenter.sh/provisioner-name",
    "alibabacloud.com/nodepool-id",
    "tke.cloud.tencent.com/nodepool-id",
    "cce.cloud.com/cce-nodepool",
    "doks.digitalocean.com/node-pool",
    "lke.linode.com/pool-id",
    "k8s.scaleway.com/pool-name",
    "kops.k8s.io/instancegroup",
    "worker.gardener.cloud/pool",
    "node.kubernetes.io/instance-type",
    "beta.kubernetes.io/instance-type",
)
CONTROL_PLANE = ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master")
TO_BE_DELETED = "ToBeDeletedByClusterAutoscaler"
DELETION_CANDIDATE = "DeletionCandidateOfClusterAutoscaler"
# Taints that tell of one node's state, and so are not copied to another.
PASSING_TAINTS = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "ignore-taint.cluster-autoscaler.kubernetes.io/",
    "startup-taint.cluster-autoscaler.kubernetes.io/",
    "status-taint.cluster-autoscaler.kubernetes.io/",
    "karpenter.sh/disrupted",
    TO_BE_DELETED,
    DELETION_CANDIDATE,
)
BOOT_SECONDS = 60
LONGEST_STEM = 56  # a hostname label holds 63 characters


class Template(TypedDict):
    labels: dict[str, str]
    taints: list[Obj]
    capacity: dict[str, str]
    allocatable: dict[str, str]


class Pool(TypedDict):
    name: str
    template: Template
    min: int
    max: int
    boot: int  # seconds
    numbered: int  # the last number in a node's name


class Boot(TypedDict):
    pool: str
    since: int
    due: int


POOLS = Records("sim.NodePool", Pool)
BOOTS = Records("sim.BootingNode", Boot)


def pool_key(name: str) -> Key:
    return Key(POOLS.kind, "", name)


def boot_key(node: str) -> Key:
    return Key(BOOTS.kind, "", node)


def scaling_pools(store: Store) -> dict[str, Pool]:
    return {key.name: pool for key, pool in sorted(POOLS.all(store).items())}


def booting(store: Store) -> dict[str, Boot]:
    """The machines on their way, by the names that their nodes will have, the soonest first."""
    found = sorted(BOOTS.all(store).items(), key=lambda each: (each[1]["due"], len(each[0].name), each[0]))
    return {key.name: boot for key, boot in found}


def is_booting(cluster: "Cluster", name: str) -> bool:
    return cluster.store.get(boot_key(name)) is not None


def pool_name(node: Obj) -> str | None:
    """The pool that a node's labels put it in. A control plane's node is in one only if it was put there by hand."""
    labels = labels_of(node)
    keys = (POOL_LABEL,) if any(role in labels for role in CONTROL_PLANE) else NAMING_LABELS
    return next((labels[key] for key in keys if labels.get(key)), None)


def members(store: Store) -> dict[str, list[Obj]]:
    """The nodes of every pool, whether it scales or not."""
    found: dict[str, list[Obj]] = {key.name: [] for key in POOLS.all(store)}
    for node in store.all("Node"):
        if name := pool_name(node):
            found.setdefault(name, []).append(node)
    return dict(sorted(found.items()))


def sample_of(nodes: list[Obj]) -> Obj:
    """The node that stands for a pool: a healthy one, if there is any."""
    return min(nodes, key=lambda node: (not is_ready(node), bool(dig(node, "spec", "unschedulable"))))


def template_of(node: Obj) -> Template:
    """What another machine of the same kind would have."""
    taints = [taint for taint in dig(node, "spec", "taints", default=()) if not taint["key"].startswith(PASSING_TAINTS)]
    capacity = dig(node, "status", "capacity") or dig(node, "status", "allocatable") or machine.DEFAULT_SIZE
    return {
        "labels": {key: value for key, value in labels_of(node).items() if key != HOSTNAME_LABEL},
        "taints": [{field: value for field, value in taint.items() if field != "timeAdded"} for taint in taints],
        "capacity": capacity,
        "allocatable": dig(node, "status", "allocatable") or capacity,
    }


def node_from(template: Template, name: str) -> Obj:
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {**template["labels"], HOSTNAME_LABEL: name}},
        "spec": {"taints": template["taints"]} if template["taints"] else {},
        "status": {"capacity": template["capacity"], "allocatable": template["allocatable"]},
    }


def add_node_from(cluster: "Cluster", template: Template, name: str) -> Obj:
    """Register a Ready node. Raises ApiError."""
    return machine.register(cluster, cluster.api.create(node_from(template, name)))


def free_names(store: Store, stem: str, after: int = 0) -> Iterator[tuple[int, str]]:
    """Numbered names that no node has or is about to have, each with its number."""
    stem = re.sub("[^a-z0-9]+", "-", stem.lower())[:LONGEST_STEM].strip("-")
    for number in count(after + 1):
        name = f"{stem}-{number}"
        if not any(store.get(key) for key in (node_key(name), boot_key(name), machine.machine_key(name))):
            yield number, name


def clone_names(store: Store, node: Obj, wanted: int) -> list[str]:
    """Names for copies of a node: after `node-3` come `node-4` and so on."""
    name = key_of(node).name.partition(".")[0]
    numbered = re.fullmatch(r"(.+)-([0-9]{1,4})", name)
    stem, after = (numbered[1], int(numbered[2])) if numbered else (name, 1)
    hosts = {key.name.partition(".")[0] for key in store.of_kind("Node")}  # so that no two differ only by a domain
    return list(islice((free for _, free in free_names(store, stem, after) if free not in hosts), wanted))


def take_names(cluster: "Cluster", pool_name: str, wanted: int) -> list[str]:
    """Names for a pool's next nodes. None is given twice, even after its node has gone."""
    pool = POOLS.all(cluster.store)[pool_key(pool_name)]
    taken = list(islice(free_names(cluster.store, pool_name, pool["numbered"]), wanted))
    if taken:
        POOLS.put(cluster.store, pool_key(pool_name), {**pool, "numbered": taken[-1][0]})
    return [name for _, name in taken]


def room_for_nodes(cluster: "Cluster") -> int:
    """How many more nodes the simulator's limits allow, counting those that are booting."""
    store, limits = cluster.store, cluster.limits
    objects = sum(len(store.of_kind(kind)) for kind in store.kinds() if not is_record(kind))
    room = min(limits.nodes - len(store.of_kind("Node")), limits.objects - objects)
    return max(0, room - len(BOOTS.all(store)))
