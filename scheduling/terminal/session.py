"""Running one step: a typed line, a paste, or the command behind a click."""

from dataclasses import dataclass, field
from itertools import groupby

from scheduling.engine.api.protocol import ApiResponse
from scheduling.engine.cluster import CLOCK, CLOCKS, Cluster
from scheduling.engine.happenings import Happening, What
from scheduling.engine.limits import LimitExceeded
from scheduling.engine.loops import OPERATIONS_WHILE_SOMEONE_WAITS
from scheduling.engine.message import Message
from scheduling.engine.scheduler.cycle import ScoreTable
from scheduling.manifests.contents import check_size
from scheduling.terminal.bounds import MAX_SHOWN
from scheduling.terminal.invocation import MOST_HINTS, Chunk, EditRequest, Hint
from scheduling.terminal.paste import read_paste
from scheduling.terminal.pasting.attempts import StatementAttempt, attempt_all, overtaken_downloads
from scheduling.terminal.pasting.offer import summarised
from scheduling.terminal.pasting.pausing import split_at_pause
from scheduling.terminal.redaction import scrub_script
from scheduling.terminal.shell.interpreter import Interpreter
from scheduling.terminal.stalls import new_stall_hints
from scheduling.terminal.static_folder import static_folder_hints
from scheduling.terminal.taking_over import take_over
from scheduling.terminal.unattended import new_pod_hints


@dataclass
class Result:
    command: str  # safe to store and show: without prompts, pasted output or secret values
    exit: int = 0
    output: list[Chunk] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    edit: EditRequest | None = None
    happenings: list[Happening] = field(default_factory=list)
    scored: list[ScoreTable] = field(default_factory=list)
    changed: bool = False  # False where the command only read, so that only its one second has passed
    addresses: list[str] = field(default_factory=list)  # of the files from the web that it wanted and did not have
    responses: list[ApiResponse] = field(default_factory=list, compare=False)  # to each `sim api`; not stored

    @property
    def stdout(self) -> str:
        return "".join(chunk.text for chunk in self.output if chunk.stream == "stdout")

    @property
    def stderr(self) -> str:
        return "".join(chunk.text for chunk in self.output if chunk.stream == "stderr")


def run_step(cluster: Cluster, text: str, may_pause: bool = False) -> Result:
    """Run `text` on `cluster` in place, settle, and let one second pass. Past a limit, nothing changes.

    `may_pause` says that someone is there to press a button, so a pasted page can stop early and offer its rest,
    and a long wait on an endless loop is refused.
    """
    take_over(cluster)
    cluster.begin()
    if may_pause:
        cluster.loop_operations = OPERATIONS_WHILE_SOMEONE_WAITS
    before = cluster.copy()
    result = Result("...")  # stands for text that is refused before it has been made safe to store
    try:
        _run(cluster, _as_text(cluster, text), result, may_pause)
        cluster.advance(1)
        stalls = new_stall_hints(cluster, before)  # which counts as work
    except LimitExceeded as error:
        cluster.restore(before)
        return Result(result.command, 1, [Chunk("stderr", f"clustersim: {error}\n")], [Hint(error.message)])
    result.happenings, result.scored = cluster.happenings, cluster.scheduler.scored
    result.changed = cluster.now > before.now + 1 or bool(cluster.store.changes_since(before.store).keys() - {CLOCK})
    if not result.changed:  # a dry run uses up generated names, and a history that leaves it out must still replay
        CLOCKS.put(cluster.store, CLOCK, {"now": cluster.now, "serial": before.serial})
    result.hints += new_pod_hints(cluster)
    result.hints += stalls + static_folder_hints(cluster, before, result.command)
    _shorten(result)
    return result


def _as_text(cluster: Cluster, text: str) -> str:
    """The command without NUL and lone surrogates, which databases refuse. Raises LimitExceeded if it is too long."""
    data = text[: cluster.limits.input_bytes + 1].encode(errors="replace")
    if len(data) > cluster.limits.input_bytes:
        raise LimitExceeded(Message("A command can have at most %(count)s bytes.", count=cluster.limits.input_bytes))
    return data.decode().replace("\0", "")


def _run(cluster: Cluster, text: str, result: Result, may_pause: bool) -> None:
    """Make a script of `text`, drop its secrets, run it and fill in `result`.

    What runs is what is stored, so that a history gives the same cluster again.
    """
    check_size(text, cluster.limits)  # before looking for secrets, which means parsing it
    paste = read_paste(text, cluster)
    result.command, notices = scrub_script(paste.script, cluster)
    result.hints = [*paste.hints, *map(Hint, dict.fromkeys(notices))]
    if paste.files:
        shown = Message("The paste shows other text for %(name)s. The file here was kept.", name=", ".join(paste.files))
        result.hints.append(Hint(shown, Message("Replace it"), scrub_script(paste.with_files, cluster)[0]))
    if paste.if_prompted:
        advice = Message("A line that starts with # is a comment. If that # is a prompt, leave it out.")
        result.hints.append(Hint(advice, Message("Run it without the #"), scrub_script(paste.if_prompted, cluster)[0]))
    waiting: list[StatementAttempt] = []
    if may_pause and paste.is_page:
        result.command, waiting = split_at_pause(cluster, result.command)
    shell = Interpreter(cluster)
    attempts = attempt_all(shell, result.command) + waiting
    result.exit, result.output, result.edit = shell.status or 0, shell.output, shell.edit
    result.responses = shell.responses
    result.addresses = [need.name for attempt in attempts for need in attempt.needs if need.kind == "address"]
    hints = [hint for attempt in attempts for hint in attempt.hints]
    if overtaken := overtaken_downloads(attempts):
        result.hints.append(
            Hint(Message("Later commands ran without %(name)s, so their results may differ.", name=overtaken[0]))
        )
    is_several = len(attempts) > 1 or paste.notes
    made_pods = any(happening.what == What.BOUND for happening in cluster.happenings)
    if is_several and (summary := summarised(cluster, attempts, MOST_HINTS - len(result.hints), made_pods)):
        result.hints += summary
    else:  # the board quotes a failed command's first hints
        result.hints += hints + paste.notes if result.exit else paste.notes + hints


def _shorten(result: Result) -> None:
    result.hints = list(dict.fromkeys(result.hints))[:MOST_HINTS]
    kept, room = [], MAX_SHOWN
    for stream, chunks in groupby(result.output, lambda chunk: chunk.stream):
        text = "".join(chunk.text for chunk in chunks).replace("\0", "")
        kept.append(Chunk(stream, text[:room]))
        room -= len(text)
        if room < 0:
            advice = Message("Only the first %(count)s characters are shown. Try | grep or | tail.", count=MAX_SHOWN)
            result.hints.append(Hint(advice))
            break
    result.output = kept
