"""What is particular to a new Pod: defaults that templates do not get, its QoS class and its first status.

Controllers make thousands of pods from one template, so these copy only what they change.
"""

from collections.abc import Callable, Iterator

from scheduling.engine.api.matching import PREFERRED, REQUIRED
from scheduling.engine.api.objects import Key, Obj, clone, dig, labels_of, with_condition
from scheduling.engine.api.quantity import MILLI, format_quantity, is_binary
from scheduling.engine.api.resources import amount, pod_amounts
from scheduling.engine.records import Records

REQUEST_ORIGINS = "sim.RequestOrigins"
ORIGINS = Records(REQUEST_ORIGINS, dict[str, dict[str, str]])  # see `request_origins`
CONTAINER_LISTS = ("initContainers", "containers")
COMPUTE = ("cpu", "memory")
STATUS_LISTS = ("initContainerStatuses", "containerStatuses")
HUGE_PAGES = "hugepages-"
PROBES = ("livenessProbe", "readinessProbe", "startupProbe")
DELETION_COST = "controller.kubernetes.io/pod-deletion-cost"
MIRROR = "kubernetes.io/config.mirror"
API_REFERENCES = {
    "serviceaccounts": {"serviceAccountToken"},
    "secrets": {"secret", "secretRef", "secretKeyRef", "imagePullSecrets"},
    "configmaps": {"configMap", "configMapRef", "configMapKeyRef"},
    "resourceclaims": {"resourceClaims"},
    "persistentvolumeclaims": {"persistentVolumeClaim", "ephemeral"},
}
KUBELET_CONDITIONS = ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady")


def containers_of(spec: Obj) -> list[Obj]:
    return [*spec.get("initContainers", ()), *spec["containers"]]


def containers_at(spec: Obj, path: str) -> Iterator[tuple[Obj, str]]:
    """Each container with its field path."""
    for field in CONTAINER_LISTS:
        for index, container in enumerate(spec.get(field, ())):
            yield container, f"{path}.{field}[{index}]"


def stated(holder: Obj, side: str) -> dict[str, str]:
    """The "requests" or "limits" of a container, a pod's spec or a claim's."""
    return holder.get("resources", {}).get(side, {})


def with_containers(spec: Obj, change: Callable[[Obj], Obj]) -> Obj:
    changed = {field: list(map(change, spec[field])) for field in CONTAINER_LISTS if field in spec}
    return spec | {field: containers for field, containers in changed.items() if containers != spec[field]}


def with_missing(holder: Obj, side: str, defaults: dict[str, str]) -> Obj:
    """`holder` with the "requests" or "limits" that it lacks taken from `defaults`."""
    if defaults.keys() <= stated(holder, side).keys():
        return holder
    return {**holder, "resources": {**holder.get("resources", {}), side: defaults | stated(holder, side)}}


def pod_quantities(spec: Obj, side: str) -> dict[str, str]:
    """The effective "requests" or "limits" as text, in the style (`Mi` or `M`) that the pod uses."""
    written = {name: text for holder in (*containers_of(spec), spec) for name, text in stated(holder, side).items()}
    return {
        name: format_quantity(total * MILLI if name == "cpu" else total, is_binary(written.get(name, "")))
        for name, total in pod_amounts(spec, side).items()
    }


def with_pod_defaults(pod: Obj) -> Obj:
    spec = with_containers(pod["spec"], _with_requests_from_limits)
    spec.setdefault("enableServiceLinks", True)
    if spec.get("hostNetwork"):
        spec = with_containers(spec, _with_host_ports)
    if limits := stated(spec, "limits"):
        summed = pod_quantities({**spec, "resources": {}, "overhead": {}}, "requests")
        limits = {name: size for name, size in limits.items() if name in COMPUTE or name.startswith(HUGE_PAGES)}
        spec = with_missing(spec, "requests", limits | {name: summed[name] for name in COMPUTE if name in summed})
    return {**pod, "spec": spec}


def _with_requests_from_limits(container: Obj) -> Obj:
    return with_missing(container, "requests", stated(container, "limits"))


def _with_host_ports(container: Obj) -> Obj:
    ports = [{"hostPort": port["containerPort"], **port} for port in container.get("ports", ())]
    return {**container, "ports": ports} if ports else container


