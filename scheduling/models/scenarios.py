"""A visitor's scenario, its other branches, its terminal transcript, and frozen copies of it."""

from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from scheduling.models.fields import new_slug
from scheduling.models.owners import Owner
from scheduling.models.steps import Outcome, Step

TITLE_LENGTH = 200
# Scenarios for free play, which are part of no lab or class.
SANDBOX = models.Q(origin="") | models.Q(origin__startswith="example:")
IN_LAB = models.Q(origin__startswith="lab:")


class ClockMode(models.TextChoices):
    AUTO = "auto"  # plays while something counts down
    PLAYING = "playing"
    PAUSED = "paused"


class Scenario(models.Model):
    slug = models.SlugField(unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="scenarios")
    title = models.CharField(max_length=TITLE_LENGTH)
    origin = models.CharField(max_length=200, blank=True, help_text="What it belongs to, such as lab:taints")
    made_by = models.CharField(max_length=64, help_text="Identifies the page whose first change made it")
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(default=timezone.now, db_index=True)

    head = models.ForeignKey(Step, models.PROTECT, related_name="+", help_text="The step shown")
    tip = models.ForeignKey(Step, models.PROTECT, related_name="+", help_text="The last step that redo reaches")
    start = models.PositiveIntegerField(help_text="The number of the step that reset returns to")
    version = models.PositiveIntegerField(default=0, help_text="Goes up by one with every write")
    recent_keys = models.JSONField(default=list, help_text="[idempotency key, version] of the latest writes")
    replaced_ticks = models.JSONField(default=list, help_text="Ids of the latest steps that a later tick took in")
    size = models.BigIntegerField(default=0, help_text="Bytes of history written")

    clock_mode = models.CharField(max_length=10, choices=ClockMode, default=ClockMode.AUTO)
    speed = models.PositiveIntegerField(default=1)
    played = models.FloatField(default=0, help_text="Simulated seconds past the head, at the anchor")
    anchor = models.FloatField(null=True, help_text="The Unix time since which the clock has played; null if still")

    api: Any = models.JSONField(null=True, help_text="Once it has had a key: its epoch, latest heads and last burst")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "made_by"], name="one_copy_for_a_page")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scenario:page", args=[self.slug])

    @property
    def topic(self) -> str:
        return f"scenario:{self.pk}"


class Branch(models.Model):
    """A line of steps that a scenario has left for another, with what it needs to go back there."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="branches")
    tip = models.ForeignKey(Step, models.PROTECT, related_name="+")
    position = models.PositiveIntegerField(help_text="The number of the step that was shown when it was left")
    start = models.PositiveIntegerField(help_text="The number of the step that reset returns to")

    class Meta:
        ordering = ["-pk"]  # the one left last comes first

    def __str__(self) -> str:
        return f"branch of scenario {self.scenario_id}"


class Entry(Outcome):
    """One command in the terminal's transcript, whether or not it made a step."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="entries", db_index=False)
    version = models.IntegerField(help_text="The scenario's version after it; up to 0 for inherited steps")
    # Where a command that made no step was typed. Not by the step shown, which may be a tick that another replaces.
    after = models.UUIDField(null=True, help_text="The last step before it that did more than wait")
    now = models.BigIntegerField(null=True, help_text="Simulated seconds, at the step shown")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scenario", "version"], name="one_entry_for_a_version")]

    def __str__(self) -> str:
        return self.result.command


class Share(models.Model):
    """A link to one step of a scenario. It is frozen, because it points at the step: the scenario may change or go."""

    slug = models.SlugField(unique=True, default=new_slug)
    owner = models.ForeignKey(Owner, models.PROTECT, related_name="shares")
    title = models.CharField(max_length=TITLE_LENGTH)
    step = models.ForeignKey(Step, models.PROTECT, related_name="shares")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("share:page", args=[self.slug])
