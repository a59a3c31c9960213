"""The `scale` subresource, and the error for one that does not exist."""

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj, dig
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.errors import KubectlError, server_error

SCALABLE = ("Deployment", "ReplicaSet", "ReplicationController", "StatefulSet")


def no_subresource(hint: Hint) -> KubectlError:
    return server_error(ApiError("NotFound", "the server could not find the requested resource"), hint)


def scale_of(workload: Obj) -> Obj:
    return {
        "apiVersion": "autoscaling/v1",
        "kind": "Scale",
        "metadata": {field: workload["metadata"][field] for field in ("name", "namespace")},
        "spec": {"replicas": dig(workload, "spec", "replicas", default=1)},
        "status": {"replicas": dig(workload, "status", "replicas", default=0)},
    }
