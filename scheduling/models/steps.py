"""History: a tree of steps that never change."""

import uuid
from functools import cached_property
from typing import Any

from django.db import models

from scheduling.engine.api.objects import Obj
from scheduling.engine.happenings import Happening
from scheduling.engine.message import Message
from scheduling.models.fields import PackedJSONField
from scheduling.terminal.invocation import Chunk, Hint
from scheduling.terminal.session import Result

# Raise it when an earlier release could misread a step's records or outcome. Every earlier format must still load.
STEP_FORMAT = 2


class Outcome(models.Model):
    """A command and what came of it."""

    outcome: Any = PackedJSONField()

    class Meta:
        abstract = True

    @cached_property
    def result(self) -> Result:
        stored = self.outcome
        return Result(
            command=stored["command"],
            exit=stored["exit"],
            output=[Chunk(*chunk) for chunk in stored["output"]],
            hints=[_hint_from_json(hint) for hint in stored["hints"]],
            happenings=[Happening.from_json(happening) for happening in stored["happenings"]],
            changed=stored["changed"],
        )


class Step(Outcome):
    """One command of a history, and the changes that it made.

    Scenarios and shares point at steps, and many may point at the same one.
    """

    # Made before saving, so that a step can be shown and cached without ever being stored.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    number = models.PositiveIntegerField(help_text="How many steps come before it")
    summary = models.CharField(max_length=200, help_text="The start of the command")
    now = models.BigIntegerField(help_text="Simulated seconds, after the step")
    waited = models.BigIntegerField(default=0, help_text="Seconds that the clock played before the command")
    records = models.BinaryField(help_text="Packed [kind, namespace, name, object or null] for each change")
    backlog = models.PositiveIntegerField(help_text="Records since the last snapshot; 0 if `records` is one")
    setup: Any = PackedJSONField(null=True, help_text="On a first step, the scenario file that leads to it")
    format = models.PositiveSmallIntegerField(default=STEP_FORMAT, db_default=1, help_text="Of records and outcome")
    is_tick = models.BooleanField(default=False, db_default=False, help_text="Made by the clock, with nobody asking")

    def __str__(self) -> str:
        return f"{self.number}: {self.summary}"


def outcome_of(result: Result) -> Obj:
    return {
        "command": result.command,
        "exit": result.exit,
        "output": [list(chunk) for chunk in result.output],
        "hints": [_hint_to_json(hint) for hint in result.hints],
        "happenings": [happening.to_json() for happening in result.happenings],
        "changed": result.changed,
    }


def _hint_to_json(hint: Hint) -> Obj:
    return {
        "message": [hint.message.template, hint.message.values],
        "action": hint.action and [hint.action.template, hint.action.values],
        "command": hint.command,
    }


def _hint_from_json(stored: Obj) -> Hint:
    message, action = stored["message"], stored["action"]
    return Hint(Message(message[0], **message[1]), action and Message(action[0], **action[1]), stored["command"])
