"""What `--help` prints."""

import textwrap

from scheduling.terminal.kubectl.call import Verb
from scheduling.terminal.kubectl.flags import Flag

PLACEHOLDERS = {"bool": "", "int": "=N", "duration": "=30s"}


def help_text(command: str, verb: Verb) -> str:
    usage = f"{command} {verb.usage or ('' if verb.run else 'COMMAND')}".rstrip()
    missing = [subverb.name for subverb in verb.subverbs if subverb.unavailable]
    missing += [f"--{flag.name}" for flag in verb.flags if not flag.simulated]
    sections = {
        "Usage": [f"{usage} [flags]"],
        "Commands": _columns([(subverb.name, subverb.summary) for subverb in verb.subverbs if not subverb.unavailable]),
        "Examples": list(verb.examples),
        "Flags": _columns([(_flag_usage(flag), flag.help) for flag in verb.all_flags if flag.simulated]),
        "Not simulated": textwrap.wrap(", ".join(missing), 100, break_on_hyphens=False),
    }
    blocks = ["\n  ".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join([verb.summary, *blocks])


def _flag_usage(flag: Flag) -> str:
    return flag.spelling + (f"={'|'.join(flag.choices)}" if flag.choices else PLACEHOLDERS.get(flag.type, "=..."))


def _columns(rows: list[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _ in rows), default=0)
    return [f"{name:{width}}  {text}" for name, text in rows]
