"""Running a parsed script. Programs run one after another, and a pipe is the text that one hands to the next."""

import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.terminal.bounds import Buffer, check_length, check_rounds
from scheduling.terminal.files import read_file, remove_file, write_file
from scheduling.terminal.invocation import Chunk, CommandError, EditRequest, Hint, Invocation
from scheduling.terminal.programs import run_program
from scheduling.terminal.shell.expansion import Expander
from scheduling.terminal.shell.parser import Parser, as_assignment
from scheduling.terminal.shell.refusals import (
    check_not_withheld,
    empty_variable_hint,
    names_set_by,
    names_set_in,
    withhold,
)
from scheduling.terminal.shell.state import define, definitions
from scheduling.terminal.shell.syntax import (
    Command,
    Conditional,
    ForLoop,
    Pipeline,
    Redirect,
    Script,
    ShellSyntaxError,
    Simple,
    Statement,
    Substitution,
    Word,
    plain_text,
    unsupported,
)

COMMAND_COST = 200
LEADING_TABS = re.compile(r"^\t+", re.MULTILINE)
MISUSED, NOT_FOUND = 2, 127  # exit statuses
AFTER_EDITOR = Message("The editor opened, so the commands after it did not run.")
Sink = Callable[[str], None]


@dataclass
class Streams:
    stdin: str | None
    stdout: Sink
    stderr: Sink


