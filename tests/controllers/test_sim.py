import pytest

from scheduling.engine.departures import departures
from scheduling.engine.scheduler.config import get_config, profiles
from scheduling.terminal.session import run_step
from scheduling.terminal.sim import COMMANDS
from tests.controllers.support import get, names, placements, states, taints, workload
from tests.support import cluster_of, create, pod, run


def test_a_node_is_added_silently_with_its_size_labels_and_taints():
    cluster = cluster_of()
    flags = "--cpu 0.5 --memory=8Gi --pods 9 --resource example.com/gpu=1 --label disk=ssd --taint x:NoSchedule"
    assert run(cluster, f"sim node add a {flags}").output == []
    node = get(cluster, "Node", "a")
    sizes = {"cpu": "500m", "memory": "8Gi", "pods": "9", "ephemeral-storage": "100Gi", "example.com/gpu": "1"}
    assert node["status"]["allocatable"] == sizes
    assert (node["metadata"]["labels"]["disk"], taints(cluster, "a")) == ("ssd", ["x:NoSchedule"])


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("sim nod add b", 'unknown command "nod add" for "sim"'),
        ("sim node add", '"sim node add" needs NAME...'),
        ("sim node add a", 'nodes "a" already exists'),
        ("sim node add Big_One", 'The Node "Big_One" is invalid: metadata.name'),
        ("sim node add b --cpu lots", '--cpu: "lots" is not a quantity'),
        ("sim node add b --memory=-1", "must be greater than or equal to 0"),
        ("sim node add b --label disk", '"disk" is not of the form KEY=VALUE'),
        ("sim node add b --taint x=y", "invalid taint spec: x=y"),
        ("sim node add b --taint x:Never", "invalid taint effect: Never"),
        ("sim node add b --gpu 1", "unknown flag: --gpu"),
        ("sim node stop a b", 'nodes "b" not found'),
        ("sim node pressure a cpu", '"cpu" is not one of memory, disk, pid'),
        ("sim node pressure a disk --evict=-1", "--evict cannot be negative"),
        ("sim pod finish waiting", 'pod "waiting" is Pending, not Running'),
        ("sim pod fail waiting --exit-code 0", "--exit-code must be from 1 to 255"),
        ("sim provisioner add --name Fast!", "is invalid: metadata.name"),
        ("sim scheduler load missing.yaml", 'the path "missing.yaml" does not exist'),
        ("echo 'kind: Pod' | sim scheduler load -", "holds no KubeSchedulerConfiguration"),
        ("echo 'a: [' | sim scheduler load -", "error parsing -"),
        ("sim scheduler weight Luck=1", '"Luck" is not one of '),
        ("sim scheduler weight NodeAffinity=high", '"high" is not a whole number'),
        ("sim scheduler strategy MostAllocated --shape 0=0", "--shape is only for RequestedToCapacityRatio"),
        ("sim reset now", 'unexpected argument "now"'),
    ],
)
def test_bad_input_is_named_and_changes_nothing(command, complaint):
    cluster = cluster_of("a")
    create(cluster, pod("waiting", cpu="9"))
    result = run_step(cluster, command)
    assert complaint in result.stderr
    assert (result.exit, result.changed) == (1, False)


def test_help_lists_every_command_and_each_has_its_own():
    cluster = cluster_of()
    overview = run(cluster, "sim --help").stdout
    for command in COMMANDS:
        assert command.summary in overview
        assert command.usage in run(cluster, f"sim {' '.join(command.words)} --help").stdout


def test_whether_an_exit_ends_a_pod_is_up_to_its_restart_policy():
    cluster = cluster_of("a")
    create(cluster, pod("server"), pod("good", restartPolicy="OnFailure"), pod("bad", restartPolicy="Never"))
    result = run(cluster, "sim pod finish good; sim pod fail bad server")
    assert states(cluster) == {"server": "Running", "good": "Succeeded", "bad": "Failed"}
    assert get(cluster, "Pod", "server")["status"]["containerStatuses"][0]["restartCount"] == 1
    assert [hint.message.values for hint in result.hints] == [{"pod": "server", "policy": "Always"}]


def test_evicting_respects_the_budget_and_the_tray_can_be_cleared():
    cluster = cluster_of("a")
    create(cluster, pod("p", labels={"app": "x"}), pod("q", labels={"app": "x"}))
    run(cluster, "kubectl create pdb one --selector=app=x --min-available=1", "sim pod evict p")
    assert "would violate the pod's disruption budget" in run_step(cluster, "sim pod evict q").stderr
    assert [record["cause"] for record in departures(cluster)] == ["eviction-api"]
    run(cluster, "sim evicted clear")
    assert departures(cluster) == []


def test_a_strategy_packs_pods_and_survives_being_shown_and_loaded():
    cluster = cluster_of("a", "b")
    run(cluster, "sim scheduler strategy MostAllocated", "sim scheduler weight PodTopologySpread=0 NodeResourcesFit=9")
    chosen = get_config(cluster)
    run(cluster, "sim scheduler show > config.yaml", "sim scheduler reset")
    assert get_config(cluster) == {}
    run(cluster, "sim scheduler load config.yaml")
    weights = profiles(cluster)["default-scheduler"].weights
    assert (get_config(cluster), weights["NodeResourcesFit"], "PodTopologySpread" in weights) == (chosen, 9, False)
    create(cluster, workload("Deployment", replicas=3, template={"cpu": "500m"}))
    assert placements(cluster) == ["Running a"] * 3


def test_a_second_profile_is_added_beside_the_default():
    cluster = cluster_of("a")
    create(cluster, pod("p", schedulerName="packer"))
    run(cluster, "sim scheduler strategy RequestedToCapacityRatio --profile packer")
    assert (list(profiles(cluster)), states(cluster)) == (["default-scheduler", "packer"], {"p": "Running"})


def test_reset_leaves_an_empty_cluster_and_the_files():
    cluster = cluster_of("a")
    create(cluster, workload("Job"))
    run(cluster, "echo kept > note", "sim reset; sim node add b")
    assert (names(cluster, "Node"), names(cluster), cluster.next_deadline()) == (["b"], [], None)
    assert run(cluster, "cat note").stdout == "kept\n"
