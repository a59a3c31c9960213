"""What a key opens, checked afresh for each request and each time that a watch wakes."""

from dataclasses import dataclass, replace

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj
from scheduling.models import ApiKey, Scenario, SecretValues
from scheduling.storage import api_keys, epochs, secret_values, waiting
from scheduling.storage.history import History
from scheduling.storage.places import Place
from scheduling.views.confinement import is_confined


@dataclass(frozen=True)
class Access:
    key: ApiKey
    place: Place

    @classmethod
    def of(cls, secret: str) -> "Access":
        """The head of the key's scenario, or the step of its share. Raises ApiError."""
        key = api_keys.find(secret)
        if key and key.share:
            history = History.ending_at(key.share.step_id)
            return cls(key, Place.at(history, history.last))
        if key is None or key.scenario is None:
            raise ApiError("Unauthorized", "this key is unknown or withdrawn; make another under Connect on the board")
        if key.scenario.origin and is_confined(key.owner, key.scenario.origin):
            raise ApiError("Forbidden", "your teacher has hidden this lab's solutions, so it has only its own terminal")
        return cls(key, Place.head_of(key.scenario))

    @property
    def scenario(self) -> Scenario | None:
        """None for a share."""
        return self.place.scenario

    @property
    def epoch(self) -> int:
        return epochs.epoch_of(self.scenario)

    @property
    def holder(self) -> str:
        """Whose limits a request counts against. A busy client must not lock its owner out of the board."""
        return f"clients of {self.key.owner_id}"

    def on_time(self, is_waiting: bool) -> "Access":
        return replace(self, place=waiting.keep_time(self.place, is_waiting))

    def shown(self, objects: list[Obj], unsaved: SecretValues | None = None) -> list[Obj]:
        """Objects of one kind as a client gets them: with its resourceVersions, and a Secret with its values."""
        if objects and objects[0].get("kind") == "Secret":
            objects = secret_values.revealed(self.scenario, objects, unsaved)
        epoch = self.epoch
        return [epochs.stamped(obj, epoch) for obj in objects] if epoch else objects
