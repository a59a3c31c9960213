"""The subresources that cannot work in a simulated cluster, and why."""

from collections.abc import Mapping

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Key
from scheduling.engine.api.paths import Address
from scheduling.engine.cluster import Cluster
from scheduling.wire.logs import container_meant

NO_PROGRAMS = "no program runs in a simulated cluster"
REASONS = {
    **dict.fromkeys(("attach", "ephemeralcontainers", "exec", "portforward", "proxy"), NO_PROGRAMS),
    "approval": "a simulated cluster signs no certificates",
    "finalize": "a namespace goes once the finalizers of the objects in it are removed",
    "token": "a simulated cluster has no accounts to sign in to",
}


def check(cluster: Cluster, address: Address, query: Mapping[str, str]) -> None:
    """Raise ApiError for one of them. What a real cluster would object to comes first."""
    if address.subresource not in REASONS:
        return
    if address.plural == "pods" and address.subresource in ("attach", "exec"):
        pod = cluster.api.get(Key("Pod", address.namespace, address.name))
        container_meant(pod, query.get("container", ""))
        if "nodeName" not in pod["spec"]:
            raise ApiError("BadRequest", f"pod {address.name} does not have a host assigned")
    what = f"{address.plural}/{address.subresource}"
    raise ApiError("BadRequest", f"{what} cannot work here: {REASONS[address.subresource]}")
