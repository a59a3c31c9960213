"""Making a script of what was pasted: a session with its prompts and output, or bare YAML."""

import re
import shlex
from dataclasses import dataclass, field

from scheduling.engine.message import Message
from scheduling.manifests.contents import is_dump
from scheduling.terminal.invocation import Hint
from scheduling.terminal.shell.parser import is_unfinished
from scheduling.terminal.turns import COMMAND, KUBECTL_LINE, PROMPT, Turn, prompted_turns, unprompted_turns

HASH_PROMPT = re.compile(f"^# ?(?={COMMAND})", re.MULTILINE)
# After blank and comment lines: a document marker, JSON, or a key, perhaps behind a copied line number.
YAML_START = re.compile(
    r"""(?:\s++|\#.*+)*+
    (?: --- | \{\s*+["'“\w]++["'”]?\s*+:
      | [0-9]{0,4}[\s.]*+(?:-\s)?(?:[A-Za-z]++[:：](?:\s|\Z)|(?:apiVersion|kind)\s?[:：]) )""",
    re.VERBOSE,
)
FENCE = re.compile(r"\A\s*+```[\w-]*+\n|^```\s*+\Z", re.MULTILINE)
FILE = r"(?P<file>[\w./~-]+\.(?:ya?ml|json))"
SHOWS_A_FILE = re.compile(rf"(?:sudo )?(?:cat|more|less|(?P<editor>vim?|nano)) +{FILE}\s*(?:#.*)?")
APPLIES_A_FILE = re.compile(rf"k(?:ubectl)? +(?:apply|create) +-f +{FILE}(?!\S)")
# Up to the first line of prose.
MANIFEST = re.compile(
    r"^(?:apiVersion|kind|metadata) ?[:：].*+(?:\n(?:[^\S\n].*+|[-#.].*+|[!-9;-~]++[:：].*+|$))*+", re.MULTILINE
)
KUBECTL_OUTPUT = re.compile(r"^(?:NAME(?:SPACE)? |[A-Za-z]++: |[a-z][a-z0-9.]*+/\S)", re.MULTILINE)
ONLY_PROMPTED = Message("Only the lines with a prompt were run.")
ONLY_COMMANDS = Message("Only the commands were run, not the text between them.")


@dataclass
class Paste:
    script: str
    hints: list[Hint] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # those whose text the paste shows, as after `cat FILE`
    with_files: str = ""  # the script, saving those files instead of showing them
    if_prompted: str = ""  # the script, if what looks like comments were a root shell's prompts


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
        return _session(prompted_turns(text), prompted=True)
    if turns := unprompted_turns(text):
        return _session(turns, prompted=False)
    if is_yaml:
        return Paste(heredoc("sim import -" if is_dump(text) else "kubectl apply -f -", text))
    if HASH_PROMPT.match(text.lstrip()) and not KUBECTL_LINE.search(text):
        guess = _session(prompted_turns(HASH_PROMPT.sub("$ ", text)), prompted=True)
        comments = "\n".join(line for line in text.split("\n") if HASH_PROMPT.match(line))
        return Paste(comments if KUBECTL_OUTPUT.search(text) else text, if_prompted=guess.with_files)
    return Paste(text)


def _session(turns: list[Turn], prompted: bool) -> Paste:
    """A file that the session writes in an editor is saved. One that it only shows is offered."""
    paste, commands, saving = Paste(""), [], []
    skipped = False
    for (command, output), following in zip(turns, [*turns[1:], Turn("", "")], strict=True):
        found = MANIFEST.search(output)
        manifest = found[0].rstrip() if found else ""
        shown = SHOWS_A_FILE.fullmatch(command)
        applied = APPLIES_A_FILE.match(following.command) if manifest and " -o" not in command else None
        name = shown["file"] if shown and (manifest or YAML_START.match(output)) else applied and applied["file"]
        if name:
            kept = [] if shown else [command]
            step = "\n".join(filter(None, [*kept, heredoc(f"cat > {shlex.quote(name)}", manifest or output)]))
            if manifest and (shown["editor"] if shown else not prompted):
                paste.hints.append(Hint(Message("The YAML in the paste was saved as %(name)s.", name=name)))
                command, output = step, output.replace(manifest, "")
            else:
                paste.files.append(name)
        elif manifest and not prompted and not command:
            step = command = heredoc("kubectl apply -f -", manifest)
            output = output.replace(manifest, "")
        else:
            step = command
        commands.append(command)
        saving.append(step)
        skipped = skipped or bool(output.strip("- \n"))
    paste.hints[:0] = [Hint(ONLY_PROMPTED if prompted else ONLY_COMMANDS)] if skipped else []
    paste.script, paste.with_files = "\n".join(filter(None, commands)), "\n".join(filter(None, saving))
    return paste
