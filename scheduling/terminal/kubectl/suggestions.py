"""Hints for a word or a name that was not found."""

import shlex
from collections.abc import Iterable

from scheduling.engine.api.kinds import kinds
from scheduling.engine.api.objects import Key
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.engine.spelling import closest
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call


def did_you_mean(word: str, choices: Iterable[str]) -> Hint | None:
    choice = closest(word, choices)
    return Hint(Message("Did you mean %(choice)s?", choice=choice)) if choice and choice != word else None


def unknown_type_hint(cluster: Cluster, word: str) -> Hint:
    names = [name for kind in kinds(cluster.store) for name in (kind.plural, kind.singular, *kind.short_names)]
    return did_you_mean(word, names) or Hint(
        Message("The type comes before the name, as in: pod web. kubectl api-resources lists the types.")
    )


def add_node_hint(name: str) -> Hint:
    return Hint(
        Message("This cluster has no node named %(name)s. Every tutorial has its own node names.", name=name),
        Message("Add node %(name)s", name=name),
        shlex.join(["sim", "node", "add", name]),
    )


def overwrite_hint(call: Call) -> Hint:
    command = shlex.join(["kubectl", *call.invocation.args, "--overwrite"])
    return Hint(Message("kubectl changes an existing value only with --overwrite."), Message("Overwrite it"), command)


def not_found_hints(cluster: Cluster, key: Key) -> list[Hint | None]:
    known = cluster.store.of_kind(key.kind)
    similar = did_you_mean(key.name, (other.name for other in known if other.namespace == key.namespace))
    if key.kind == "Node":
        return [add_node_hint(key.name), similar]
    if key.kind == "Namespace":
        missing = Message("The namespace %(name)s has to be created first.", name=key.name)
        command = shlex.join(["kubectl", "create", "namespace", key.name])
        return [Hint(missing, Message("Create namespace %(name)s", name=key.name), command), similar]
    if elsewhere := sorted(other.namespace for other in known if other.name == key.name):
        text = Message("%(name)s is in another namespace: add -n %(namespace)s.", name=key.name, namespace=elsewhere[0])
        return [Hint(text)]
    return [similar]
