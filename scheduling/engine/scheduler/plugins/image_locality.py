"""Favours nodes that list the pod's images. Only imported nodes list any."""

from collections import Counter

from scheduling.engine.api.objects import dig
from scheduling.engine.scheduler.framework import MAX_SCORE, Plugin
from scheduling.engine.scheduler.snapshot import NodeInfo

LEAST_BYTES = 23 * 2**20
MOST_BYTES_A_CONTAINER = 1000 * 2**20


class ImageLocality(Plugin):
    name = "ImageLocality"

    def prepare(self) -> None:
        containers = [*self.pod.spec["initContainers"], *self.pod.spec["containers"]]
        self.images = [_tagged(container.get("image", "")) for container in containers]
        self.sizes: dict[str, dict[str, int]] = {}
        for node in self.around.snapshot.nodes.values():
            for image in dig(node.obj, "status", "images", default=()):
                for name in set(self.images).intersection(image.get("names", ())):
                    self.sizes.setdefault(node.name, {})[name] = image.get("sizeBytes", 0)
        self.holders = Counter(name for held in self.sizes.values() for name in held)
        self.scores = bool(self.sizes)

    def score(self, node: NodeInfo) -> int:
        held, nodes = self.sizes.get(node.name, {}), len(self.around.snapshot.nodes)
        total = sum(int(held[name] * (self.holders[name] / nodes)) for name in self.images if name in held)
        most = MOST_BYTES_A_CONTAINER * len(self.images)
        return MAX_SCORE * (min(max(total, LEAST_BYTES), most) - LEAST_BYTES) // (most - LEAST_BYTES)


def _tagged(image: str) -> str:
    return image if image.rfind(":") > image.rfind("/") else f"{image}:latest"
