"""Places a pod where its volumes are, or where they can be had."""

from scheduling.engine.api import volumes
from scheduling.engine.api.objects import Key, Obj, dig, is_terminating
from scheduling.engine.scheduler.framework import Plugin, Rejection
from scheduling.engine.scheduler.snapshot import NodeInfo
from scheduling.engine.store import Store

REASONS = {
    "volume-elsewhere": "node(s) didn't match PersistentVolume's node affinity",
    "no-volume": "node(s) didn't find available persistent volumes to bind",
    "volume-missing": "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
}


class VolumeBinding(Plugin):
    name = "VolumeBinding"

    def prepare(self) -> None:
        self.bound: list[Obj] = []
        self.waiting: list[Obj] = []
        self.filters = bool(self.pod.claims)
        unbound = []
        for name in self.pod.claims:
            claim = self.around.store.get(Key("PersistentVolumeClaim", self.pod.namespace, name))
            self.refusal = self._unusable(name, claim)
            if claim is None or self.refusal:
                return
            if volumes.is_bound(claim):
                self.bound.append(claim)
            elif volumes.waits_for_consumer(self.around.store, claim) and not claim["spec"].get("volumeName"):
                self.waiting.append(claim)
            else:
                unbound.append(claim)
        if unbound:
            reason, name = "pod has unbound immediate PersistentVolumeClaims", unbound[0]["metadata"]["name"]
            self.refusal = self.reject("claim-unbound", reason, claim=name, storage_class=volumes.class_of(unbound[0]))

    def filter(self, node: NodeInfo) -> Rejection | None:
        store = self.around.store
        faults: dict[str, str] = {}
        for claim in self.bound:
            volume = store.get(Key("PersistentVolume", "", claim["spec"]["volumeName"]))
            if volume is None or not volumes.reaches(volume, node.obj):
                faults["volume-elsewhere" if volume else "volume-missing"] = claim["metadata"]["name"]
                break
        for claim, volume in plan(store, self.waiting, node.obj):
            chosen = dig(claim, "metadata", "annotations", volumes.SELECTED_NODE, default=node.name)
            if chosen != node.name or not (volume or volumes.can_provision(store, claim, node.obj)):
                faults.setdefault("no-volume", claim["metadata"]["name"])
        if not faults:
            return None
        code, name = next(iter(faults.items()))
        return self.reject(code, *(REASONS[fault] for fault in faults), claim=name)

    def _unusable(self, name: str, claim: Obj | None) -> Rejection | None:
        if claim is None:
            return self.reject("claim-missing", f'persistentvolumeclaim "{name}" not found', claim=name)
        if dig(claim, "status", "phase") == "Lost":
            volume = claim["spec"].get("volumeName", "")
            reason = f'persistentvolumeclaim "{name}" bound to non-existent persistentvolume "{volume}"'
            return self.reject("volume-missing", reason, claim=name)
        if is_terminating(claim):
            return self.reject("claim-deleted", f'persistentvolumeclaim "{name}" is being deleted', claim=name)
        return None


def plan(store: Store, claims: list[Obj], node: Obj) -> list[tuple[Obj, Obj | None]]:
    """A volume for each claim on `node`, smallest claim first; None where one has to be provisioned."""
    taken: set[str] = set()
    pairs = []
    for claim in sorted(claims, key=volumes.requested_bytes):
        provisioning = dig(claim, "metadata", "annotations", volumes.SELECTED_NODE)
        volume = None if provisioning else volumes.best_volume(store, claim, node, taken)
        if volume:
            taken.add(volume["metadata"]["name"])
        pairs.append((claim, volume))
    return pairs
