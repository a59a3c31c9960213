import gettext

import pytest

from scheduling.locale.__main__ import update
from scheduling.locale.extraction import Marked, marked_in

PYTHON = """
hint = Message("No pod %(name)s.", name=f"web-{n}")
text = ngettext("%(count)s pod", "%(count)s pods", n) + pgettext("verb", "Drain") + _(variable)
"""
TEMPLATE = """{% load i18n %}<a title="{% translate "It's 100% full" %}">gettext('not this')</a>
    {% include "x.html" with title=_("Nodes (all)") %}{# {% translate "Nor this" %} #}
  {% blocktranslate trimmed count n=2 context "tray" %}One
     pod{% plural %}{{ n }} pods{% endblocktranslate %}"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "scheduling").mkdir()
    (tmp_path / "scheduling" / "a.py").write_text(PYTHON)
    return tmp_path


@pytest.fixture
def tool(project, capsys):
    def run(batch=""):
        return update(project / "locale" / "zh_Hans", project, batch), capsys.readouterr().out

    return run


def keys_in(listing):
    return [line.split()[0] for line in listing.splitlines() if not line.startswith("#")]


def test_text_is_found_in_python_and_in_templates(project):
    (project / "templates").mkdir()
    (project / "templates" / "a.html").write_text(TEMPLATE)
    assert list(marked_in(project)) == [
        Marked("scheduling/a.py", "No pod %(name)s."),
        Marked("scheduling/a.py", "%(count)s pod", "%(count)s pods"),
        Marked("scheduling/a.py", "Drain", context="verb"),
        Marked("templates/a.html", "It's 100%% full"),
        Marked("templates/a.html", "Nodes (all)"),
        Marked("templates/a.html", "One pod", "%(n)s pods", "tray"),
    ]


def test_a_batch_is_compiled_and_moving_code_changes_no_file(project, tool):
    status, listing = tool()
    first, second, third = keys_in(listing)
    assert (status, tool(f"{first} 没有 %(name)s。\r\n{second} %(count)s 个 Pod\n\n{third} 腾空")[0]) == (1, 0)
    chinese = gettext.translation("django", project / "locale", ["zh_Hans"])
    assert chinese.ngettext("%(count)s pod", "%(count)s pods", 2) == "%(count)s 个 Pod"
    assert chinese.pgettext("verb", "Drain") == "腾空"

    before = {path: path.read_bytes() for path in project.rglob("django.?o")}
    (project / "scheduling" / "a.py").write_text("\n\n" + PYTHON)
    tool()
    assert {path: path.read_bytes() for path in before} == before


def test_a_wrong_placeholder_is_refused_and_the_earlier_translation_stays(project, tool):
    key = keys_in(tool()[1])[0]
    tool(f"{key} 没有 %(name)s。")
    status, output = tool(f"{key} 没有 %(nmae)s。\nnokey 无")
    assert (status, "Refused" in output, "No text has the key nokey" in output) == (1, True, True)
    assert (
        gettext.translation("django", project / "locale", ["zh_Hans"]).gettext("No pod %(name)s.") == "没有 %(name)s。"
    )


def test_reworded_text_is_listed_with_the_translation_that_it_lost(project, tool):
    tool(f"{keys_in(tool()[1])[0]} 没有 %(name)s。")
    (project / "scheduling" / "a.py").write_text(PYTHON.replace("No pod", "There is no pod"))
    output = tool()[1]
    assert "# No longer used: 没有 %(name)s。" in output
    assert " There is no pod %(name)s.\n" in output
