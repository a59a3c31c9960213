"""Text of our own that leaves the engine or the terminal, kept apart from its values so that it can be translated."""

from collections.abc import Callable


class Message:
    """An English template with `%(name)s` places. Pass it as a literal: the catalogue is extracted from the source."""

    def __init__(self, template: str, /, **values: str | int) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % self.values

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)
