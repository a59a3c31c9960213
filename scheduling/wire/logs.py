"""A pod's `log`: the lines that the terminal's kubectl prints, since no program runs."""

from collections.abc import Mapping

from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.objects import Key, Obj, dig, node_key, seconds_at
from scheduling.engine.api.paths import is_on, number_in
from scheduling.engine.cluster import Cluster
from scheduling.engine.machines import is_stopped
from scheduling.terminal.kubectl.container_log import log_of, run_asked_for
from scheduling.terminal.kubectl.pod_choice import container_names


def text_of(cluster: Cluster, key: Key, query: Mapping[str, str]) -> bytes:
    """The log so far, even with `follow`. Raises ApiError."""
    pod = cluster.api.get(key)
    name = container_meant(pod, query.get("container", ""))
    if "nodeName" not in pod["spec"]:
        return b""
    _check_kubelet(cluster, pod, f"/containerLogs/{key}/{name}")
    lines = log_of(pod, name, run_asked_for(pod, name, is_on(query, "previous")), cluster.now)
    since, tail = _since(cluster, query), number_in(query, "tailLines")
    if tail is not None and tail >= 0:
        lines = lines[max(len(lines) - tail, 0) :]
    text = "".join(f"{line.shown(is_on(query, 'timestamps'))}\n" for line in lines if since is None or line.at >= since)
    return text.encode()[: number_in(query, "limitBytes")]


def container_meant(pod: Obj, asked: str) -> str:
    name, names = pod["metadata"]["name"], container_names(pod)
    if not asked and len(pod["spec"]["containers"]) > 1:
        raise ApiError(
            "BadRequest", f"a container name must be specified for pod {name}, choose one of: [{' '.join(names)}]"
        )
    if asked and asked not in names:
        raise ApiError("BadRequest", f"container {asked} is not valid for pod {name}")
    return asked or pod["spec"]["containers"][0]["name"]


def _check_kubelet(cluster: Cluster, pod: Obj, path: str) -> None:
    node = pod["spec"]["nodeName"]
    if not cluster.store.get(node_key(node)):
        raise ApiError("NotFound", f"pods {quote(node)} not found")  # its own words, though it is a node
    if is_stopped(cluster, node):
        address = f"{dig(pod, 'status', 'hostIP', default=node)}:10250"
        raise ApiError("", f'Get "https://{address}{path}": dial tcp {address}: connect: no route to host')


def _since(cluster: Cluster, query: Mapping[str, str]) -> int | None:
    if seconds := number_in(query, "sinceSeconds"):
        return cluster.now - seconds
    try:
        return seconds_at(query["sinceTime"]) if query.get("sinceTime") else None
    except (ValueError, TypeError):
        raise ApiError("BadRequest", f"parsing time {quote(query['sinceTime'])}: not in RFC 3339 form") from None
