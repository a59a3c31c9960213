"""Hints for a word or a name that was not found."""

import re
import shlex
from collections.abc import Iterable

from scheduling.engine.api.names import check_dns_subdomain
from scheduling.engine.api.objects import Key, Obj, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler.pools import is_booting
from scheduling.engine.message import Message
from scheduling.engine.spelling import closest
from scheduling.terminal.invocation import Hint, Need
from scheduling.terminal.kubectl import component_statuses
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.client import Client

QUOTE_THE_JSON = Hint(Message("Put the whole JSON in single quotes, and check its brackets and double quotes."))
SET_REQUESTS = Message(
    "kubectl run no longer sets resources. Use --overrides, or edit the YAML of --dry-run=client -o yaml."
)
# Flags that older tutorials still use.
RETIRED_FLAGS = {
    "kubectl run --replicas": Message("kubectl run now makes one pod. For several, use kubectl create deployment."),
    "kubectl run --generator": Message("kubectl run now always makes a pod: leave --generator out."),
    "kubectl run --requests": SET_REQUESTS,
    "kubectl run --limits": SET_REQUESTS,
    "kubectl drain --delete-local-data": Message("This flag is now called --delete-emptydir-data."),
    "kubectl version --short": Message("The short form is now the default: leave --short out."),
}
COMPARISON_COST = 10
NODE_PLACEHOLDER = re.compile(
    r"<.*>|your[-_].*|(?:\w+[-_])?(?:node|host)[-_]?name[-_]?[0-9]*|(?:node[-_]?)?x{2,}", re.I
)


def unknown_flag_hint(call: Call, name: str) -> Hint | None:
    if retired := RETIRED_FLAGS.get(f"{call.command} --{name}"):
        return Hint(retired)
    return did_you_mean(f"--{name}", (f"--{flag.name}" for flag in call.verb.all_flags))


def did_you_mean(word: str, choices: Iterable[str]) -> Hint | None:
    choice = closest(word, choices)
    return Hint(Message("Did you mean %(choice)s?", choice=choice)) if choice and choice != word else None


def unknown_type_hint(cluster: Cluster, word: str) -> Hint:
    if word in component_statuses.TYPE_NAMES:
        return Hint(Message("The simulated control plane is always healthy. Only plain kubectl get cs shows it."))
    names = [name for kind in Client(cluster).kinds() for name in (kind.plural, kind.singular, *kind.short_names)]
    return did_you_mean(word, names) or Hint(
        Message("The type comes before the name, as in: pod web. kubectl api-resources lists the types.")
    )


def booting_hint(cluster: Cluster, name: str) -> Hint | None:
    text = Message("%(name)s is still booting. It is a node only once it has joined the cluster.", name=name)
    return Hint(text) if is_booting(cluster, name) else None


def add_node_hint(name: str) -> Hint | None:
    if NODE_PLACEHOLDER.fullmatch(name[:300]):
        return Hint(Message("%(name)s is a placeholder: put a name from kubectl get nodes there.", name=name[:300]))
    if check_dns_subdomain(name):
        return None
    return Hint(
        Message("This cluster has no node named %(name)s. Every tutorial has its own node names.", name=name),
        Message("Add node %(name)s", name=name),
        shlex.join(["sim", "node", "add", name]),
        Need("node", name),
    )


def overwrite_hint(call: Call) -> Hint:
    command = shlex.join(["kubectl", *call.invocation.args, "--overwrite"])
    return Hint(Message("kubectl changes an existing value only with --overwrite."), Message("Overwrite it"), command)


def not_found_hints(call: Call, key: Key) -> list[Hint | None]:
    if not call.wants_hints or key.kind == "Binding":  # which cannot be listed
        return []
    known = {key_of(obj): obj for obj in call.client.items(key.kind)}
    call.cluster.spend(COMPARISON_COST * len(known))
    similar = did_you_mean(key.name, (other.name for other in known if other.namespace == key.namespace))
    if key.kind == "Node":
        return [booting] if (booting := booting_hint(call.cluster, key.name)) else [add_node_hint(key.name), similar]
    if key.kind == "Namespace":
        missing = Message("The namespace %(name)s has to be created first.", name=key.name)
        command = shlex.join(["kubectl", "create", "namespace", key.name])
        action = Message("Create namespace %(name)s", name=key.name)
        return [Hint(missing, action, command, Need("namespace", key.name)), similar]
    if elsewhere := sorted(other.namespace for other in known if other.name == key.name):
        text = Message("%(name)s is in another namespace: add -n %(namespace)s.", name=key.name, namespace=elsewhere[0])
        return [Hint(text)]
    return [_generated_name_hint(call, key, known) or similar]


def _generated_name_hint(call: Call, key: Key, known: dict[Key, Obj]) -> Hint | None:
    """Offer the nearest pod of the same workload, for a name with another random ending or no template hash."""
    stem, _, ending = key.name.rpartition("-")
    stems = (stem, stem.rpartition("-")[0])
    pods = known.items() if key.kind == "Pod" and len(ending) == 5 else ()
    names = sorted(
        other.name
        for other, pod in pods
        if other.namespace == key.namespace
        and (prefix := pod["metadata"].get("generateName", "").removesuffix("-"))
        and any(each and each in (prefix, prefix.rpartition("-")[0]) for each in stems)
    )
    if not names:
        return None
    name = next((name for name in names if name.endswith(ending)), names[0])
    cause = Message("Pods of a workload get generated names. The nearest here is %(name)s.", name=name)
    args = [name if arg == key.name else arg.replace(f"/{key.name}", f"/{name}") for arg in call.invocation.args]
    if args == call.invocation.args:
        return Hint(cause)
    need = Need("pod", name, key.name, name)
    return Hint(cause, Message("Run it on that pod"), shlex.join(["kubectl", *args]), need)
