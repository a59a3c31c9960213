"""`sim break` and `sim mend`: give a workload or a bare pod a fault, and take it out again."""

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.kinds import find_kind
from scheduling.engine.api.managed.owners import SIM
from scheduling.engine.api.objects import Key, Obj, controller_of, dig, is_active, is_terminating, key_of, with_fields
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet import images, stand_ins
from scheduling.engine.controllers.kubelet.annotations import STOP_SECONDS
from scheduling.engine.message import Message
from scheduling.engine.scheduler.decision import decision_of
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.sim import faults
from scheduling.terminal.sim.command import Command, Operand, Request, SimError

KINDS = ("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ReplicationController", "Pod")
TARGET = Operand("KIND/NAME")
NAMESPACE = Flag("namespace", "string", "Its namespace", short="n")
SET_BY_ADMISSION = ("priority", "preemptionPolicy", "overhead", "ephemeralContainers")


def can_be_broken(obj: Obj) -> bool:
    """Whether it is a workload or a bare pod whose pods run on. A Job's template cannot be changed."""
    return obj["kind"] in KINDS and controller_of(obj) is None and not is_terminating(obj)


def targets(cluster: Cluster, namespace: str) -> list[str]:
    """What can be broken, each as KIND/NAME."""
    objects = (obj for kind in KINDS for obj in cluster.store.all(kind, namespace))
    return [f"{obj['kind'].lower()}/{key_of(obj).name}" for obj in objects if can_be_broken(obj)]


def template_of(obj: Obj) -> Obj:
    return obj if obj["kind"] == "Pod" else obj["spec"]["template"]


def break_it(request: Request) -> None:
    cluster, obj, fault = request.cluster, _target(request), request.args[1]
    pods, template = _pods(cluster, obj), template_of(obj)
    changed = faults.broken(template, fault, _as_admitted(cluster, obj))
    if not any(faults.differences(template, changed)):
        raise SimError(f"{request.args[0]} has that fault already")
    stand_ins.use(cluster, False)
    _store(request, obj, changed, "broken")
    if fault == "bad-image":
        images.set_missing(cluster, changed["spec"]["containers"][0]["image"], True)
    if fault == "slow-stop" and obj["kind"] == "Pod":
        command = f"kubectl delete pod {key_of(obj).name} -n {key_of(obj).namespace} --wait=false"
        request.call.hints.append(Hint(Message("This shows once the pod is deleted."), Message("Delete it"), command))
    elif fault == "slow-stop":  # the pods that it replaces show the fault at once
        for pod in pods:
            cluster.api.patch(
                key_of(pod), {"metadata": {"annotations": {STOP_SECONDS: str(faults.STOP_SECONDS)}}}, manager=SIM
            )
    if obj["kind"] != "Pod" and not _rolls_out(obj):
        _renew(request, pods)


def mend(request: Request) -> None:
    cluster, obj = request.cluster, _target(request)
    template = template_of(obj)
    if not faults.is_noted(template):
        raise SimError(f"{request.args[0]} has no fault from sim break")
    _store(request, obj, faults.mended(template), "mended")
    # A StatefulSet updates nothing while one of its pods is not ready.
    if obj["kind"] == "StatefulSet" or (obj["kind"] != "Pod" and not _rolls_out(obj)):
        _renew(request, [pod for pod in _pods(cluster, obj) if faults.is_noted(pod)])


def _target(request: Request) -> Obj:
    word, _, name = request.args[0].partition("/")
    kind = find_kind(request.cluster.store, word)
    namespace = request.flags["namespace"] or current_namespace(request.cluster)
    if not name or kind is None or kind.kind not in KINDS:
        problem = f'"{request.args[0]}" is not KIND/NAME, where KIND is one of {", ".join(KINDS).lower()}'
        meant = [target for target in targets(request.cluster, namespace) if target.endswith(f"/{word}")]
        raise SimError(problem, Hint(Message("Did you mean %(choice)s?", choice=meant[0])) if meant else None)
    obj = request.cluster.api.get(Key(kind.kind, namespace, name))
    if owner := controller_of(obj):
        raise SimError(f"{request.args[0]} belongs to {owner['kind'].lower()}/{owner['name']}")
    if is_terminating(obj):
        raise SimError(f"{request.args[0]} is being deleted")
    return obj


def _pods(cluster: Cluster, obj: Obj) -> list[Obj]:
    uid = obj["metadata"]["uid"]
    makers = [uid, *(each["metadata"]["uid"] for each in cluster.store.owned_by(uid, "ReplicaSet"))]
    return [pod for maker in makers for pod in cluster.store.owned_by(maker, "Pod") if is_active(pod)]


def _as_admitted(cluster: Cluster, obj: Obj) -> Obj:
    """A pod of the template with what a LimitRange adds to it, or the template where no such pod would be let in."""
    template = template_of(obj)
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"generateName": "a", "namespace": key_of(obj).namespace}}
    try:
        return obj if obj is template else cluster.api.create({**pod, "spec": template["spec"]}, dry_run=True)
    except ApiError:
        return template


def _rolls_out(workload: Obj) -> bool:
    return workload["kind"] == "Deployment" or dig(workload, "spec", "updateStrategy", "type") == "RollingUpdate"


def _store(request: Request, obj: Obj, template: Obj, verb: str) -> None:
    cluster = request.cluster
    if obj["kind"] != "Pod":
        cluster.api.update(with_fields(obj, "spec", template=template), manager=SIM)
    elif {*faults.faults_in(obj), *faults.faults_in(template)} <= {"slow-stop"}:
        cluster.api.update(template, manager=SIM)
    else:
        _replace(cluster.copy(), template)  # if the new pod is refused, the old one must still be there
        _replace(cluster, template)
        request.call.hints.append(Hint(Message("Most of a pod's spec cannot change, so the pod was made again.")))
    lines = [f"  {line}" for line in faults.differences(template_of(obj), template)]
    request.call.out("\n".join([f"{obj['kind'].lower()}/{key_of(obj).name} {verb}", *lines]))


def _replace(cluster: Cluster, pod: Obj) -> None:
    """Do as `kubectl replace --force` does. A node that the scheduler chose is for it to choose again."""
    key, meta = key_of(pod), pod["metadata"]
    dropped = (*SET_BY_ADMISSION, *(["nodeName"] if decision_of(cluster, key) else []))
    kept = ("name", "namespace", "labels", "annotations", "ownerReferences")
    cluster.api.delete(key, grace=0)
    cluster.api.create(
        {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {field: meta[field] for field in kept if field in meta},
            "spec": {field: value for field, value in pod["spec"].items() if field not in dropped},
        }
    )


def _renew(request: Request, pods: list[Obj]) -> None:
    """Delete pods that their workload would not replace by itself."""
    for pod in pods:
        request.cluster.api.delete(key_of(pod))
        request.call.out(f'pod "{key_of(pod).name}" deleted, to be made from that template')


COMMANDS = (
    Command(
        ("break",),
        "Give the pods of a workload, or a bare pod, a fault",
        break_it,
        (TARGET, Operand("FAULT", choices=tuple(faults.FAULTS))),
        (NAMESPACE,),
    ),
    Command(("mend",), "Take out the faults that sim break put in", mend, (TARGET,), (NAMESPACE,)),
)
