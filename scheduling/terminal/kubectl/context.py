"""The one kubeconfig context, of which only the namespace can change."""

from scheduling.engine.api.objects import Key, dig
from scheduling.engine.cluster import Cluster

CONTEXT_NAME = "clustersim"
SERVER = "https://clustersim.invalid:6443"
CONTEXT = Key("sim.Context", "", CONTEXT_NAME)


def chosen_namespace(cluster: Cluster) -> str:
    """Empty until `kubectl config set-context` sets one."""
    return dig(cluster.store.get(CONTEXT), "namespace", default="")


def current_namespace(cluster: Cluster) -> str:
    return chosen_namespace(cluster) or "default"


def choose_namespace(cluster: Cluster, namespace: str) -> None:
    cluster.store.put(CONTEXT, {"namespace": namespace})
