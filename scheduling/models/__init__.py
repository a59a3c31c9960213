from scheduling.models.head import Node, Pod, Resource
from scheduling.models.owners import Browser, Owner
from scheduling.models.scenarios import Entry, Scenario, Share
from scheduling.models.steps import Step

__all__ = ["Browser", "Entry", "Node", "Owner", "Pod", "Resource", "Scenario", "Share", "Step"]
