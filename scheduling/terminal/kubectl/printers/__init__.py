"""How kubectl prints objects: tables, YAML, JSON, names and templates."""

from scheduling.terminal.kubectl.printers.formats import object_printer, print_objects
from scheduling.terminal.kubectl.printers.status import node_status, pod_status

__all__ = ["node_status", "object_printer", "pod_status", "print_objects"]
