"""The descheduler's preview, interval and policy files. The `descheduler-*` recordings cover what it evicts."""

from collections import Counter
from textwrap import indent

import pytest

from scheduling.engine.controllers.descheduler import NAME
from scheduling.engine.events import events
from scheduling.explain.narration import narrate
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.descheduler.ready import READY, ready_policy
from scheduling.terminal.files import write_file
from scheduling.terminal.session import run_step
from tests.board.support import words
from tests.controllers.support import names, workload
from tests.support import cluster_of, create, pod, reloaded, run

BALANCE = ready_policy("balance")
BODY = BALANCE.split("\n", 2)[2]
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: p}\ndata:\n  policy.yaml: |\n" + indent(BALANCE, "    ")
VALUES = "kind: CronJob\nresources: {}\nsecurityContext: {runAsUser: 1}\ndeschedulerPolicy:\n" + indent(BODY, "  ")


def policy(plugin, evictor=None, **args):
    config = [{"name": plugin, "args": args}, {"name": "DefaultEvictor", "args": evictor}]
    profile = {"pluginConfig": config, "plugins": {"deschedule": {"enabled": [plugin]}}}
    return dump_yaml({"apiVersion": "descheduler/v1alpha2", "kind": "DeschedulerPolicy", "profiles": [profile]})


def lopsided(text=BALANCE, **web):
    """Node a is at 80%, and b is empty."""
    cluster = cluster_of("a")
    create(cluster, workload("Deployment", replicas=4, template={"cpu": "300m"}, **web), pod("db", cpu="400m"))
    write_file(cluster, "p.yaml", text)
    run(cluster, "sim node add b")
    return cluster


def spread(cluster):
    return Counter(each["spec"].get("nodeName") for each in cluster.store.all("Pod"))


def test_a_preview_changes_nothing_and_names_the_pods_that_a_run_evicts():
    cluster = lopsided()
    preview = run(cluster, "sim descheduler preview p.yaml")
    assert not preview.changed
    assert preview.stdout.count("a is above the target (requested: cpu 80%") == 2
    assert preview.stdout.count("Its replacement would land on b.") == 2
    assert "default/db\n    It is a bare pod" in preview.stdout
    done = run(cluster, preview.hints[0].command)
    assert all(f"{line.split()[0]} (LowNodeUtilization)" in preview.stdout for line in done.stdout.splitlines())
    assert spread(cluster) == {"a": 3, "b": 2}
    told = words(narrate(cluster, done.happenings))
    assert told == "The descheduler ran LowNodeUtilization: 2 pods were evicted and replaced."


@pytest.mark.parametrize(
    ("change", "text", "said"),
    [
        ("kubectl cordon b", policy("PodLifeTime", maxPodLifeTimeSeconds=0), "would come straight back to a."),
        ("kubectl taint node a b x=y:NoSchedule", ready_policy("rules"), "Its replacement would be Pending."),
        ("kubectl create pdb web --selector=app=web --min-available=3", BALANCE, "budget web allows no further"),
        ("true", "maxNoOfPodsToEvictTotal: 1\n" + BALANCE, "The limit maxNoOfPodsToEvictTotal: 1 is reached."),
        ("kubectl cordon b", BALANCE, "No open node is within every threshold"),
        ("sim node stop b; sleep 60", BALANCE, "until it sees two Ready nodes"),
    ],
    ids=["back", "pending", "budget", "limit", "cordoned", "one-node"],
)
def test_a_preview_says_what_stands_in_the_way(change, text, said):
    assert said in run(lopsided(text), change, "sim descheduler preview p.yaml").stdout


@pytest.mark.parametrize("name", READY)
def test_a_ready_policy_has_no_warning(name):
    assert run(lopsided(), f"sim descheduler policy {name} | sim descheduler run -").stderr == ""


def test_at_an_interval_it_sleeps_while_nothing_changes_and_keeps_its_rhythm_after_a_reload():
    cluster = lopsided(ready_policy("duplicates"))
    started = cluster.now
    run(cluster, "sim descheduler start p.yaml --interval=1m", "sleep 100")
    assert cluster.timers(NAME) == {}
    cluster = reloaded(cluster)
    run(cluster, "kubectl scale deployment web --replicas=6", "sim node add c")
    assert list(cluster.timers(NAME).values()) == [started + 120] and not cluster.countdowns()
    run(cluster, "sleep 20")
    assert spread(cluster)["c"] == 2
    run(cluster, "sim descheduler stop", "sim node add d", "sleep 600")
    assert spread(cluster)["d"] == 0 and cluster.timers(NAME) == {}


