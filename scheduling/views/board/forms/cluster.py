"""A new cluster, from a table with a row for each node."""

from django.http import QueryDict

from scheduling.engine.api.objects import ZONE_LABEL, Obj
from scheduling.terminal.scenario import ScenarioFile, parse_scenario
from scheduling.views.board.forms.base import filled
from scheduling.views.params import clean_title

COLUMNS = ("name", "cpu", "memory", "zone")
FIRST_ROWS = ("node-1", "node-2", "node-3")
CONTROL_PLANE = "node-role.kubernetes.io/control-plane"


def scenario_from(data: QueryDict) -> ScenarioFile:
    """Raises ScenarioError. A row without a name is left out."""
    rows = zip(*([cell.strip() for cell in data.getlist(column)] for column in COLUMNS), strict=False)
    nodes = [_node(*row) for row in rows if row[0]]
    if nodes and data.get("control_plane"):
        nodes[0]["labels"][CONTROL_PLANE] = ""
        nodes[0]["taints"] = [f"{CONTROL_PLANE}:NoSchedule"]
    return parse_scenario(filled(title=clean_title(data.get("title", ""))) | {"nodes": nodes})


def _node(name: str, cpu: str, memory: str, zone: str) -> Obj:
    return filled(name=name, cpu=cpu, memory=memory) | {"labels": {ZONE_LABEL: zone} if zone else {}}
