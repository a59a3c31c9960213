"""The columns of nodes, pods and what makes or guards pods."""

from scheduling.engine.api.objects import Obj, condition, dig, is_terminating, seconds_at
from scheduling.engine.api.selectors import workload_selector
from scheduling.engine.api.tables.autoscaler_cells import targets_cell
from scheduling.engine.api.tables.cells import NONE, UNKNOWN, joined, pairs, since
from scheduling.engine.api.tables.rows import (
    Row,
    RowMaker,
    Wide,
    age,
    container_cells,
    count,
    selector_cell,
)
from scheduling.engine.api.tables.status import node_roles, node_status, pod_containers, pod_status


def node(obj: Obj, now: int) -> Row:
    info = dig(obj, "status", "nodeInfo", default={})
    addresses = {found["type"]: found["address"] for found in reversed(dig(obj, "status", "addresses", default=[]))}
    return {
        "STATUS": node_status(obj),
        "ROLES": joined(node_roles(obj)),
        "AGE": age(obj, now),
        "VERSION": info.get("kubeletVersion", ""),
        "INTERNAL-IP": Wide(addresses.get("InternalIP", NONE)),
        "EXTERNAL-IP": Wide(addresses.get("ExternalIP", NONE)),
        "OS-IMAGE": Wide(info.get("osImage") or UNKNOWN),
        "KERNEL-VERSION": Wide(info.get("kernelVersion") or UNKNOWN),
        "CONTAINER-RUNTIME": Wide(info.get("containerRuntimeVersion") or UNKNOWN),
    }


def pod(obj: Obj, now: int) -> Row:
    ready, total, restarts, last_restart = pod_containers(obj)
    gates = obj["spec"].get("readinessGates", ())
    open_gates = sum(dig(condition(obj, gate["conditionType"]), "status") == "True" for gate in gates)
    return {
        "READY": f"{ready}/{total}",
        "STATUS": pod_status(obj),
        "RESTARTS": f"{restarts} ({since(last_restart, now)} ago)" if restarts and last_restart else str(restarts),
        "AGE": age(obj, now),
        "IP": Wide(dig(obj, "status", "podIP") or NONE),
        "NODE": Wide(obj["spec"].get("nodeName") or NONE),
        "NOMINATED NODE": Wide(dig(obj, "status", "nominatedNodeName") or NONE),
        "READINESS GATES": Wide(f"{open_gates}/{len(gates)}" if gates else NONE),
    }


def _template_cells(spec: Obj) -> Row:
    return container_cells(spec.get("template")) | {"SELECTOR": Wide(selector_cell(spec.get("selector")))}


def _ready_of_wanted(obj: Obj) -> str:
    return f"{count(obj, 'readyReplicas')}/{obj['spec'].get('replicas', 1)}"


def deployment(obj: Obj, now: int) -> Row:
    return {
        "READY": _ready_of_wanted(obj),
        "UP-TO-DATE": count(obj, "updatedReplicas"),
        "AVAILABLE": count(obj, "availableReplicas"),
        "AGE": age(obj, now),
        **_template_cells(obj["spec"]),
    }


def replica_set(obj: Obj, now: int) -> Row:
    spec = {**obj["spec"], "selector": workload_selector(obj)}
    return {
        "DESIRED": spec.get("replicas", 1),
        "CURRENT": count(obj, "replicas"),
        "READY": count(obj, "readyReplicas"),
        "AGE": age(obj, now),
        **_template_cells(spec),
    }


def daemon_set(obj: Obj, now: int) -> Row:
    return {
        "DESIRED": count(obj, "desiredNumberScheduled"),
        "CURRENT": count(obj, "currentNumberScheduled"),
        "READY": count(obj, "numberReady"),
        "UP-TO-DATE": count(obj, "updatedNumberScheduled"),
        "AVAILABLE": count(obj, "numberAvailable"),
        "NODE SELECTOR": joined(pairs(dig(obj, "spec", "template", "spec", "nodeSelector"))),
        "AGE": age(obj, now),
        **_template_cells(obj["spec"]),
    }


