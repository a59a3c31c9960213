"""What a cycle would do, and what would come of it, found on a copy."""

from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.objects import Key, Obj, controller_of, dig, is_finished, key_of
from scheduling.engine.descheduler.grounds import sentence
from scheduling.engine.descheduler.plugins import run_cycle
from scheduling.engine.happening_data import Replacement
from scheduling.engine.happenings import What
from scheduling.engine.message import Message

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NO_PLUGIN = Message("No plugin of the policy picks it.")


class Move(NamedTuple):
    pod: Key
    node: str
    plugin: str
    why: Message
    then: Message
    is_in_vain: bool  # its replacement gets no other node


class Forecast(NamedTuple):
    findings: list[tuple[str, Message]]
    moves: list[Move]
    staying: dict[Message, list[Key]]  # every other pod that has a node, by reason


def forecast(cluster: "Cluster", policy: Obj) -> Forecast:
    trial = cluster.copy()
    trial.spent = cluster.spent
    cycle = run_cycle(trial, policy)
    trial.settle()
    cluster.spend(trial.spent - cluster.spent)
    replaced = (each for each in trial.happenings if each.what is What.REPLACED)
    successors = {each.read(Replacement)["old_uid"]: trial.store.get(each.subject) for each in replaced}
    moves = []
    for key, (pod, ground) in sorted(cycle.evicted.items()):
        node, successor = pod["spec"]["nodeName"], successors.get(pod["metadata"]["uid"])
        is_in_vain = bool(successor) and dig(successor, "spec", "nodeName") in (None, node)
        moves.append(
            Move(key, node, ground["plugin"], sentence(ground), _what_follows(trial, pod, successor), is_in_vain)
        )
    seen = {key_of(node).name for node in cycle.nodes}
    unseen = Message("Its node is not Ready, or not among those of the policy's nodeSelector.")
    staying: dict[Message, list[Key]] = {}
    for pod in cluster.store.all("Pod"):
        if (node := pod["spec"].get("nodeName")) and (key := key_of(pod)) not in cycle.evicted:
            staying.setdefault(cycle.spared.get(key, NO_PLUGIN if node in seen else unseen), []).append(key)
    return Forecast(cycle.findings, moves, dict(sorted(staying.items(), key=lambda each: each[0] == NO_PLUGIN)))


def _what_follows(trial: "Cluster", pod: Obj, successor: Obj | None) -> Message:
    is_stopping = dig(trial.store.get(key_of(pod)), "metadata", "uid") == pod["metadata"]["uid"]
    if successor is None:
        if is_stopping and controller_of(pod) and not is_finished(pod):
            return Message("It would take time to stop, and has no replacement until then.")
        return (
            Message("No pod would take its place at once.") if controller_of(pod) else Message("Nothing recreates it.")
        )
    node = successor["spec"].get("nodeName")
    if node == pod["spec"]["nodeName"]:
        return Message("Its replacement would come straight back to %(node)s.", node=node)
    if node:
        return Message("Its replacement would land on %(node)s.", node=node)
    if is_stopping:
        return Message("Its replacement would be Pending, at least while the old pod stops.")
    return Message("Its replacement would be Pending.")
