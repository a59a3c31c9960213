"""What a plugin is given for its turn in a cycle."""

from collections.abc import Iterator

from scheduling.engine.api.matching import selects
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.descheduler.cycle import Cycle
from scheduling.engine.descheduler.evictor import DefaultEvictor, owners_of
from scheduling.engine.message import Message


class Turn:
    """Gives one plugin its arguments, nodes and pods, and passes its evictions through the evictor."""

    def __init__(self, cycle: Cycle, evictor: DefaultEvictor, plugin: str, args: Obj) -> None:
        self.cycle, self.evictor, self.plugin, self.args = cycle, evictor, plugin, args
        self.nodes, self.room = cycle.nodes, cycle.room

    def pods(self, with_finished: bool = False) -> Iterator[tuple[Obj, Obj]]:
        """Each pod with its node."""
        return ((pod, node) for node in self.nodes for pod in self.room.pods_on(node, with_finished))

    def out_of_scope(self, pod: Obj) -> Message | None:
        """Why the plugin's own arguments leave the pod out, if they do."""
        namespace, namespaces = pod["metadata"]["namespace"], self.args.get("namespaces")
        excluded = dig(namespaces or self.args.get("evictableNamespaces"), "exclude", default=())
        if namespace in excluded or namespace not in (dig(namespaces, "include") or [namespace]):
            return Message("%(plugin)s leaves out the namespace %(name)s.", plugin=self.plugin, name=namespace)
        if not selects(self.args.get("labelSelector", {}), pod):
            return Message("The labelSelector of %(plugin)s leaves it out.", plugin=self.plugin)
        for owner in owners_of(pod):
            if owner["kind"] in self.args.get("excludeOwnerKinds", ()):
                return Message("%(plugin)s leaves out the pods of a %(kind)s.", plugin=self.plugin, kind=owner["kind"])
        return None

    def objection(self, pod: Obj) -> Message | None:
        return self.out_of_scope(pod) or self.evictor.objection(pod) or self.evictor.lacks_room(pod)

    def evict(self, pod: Obj, code: str, **values: str | int) -> bool:
        """Evict the pod, unless something objects. `code` and `values` are for a sentence in `grounds`."""
        if reason := self.objection(pod):
            self.cycle.spare(pod, reason)
            return False
        values["node"] = pod["spec"]["nodeName"]
        return self.cycle.evict(pod, {"plugin": self.plugin, "code": code, "values": values})

    def note(self, finding: Message) -> None:
        self.cycle.findings.append((self.plugin, finding))