def stateful_set(obj: Obj, now: int) -> Row:
    return {"READY": _ready_of_wanted(obj), "AGE": age(obj, now), **container_cells(obj["spec"].get("template"))}


def job(obj: Obj, now: int) -> Row:
    spec, status = obj["spec"], obj.get("status", {})
    holding = [found["type"] for found in status.get("conditions", ()) if found["status"] == "True"]
    holding += ["Terminating"] * is_terminating(obj)
    states = ("Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet")
    parallelism = spec.get("parallelism", 1)
    wanted = spec.get("completions", f"1 of {parallelism}" if parallelism > 1 else 1)
    return {
        "STATUS": next((state for state in states if state in holding), "Running"),
        "COMPLETIONS": f"{count(obj, 'succeeded')}/{wanted}",
        "DURATION": job_duration(obj, now),
        "AGE": age(obj, now),
        **_template_cells(spec),
    }


def job_duration(obj: Obj, now: int) -> str:
    start, end = dig(obj, "status", "startTime"), dig(obj, "status", "completionTime")
    return since(start, seconds_at(end) if end else now) if start else ""


def cron_job(obj: Obj, now: int) -> Row:
    last = dig(obj, "status", "lastScheduleTime")
    return {
        "SCHEDULE": dig(obj, "spec", "schedule", default=""),
        "TIMEZONE": dig(obj, "spec", "timeZone", default=NONE),
        "SUSPEND": dig(obj, "spec", "suspend", default=False),
        "ACTIVE": len(dig(obj, "status", "active", default=[])),
        "LAST SCHEDULE": since(last, now) if last else NONE,
        "AGE": age(obj, now),
        **_template_cells(dig(obj, "spec", "jobTemplate", "spec", default={})),
    }


def disruption_budget(obj: Obj, now: int) -> Row:
    return {
        "MIN AVAILABLE": dig(obj, "spec", "minAvailable", default="N/A"),
        "MAX UNAVAILABLE": dig(obj, "spec", "maxUnavailable", default="N/A"),
        "ALLOWED DISRUPTIONS": count(obj, "disruptionsAllowed"),
        "AGE": age(obj, now),
    }


def autoscaler(obj: Obj, now: int) -> Row:
    spec = obj.get("spec", {})
    target = spec.get("scaleTargetRef", {})
    return {
        "REFERENCE": f"{target.get('kind', '')}/{target.get('name', '')}",
        "TARGETS": targets_cell(obj),
        "MINPODS": spec.get("minReplicas", 1),
        "MAXPODS": spec.get("maxReplicas", 0),
        "REPLICAS": count(obj, "currentReplicas"),
        "AGE": age(obj, now),
    }


def scale(obj: Obj, now: int) -> Row:
    return {"DESIRED": obj["spec"].get("replicas", 0), "AVAILABLE": count(obj, "replicas"), "AGE": age(obj, now)}


def controller_revision(obj: Obj, now: int) -> Row:
    owners = obj["metadata"].get("ownerReferences", ())
    names = (f"{owner['kind'].lower()}.apps/{owner['name']}" for owner in owners if owner.get("controller"))
    return {"CONTROLLER": joined(names), "REVISION": obj.get("revision", 0), "AGE": age(obj, now)}


ROWS: dict[str, RowMaker] = {
    "ControllerRevision": controller_revision,
    "CronJob": cron_job,
    "DaemonSet": daemon_set,
    "Deployment": deployment,
    "HorizontalPodAutoscaler": autoscaler,
    "Job": job,
    "Node": node,
    "Pod": pod,
    "PodDisruptionBudget": disruption_budget,
    "ReplicaSet": replica_set,
    "ReplicationController": replica_set,
    "Scale": scale,
    "StatefulSet": stateful_set,
}