class Interpreter:
    """Runs one step, collecting what it shows."""

    def __init__(self, cluster: Cluster, depth: int = 0) -> None:
        self.cluster = cluster
        self.depth = depth
        self.status: int | None = None
        self.output: list[Chunk] = []
        self.hints: list[Hint] = []
        self.edit: EditRequest | None = None
        self.responses: list[ApiResponse] = []
        self._shown = 0
        self._rounds = 0
        self._loop_variables: dict[str, str] = {}  # not stored, so that a loop that only reads makes no undo step
        self._failures: list[int] = []  # the status of each command that complained, in a pipe or a loop too
        self._failed_items: list[str] = []  # of the loop that ended last

    def run(self, source: str) -> int:
        for statement in self.read(source):
            if self._waits_for_editor():
                break
            self.run_statement(statement)
        return self.status or 0

    def read(self, source: str) -> list[Statement]:
        parser = Parser(source)
        statements = list(parser.statements())
        if (wanted := parser.unended_heredoc) is not None:
            self._show("stderr", f"bash: warning: here-document delimited by end-of-file (wanted `{wanted}')\n")
        return statements

    def run_statement(self, statement: Statement) -> str:
        """Run a statement, and return the commands in it that failed or that a failure held back."""
        if statement.error:
            return self.refuse(statement, statement.error)
        left: list[str] = []
        for chain in _chains(statement.script):
            failed = ""
            for pipeline in chain:
                known, self._failed_items = len(self._failures), []
                self._script([pipeline], self._screen())
                if self._failures[known:] and not failed:
                    failed = self._text_from(pipeline, chain[-1], statement)
            left += [failed] if failed else []
        return statement.text if left and statement.has_heredoc else "\n".join(left)

    def refuse(self, statement: Statement, error: CommandError) -> str:
        withhold(self.cluster, names_set_by(statement.text.partition("<<")[0]))
        self.status = self._fail(error, self._screen())
        return statement.text

    def _text_from(self, first: Pipeline, last: Pipeline, statement: Statement) -> str:
        """The source from pipeline `first` to `last`, to be run again. A loop keeps only the rounds that failed."""
        start, end = first.start - statement.start, last.end - statement.start
        match first.commands:
            case [ForLoop() as loop] if self._failed_items and not first.negated:
                body = statement.text[loop.body_start - statement.start : end]
                return f"for {loop.name} in {shlex.join(self._failed_items)}; {body}"
        return statement.text[start:end].rstrip()

    def _screen(self) -> Streams:
        return Streams(None, partial(self._show, "stdout"), partial(self._show, "stderr"))

    def _script(self, script: Script, streams: Streams) -> int:
        for pipeline in script:
            if self._waits_for_editor():
                break
            if pipeline.condition != ("&&" if self.status else "||"):
                status = self._pipeline(pipeline, streams)
                self.status = int(not status) if pipeline.negated else status
        return self.status or 0

    def _waits_for_editor(self) -> bool:
        if self.edit:
            self.hints.append(Hint(AFTER_EDITOR))
        return self.edit is not None

    def _pipeline(self, pipeline: Pipeline, streams: Streams) -> int:
        stdin = streams.stdin
        for command in pipeline.commands[:-1]:
            pipe = Buffer(self.cluster)
            self._command(command, Streams(stdin, pipe.write, streams.stderr))
            stdin = pipe.text()
        return self._command(pipeline.commands[-1], replace(streams, stdin=stdin))

    def _command(self, command: Command, streams: Streams) -> int:
        self.cluster.spend(COMMAND_COST)
        expander = Expander(self.cluster, self._variable, partial(self._capture, streams))
        known = len(self._failures)
        try:
            return self._expand_and_run(command, streams, expander)
        except CommandError as error:
            withhold(self.cluster, names_set_in(command))
            return self._fail(error, streams)
        finally:
            for name in expander.temporary:
                remove_file(self.cluster, name)
            if isinstance(command, Simple) and NOT_FOUND in self._failures[known:]:
                withhold(self.cluster, names_set_in(command))

    def _expand_and_run(self, command: Command, streams: Streams, expander: Expander) -> int:
        if isinstance(command, Conditional):
            with self._redirected(command.redirects, streams, expander) as inner:
                return self._conditional(command, inner)
        argv = expander.arguments(command.items if isinstance(command, ForLoop) else self._words(command))
        with self._redirected(command.redirects, streams, expander) as inner:
            if isinstance(command, ForLoop):
                return self._loop(command, argv, inner)
            if not argv:
                return self._assign(command, expander)
            if argv[0] in ("kubectl", "sim"):
                self.hints += map(empty_variable_hint, expander.vanished)
            environment = {name: expander.text(word) for name, word in command.assignments}
            return self._program(argv, inner, self._loop_variables | environment)

    def _conditional(self, conditional: Conditional, streams: Streams) -> int:
        """Run an `if`. A condition that cannot be answered here chooses no branch."""
        for condition, body in conditional.branches:
            known = len(self._failures)
            holds = not condition or self._script(condition, streams) == 0
            if {NOT_FOUND, MISUSED} & set(self._failures[known:]):
                raise ShellSyntaxError("if: no branch ran, because the condition could not be tested here")
            del self._failures[known:]
            if holds:
                return self._script(body, streams)
        return 0

    def _words(self, command: Simple) -> list[Word]:
        """A command's words, with an alias replaced and the values given to `export` kept whole."""
        words = command.words
        aliases = dict(definitions(self.cluster, "aliases"))
        while words and (name := plain_text(words[0])) in aliases:
            self.cluster.spend(10 * len(aliases[name]) + len(words))
            match Parser(aliases.pop(name)).script():
                case [Pipeline(commands=[Simple(assignments=[], redirects=[]) as meaning])]:
                    words = [*meaning.words, *words[1:]]
                case _:
                    raise unsupported(f"alias {name}='... | ...'")
        if words and plain_text(words[0]) == "export":
            return [tuple(p._replace(quoted=True) for p in word) if as_assignment(word) else word for word in words]
        return words

    def _loop(self, loop: ForLoop, items: list[str], streams: Streams) -> int:
        self._rounds += len(items)
        check_rounds(self._rounds)
        status, failed = 0, []
        for item in items:
            self._loop_variables[loop.name] = item
            known = len(self._failures)
            status = self._script(loop.body, streams)
            failed += [item] if self._failures[known:] else []
            if self.edit:
                break
        self._failed_items = failed
        return status

    def _assign(self, command: Simple, expander: Expander) -> int:
        for name, word in command.assignments:
            define(self.cluster, "variables", name, expander.text(word))
            self._loop_variables.pop(name, None)
        substituted = any(isinstance(part, Substitution) for _, word in command.assignments for part in word)
        return (self.status or 0) if substituted else 0

    def _program(self, argv: list[str], streams: Streams, environment: dict[str, str]) -> int:
        call = Invocation(self.cluster, argv[1:], streams.stdin, depth=self.depth, environment=environment)
        status = run_program(argv[0], call)
        for chunk in call.output:
            (streams.stdout if chunk.stream == "stdout" else streams.stderr)(chunk.text)
        if status and any(chunk.stream == "stderr" for chunk in call.output):
            self._failures.append(NOT_FOUND if call.is_refused else status)
        self.hints += call.hints
        self.responses += call.responses
        self.edit = call.edit or self.edit
        return status

    def _variable(self, name: str) -> str | None:
        if name in self._loop_variables:
            return self._loop_variables[name]
        if name != "?":
            check_not_withheld(self.cluster, name)
            return definitions(self.cluster, "variables").get(name)
        if self.status is None:
            self.hints.append(Hint(Message("Here $? only knows commands entered with it, as in: false; echo $?")))
        return str(self.status or 0)

    def _capture(self, streams: Streams, script: Script) -> str:
        captured = Buffer(self.cluster)
        self._script(script, replace(streams, stdout=captured.write))
        return captured.text()

    @contextmanager
    def _redirected(self, redirects: list[Redirect], outer: Streams, expander: Expander) -> Iterator[Streams]:
        streams = replace(outer)
        files: dict[str, Buffer] = {}
        for redirect in redirects:
            target = expander.text(redirect.target)
            if redirect.operator.startswith("<"):
                streams.stdin = self._input(redirect.operator, target)
                continue
            if redirect.operator == ">&" and target in ("1", "2"):
                target = "/dev/stdout" if target == "1" else "/dev/stderr"
            devices: dict[str, Sink] = {"/dev/stdout": streams.stdout, "/dev/stderr": streams.stderr}
            sink = devices.get(target) or self._open(target, redirect.operator.endswith(">>"), files)
            if redirect.descriptor == 1:
                streams.stdout = sink
            if redirect.descriptor == 2 or redirect.operator.startswith("&"):
                streams.stderr = sink
        yield streams
        for name, written in files.items():
            self._save(name, (read_file(self.cluster, name) or "") + written.text())

    def _input(self, operator: str, target: str) -> str:
        if operator == "<":
            text = "" if target == "/dev/null" else read_file(self.cluster, target)
            if text is None:
                raise CommandError(f"bash: {target}: No such file or directory")
            return text
        if operator == "<<<":
            return target + "\n"
        body = LEADING_TABS.sub("", target) if operator == "<<-" else target
        return body if body.endswith("\n") or not body else body + "\n"

    def _open(self, name: str, append: bool, files: dict[str, Buffer]) -> Sink:
        if name == "/dev/null":
            return Buffer(self.cluster).write
        if not append or read_file(self.cluster, name) is None:
            self._save(name, "")
        return files.setdefault(name, Buffer(self.cluster)).write

    def _save(self, name: str, text: str) -> None:
        try:
            self.hints += map(Hint, write_file(self.cluster, name, text))
        except CommandError as error:
            raise CommandError(f"bash: {error.text}") from None

    def _show(self, stream: Literal["stdout", "stderr"], text: str) -> None:
        self._shown += len(text)
        check_length(self.cluster, self._shown)
        if text:
            self.output.append(Chunk(stream, text))

    def _fail(self, error: CommandError, streams: Streams) -> int:
        streams.stderr(error.text + "\n")
        if error.hint:
            self.hints.append(error.hint)
        self._failures.append(error.status)
        return error.status


def _chains(script: Script) -> list[Script]:
    """The runs of pipelines that `&&` and `||` join."""
    chains: list[Script] = []
    for pipeline in script:
        chains += [] if pipeline.condition else [[]]
        chains[-1].append(pipeline)
    return chains
