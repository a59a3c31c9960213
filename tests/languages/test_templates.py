import re

import pytest
from django.template.base import Lexer, TokenType

from scheduling.locale.__main__ import ROOT
from tests.languages.support import readable

# Names that Chinese writes in the same way.
SHELLS = {"bash", "zsh", "PowerShell"}
NAMES = {"clustersim", "Kubernetes", "Pending", "NoSchedule", "PreferNoSchedule", "NoExecute", "English"}
KEYS = {"Page", "Up", "Down"}
HIDDEN = {"blocktranslate": "endblocktranslate", "comment": "endcomment"}


def unmarked_words(template):
    literal, until = [], None
    for token in Lexer(re.sub(r"{% block \w+_class %}.*?{% endblock %}", "", template)).tokenize():
        tag = token.contents.split()[0] if token.token_type == TokenType.BLOCK else None
        if until:
            until = None if tag == until else until
        else:
            until = HIDDEN.get(tag)
            literal.append(token.contents if token.token_type == TokenType.TEXT else " ")
    words = (word.strip(".,:;!?()…“”") for text in readable("".join(literal)) for word in text.split())
    return [word for word in words if re.fullmatch(r"[A-Za-z]+[a-z]", word) and word not in NAMES | KEYS | SHELLS]


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ('<p class="big">{% translate "Fine" %} {{ name }} <code>kubectl get</code></p>', []),
        ("{% blocktranslate %}All <b>fine</b>{% endblocktranslate %} CPU, forgotten.", ["forgotten"]),
        ('<input placeholder="Your name">{% if x %}Undo{% endif %}', ["Your", "name", "Undo"]),
    ],
)
def test_the_search_tells_marked_text_from_unmarked(template, words):
    assert unmarked_words(template) == words


def test_no_template_has_unmarked_english():
    found = {path: unmarked_words(path.read_text(encoding="utf-8")) for path in ROOT.glob("templates/**/*.html")}
    assert {str(path.relative_to(ROOT)): words for path, words in found.items() if words} == {}


def test_scripts_take_their_words_from_the_page():
    """They have no catalogue: a template hands them translated text in data attributes."""
    prose = re.compile(r"""["'`]([A-Z][a-z]+(?: [a-z]+)+[.…]?)["'`]""")
    code = {
        path.name: re.sub(r"(?s)/\*.*?\*/|// [^\n]*", "", path.read_text("utf-8"))
        for path in ROOT.glob("static/js/**/*.js")
    }
    assert {name: found for name, text in code.items() if (found := prose.findall(text))} == {}
