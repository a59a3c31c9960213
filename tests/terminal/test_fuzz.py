"""Whatever is typed, the answer is output: never an exception."""

import shlex

from hypothesis import given, settings
from hypothesis import strategies as st

from scheduling.engine.limits import Limits
from scheduling.manifests.secrets import scrub
from scheduling.terminal.completion import complete, needs_more_lines
from scheduling.terminal.programs import PROGRAMS
from scheduling.terminal.session import run_step
from tests.terminal.support import with_files

SHELL = [
    *" \n\t'\"`\\|&;<>(){}$#*?[]=!~,-/“—²\0\ud800",
    *("echo ", "cat ", "for i in ", "; do ", "; done", "<<EOF", "<<-", "\nEOF\n", "2>&1", "$(", "$((", "))", "${x"),
    *(":-", "%%", "{1..3}", "x=", "$x", "f", "1", "&&", "$ ", "alias ", "export ", "k get ", "sim ", "kind: Secret\n"),
]
ARGUMENT = [
    *"-/\\[]^$.*+?(){}|,;:=&!%\"'~ \n019acdefiknpqstwxAEFI污²",
    *(
        "s/",
        "/g",
        "{print ",
        "printf ",
        "$NF",
        "NR",
        "[:digit:]",
        "\\1",
        "--",
        "\\x",
        "\\C",
        "-1",
        "99999999999999999999",
    ),
]
YAML = [
    *" \n\t:-[]{},'\"|#&*?!污\ufeff",
    "kind: Secret\n",
    "data:",
    "a: b",
    "env:",
    "value: ",
    "metadata:",
    "uid: 1",
    "---\n",
]
JQ = [*'.|,[]{}()":?+-\\ 01a²', "select(", "map(", "keys", "length", "not", "==", "//", "\\(", ".items", "null"]
TEMPLATE = [
    *'$.()|", -1²',
    *("{{", "}}", "{{end}}", "{{else}}", "{{range ", "{{if ", "{{with ", ".items", ".kind", "$x", ":=", '"%d"'),
    *("printf ", "index ", "eq ", "len ", "and ", "not "),
]
TOOLS = sorted(PROGRAMS.keys() - {"kubectl", "sim"})
START = with_files({"f": "a 1\n污点,b\n\n-2.5\tc"})
START.limits = Limits(operations=300_000)
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def texts(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def check(script):
    result = run_step(START.copy(), script)
    assert result.exit in (0, 1, 2, 3, 5, 123, 127)
    assert b"\0" not in (result.command + result.stdout + result.stderr).encode()


@seeded
@given(texts(SHELL, 14))
def test_any_script_is_answered(script):
    check(script)
    assert needs_more_lines(script) in (True, False)
    assert script.endswith(complete(START, script).word)


@seeded
@given(st.sampled_from(TOOLS), st.lists(texts(ARGUMENT, 6), max_size=3))
def test_any_arguments_are_answered(tool, arguments):
    check(f"cat f | {shlex.join([tool, *arguments])}")


@seeded
@given(texts(JQ, 8), texts(TEMPLATE, 10))
def test_any_filter_and_template_is_answered(jq, template):
    check(f"""echo '{{"items": [1, {{"a": "b"}}]}}' | jq -- {shlex.quote(jq)}""")
    check(shlex.join(["kubectl", "get", "ns", "--template", template]))


@seeded
@given(texts(YAML, 14))
def test_scrubbing_changes_text_only_with_a_notice(text):
    cleaned, notices = scrub(text)
    assert notices or cleaned == text
