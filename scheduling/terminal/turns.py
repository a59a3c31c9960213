"""Cutting a pasted session into its commands, each with the output or prose that follows it."""

import re
from typing import NamedTuple

from scheduling.engine.limits import LimitExceeded
from scheduling.engine.message import Message
from scheduling.terminal.shell.parser import Parser, is_unfinished
from scheduling.terminal.shell.syntax import ShellSyntaxError, Unfinished

MAX_PROMPTS = 1_000
PROMPT = re.compile(
    r"""^[^\S\n]{0,8}+(?=\S)(?:\([\w.-]{1,40}\)\ )?       # (base), from a virtual environment
    (?: \[[\w.-]{1,40}@[^\]\n]{1,120}\](?:\ ?[$\#]|(?=\ kubectl\ ))    # [root@master ~]#
      | [\w.-]{1,40}+@[\w.-]{1,80}[:\ ][^\n$\#%]{0,120}[$\#%]   # user@host:~$   me@mac ~ %
      | [\w.-]{1,40}+:~[\w/.-]{0,120}\ ?[$\#]       # controlplane:~$
      | (?:controlplane|master|node[0-9]{1,3}|~)\ ?\$(?=\s|\Z)
      | (?:ba)?sh-[0-9.]{1,8}[$\#]
      | (?:PS\ [A-Z]:|[A-Z]:\\)[^>\n]{0,120}>
      | ➜\ {1,2}[~\w./-]{1,120}(?:\ git:\([^)\n]{1,80}\)(?:\ ✗)?)?(?=\ [^\n])(?<!\ kubectl)(?<!\ k)   # oh-my-zsh
      | (?:[\w.@-]{1,80}+\ [~/][\w./-]{0,120}\ )?[➜✖]
      | └─[$\#]
      | [$%❯](?=\s|\Z|kubectl\s)
      | >(?=\ ?kubectl\ )
    )[^\S\n]*""",
    re.MULTILINE | re.VERBOSE,
)
SECOND_PROMPTS = re.compile(r"(?:>(?: .*)?(?:\n|\Z))++")
SECOND_PROMPT = re.compile(r"^> ?", re.MULTILINE)
COMMAND = r"(?:kubectl|k|sim|sudo|cat|vim?|nano|echo|export|for|sed|sleep|watch)\ "
KUBECTL_LINE = re.compile(r"^k(?:ubectl)? ", re.MULTILINE)
# Without prompts, only what no shell could run is left out.
NO_COMMAND = re.compile(
    rf"""^(?: [A-Za-z]++\ ?[:：] .*+ (?:\n(?!{COMMAND}).*+)*+                  # YAML, or a description
            | (?:NAME(?:SPACE)?|LAST\ SEEN)\ ++[A-Z] .*+ (?:\n(?!{COMMAND}).++)*+  # a table
            | [a-z][a-z0-9.]*+/\S++\ (?:created|configured|unchanged|scaled|patched|evicted|drained
                                      |(?:un|already\ )?(?:tainted|labeled|cordoned))[^\S\n]*+$
            | [0-9.、()（）\ ]{{0,9}}+[\u3400-\u9fff] .*+                           # Chinese prose
            | [0-9.\ ]{{0,5}}+(?!Kubectl)(?:[A-Z][a-z]++|A),?\ [A-Za-z] .*+       # an English sentence
            | ---[^\S\n]*+$ | ``` .*+
        )\n?""",
    re.MULTILINE | re.VERBOSE,
)


class Turn(NamedTuple):
    command: str  # empty for what comes before the first command
    output: str


def prompted_turns(text: str) -> list[Turn]:
    turns: list[Turn] = []
    command, end = "", 0
    while prompt := PROMPT.search(text, end):
        if len(turns) == MAX_PROMPTS:
            raise LimitExceeded(Message("A paste can have at most %(count)s prompted commands.", count=MAX_PROMPTS))
        turns.append(Turn(command, text[end : prompt.start()]))
        command, end = _command_at(text, prompt.end(), prompted=True)
    return [*turns, Turn(command, text[end:])]


def unprompted_turns(text: str) -> list[Turn]:
    """Nothing where the text is a plain script, with no output, prose or manifest between its commands."""
    if text.count("\n") > MAX_PROMPTS or not (KUBECTL_LINE.search(text) and NO_COMMAND.search(text)):
        return []
    turns, position = [Turn("", "")], 0
    while position < len(text):
        if other := NO_COMMAND.match(text, position):
            turns[-1] = Turn(turns[-1].command, turns[-1].output + other[0])
            position = other.end()
        else:
            command, position = _command_at(text, position, prompted=False)
            if command and not command.startswith("#"):
                turns.append(Turn(command, ""))
    return turns if any(turn.output for turn in turns) else []


def _command_at(text: str, start: int, prompted: bool) -> tuple[str, int]:
    """The command that starts there, with its continuations and heredocs, and where it ends."""
    parser = Parser(text, start)
    line_end = min(parser.line_end() + 1, len(text))
    first_line = text[start:line_end]
    if not is_unfinished(first_line.rstrip()):
        return first_line.rstrip(), line_end
    if prompted and (further := SECOND_PROMPTS.match(text, line_end)):
        return first_line + SECOND_PROMPT.sub("", further[0]).removesuffix("\n"), further.end()
    try:
        parser.line()
    except Unfinished:
        return text[start:], len(text)
    except ShellSyntaxError:
        return first_line.rstrip(), line_end
    return text[start : parser.position].removesuffix("\n"), parser.position
