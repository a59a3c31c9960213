"""Reading the manifests that -f names."""

from collections.abc import Iterator
from dataclasses import dataclass

from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Key
from scheduling.terminal.kubectl.call import Call


@dataclass(frozen=True)
class Manifest:
    kind: Kind
    key: Key

    def doing(self, action: str) -> str:
        raise NotImplementedError


def read_manifests(call: Call) -> Iterator[Manifest]:
    raise NotImplementedError
