from scheduling.models.head import Node, Pod, Resource
from scheduling.models.labs import Attempt, LabFile, RecoveryKey, TaskRecord
from scheduling.models.owners import Browser, Owner
from scheduling.models.scenarios import Entry, Scenario, Share
from scheduling.models.steps import Step

__all__ = [
    "Attempt",
    "Browser",
    "Entry",
    "LabFile",
    "Node",
    "Owner",
    "Pod",
    "RecoveryKey",
    "Resource",
    "Scenario",
    "Share",
    "Step",
    "TaskRecord",
]
