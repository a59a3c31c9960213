import shlex

import pytest

from scheduling.terminal.kubectl import VERBS, current_namespace, find_verb
from scheduling.terminal.kubectl.flags import parse
from scheduling.terminal.session import run_step
from tests.kubectl.builders import hints, offer, stored
from tests.support import cluster_of, reloaded, run


def every_verb(verbs=None, command="kubectl"):
    for verb in VERBS.values() if verbs is None else verbs:
        yield f"{command} {verb.name}", verb
        yield from every_verb(verb.subverbs, f"{command} {verb.name}")


def test_every_verb_has_help_in_both_spellings():
    cluster = cluster_of()
    for command, verb in every_verb():
        if not verb.unavailable:
            shown = run(cluster, f"{command} --help").stdout
            assert shown.startswith(f"{verb.summary}\n\nUsage:\n  {command}")
            assert run(cluster, command.replace("kubectl", "kubectl help")).stdout == shown


def test_every_example_uses_its_own_verb_and_flags():
    for command, verb in every_verb():
        for example in verb.examples:
            found, chosen, words = find_verb(shlex.split(example[example.index("kubectl") :])[1:])
            assert found.startswith(command)
            assert parse(words, chosen.all_flags).values.keys() <= {f.name for f in chosen.all_flags if f.simulated}


def test_no_verb_declares_a_flag_or_a_shorthand_twice():
    for command, verb in every_verb():
        spellings = [name for flag in verb.all_flags for name in (f"--{flag.name}", flag.short) if name]
        assert len(spellings) == len(set(spellings)), command


@pytest.mark.parametrize(
    ("command", "error", "reason"),
    [
        ("attach -it web", "kubectl attach is not simulated", "No real program runs"),
        ("port-forward web 80", "kubectl port-forward is not simulated", "no network"),
        ("delete events --all", "changing Events is not simulated", "after an hour"),
        ("apply -k .", "--kustomize is not simulated", "Kustomize"),
        ("apply --prune -f a.yaml", "--prune is not simulated", "Nothing ran"),
        ("run shell -it --image=busybox", "--stdin is not simulated", "nothing to attach to"),
        (
            "apply -f https://example.com/a.yaml",
            'unable to read URL "https://example.com/a.yaml": it has not been fetched',
            "paste it here",
        ),
    ],
)
def test_what_is_not_simulated_says_so_and_changes_nothing(command, error, reason):
    result = run_step(cluster_of("a"), f"kubectl {command}")
    assert (result.exit, result.stdout, result.stderr, result.changed) == (1, "", f"error: {error}\n", False)
    assert reason in hints(result)[0]


def test_the_contexts_namespace_survives_a_reload_and_yields_to_the_flag():
    cluster = cluster_of("a")
    chosen = run(cluster, "kubectl config set-context --current --namespace=lab")
    assert chosen.stdout == 'Context "clustersim" modified.\n'
    cluster = reloaded(cluster)
    run(cluster, offer(chosen), "kubectl run one --image=nginx", "kubectl -n default run two --image=nginx")
    assert current_namespace(cluster) == "lab"
    assert stored(cluster, "Pod", "one", "lab") and stored(cluster, "Pod", "two", "default")
    assert run(cluster, "kubectl config view --minify -o jsonpath={..namespace}").stdout == "lab"
    assert run(cluster, "kubectl config get-contexts --no-headers").stdout.split()[-1] == "lab"
