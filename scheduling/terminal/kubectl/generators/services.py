"""kubectl create service"""

from functools import partial
from typing import Any

from scheduling.engine.api.objects import Obj
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.generators.base import generator, new_object, number_or_name, present

TCP = Flag("tcp", "list", "Ports, as port:targetPort.")
OWN_FLAGS = {
    "ClusterIP": (Flag("clusterip", "string", "The address, or None for a headless Service."),),
    "NodePort": (Flag("node-port", "int", "The port on every node."),),
    "LoadBalancer": (),
    "ExternalName": (Flag("external-name", "string", "The DNS name that it stands for.", required=True),),
}


def service(metadata: Obj, **spec: Any) -> Obj:
    return new_object("v1", "Service", metadata, spec=present(**spec), status={"loadBalancer": {}})


def _service(type_: str, call: Call, name: str) -> Obj:
    if not call["tcp"] and call["clusterip"] != "None" and type_ != "ExternalName":
        raise KubectlError("at least one tcp port specifier must be provided")
    return service(
        {"name": name, "labels": {"app": name}},
        ports=[_port(pair) | present(nodePort=call["node-port"]) for pair in call["tcp"]],
        selector={"app": name},
        clusterIP=call["clusterip"],
        type=type_,
        externalName=call["external-name"],
    )


def _port(pair: str) -> Obj:
    text, _, target = pair.partition(":")
    port = number_or_name(text)
    if isinstance(port, str):
        raise KubectlError(f"strconv.ParseUint: parsing {quoted(text)}: invalid syntax")
    return {
        "name": pair.replace(":", "-"),
        "protocol": "TCP",
        "port": port,
        "targetPort": number_or_name(target or text),
    }


def _generator(type_: str) -> Verb:
    options = "--external-name=example.com" if type_ == "ExternalName" else "--tcp=80:8080"
    return generator(
        type_.lower(),
        f"Create a Service of type {type_}.",
        partial(_service, type_),
        TCP,
        *OWN_FLAGS[type_],
        example=f"kubectl create service {type_.lower()} web {options}",
        failed=f"failed to create {type_} service: ",
    )


VERBS = (
    Verb(
        "service",
        "Create a Service. No traffic flows here, but the scheduler spreads its pods.",
        subverbs=tuple(map(_generator, OWN_FLAGS)),
        aliases=("svc",),
    ),
)
