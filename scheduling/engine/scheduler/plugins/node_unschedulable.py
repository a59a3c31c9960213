"""Keeps pods off cordoned nodes."""

from scheduling.engine.api.objects import dig
from scheduling.engine.api.taints import first_toleration
from scheduling.engine.scheduler.framework import Plugin, Rejection
from scheduling.engine.scheduler.snapshot import NodeInfo

CORDON_TAINT = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}


class NodeUnschedulable(Plugin):
    name = "NodeUnschedulable"
    filters = True

    def filter(self, node: NodeInfo) -> Rejection | None:
        if dig(node.obj, "spec", "unschedulable") and first_toleration(self.pod.tolerations, CORDON_TAINT) is None:
            return self.reject("cordoned", "node(s) were unschedulable")
        return None
