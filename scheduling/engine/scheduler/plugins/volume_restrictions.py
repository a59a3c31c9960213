"""Keeps pods from sharing a disk or a claim that only one may use."""

from scheduling.engine.api.objects import Key, Obj, dig
from scheduling.engine.scheduler.framework import Plugin, Rejection
from scheduling.engine.scheduler.shape import Shape
from scheduling.engine.scheduler.snapshot import NodeInfo

IN_USE = (
    "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod"
)
DISK_IDENTITY = {"awsElasticBlockStore": "volumeID", "gcePersistentDisk": "pdName", "iscsi": "iqn", "rbd": "image"}


class VolumeRestrictions(Plugin):
    name = "VolumeRestrictions"
    local = False

    def prepare(self) -> None:
        self.exclusive: set[str] = set()
        self.users: dict[Key, str] = {}
        for name in self.pod.named_claims:
            claim = self.around.store.get(Key("PersistentVolumeClaim", self.pod.namespace, name))
            if claim is None:
                self.refusal = self.reject("claim-missing", f'persistentvolumeclaim "{name}" not found', claim=name)
                return
            if "ReadWriteOncePod" in dig(claim, "spec", "accessModes", default=()):
                self.exclusive.add(name)
        self.filters = bool(self.exclusive or self.pod.disks)
        for shape in self.around.snapshot.placed if self.exclusive else ():
            for key, node in self.around.snapshot.residents(shape):
                self.account(key, shape, node, +1)

    def account(self, key: Key, other: Shape, node: NodeInfo, sign: int) -> None:
        if other.namespace == self.pod.namespace and (shared := self.exclusive.intersection(other.claims)):
            if sign > 0:
                self.users[key] = min(shared)
            else:
                self.users.pop(key, None)

    def filter(self, node: NodeInfo) -> Rejection | None:
        for key, other in sorted(node.pods.items()) if self.pod.disks else ():
            if any(_clash(mine, theirs) for mine in self.pod.disks for theirs in other.disks):
                return self.reject("disk-in-use", "node(s) had no available disk", resolvable=True, pod=key.name)
        if self.users:
            user, claim = min(self.users.items())
            return self.reject("claim-in-use", IN_USE, resolvable=True, claim=claim, pod=user.name)
        return None


def _clash(mine: Obj, theirs: Obj) -> bool:
    for source, identity in DISK_IDENTITY.items():
        if source in mine and source in theirs and mine[source].get(identity) == theirs[source].get(identity):
            both_read_only = mine[source].get("readOnly") and theirs[source].get("readOnly")
            return source == "awsElasticBlockStore" or not both_read_only
    return False
