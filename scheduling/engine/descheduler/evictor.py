"""The DefaultEvictor: which pods no plugin may evict."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from scheduling.engine.api.budgets import budgets_of
from scheduling.engine.api.matching import selects
from scheduling.engine.api.objects import Obj, annotations_of, dig, is_terminating, priority_of, seconds_at
from scheduling.engine.descheduler.cycle import Cycle, ready_nodes
from scheduling.engine.message import Message

NAME = "DefaultEvictor"
EVICT = "descheduler.alpha.kubernetes.io/evict"
PREFER_NO_EVICTION = "descheduler.alpha.kubernetes.io/prefer-no-eviction"
SYSTEM_CRITICAL = 2_000_000_000
# Each protection, with the older argument that switches it.
ON_BY_DEFAULT = {
    "PodsWithLocalStorage": "evictLocalStoragePods",
    "SystemCriticalPods": "evictSystemCriticalPods",
    "FailedBarePods": "evictFailedBarePods",
    "DaemonSetPods": "evictDaemonSetPods",
}
OFF_BY_DEFAULT = {
    "PodsWithPVC": "ignorePvcPods",
    "PodsWithoutPDB": "ignorePodsWithoutPDB",
    "PodsWithResourceClaims": "",
}


def owners_of(pod: Obj) -> list[Obj]:
    return pod["metadata"].get("ownerReferences", [])


class DefaultEvictor:
    """`args` are the policy's, with `minPodAge` in seconds and `priorityThreshold` as a value."""

    def __init__(self, cycle: Cycle, args: Obj) -> None:
        self.cycle, self.args = cycle, args
        off, on = (dig(args, "podProtections", side, default=()) for side in ("defaultDisabled", "extraEnabled"))
        self.protected = {name for name, older in ON_BY_DEFAULT.items() if name not in off and not args.get(older)}
        self.protected |= {name for name, older in OFF_BY_DEFAULT.items() if name in on or args.get(older)}

    def objection(self, pod: Obj) -> Message | None:
        """Why the pod is protected, if it is."""
        return None if EVICT in annotations_of(pod) else next(self._objections(pod), None)

    def lacks_room(self, pod: Obj) -> Message | None:
        """The check of `nodeFit`, which not even the evict annotation overrides."""
        if self.args.get("nodeFit") and not self.cycle.room.fits_elsewhere(pod, self._nodes):
            return Message("It fits on no other node, and nodeFit is on.")
        return None

    @cached_property
    def _nodes(self) -> list[Obj]:
        return ready_nodes(self.cycle.cluster, self.args.get("nodeSelector", ""))

    @cached_property
    def _replicas(self) -> Counter[str]:
        pods = self.cycle.cluster.store.of_kind("Pod").values()
        return Counter(owner["uid"] for pod in pods for owner in owners_of(pod))

    def _objections(self, pod: Obj) -> Iterator[Message]:
        args, annotations, owners = self.args, annotations_of(pod), owners_of(pod)
        if args.get("noEvictionPolicy") == "Mandatory" and PREFER_NO_EVICTION in annotations:
            yield Message("It has the annotation prefer-no-eviction, which this policy obeys.")
        if (
            "kubernetes.io/config.mirror" in annotations
            or annotations.get("kubernetes.io/config.source", "api") != "api"
        ):
            yield Message("It is a static pod.")
        if is_terminating(pod):
            yield Message("It is already stopping.")
        if not owners and ("FailedBarePods" in self.protected or pod["status"]["phase"] != "Failed"):
            yield Message("It is a bare pod, which nothing would recreate.")
        yield from self._protections(pod)
        if not selects(args.get("labelSelector", {}), pod):
            yield Message("The labelSelector of %(plugin)s leaves it out.", plugin=NAME)
        if len(owners) == 1 and (least := args.get("minReplicas", 0)) > 1 and self._replicas[owners[0]["uid"]] < least:
            yield Message("Its owner has fewer pods than minReplicas: %(count)s.", count=least)
        if "minPodAge" in args:
            started = pod["status"].get("startTime")
            if not started or not self.cycle.has_come(seconds_at(started) + args["minPodAge"]):
                yield Message("It is younger than minPodAge, %(seconds)s s.", seconds=args["minPodAge"])

    def _protections(self, pod: Obj) -> Iterator[Message]:
        protected, sources = self.protected, {field for volume in pod["spec"].get("volumes", ()) for field in volume}
        threshold = dig(self.args, "priorityThreshold", "value", default=SYSTEM_CRITICAL)
        if "DaemonSetPods" in protected and any(owner["kind"] == "DaemonSet" for owner in owners_of(pod)):
            yield Message("It belongs to a DaemonSet.")
        if "SystemCriticalPods" in protected and priority_of(pod) >= threshold:
            yield Message("Its priority is not below the threshold of %(threshold)s.", threshold=threshold)
        if "PodsWithLocalStorage" in protected and sources & {"emptyDir", "hostPath"}:
            yield Message("It has local storage (emptyDir or hostPath).")
        if "PodsWithPVC" in protected and "persistentVolumeClaim" in sources:
            yield Message("The policy protects %(group)s.", group="PodsWithPVC")
        if "PodsWithoutPDB" in protected and not budgets_of(self.cycle.cluster.store, pod):
            yield Message("The policy protects %(group)s.", group="PodsWithoutPDB")
        if "PodsWithResourceClaims" in protected and pod["spec"].get("resourceClaims"):
            yield Message("The policy protects %(group)s.", group="PodsWithResourceClaims")
