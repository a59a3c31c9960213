"""Bring a catalogue up to date with the source, compile it, and list what is still to translate."""

import sys
from argparse import ArgumentParser
from itertools import groupby
from pathlib import Path

from babel.messages import Message

from scheduling.locale.catalogue import Catalogue, forms, key_of
from scheduling.locale.extraction import marked_in

FOLDER = Path(__file__).parent
ROOT = FOLDER.parents[1]


def update(folder: Path, root: Path, batch: str) -> int:
    """Returns the exit status: 1 while anything is left to do."""
    catalogue = Catalogue(folder)
    dropped = catalogue.follow(marked_in(root))
    lines = [line.partition(" ") for line in batch.splitlines() if line.strip() and not line.startswith("#")]
    problems = catalogue.translate((key, text.replace(r"\n", "\n")) for key, _, text in lines)
    problems += [f"Mend the placeholders or tags of {key_of(entry)}: {entry.id!r}" for entry in catalogue.mismatched()]
    catalogue.save()
    for problem in problems:
        print(f"# {problem}")
    for entry in dropped:
        if translation := forms(entry.string)[0]:
            print(f"# No longer used: {_one_line(translation)}")
    missing = catalogue.missing()
    for file, entries in groupby(missing, lambda entry: entry.locations[0][0]):
        print(f"# {file}", *map(_listed, entries), sep="\n")
    print(f"# {len(missing)} of {len(catalogue.messages())} are untranslated.")
    return int(bool(missing or problems))


def _listed(entry: Message) -> str:
    context = f"# ({entry.context})\n" if entry.context else ""
    return f"{context}{key_of(entry)} {_one_line(forms(entry.id)[-1])}"


def _one_line(text: str) -> str:
    return text.replace("\n", r"\n")


def main() -> int:
    parser = ArgumentParser(prog="python -m scheduling.locale", description=__doc__)
    parser.add_argument("batch", nargs="?", type=Path, help="translations to add: a key, a space and the text, a line")
    parser.add_argument("--locale", default="zh_Hans")
    args = parser.parse_args()
    return update(FOLDER / args.locale, ROOT, args.batch.read_text(encoding="utf-8-sig") if args.batch else "")


if __name__ == "__main__":
    sys.exit(main())
