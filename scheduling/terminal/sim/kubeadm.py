"""`sim kubeadm init`: the system pods, taint and reserved resources that kubeadm gives a cluster."""

from contextlib import suppress

from scheduling.engine import machines
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.managed.owners import SIM
from scheduling.engine.api.matching import PREFERRED
from scheduling.engine.api.objects import HOSTNAME_LABEL, Obj, dig, labels_of, node_key, with_fields
from scheduling.engine.controllers.kubelet.machine import KUBELET_VERSION
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.files import read_file, write_file
from scheduling.terminal.sim.command import Command, Operand, Request, SimError
from scheduling.terminal.sim.static import add_file

ROLE = "node-role.kubernetes.io/control-plane"
TAINT = {"key": ROLE, "effect": "NoSchedule"}
# Each static pod's version and requests.
COMPONENTS = {
    "etcd": ("3.6.5-0", {"cpu": "100m", "memory": "100Mi"}),
    "kube-apiserver": (KUBELET_VERSION, {"cpu": "250m"}),
    "kube-controller-manager": (KUBELET_VERSION, {"cpu": "200m"}),
    "kube-scheduler": (KUBELET_VERSION, {"cpu": "100m"}),
}


def init(request: Request) -> None:
    cluster, (name,) = request.cluster, request.args
    files = {f"kubeadm/{component}.yaml": dump_yaml(_static_pod(component)) for component in COMPONENTS}
    missing = {path: text for path, text in files.items() if read_file(cluster, path) is None}
    node = cluster.store.get(node_key(name)) or machines.add_node(cluster, name)
    if machines.is_stopped(cluster, name):
        raise SimError(f'node "{name}" is stopped; start it with: sim node start {name}')
    taints = [taint for taint in dig(node, "spec", "taints", default=()) if taint != TAINT]
    node = with_fields(node, "metadata", labels=labels_of(node) | {ROLE: ""})
    cluster.api.update(with_fields(node, "spec", taints=[*taints, TAINT]), manager=SIM)
    machines.reserve_on_every_node(cluster)
    for path, text in missing.items():
        write_file(cluster, path, text)
    for path in files:
        add_file(cluster, name, path)
    for addon in (_kube_proxy(), _coredns(), _dns_service()):
        with suppress(ApiError):  # a second control-plane node finds them there
            cluster.api.create(addon)
        cluster.settle()


def _static_pod(component: str) -> Obj:
    version, requests = COMPONENTS[component]
    container = {"name": component, "image": f"registry.k8s.io/{component}:{version}", "command": [component]}
    spec = {
        "containers": [container | {"resources": {"requests": requests}}],
        "hostNetwork": True,
        "priorityClassName": "system-node-critical",
    }
    return _object("v1", "Pod", component, {"component": component, "tier": "control-plane"}, spec)


def _kube_proxy() -> Obj:
    labels = {"k8s-app": "kube-proxy"}
    spec = {
        "containers": [{"name": "kube-proxy", "image": f"registry.k8s.io/kube-proxy:{KUBELET_VERSION}"}],
        "hostNetwork": True,
        "priorityClassName": "system-node-critical",
        "tolerations": [{"operator": "Exists"}],
    }
    return _object("apps/v1", "DaemonSet", "kube-proxy", labels, _workload(labels, spec))


def _coredns() -> Obj:
    labels = {"k8s-app": "kube-dns"}
    resources = {"requests": {"cpu": "100m", "memory": "70Mi"}, "limits": {"memory": "170Mi"}}
    apart = {"labelSelector": {"matchLabels": labels}, "topologyKey": HOSTNAME_LABEL}
    spec = {
        "containers": [{"name": "coredns", "image": "registry.k8s.io/coredns/coredns:v1.12.1", "resources": resources}],
        "affinity": {"podAntiAffinity": {PREFERRED: [{"weight": 100, "podAffinityTerm": apart}]}},
        "priorityClassName": "system-cluster-critical",
        "tolerations": [{"key": "CriticalAddonsOnly", "operator": "Exists"}, TAINT],
    }
    return _object("apps/v1", "Deployment", "coredns", labels, {"replicas": 2, **_workload(labels, spec)})


def _dns_service() -> Obj:
    labels = {"k8s-app": "kube-dns"}
    ports = [("dns", 53, "UDP"), ("dns-tcp", 53, "TCP"), ("metrics", 9153, "TCP")]
    listed = [{"name": name, "port": port, "protocol": protocol} for name, port, protocol in ports]
    return _object("v1", "Service", "kube-dns", labels, {"selector": labels, "ports": listed})


def _workload(labels: dict[str, str], spec: Obj) -> Obj:
    template = {"metadata": {"labels": labels}, "spec": spec | {"nodeSelector": {"kubernetes.io/os": "linux"}}}
    return {"selector": {"matchLabels": labels}, "template": template}


def _object(api_version: str, kind: str, name: str, labels: dict[str, str], spec: Obj) -> Obj:
    meta = {"name": name, "namespace": "kube-system", "labels": labels}
    return {"apiVersion": api_version, "kind": kind, "metadata": meta, "spec": spec}


COMMANDS = (
    Command(
        ("kubeadm", "init"),
        "Make a node the control plane, with kubeadm's system pods; their files go in kubeadm/",
        init,
        (Operand("NODE", kind="Node"),),
    ),
)