def api_reference(spec: Obj) -> str | None:
    """The first type of API object that a pod needs. A static pod may need none."""
    if spec.get("serviceAccountName") or spec.get("serviceAccount"):
        return "serviceaccounts"
    sources = [*spec.get("volumes", ())]
    for container in containers_of(spec):
        sources += [*container.get("envFrom", ()), *(each.get("valueFrom", {}) for each in container.get("env", ()))]
    sources += [each for volume in spec.get("volumes", ()) for each in dig(volume, "projected", "sources", default=())]
    fields = {field for source in sources for field in source} | {field for field in spec if spec[field]}
    return next((resource for resource, names in API_REFERENCES.items() if fields & names), None)


def origins_key(pod: Key) -> Key:
    return Key(REQUEST_ORIGINS, pod.namespace, pod.name)


def request_origins(written: Obj, admitted: Obj) -> dict[str, dict[str, str]]:
    """Where the requests that nobody wrote came from: {container: {resource: "limit" or "LimitRange"}}."""
    origins = {}
    for before, after in zip(containers_of(written["spec"]), containers_of(admitted["spec"]), strict=True):
        if before is not after and (added := stated(after, "requests").keys() - stated(before, "requests").keys()):
            limits = stated(before, "limits")
            origins[after["name"]] = {name: "limit" if name in limits else "LimitRange" for name in sorted(added)}
    return origins


def qos_class(pod: Obj) -> str:
    spec = pod["spec"]
    holders = [spec] if stated(spec, "requests") or stated(spec, "limits") else containers_of(spec)
    pairs = [
        (amount(name, stated(holder, "requests").get(name, "0")), amount(name, stated(holder, "limits").get(name, "0")))
        for holder in holders
        for name in COMPUTE
    ]
    if all(request <= 0 and limit <= 0 for request, limit in pairs):
        return "BestEffort"
    return "Guaranteed" if all(request == limit > 0 for request, limit in pairs) else "Burstable"


def pod_affinity_terms(spec: Obj) -> Iterator[Obj]:
    for side in ("podAffinity", "podAntiAffinity"):
        yield from dig(spec, "affinity", side, REQUIRED, default=())
        yield from (each["podAffinityTerm"] for each in dig(spec, "affinity", side, PREFERRED, default=()))


def new_pod(pod: Obj, now: int) -> Obj:
    spec = _with_label_keys_merged(pod["spec"], labels_of(pod))
    pod = {**pod, "spec": spec, "status": {"phase": "Pending", "qosClass": qos_class(pod)}}
    if "schedulingGates" not in spec:
        return pod
    message = "Scheduling is blocked due to non-empty scheduling gates"
    return with_condition(pod, now, "PodScheduled", "False", reason="SchedulingGated", message=message)


def _with_label_keys_merged(spec: Obj, labels: dict[str, str]) -> Obj:
    """Write `matchLabelKeys` and `mismatchLabelKeys` into their selectors, as is done once when a pod is made."""
    if not any("matchLabelKeys" in term or "mismatchLabelKeys" in term for term in _selecting_terms(spec)):
        return spec
    spec = spec | {field: clone(spec[field]) for field in ("affinity", "topologySpreadConstraints") if field in spec}
    for term in _selecting_terms(spec):
        for field, operator in (("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")):
            for key in term.get(field, ()):
                if key in labels and "labelSelector" in term:
                    expression = {"key": key, "operator": operator, "values": [labels[key]]}
                    term["labelSelector"].setdefault("matchExpressions", []).append(expression)
    return spec


def _selecting_terms(spec: Obj) -> list[Obj]:
    return [*(pod_affinity_terms(spec) if "affinity" in spec else ()), *spec.get("topologySpreadConstraints", ())]


def leaves_kubelets_status(new: Obj, old: Obj) -> bool:
    """Whether a pod's new status differs only in what others report: a scheduler, or a readiness gate's controller."""
    is_bound = "nodeName" in old["spec"]
    owned = (*KUBELET_CONDITIONS, "PodScheduled") if is_bound else KUBELET_CONDITIONS

    def kubelets(pod: Obj) -> Obj:
        conditions = [each for each in dig(pod, "status", "conditions", default=()) if each.get("type") in owned]
        return {**pod.get("status", {}), "conditions": conditions, "nominatedNodeName": None}

    return kubelets(new) == kubelets(old) and not (is_bound and dig(new, "status", "nominatedNodeName"))
