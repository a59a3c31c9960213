"""Making a script of what was pasted: a session with its prompts and output, or bare YAML."""

import re
import shlex
from dataclasses import dataclass, field

from scheduling.engine.limits import LimitExceeded
from scheduling.engine.message import Message
from scheduling.manifests.contents import is_dump
from scheduling.terminal.invocation import Hint
from scheduling.terminal.shell.parser import Parser, is_unfinished
from scheduling.terminal.shell.syntax import ShellSyntaxError, Unfinished

MAX_PROMPTS = 1_000
PROMPT = re.compile(
    r"""^[^\S\n]{0,8}(?:\([\w.-]{1,40}\)\ )?       # (base), from a virtual environment
    (?: \[[\w.-]{1,40}@[^\]\n]{1,120}\]\ ?[$\#]    # [root@master ~]#
      | [\w.-]{1,40}@[\w.-]{1,80}[:\ ][^\n$\#%]{0,120}[$\#%]   # user@host:~$   me@mac ~ %
      | [\w.-]{1,40}:~[\w/.-]{0,120}\ ?[$\#]       # controlplane:~$
      | (?:controlplane|master|node[0-9]{1,3}|~)\ ?\$(?=\s|\Z)
      | PS\ [A-Z]:[^>\n]{0,120}>
      | [$%❯](?=\s|\Z|kubectl\s)
    )[^\S\n]*""",
    re.MULTILINE | re.VERBOSE,
)
ROOT_PROMPT = re.compile(r"\s*+# ?kubectl ")
KUBECTL_LINE = re.compile(r"^kubectl ", re.MULTILINE)
SECOND_PROMPTS = re.compile(r"(?:>(?: .*)?(?:\n|\Z))++")
SECOND_PROMPT = re.compile(r"^> ?", re.MULTILINE)
# After blank and comment lines: a document marker, JSON, or a key, perhaps behind a copied line number.
YAML_START = re.compile(
    r"""(?:\s++|\#.*+)*+
    (?: --- | \{\s*+["'“\w]++["'”]?\s*+:
      | [0-9]{0,4}[\s.]*+(?:-\s)?(?:[A-Za-z]++[:：](?:\s|\Z)|(?:apiVersion|kind)\s?[:：]) )""",
    re.VERBOSE,
)
FENCE = re.compile(r"\A\s*+```[\w-]*+\n|^```\s*+\Z", re.MULTILINE)
SHOWS_A_FILE = re.compile(r"(?:sudo )?(?:cat|more|less|vim?|nano) +([\w./~-]+\.(?:ya?ml|json))\s*")


@dataclass
class Paste:
    script: str
    hints: list[Hint] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # what the pasted output of `cat FILE` or `vim FILE` shows
    with_files: str = ""  # the script, saving those files instead of showing them


def heredoc(command: str, text: str) -> str:
    """`command`, given `text` exactly as it is on its standard input."""
    delimiter = "EOF"
    while delimiter in text:
        delimiter += "_" * len(delimiter)
    body = text.removesuffix("\n")
    return f"{command} <<'{delimiter}'\n{body}\n{delimiter}"


def read_paste(text: str) -> Paste:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = FENCE.sub("", text) if text.lstrip().startswith("```") else text
    is_yaml = bool(YAML_START.match(text))
    prompt = PROMPT.search(text)
    # A line that only looks prompted may be part of a YAML block, a heredoc or a quoted string.
    if prompt and not (prompt[0][0].isspace() if is_yaml else is_unfinished(text[: prompt.start()])):
        return _prompted(text)
    if is_yaml:
        return Paste(heredoc("sim import -" if is_dump(text) else "kubectl apply -f -", text))
    if ROOT_PROMPT.match(text) and not KUBECTL_LINE.search(text):
        advice = Message("A line that starts with # is a comment. If that # is a prompt, leave it out.")
        return Paste(text, [Hint(advice)])
    return Paste(text)


def _prompted(text: str) -> Paste:
    commands, saving = [], []
    files = {}
    prompt = PROMPT.search(text)
    skipped = bool(prompt and text[: prompt.start()].strip())
    while prompt:
        if len(commands) == MAX_PROMPTS:
            raise LimitExceeded(Message("A paste can have at most %(count)s prompted commands.", count=MAX_PROMPTS))
        command, end = _command_at(text, prompt.end())
        prompt = PROMPT.search(text, end)
        output = text[end : prompt.start() if prompt else None]
        skipped = skipped or bool(output.strip())
        commands.append(command)
        if (shown := SHOWS_A_FILE.fullmatch(command)) and YAML_START.match(output):
            files[shown[1]] = output
            command = heredoc(f"cat > {shlex.quote(shown[1])}", output)
        saving.append(command)
    hints = [Hint(Message("Only the lines with a prompt were run."))] if skipped else []
    return Paste("\n".join(filter(None, commands)), hints, files, "\n".join(filter(None, saving)))


def _command_at(text: str, start: int) -> tuple[str, int]:
    """The command that starts there, with its continuations and heredocs, and where it ends."""
    parser = Parser(text, start)
    line_end = min(parser.line_end() + 1, len(text))
    first_line = text[start:line_end]
    if not is_unfinished(first_line.rstrip()):
        return first_line.rstrip(), line_end
    if further := SECOND_PROMPTS.match(text, line_end):
        return first_line + SECOND_PROMPT.sub("", further[0]).removesuffix("\n"), further.end()
    try:
        parser.line()
    except Unfinished:
        return text[start:], len(text)
    except ShellSyntaxError:
        return first_line.rstrip(), line_end
    return text[start : parser.position].removesuffix("\n"), parser.position
