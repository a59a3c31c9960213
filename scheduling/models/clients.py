"""What real clients, such as kubectl and helm, keep beside a scenario and out of its history."""

from typing import Any

from django.db import models
from django.utils import timezone

from scheduling.models.fields import PackedJSONField
from scheduling.models.owners import Owner
from scheduling.models.scenarios import Scenario, Share


class ApiKey(models.Model):
    """Opens the Kubernetes API of one scenario, or of one share for reading. Only its digest is kept."""

    digest = models.CharField(unique=True, max_length=64)
    ending = models.CharField(max_length=4, help_text="Its last characters, to tell it from the others")
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="api_keys")
    scenario = models.ForeignKey(Scenario, models.CASCADE, null=True, related_name="api_keys")
    share = models.ForeignKey(Share, models.CASCADE, null=True, related_name="api_keys")
    created = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True, help_text="To the minute")

    def __str__(self) -> str:
        return f"key {self.pk}"

    @property
    def topic(self) -> str:
        """On which its watches hear that a key was withdrawn."""
        return f"clients:{self.scenario_id}:{self.share_id}"


class SecretValues(models.Model):
    """What one version of a Secret holds. The Secret in the history has only the `token`."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="secret_values", db_index=False)
    token = models.CharField(max_length=32)
    contents: Any = PackedJSONField(help_text="Its data, and the annotations that a history would empty")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scenario", "token"], name="one_set_of_values_for_a_token")]

    def __str__(self) -> str:
        return f"values of scenario {self.scenario_id}"


class SideObject(models.Model):
    """A Lease or an Event that a client wrote."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="side_objects", db_index=False)
    kind = models.CharField(max_length=20)
    namespace = models.CharField(max_length=63)
    name = models.TextField()
    epoch = models.PositiveIntegerField(help_text="The scenario's, when it was written")
    manifest: Any = PackedJSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scenario", "kind", "namespace", "name"], name="one_side_object_for_a_key")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}"
