"""kubectl expose"""

from scheduling.engine.api.kinds import template_path
from scheduling.engine.api.objects import Obj, dig, labels_of
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.generators.base import OVERRIDES, create_generated, number_or_name, present
from scheduling.terminal.kubectl.generators.services import service
from scheduling.terminal.kubectl.selection import select
from scheduling.terminal.kubectl.values import parse_labels
from scheduling.terminal.kubectl.writer import Writer, group_kind

EXPOSABLE = ("Deployment", "Pod", "ReplicaSet", "ReplicationController", "Service")


def run(call: Call) -> None:
    writer = Writer(call)
    selector = call.given.pop("selector", "")  # the Service's own: it does not choose what to expose
    for obj in select(call).objects:
        if obj["kind"] not in EXPOSABLE:
            raise KubectlError(f"cannot expose a {group_kind(obj)}")
        labels = parse_labels(call["labels"]) if call["labels"] else labels_of(obj)
        exposed = service(
            present(name=call["name"] or obj["metadata"]["name"][:63], labels=labels),
            selector=parse_labels(selector) if selector else _selector(obj),
            ports=_ports(call, obj),
            type=call["type"],
            clusterIP=call["cluster-ip"],
            externalIPs=call["external-ip"] and [call["external-ip"]],
            loadBalancerIP=call["load-balancer-ip"],
            sessionAffinity=call["session-affinity"],
        )
        create_generated(writer, exposed, overrides=call["overrides"], done="exposed")


def _selector(obj: Obj) -> dict[str, str]:
    selector: Obj = labels_of(obj) if obj["kind"] == "Pod" else obj["spec"].get("selector", {})
    unknown = "couldn't retrieve selectors via --selector flag or introspection: "
    if obj["apiVersion"] == "apps/v1":
        if selector.get("matchExpressions"):
            raise KubectlError(f"{unknown}couldn't convert expressions to map-based selector format")
        return selector["matchLabels"]
    if not selector:
        lack = "labels and cannot be exposed" if obj["kind"] == "Pod" else "pod selector set"
        raise KubectlError(f"{unknown}the {obj['kind'].lower()} has no {lack}")
    return selector


def _ports(call: Call, obj: Obj) -> list[Obj]:
    containers = dig(obj, *(template_path(obj["kind"]) or ()), "spec", "containers", default=[])
    declared = [port for holder in containers or [obj["spec"]] for port in holder.get("ports", ())]
    protocols = {port.get("containerPort") or port["port"]: port.get("protocol", "TCP") for port in declared}
    numbers = [call["port"]] if call["port"] else list(protocols)
    if not numbers and call["cluster-ip"] != "None":
        raise KubectlError("couldn't find port via --port flag or introspection")
    return [
        present(
            name=len(numbers) > 1 and f"port-{position}",
            protocol=call["protocol"] or protocols.get(number, "TCP"),
            port=number,
            targetPort=number_or_name(call["target-port"]) or number,
        )
        for position, number in enumerate(numbers, 1)
    ]


VERB = Verb(
    "expose",
    "Create a Service for an object's pods. No traffic flows here, but the scheduler spreads them.",
    run,
    usage="TYPE NAME",
    flags=(
        Flag("port", "int", "The Service's port. By default, those of the containers."),
        Flag("target-port", "string", "The containers' port, by number or name."),
        Flag("protocol", "string", "The protocol.", choices=("TCP", "UDP", "SCTP")),
        Flag("type", "string", "The Service's type.", choices=("ClusterIP", "NodePort", "LoadBalancer")),
        Flag("name", "string", "The Service's name. By default, the object's."),
        Flag("labels", "string", "The Service's labels. By default, the object's.", short="l"),
        Flag("selector", "string", "The labels of its pods. By default, the object's selector."),
        Flag("cluster-ip", "string", "The address, or None for a headless Service."),
        Flag("external-ip", "string", "Another address that it accepts."),
        Flag("load-balancer-ip", "string", "The address to ask of a load balancer."),
        Flag("session-affinity", "string", "Whether a client keeps its pod.", choices=("None", "ClientIP")),
        *(*OVERRIDES, *flags.FILES, flags.SAVE_CONFIG, flags.RECORD, *flags.WRITING),
    ),
    examples=("kubectl expose deployment web --port=80",),
)
