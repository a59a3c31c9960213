"""When one of these fails, run `python -m scheduling.locale`: see docs/translating.md."""

import re

import pytest

from scheduling.locale.__main__ import FOLDER, ROOT
from scheduling.locale.catalogue import Catalogue, forms
from scheduling.locale.extraction import marked_in

LOCALES = sorted(path.parent.name for path in FOLDER.glob("*/LC_MESSAGES"))
TERMS = {
    "taint": "污点",
    "toleration": "容忍度",
    "affinity": "亲和性",
    "evict(ed|ion|s)?": "驱逐",
    "preempt(ed|ion)?": "抢占",
}


@pytest.fixture(scope="module")
def source():
    return list(marked_in(ROOT))


@pytest.mark.parametrize("locale", LOCALES)
def test_all_marked_text_is_translated_and_nothing_else(locale, source):
    catalogue = Catalogue(FOLDER / locale)
    unused = catalogue.follow(source)
    assert [entry.id for entry in catalogue.missing()] == []
    assert [entry.id for entry in unused] == []


@pytest.mark.parametrize("locale", LOCALES)
def test_translations_keep_their_placeholders_and_tags(locale):
    assert [entry.id for entry in Catalogue(FOLDER / locale).mismatched()] == []


@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_catalogue_is_current(locale):
    catalogue = Catalogue(FOLDER / locale)
    assert catalogue.mo.read_bytes() == catalogue.compiled()


@pytest.mark.parametrize(("english", "chinese"), TERMS.items())
def test_chinese_uses_the_terms_of_the_kubernetes_documentation(english, chinese):
    pairs = [(forms(entry.id)[-1], forms(entry.string)[0]) for entry in Catalogue(FOLDER / "zh_Hans").messages()]
    using = [
        text for original, text in pairs if re.search(rf"(?i)(?<![-(\w])(?<!kubectl ){english}\b", original) and text
    ]
    assert using
    assert [text for text in using if chinese not in text] == []