@pytest.mark.parametrize(
    "text",
    [
        policy("PodLifeTime", maxPodLifeTimeSeconds=1000),
        policy("PodLifeTime", {"minPodAge": "1000s"}, maxPodLifeTimeSeconds=0),
    ],
    ids=["lifetime", "minimum-age"],
)
def test_age_alone_wakes_it(text):
    cluster = lopsided(text)
    first = set(names(cluster))
    run(cluster, "sim descheduler start p.yaml", "sleep 1100")
    assert set(names(cluster)) == first
    run(cluster, "sleep 100")
    assert set(names(cluster)) & first == {"db"}


def test_a_crashing_pod_goes_at_its_threshold():
    cluster = lopsided(policy("RemovePodsHavingTooManyRestarts", podRestartThreshold=3), command="sleep 1; exit 1")
    assert run(cluster, "sleep 20", "sim descheduler run p.yaml").stdout == ""
    assert run(cluster, "sleep 60", "sim descheduler run p.yaml").stdout.count("evicted from a") == 4
    assert sum(event["reason"] == "RemovePodsHavingTooManyRestarts" for event in events(cluster)) == 4


@pytest.mark.parametrize(("codes", "left"), [([3], 0), ([4], 1)])
def test_a_failed_pod_goes_after_an_hour_if_its_exit_code_is_listed(codes, left):
    cluster = cluster_of("a", "b")
    write_file(cluster, "p.yaml", policy("RemoveFailedPods", {"evictFailedBarePods": True}, exitCodes=codes))
    run(cluster, "kubectl run once --image=busybox --restart=Never -- sh -c 'exit 3'", "sim descheduler start p.yaml")
    run(cluster, "sleep 3500")
    assert names(cluster) == ["once"]
    run(cluster, "sleep 200")
    assert len(names(cluster)) == left


@pytest.mark.parametrize("text", [BALANCE, CONFIG_MAP, VALUES], ids=["plain", "config-map", "helm"])
@pytest.mark.parametrize("is_pasted", [True, False])
def test_a_policy_given_to_kubectl_leads_to_its_preview_and_then_its_run(text, is_pasted):
    cluster = lopsided(text)
    (offer,) = run_step(cluster, text if is_pasted else "kubectl apply -f p.yaml").hints
    run(cluster, run(cluster, offer.command).hints[0].command)
    assert spread(cluster) == {"a": 3, "b": 2}


@pytest.mark.parametrize("text", [BALANCE, CONFIG_MAP, VALUES], ids=["plain", "config-map", "helm"])
@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        ("cpu: 20", "cpu: 20%", 1, "from 0 to 100"),
        ("cpu: 20", "cpu: 60", 1, "above its value in targetThresholds"),
        ("targetThresholds:", "targetThreshold:", 1, "Did you mean “targetThresholds”?"),
        ("name: LowNodeUtilization", "name: LowNodeUtilisation", 1, "Did you mean “LowNodeUtilization”?"),
        ("- LowNodeUtilization", "- PodLifeTime", 0, "PodLifeTime belongs under “deschedule”."),
        ("- LowNodeUtilization", "- RemoveDuplicates", 0, "needs an entry in pluginConfig"),
        ("plugins:", "plugin:", 0, "Did you mean “plugins”?"),
    ],
)
def test_a_fault_gets_its_cause_and_its_line(text, old, new, status, said):
    cluster, line = cluster_of(), text[: text.index(old)].count("\n") + 1
    write_file(cluster, "p.yaml", text.replace(old, new))
    result = run_step(cluster, "sim descheduler run p.yaml")
    assert result.exit == status and f"line {line}: " in result.stderr and said in result.stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("apiVersion: descheduler/v1alpha1\nkind: DeschedulerPolicy\nstrategies: {}\n", "old form, v1alpha1"),
        (
            "deschedulerPolicy:\n  strategies: {RemoveDuplicates: {enabled: true}}\n",
            "line 2: This policy is in the old",
        ),
        (BALANCE.replace("args:", "args:\n      metricsUtilization: {metricsServer: true}"), "is not simulated"),
        (f"{BALANCE}---\n{BALANCE}", "A second policy"),
        ("kind: Pod\n", "There is no DeschedulerPolicy"),
    ],
    ids=["v1alpha1", "old-values", "metrics", "two", "none"],
)
def test_what_cannot_run_says_so(text, said):
    result = run_step(lopsided(text), "sim descheduler start p.yaml")
    assert result.exit == 1 and said in result.stderr and not result.changed


def test_a_policy_with_no_profiles_gets_a_warning():
    cluster = lopsided("apiVersion: descheduler/v1alpha2\nkind: DeschedulerPolicy\n")
    assert "no profiles, so it evicts nothing" in run(cluster, "sim descheduler run p.yaml").stderr
