"""Stored scenarios without HTTP."""

import secrets

from scheduling.models import Owner, Scenario
from scheduling.storage import actions, history, writes
from scheduling.storage.history import History
from scheduling.storage.places import Place
from scheduling.terminal.scenario import parse_scenario

EVICT_IN_A_MINUTE = [
    """kubectl run patient --image=nginx --overrides='{"spec": {"nodeName": "a", "tolerations":"""
    """ [{"key": "gone", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 60}]}}'""",
    "kubectl taint node a gone:NoExecute",
]


def played(*steps, flatten=False):
    return History.of_file(parse_scenario({"nodes": [{"name": "a"}, {"name": "b"}], "steps": list(steps)}), flatten)


def copy_of(line, owner=None, origin=""):
    place = Place.at(line, line.last)
    scenario = writes.draft_scenario(place, "Test", origin)
    scenario.owner, scenario.made_by = owner or Owner.objects.create(), secrets.token_hex()
    return writes.create(scenario, place, actions.Plan(place.state), writes.Author()).place.scenario


def do(scenario, *steps, key=""):
    """Perform commands or actions, and return the place that they lead to."""
    for step in steps:
        action = actions.command(step) if isinstance(step, str) else step
        written = writes.perform(Scenario.objects.get(pk=scenario.pk), action, writes.Author(key))
    return written.place


def restarted(scenario):
    """The scenario as a new process finds it."""
    history.states.clear()
    history.lines.clear()
    return Place.head_of(Scenario.objects.get(pk=scenario.pk))


def contents(place):
    return dict(place.cluster.store.items())
