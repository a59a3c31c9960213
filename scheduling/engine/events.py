"""Kubernetes Events, made from happenings."""

from typing import TYPE_CHECKING

from scheduling.engine.happenings import Happening

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster


def record(cluster: "Cluster", happenings: list[Happening]) -> None:
    """Called at the end of each settling with its happenings."""
