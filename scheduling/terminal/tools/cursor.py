"""Reading the little languages of sed and awk from left to right."""

import string

from scheduling.terminal.tools.options import ToolError
from scheduling.terminal.tools.patterns import bracket_end

MAX_SCRIPT = 20_000


class Cursor:
    def __init__(self, source: str) -> None:
        if len(source) > MAX_SCRIPT:
            raise ToolError(f"a script may have at most {MAX_SCRIPT} characters here")
        self.source = source
        self.position = 0

    def peek(self) -> str:
        return self.source[self.position : self.position + 1]

    def next(self) -> str:
        return self.take(self.peek())

    def take(self, *choices: str) -> str:
        found = next((choice for choice in choices if self.source.startswith(choice, self.position)), "")
        self.position += len(found)
        return found

    def take_all(self, characters: str) -> str:
        start = self.position
        while self.peek() and self.peek() in characters:
            self.position += 1
        return self.source[start : self.position]

    def digits(self) -> str:
        return self.take_all(string.digits)

    def up_to(self, delimiter: str, *, is_pattern: bool = False) -> str | None:
        """The text before an unescaped `delimiter`, which is read too. None if there is none."""
        start = self.position
        while char := self.next():
            if char == delimiter:
                return self.source[start : self.position - 1]
            if char == "\\":
                self.next()
            elif char == "[" and is_pattern:
                self.position = bracket_end(self.source, self.position) + 1
        return None
