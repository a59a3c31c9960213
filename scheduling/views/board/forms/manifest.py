"""The manifest that the workload form's answers describe."""

from scheduling.engine.api.matching import PREFERRED, REQUIRED
from scheduling.engine.api.objects import Obj, clone
from scheduling.views.board.forms.base import filled

PREFERENCE_WEIGHT = 100
RESTRICTED = {
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "runAsNonRoot": True,
    "seccompProfile": {"type": "RuntimeDefault"},
}


def workload_manifest(data: Obj, tolerations: list[Obj]) -> Obj:
    kind, labels = data["kind"], {"app": data["name"]} | data["labels"]
    metadata = {"name": data["name"], "namespace": data["namespace"]}
    pod_spec = _pod_spec(data, labels, tolerations)
    if kind == "Pod":
        return {"apiVersion": "v1", "kind": kind, "metadata": metadata | {"labels": labels}, "spec": pod_spec}
    spec: Obj = {"template": {"metadata": {"labels": labels}, "spec": pod_spec}}
    if kind == "Job":
        spec |= {"completions": data["replicas"], "parallelism": data["replicas"]}
        return {"apiVersion": "batch/v1", "kind": kind, "metadata": metadata, "spec": spec}
    spec["selector"] = {"matchLabels": labels}
    if kind != "DaemonSet":
        spec["replicas"] = data["replicas"]
    if kind == "StatefulSet" and data["storage"]:
        claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": data["storage"]}}}
        spec["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": claim}]
    return {"apiVersion": "apps/v1", "kind": kind, "metadata": metadata, "spec": spec}


def _pod_spec(data: Obj, labels: dict[str, str], tolerations: list[Obj]) -> Obj:
    security = data["security"]
    return filled(
        initContainers=_init_containers(data),
        containers=[_container(data)],
        tolerations=tolerations,
        nodeSelector=data["node_selector"],
        nodeName=data["node_name"],
        affinity=_node_affinity(data) | _pod_affinity(data, labels),
        topologySpreadConstraints=_spread(data, labels),
        priorityClassName=data["priority_class"],
        schedulingGates=[{"name": "example.com/wait"}] if data["is_gated"] else [],
        restartPolicy="Never" if data["kind"] == "Job" else "",
        volumes=[{"name": "host", "hostPath": {"path": "/var/log"}}] if "hostPath" in security else [],
        **{option: True for option in ("hostNetwork", "hostPID") if option in security},
    )


def _container(data: Obj) -> Obj:
    return filled(
        name="main",
        image=data["image"],
        command=["sleep", str(data["run_seconds"])] if data["kind"] == "Job" else [],
        resources=filled(
            requests=filled(cpu=data["cpu"], memory=data["memory"]),
            limits=filled(cpu=data["cpu_limit"], memory=data["memory_limit"]) | data["extended"],
        ),
        ports=[{"containerPort": data["host_port"], "hostPort": data["host_port"]}] if data["host_port"] else [],
        securityContext=_security_context(data["security"]),
    )


def _init_containers(data: Obj) -> list[Obj]:
    return [
        filled(
            name=name,
            image="busybox",
            restartPolicy=policy,
            resources={"requests": {"cpu": cpu}},
            securityContext=_security_context(data["security"]),
        )
        for name, policy, cpu in (("init", "", data["init_cpu"]), ("sidecar", "Always", data["sidecar_cpu"]))
        if cpu
    ]


def _security_context(security: list[str]) -> Obj:
    chosen = {option: True for option in ("privileged", "runAsNonRoot") if option in security}
    return (clone(RESTRICTED) if "restricted" in security else {}) | chosen


def _node_affinity(data: Obj) -> Obj:
    if not data["node_affinity"]:
        return {}
    term = {"matchExpressions": data["node_affinity"]}
    if data["node_strength"] == "preferred":
        return {"nodeAffinity": {PREFERRED: [{"weight": PREFERENCE_WEIGHT, "preference": term}]}}
    return {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [term]}}}


def _pod_affinity(data: Obj, own_labels: dict[str, str]) -> Obj:
    if not data["pod_affinity"]:
        return {}
    term = {"labelSelector": {"matchLabels": data["pod_selector"] or own_labels}, "topologyKey": data["pod_domain"]}
    if data["pod_strength"] == "preferred":
        return {data["pod_affinity"]: {PREFERRED: [{"weight": PREFERENCE_WEIGHT, "podAffinityTerm": term}]}}
    return {data["pod_affinity"]: {REQUIRED: [term]}}


def _spread(data: Obj, labels: dict[str, str]) -> list[Obj]:
    constraint = {
        "topologyKey": data["spread"],
        "maxSkew": data["max_skew"],
        "whenUnsatisfiable": data["when_unsatisfiable"],
        "labelSelector": {"matchLabels": labels},
    }
    return [constraint] if data["spread"] else []
