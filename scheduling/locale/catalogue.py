"""One language's .po file, and the .mo file that Django reads."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scheduling.locale.extraction import Marked

HEADER = "# The translations are model-written. See docs/translating.md."
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # a real date would change both files on every run
# Placeholders, a lone percent sign, and HTML tags with their attributes.
FIXED_PARTS = re.compile(r"%\(\w+\)[-.\d]*[a-z]|%[%sd]?|\{\w*\}|</?(?:a|b|bdi|code|em|kbd|span|strong|time)\b[^>]*>")


class Catalogue:
    def __init__(self, folder: Path) -> None:
        """`folder` is named after the locale, such as zh_Hans."""
        self.locale = folder.name
        self.po = folder / "LC_MESSAGES" / "django.po"
        self.mo = self.po.with_suffix(".mo")
        self.entries = read_po(BytesIO(self.po.read_bytes()), abort_invalid=True) if self.po.exists() else self._empty()

    def follow(self, source: Iterable[Marked]) -> list[Message]:
        """Hold exactly the text of `source`, with the translations so far. Returns the entries that were dropped."""
        old, self.entries = self.entries, self._empty()
        for file, text, plural, context in source:
            self.entries.add((text, plural) if plural else text, locations=[(file, 0)], context=context)
        for entry in self.messages():
            known = old.get(entry.id, entry.context)
            if known and known.pluralizable == entry.pluralizable and not known.fuzzy:
                entry.string, entry.user_comments = known.string, known.user_comments
        return [entry for entry in old if entry.id and self.entries.get(entry.id, entry.context) is None]

    def messages(self) -> list[Message]:
        return [entry for entry in self.entries if entry.id]

    def missing(self) -> list[Message]:
        return [entry for entry in self.messages() if not all(forms(entry.string))]

    def mismatched(self) -> list[Message]:
        return [entry for entry in self.messages() if not _fits(entry, forms(entry.string))]

    def translate(self, batch: Iterable[tuple[str, str]]) -> list[str]:
        """Take translations by key. A key is repeated for each plural form. Returns what was refused, and why."""
        given: dict[str, list[str]] = {}
        for key, translation in batch:
            given.setdefault(key, []).append(translation)
        entries, refusals = {key_of(entry): entry for entry in self.messages()}, []
        for key, texts in given.items():
            if (entry := entries.get(key)) is None:
                refusals.append(f"No text has the key {key}.")
            elif not _fits(entry, texts):
                refusals.append(f"Refused {key}: its placeholders or tags differ from the English.")
            else:
                entry.string = tuple(texts) if entry.pluralizable else texts[-1]
        return refusals

    def compiled(self) -> bytes:
        write_mo(data := BytesIO(), self.entries)
        return data.getvalue()

    def save(self) -> None:
        self.po.parent.mkdir(parents=True, exist_ok=True)
        write_po(data := BytesIO(), self.entries, width=0, include_lineno=False)
        self.po.write_bytes(data.getvalue())
        self.mo.write_bytes(self.compiled())

    def _empty(self) -> Catalog:
        return Catalog(
            self.locale,
            header_comment=HEADER,
            project="clustersim",
            version="",
            msgid_bugs_address="-",
            last_translator="-",
            language_team="-",
            creation_date=UNDATED,
            revision_date=UNDATED,
            fuzzy=False,
        )


def key_of(entry: Message) -> str:
    """A short name that lasts as long as the English does."""
    return sha256(f"{entry.context}\0{forms(entry.id)[0]}".encode()).hexdigest()[:8]


def forms(text: str | Iterable[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _fits(entry: Message, translations: list[str]) -> bool:
    """Other placeholders or tags than the English has would break a page."""
    return all(_fixed_parts(text) == _fixed_parts(forms(entry.id)[-1]) for text in translations if text)


def _fixed_parts(text: str) -> Counter[str]:
    # A named value may be used any number of times.
    return Counter({part: 1 if part.startswith("%(") else n for part, n in Counter(FIXED_PARTS.findall(text)).items()})
