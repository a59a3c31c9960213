import pytest

from scheduling.engine.cluster import Cluster
from scheduling.engine.limits import Limits
from scheduling.terminal.bounds import MAX_SHOWN
from scheduling.terminal.session import run_step
from tests.terminal.support import advice, typed

SMALL = Limits(input_bytes=200_000, operations=1_000_000)
DOUBLE = "for i in {1..99}; do %s; done"
TOO_MUCH = {
    "a huge range": "echo {1..999999999}",
    "multiplied braces": "echo " + "{a,b}" * 40,
    "nested loops": "for a in {1..999}; do for b in {1..999}; do true; done; done",
    "a multiplying filter": "echo {} | jq '" + "(.,.,.,.)|" * 15 + ".'",
    "a multiplying template": "k get ns -o go-template='" + "{{range $.items}}" * 15 + "{{end}}" * 15 + "'",
    "a huge sequence": "seq 999999999999",
    "a doubling variable": "x=a; " + DOUBLE % "x=$x$x",
    "a doubling file": "echo a > f; " + DOUBLE % "cat f >> f",
    "a doubling substitution": "echo a | sed '" + "s/.*/&&/;" * 60 + "'",
    "wide printing": "printf '%9999s' {1..9999}",
    "wide replacements": "printf '%9999s\\n' a | tr ' ' a | xargs -I x echo " + "x" * 9999,
    "too many nodes in a text": "cat <<EOF\n" + "kind: Node\nmetadata: {}\n" * 1_001 + "EOF",
    "too many files": "touch {1..999}",
    "deep substitutions": "echo " + "$(" * 999,
    "deep loops": "for i in 1; do " * 999,
    "too many words": "echo " + "a " * 60_000,
    "too many prompts": "$ true\n" * 2_000,
    "too long a command": "#" * 200_001,
}


@pytest.mark.parametrize("script", TOO_MUCH.values(), ids=TOO_MUCH)
def test_past_a_limit_the_whole_step_is_undone(script):
    cluster = Cluster.empty(SMALL)
    before = dict(cluster.store.items())
    result = run_step(cluster, f"sim node add a\n{script}")
    assert (result.exit, result.changed, result.stdout) == (1, False, "")
    assert result.stderr.startswith("clustersim: ")
    assert dict(cluster.store.items()) == before


def test_a_pattern_that_would_backtrack_for_ever_simply_fails_to_match():
    result = typed(f"echo {'a' * 500}b | grep -E '^(a+)+$'")
    assert (result.exit, result.stderr) == (1, "")


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("echo a | grep -E '(a{999}){999}'", "grep: invalid regular expression"),
        ("echo a | grep '\\(a\\)\\1'", "grep: back-references inside a pattern are not supported here"),
        ("echo a | sed ':a;ba'", "sed: -e expression #1, char 1: the `:' command is not supported here"),
        ("awk 'BEGIN {while (1) print}'", "awk: syntax error, or not supported here"),
        ("sudo " * 9 + "true", "sudo: programs can run one another at most 3 deep here"),
        ("alias w='watch w'; w", "watch: programs can run one another at most 3 deep here"),
        ("alias a=b b=a; a", "bash: a: command not found"),
        ("sleep 99999999999999", "sleep: the clock moves at most 30 days at once"),
    ],
)
def test_what_might_never_end_is_refused(script, error):
    assert typed(script).stderr.startswith(error)


def test_long_output_is_cut_on_the_screen_but_not_in_a_pipe():
    shown = typed("seq 200000")
    assert len(shown.stdout) == MAX_SHOWN
    assert "Only the first" in advice(shown)[0]
    assert typed("seq 200000 | tail -1").stdout == "200000\n"


def test_a_loop_with_too_many_rounds_is_refused_before_its_first():
    assert typed("for i in {1..10001}; do true; done").stderr.startswith("clustersim: Loops may go round at most 10000")
