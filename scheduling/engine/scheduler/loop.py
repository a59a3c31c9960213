from typing import TYPE_CHECKING

from scheduling.engine.api.objects import Obj
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


class Scheduler:
    def __init__(self, cluster: "Cluster") -> None:
        self.scored: list[Obj] = []

    def copy(self, cluster: "Cluster") -> "Scheduler":
        return Scheduler(cluster)

    def notice(self, change: Change) -> None:
        pass

    def run(self) -> bool:
        return False
