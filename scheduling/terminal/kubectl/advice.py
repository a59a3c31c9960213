"""Hints about a write that succeeded, but will not do what was probably meant."""

from collections.abc import Iterator

from scheduling.engine.api.autoscalers import HPA, target_key
from scheduling.engine.api.kinds import template_path
from scheduling.engine.api.matching import REQUIRED
from scheduling.engine.api.notices import notices_for
from scheduling.engine.api.objects import HOSTNAME_LABEL, Key, Obj, dig, labels_of, node_key
from scheduling.engine.api.pods import containers_of
from scheduling.engine.message import Message
from scheduling.terminal.image_typos import typo_hint
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.suggestions import add_node_hint, booting_hint
from scheduling.terminal.load_hints import load_command
from scheduling.terminal.unread_commands import command_hints


def advise_on_write(call: Call, obj: Obj) -> None:
    kind = call.client.kind_of(obj)
    if kind and not kind.simulated and not any(notices_for(kind, obj)):
        call.hint(Hint(Message("%(kind)s objects are kept, but inert: nothing here acts on them.", kind=kind.kind)))
    if obj["kind"] == HPA and not call.client.kind_meant_by("podmetrics"):
        call.hint(_load_hint(target_key(obj)))
    path = template_path(obj["kind"])
    if path is None:
        return
    for name in _nodes_named(dig(obj, *path, "spec", default={})):
        if not call.client.find(node_key(name)) and not _is_hostname(call, name):
            call.hint(booting_hint(call.cluster, name) or add_node_hint(name))
    for container in containers_of(dig(obj, *path, "spec", default={})):
        call.hint(typo_hint(call.cluster, container.get("image", "")))
    if dig(obj, *path, "spec", "containers"):
        call.hint(*command_hints(obj, dig(obj, *path)))


def _load_hint(target: Key) -> Hint:
    message = Message("Nothing is measured until a workload has a load, so this autoscaler only keeps its bounds.")
    return Hint(message, Message("Give it a load"), load_command(target, "500m"))


def _is_hostname(call: Call, name: str) -> bool:
    return any(labels_of(node).get(HOSTNAME_LABEL) == name for node in call.client.items("Node"))


def _nodes_named(spec: Obj) -> Iterator[str]:
    yield from filter(None, (spec.get("nodeName"), dig(spec, "nodeSelector", HOSTNAME_LABEL)))
    for term in dig(spec, "affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms", default=[]):
        for expression in term.get("matchExpressions", []) + term.get("matchFields", []):
            if expression["key"] in (HOSTNAME_LABEL, "metadata.name") and expression["operator"] == "In":
                yield from expression.get("values", [])
