"""`sim` does what kubectl cannot. `COMMANDS` is the table behind dispatch, help and completion."""

from scheduling.engine.api.errors import ApiError
from scheduling.engine.message import Message
from scheduling.engine.spelling import closest
from scheduling.terminal.invocation import CommandError, Hint, Invocation
from scheduling.terminal.kubectl.errors import FlagError, server_error
from scheduling.terminal.kubectl.flags import ZERO_VALUES, parse
from scheduling.terminal.kubectl.suggestions import booting_hint
from scheduling.terminal.sim import (
    api,
    breaking,
    chart,
    checking,
    descheduler,
    images,
    kubeadm,
    load,
    nodes,
    pods,
    pools,
    scheduler,
    static,
    storage,
    transfer,
    whole_cluster,
)
from scheduling.terminal.sim.command import Command, Request, SimError

COMMANDS = (
    *nodes.COMMANDS,
    *pools.COMMANDS,
    *pods.COMMANDS,
    *images.COMMANDS,
    *static.COMMANDS,
    *kubeadm.COMMANDS,
    *breaking.COMMANDS,
    *load.COMMANDS,
    *storage.COMMANDS,
    *scheduler.COMMANDS,
    *chart.COMMANDS,
    *checking.COMMANDS,
    *descheduler.COMMANDS,
    *transfer.COMMANDS,
    *whole_cluster.COMMANDS,
    *api.COMMANDS,
)
HELP_FLAGS = ("-h", "--help")


def main(call: Invocation) -> int:
    asks_for_help = call.args[:1] == ["help"] or any(flag in call.args for flag in HELP_FLAGS)
    words = [word for word in call.args[call.args[:1] == ["help"] :] if word not in HELP_FLAGS]
    command = next((each for each in COMMANDS if tuple(words[: len(each.words)]) == each.words), None)
    if command is None:
        call.out(_overview(words))
    elif asks_for_help:
        call.out(_help(command))
    else:
        try:
            command.run(_request(call, command, words[len(command.words) :]))
        except ApiError as error:
            booting = (booting_hint(call.cluster, word) for word in words if f'nodes "{word}"' in error.message)
            raise CommandError(server_error(error).alone, 1, next(booting, None)) from None
    return 0


def _request(call: Invocation, command: Command, words: list[str]) -> Request:
    name = " ".join(["sim", *command.words])
    usage = Hint(Message("Usage: %(usage)s", usage=command.usage), Message("Show its help"), f"{name} --help")
    try:
        given, args, _ = parse(words, command.flags)
    except FlagError as error:
        raise SimError(str(error), usage) from None
    operands = command.operands
    if len(args) > len(operands) and not (operands and operands[-1].repeats):
        raise SimError(f'unexpected argument "{args[len(operands)]}" for "{name}"', usage)
    if missing := [operand for operand in operands[len(args) :] if not operand.optional]:
        raise SimError(f'"{name}" needs {missing[0]}', usage)
    for operand, arg in zip(operands, args, strict=False):
        if operand.choices and arg not in operand.choices:
            raise SimError(f'"{arg}" is not one of {", ".join(operand.choices)}', usage)
    defaults = {flag.name: ZERO_VALUES[flag.type] if flag.default is None else flag.default for flag in command.flags}
    return Request(call, args, defaults | given, frozenset(given))


def _overview(words: list[str]) -> str:
    """The help that lists the commands starting with `words`. Raises where there is none."""
    group = [command for command in COMMANDS if list(command.words[: len(words)]) == words]
    if not group:
        typed = " ".join(words[:2])
        guess = closest(typed, (" ".join(command.words) for command in COMMANDS))
        advice = (
            Message("Did you mean %(choice)s?", choice=f"sim {guess}") if guess else Message("sim has no such command.")
        )
        raise SimError(
            f'unknown command "{typed}" for "sim"', Hint(advice, Message("Show what sim does"), "sim --help")
        )
    rows = _columns([(" ".join(command.words), command.summary) for command in group])
    return (
        f'sim does what kubectl cannot.\n\nCommands:\n{rows}\n\nUse "sim <command> --help" for its arguments and flags.'
    )


def _help(command: Command) -> str:
    rows = [
        (flag.spelling, flag.help + (f" (default {flag.default})" if flag.default else "")) for flag in command.flags
    ]
    flags = f" [flags]\n\nFlags:\n{_columns(rows)}" if rows else ""
    return f"{command.summary}.\n\nUsage:\n  {command.usage}{flags}"


def _columns(rows: list[tuple[str, str]]) -> str:
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"  {name:{width}}   {text}" for name, text in rows)
