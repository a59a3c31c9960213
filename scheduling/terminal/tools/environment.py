"""export, unset, envsubst, alias and unalias."""

import re

from scheduling.terminal.bounds import joined
from scheduling.terminal.invocation import Invocation
from scheduling.terminal.shell.scanner import NAME
from scheduling.terminal.shell.state import define, definitions
from scheduling.terminal.tools.options import Inputs, ToolError

REFERENCE = re.compile(rf"\$({NAME.pattern})|\$\{{({NAME.pattern})\}}")


def export(call: Invocation) -> int:
    if not call.args:
        for name, value in sorted(definitions(call.cluster, "variables").items()):
            call.out(f'declare -x {name}="{value}"')
    for arg in call.args:
        name, equals, value = arg.partition("=")
        if not NAME.fullmatch(name):
            raise ToolError(f"`{arg}': not a valid identifier")
        if equals:
            define(call.cluster, "variables", name, value)
    return 0


def unset(call: Invocation) -> int:
    for name in call.args:
        define(call.cluster, "variables", name, None)
    return 0


def envsubst(call: Invocation) -> int:
    if call.args:
        raise ToolError("takes no arguments here")
    variables = definitions(call.cluster, "variables") | call.environment
    for _, text in Inputs(call, [], "envsubst: {}"):
        call.cluster.spend(5 * text.count("$"))
        pieces = (variables.get(piece, "") if at % 3 else piece for at, piece in enumerate(REFERENCE.split(text)))
        call.out(joined(call.cluster, pieces), end="")
    return 0


def alias(call: Invocation) -> int:
    for arg in call.args or sorted(definitions(call.cluster, "aliases")):
        name, equals, value = arg.partition("=")
        if equals:
            define(call.cluster, "aliases", name, value)
        else:
            call.out(f"alias {name}='{_meaning(call, name)}'")
    return 0


def unalias(call: Invocation) -> int:
    for name in call.args:
        _meaning(call, name)
        define(call.cluster, "aliases", name, None)
    return 0


def _meaning(call: Invocation, name: str) -> str:
    aliases = definitions(call.cluster, "aliases")
    if name not in aliases:
        raise ToolError(f"{name}: not found")
    call.cluster.spend(len(aliases[name]))
    return aliases[name]
