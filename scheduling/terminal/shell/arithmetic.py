"""`$((...))`: whole numbers, variables, brackets and + - * / %."""

import re
from collections.abc import Callable

from scheduling.terminal.invocation import CommandError
from scheduling.terminal.shell.scanner import NAME

TOKEN = re.compile(r"\w+|\S")
NUMBER = re.compile(r"-?[0-9]{1,18}")
LEVELS = (("+", "-"), ("*", "/", "%"))
MAX_LENGTH = 200


class Calculation:
    def __init__(self, expression: str, variable: Callable[[str], str | None]) -> None:
        self._expression = expression
        self._variable = variable
        self._tokens: list[str] = TOKEN.findall(expression[:MAX_LENGTH])[::-1]

    def result(self) -> int:
        value = self._operations(0) if self._tokens else 0
        if self._tokens or len(self._expression) > MAX_LENGTH:
            raise self._error()
        return value

    def _operations(self, level: int) -> int:
        if level == len(LEVELS):
            return self._operand()
        value = self._operations(level + 1)
        while self._tokens and self._tokens[-1] in LEVELS[level]:
            value = self._apply(value, self._tokens.pop(), self._operations(level + 1))
        return value

    def _operand(self) -> int:
        token = self._next()
        if token in ("+", "-"):
            return self._apply(0, token, self._operand())
        if token == "(":
            value = self._operations(0)
            if self._next() != ")":
                raise self._error()
            return value
        if NAME.fullmatch(token):
            token = (self._variable(token) or "0").strip()
        if not NUMBER.fullmatch(token):
            raise self._error()
        return int(token)

    def _apply(self, left: int, operator: str, right: int) -> int:
        if operator in "/%":
            if right == 0:
                raise self._error("division by 0")
            quotient = abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)  # towards zero, as in C
            return quotient if operator == "/" else left - quotient * right
        return left * right if operator == "*" else left + right if operator == "+" else left - right

    def _next(self) -> str:
        return self._tokens.pop() if self._tokens else ""

    def _error(self, cause: str = "only whole numbers, variables and + - * / % ( ) work here") -> CommandError:
        return CommandError(f"bash: {self._expression[:MAX_LENGTH]}: {cause}")
