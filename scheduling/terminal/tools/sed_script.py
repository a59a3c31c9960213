"""Parsing a sed script. There are no jumps, so every script ends."""

from dataclasses import dataclass, field

from scheduling.engine.cluster import Cluster
from scheduling.terminal.tools.cursor import Cursor
from scheduling.terminal.tools.options import ToolError, whole_number
from scheduling.terminal.tools.patterns import Pattern, translate

BLANKS = " \t"
UNSUPPORTED = "bDeFgGhHlnNPQrRtTvwWxyz:"
TEXT_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
Address = int | str | Pattern  # a line number, "$", "+N" or a pattern


@dataclass
class Instruction:
    name: str = ""
    first: Address | None = None
    last: Address | None = None
    negated: bool = False
    text: str = ""  # for a, i and c
    block_end: int = 0  # for {
    pattern: Pattern | None = None  # the rest is for s
    replacement: list[bytes | int] = field(default_factory=list)  # text, and the numbers of groups
    flags: str = ""
    occurrence: int = 1


class ScriptReader(Cursor):
    def __init__(self, cluster: Cluster, source: str, extended: bool) -> None:
        super().__init__(source)
        cluster.spend(3 * len(source))
        self._cluster = cluster
        self._extended = extended
        self._last_pattern: Pattern | None = None

    def instructions(self) -> list[Instruction]:
        script: list[Instruction] = []
        blocks: list[Instruction] = []
        while self.take_all(BLANKS + ";\n") or self.peek():
            if self.take("#"):
                self.up_to("\n")
            elif self.take("}"):
                if not blocks:
                    raise self._error("unexpected `}'")
                blocks.pop().block_end = len(script)
            elif self.peek():
                script.append(self._instruction())
                blocks += [script[-1]] if script[-1].name == "{" else []
        if blocks:
            raise self._error("unmatched `{'")
        return script

    def _instruction(self) -> Instruction:
        instruction = Instruction(first=self._address())
        if instruction.first is not None and self.take(","):
            self.take_all(BLANKS)
            instruction.last = f"+{whole_number(self.digits())}" if self.take("+") else self._address()
            if instruction.last is None:
                raise self._error("unexpected `,'")
        instruction.negated = "!" in self.take_all(BLANKS + "!")
        instruction.name = name = self.next()
        if not name:
            raise self._error("missing command")
        if name in UNSUPPORTED:
            raise self._error(f"the `{name}' command is not supported here")
        if name not in "sdpq=aic{":
            raise self._error(f"unknown command: `{name}'")
        if name in "aic":
            instruction.text = self._text()
        elif name != "{":
            if name == "s":
                self._substitution(instruction)
            self.take_all(BLANKS)
            if self.peek() not in ("", ";", "\n", "}", "#"):
                self.next()
                raise self._error("unknown option to `s'" if name == "s" else "extra characters after command")
        return instruction

    def _address(self) -> Address | None:
        if digits := self.digits():
            return whole_number(digits)
        if self.take("$"):
            return "$"
        delimiter = self.next() if self.take("\\") else self.take("/")
        if not delimiter:
            return None
        source = self.up_to(delimiter, is_pattern=True)
        if source is None:
            raise self._error("unterminated address regex")
        return self._pattern(source, delimiter, bool(self.take("I")))

    def _substitution(self, instruction: Instruction) -> None:
        delimiter = self.next()
        source, replacement = self.up_to(delimiter, is_pattern=True), self.up_to(delimiter)
        if source is None or replacement is None:
            raise self._error("unterminated `s' command")
        instruction.flags = self.take_all("gpiI")
        instruction.occurrence = whole_number(self.digits() or "1")
        instruction.flags += self.take_all("gpiI")
        instruction.pattern = self._pattern(source, delimiter, "i" in instruction.flags.lower())
        characters = iter(replacement)
        for char in characters:
            escaped = next(characters) if char == "\\" else ""
            if char == "&" or (escaped.isascii() and escaped.isdigit()):
                if int(escaped or 0) > instruction.pattern.groups:
                    raise self._error(f"invalid reference \\{escaped} on `s' command's RHS")
                instruction.replacement.append(int(escaped or 0))
            elif escaped in ("U", "L", "u", "l"):
                raise self._error(f"\\{escaped} is not supported here")
            else:
                instruction.replacement.append((TEXT_ESCAPES.get(escaped, escaped) or char).encode())

    def _pattern(self, source: str, delimiter: str, ignore_case: bool) -> Pattern:
        if source:
            source = translate(source.replace("\\" + delimiter, delimiter), self._extended)
            self._last_pattern = Pattern(self._cluster, source, ignore_case=ignore_case)
        if self._last_pattern is None:
            raise self._error("no previous regular expression")
        return self._last_pattern

    def _text(self) -> str:
        self.take_all(BLANKS)
        if not self.peek():
            raise self._error("expected \\ after `a', `c' or `i'")
        self.take("\\\n", "\\")
        text = []
        while (char := self.next()) not in ("", "\n"):
            escaped = self.next() if char == "\\" else None
            text.append(char if escaped is None else TEXT_ESCAPES.get(escaped, escaped))
        return "".join(text)

    def _error(self, cause: str) -> ToolError:
        return ToolError(f"-e expression #1, char {self.position}: {cause}")
