"""Keeps a pod in the zone and region that its volumes are labelled with."""

from scheduling.engine.api.objects import Key, dig, labels_of
from scheduling.engine.scheduler.framework import Plugin, Rejection
from scheduling.engine.scheduler.snapshot import NodeInfo

OLD_PREFIX, NEW_PREFIX = "failure-domain.beta.kubernetes.io/", "topology.kubernetes.io/"
TOPOLOGY_LABELS = [prefix + name for prefix in (OLD_PREFIX, NEW_PREFIX) for name in ("zone", "region")]


class VolumeZone(Plugin):
    name = "VolumeZone"

    def prepare(self) -> None:
        store = self.around.store
        self.places: list[tuple[str, str, list[str]]] = []
        for name in self.pod.named_claims:
            claim = store.get(Key("PersistentVolumeClaim", self.pod.namespace, name))
            if volume := store.get(Key("PersistentVolume", "", dig(claim, "spec", "volumeName", default=""))):
                labels = labels_of(volume)
                self.places += [(name, key, labels[key].split("__")) for key in TOPOLOGY_LABELS if labels.get(key)]
        self.filters = bool(self.places)

    def filter(self, node: NodeInfo) -> Rejection | None:
        if node.labels.keys().isdisjoint(TOPOLOGY_LABELS):
            return None
        for claim, key, zones in self.places:
            if node.labels.get(key, node.labels.get(key.replace(OLD_PREFIX, NEW_PREFIX))) not in zones:
                return self.reject("volume-zone", "node(s) had no available volume zone", claim=claim, zones=zones)
        return None
