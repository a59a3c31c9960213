"""A real client's write, as a step of the scenario's history."""

from dataclasses import replace
from functools import partial

from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.message import Message
from scheduling.manifests.secrets import SECRET_NOTICE
from scheduling.models import Scenario, SecretValues
from scheduling.models.fields import pack
from scheduling.storage import actions, bursts, epochs, secret_values, writes
from scheduling.storage.actions import Plan
from scheduling.storage.places import Place
from scheduling.terminal.invocation import Hint
from scheduling.wire import writing
from scheduling.wire.calls import Call

VALUES_KEPT = Hint(Message("Only your own tools can read this Secret's values. History and shares keep just its keys."))


def connect(scenario: Scenario, place: Place) -> Plan:
    """The action that readies a scenario for its first key."""
    epochs.begin(scenario, place.state)
    return Plan(place.state)


def prepared(scenario: Scenario, place: Place, call: Call) -> tuple[Call, SecretValues | None]:
    """A write or a dry run as the engine is to see it, with the values that it puts in a Secret."""
    assert call.request
    body = epochs.unstamped(call.request.body, epochs.epoch_of(scenario))
    return secret_values.set_aside(scenario, place.cluster, replace(call, request=call.request._replace(body=body)))


def write(scenario: Scenario, call: Call, client: str) -> tuple[Place, ApiResponse]:
    """Carry out a write, and return the head and the answer. One that is refused or changes nothing stores nothing.

    Writes in a row from the same `client` are one step.
    """
    responses = []

    def plan(scenario: Scenario, place: Place) -> Plan | None:
        own, values = prepared(scenario, place, call)
        trial = actions.try_command(place, writing.command(own), actions.time_played(scenario, place), may_pause=False)
        responses.append(writing.response_in(trial.result))
        if responses[-1].error or not trial.result.changed:
            return None
        if values:
            trial.result.hints = [VALUES_KEPT if hint.message == SECRET_NOTICE else hint for hint in trial.result.hints]
        if values and scenario.secret_values.filter(token=values.token).exists():
            values = None
        scenario.size += len(pack(values.contents)) if values else 0
        mode = scenario.clock_mode
        if place.following and place.following.now == trial.cluster.now and actions.is_next(place, trial.result):
            made = actions.walk(scenario, place)
        else:
            made = actions.record(scenario, place, trial, partial(bursts.add, client=client))
        if scenario.clock_mode != mode:  # a person's command may end a Pause, but not a program's
            scenario.clock_mode, scenario.anchor = mode, None
        return replace(made, also_write=values.save if values else None)

    return writes.perform(scenario, plan, writes.Author()).place, responses[-1]
