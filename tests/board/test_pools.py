"""What the board, the panels and the narration say of node pools."""

from scheduling.engine.api.objects import key_of, node_key
from scheduling.engine.controllers.cluster_autoscaler import pools
from scheduling.engine.controllers.cluster_autoscaler.status import STATUS
from scheduling.explain.fixes import fixes
from scheduling.explain.narration import narrate
from scheduling.explain.pod import explain
from scheduling.explain.pool_shrinking import node_outlook
from scheduling.explain.summary import short_reason
from scheduling.explain.workloads import notes
from scheduling.models import Scenario
from scheduling.storage import portable
from scheduling.storage.places import Place
from scheduling.terminal.session import run_step
from tests.board.support import FormValues, failure, get, part, stored_cluster, submit, words
from tests.controllers.test_cluster_autoscaler import pooled, until, workload
from tests.support import cluster_of, create, node_of, pod, pod_key, run


def story(cluster, command):
    return words(narrate(cluster, run(cluster, command).happenings))


def outlook(cluster, node):
    return " ".join(node_outlook(cluster, cluster.store.get(node_key(node))))


def test_a_pod_is_told_when_its_node_comes_and_waiting_is_its_only_fix():
    cluster = pooled("w")
    create(cluster, pod("a"))
    assert explain(cluster, pod_key("a")).headline.endswith("at 00:10. That node joins at 01:10.")
    assert story(cluster, "sleep 10") == "The cluster autoscaler ordered w-1 for the Pending pods."
    assert explain(cluster, pod_key("a")).headline.endswith("is booting one, which joins at 01:10.")
    assert short_reason(cluster, cluster.store.get(pod_key("a"))) == "Waiting for a new node of the pool w."
    (fix,) = fixes(cluster, pod_key("a"))
    assert story(cluster, fix.command) == "w-1 booted and joined the cluster: a was placed on w-1."


def test_a_booting_machine_is_not_called_unknown_and_gives_way_to_a_node_of_its_name():
    cluster = pooled("w")
    create(cluster, pod("a", cpu="1"))
    until(cluster, 10)
    for command in ("kubectl delete node w-1", "sim node stop w-1", "sim node clone w-1"):
        assert [str(hint.message)[:20] for hint in run_step(cluster, command).hints] == ["w-1 is still booting"]
    run(cluster, "sim node add w-1 --cpu 500m")
    assert list(pools.booting(cluster.store)) == ["w-2"]
    until(cluster, 70)
    assert node_of(cluster, "a") == "w-2"


def test_a_clone_differs_from_every_node_by_more_than_a_domain():
    cluster = cluster_of("ip-5.ec2.internal", "ip-6.ec2.internal")
    assert run(cluster, "sim node clone ip-5.ec2.internal").stdout == "node/ip-7 created\n"


def test_the_autoscalers_answer_is_told_after_its_cause():
    cluster = pooled("w --nodes 1")
    create(cluster, workload("web", 2, cpu="800m"))
    assert story(cluster, "kubectl scale deployment web --replicas=0; sleep 10") == (
        "web was scaled to 0: 2 pods were deleted; the cluster autoscaler found w-1 unneeded."
    )


def test_pods_are_promised_room_only_on_a_node_that_stays():
    cluster = pooled("w --nodes 3")
    create(cluster, workload("web", 3))
    assert [outlook(cluster, node).count(" on w-3.") for node in ("w-1", "w-2")] == [1, 1]


def test_a_node_that_leaves_its_pool_while_it_is_being_removed_stays():
    cluster = pooled("w --nodes 1")
    until(cluster, 620)
    assert outlook(cluster, "w-1").startswith("It is being removed")
    run(cluster, "kubectl label node w-1 clustersim/pool-", "sleep 20")
    assert not cluster.store.get(node_key("w-1"))["spec"].keys() & {"taints", "unschedulable"}


def test_a_replacement_that_is_scaled_away_later_still_counts():
    cluster = pooled("w --min 2")
    create(cluster, workload("web"))
    told = story(cluster, "kubectl drain w-1; sleep 5; kubectl scale deployment web --replicas=0")
    assert told.endswith("was evicted and replaced on w-2.")


def test_a_supposed_node_has_no_number():
    cluster = pooled("w")
    create(cluster, pod("a", nodeSelector={"kubernetes.io/hostname": "x"}))
    assert explain(cluster, pod_key("a")).focus[0].rows[0][1].text.endswith("has “w-…”")


def test_no_pod_is_promised_the_sooner_of_two_nodes():
    cluster = pooled("fast --max 1", "slow --max 1 --boot 5m")
    create(cluster, workload("web", 2, cpu="2"))
    for each in cluster.store.all("Pod"):
        assert explain(cluster, key_of(each)).headline.endswith("decides which Pending pod gets which.")


def test_each_pool_says_why_it_cannot_help_and_a_higher_maximum_is_offered():
    cluster = pooled("full --max 0 --cpu 4", "gpu --max 0 --cpu 4 --taint gpu:NoSchedule", "small")
    create(cluster, pod("a", cpu="3"), pod("b", cpu="3"))
    assert [row[1].text for row in explain(cluster, pod_key("a")).focus[0].rows] == [
        "A new node would fit it, but the pool has reached its maximum of 0",
        "It has reached its maximum of 0, and a new node would not do either: Taint gpu:NoSchedule is not tolerated",
        "A new node would not do: Needs 3 CPU, has 2 in all",
    ]
    fix = fixes(cluster, pod_key("a"))[0]
    assert fix.text == "Raise the maximum of the pool full to 2, and wait"
    run(cluster, fix.command)
    assert {node_of(cluster, "a"), node_of(cluster, "b")} == {"full-1", "full-2"}


def test_a_rollout_is_not_called_stuck_while_its_node_is_coming():
    cluster, web = pooled("w --min 1 --max 1"), workload("web", cpu="1500m")
    create(cluster, web)
    run(cluster, "kubectl rollout restart deployment web")
    assert "maxUnavailable" in " ".join(notes(cluster, cluster.store.get(key_of(web))))
    run(cluster, "sim pool set w --max 2")
    assert "maxUnavailable" not in " ".join(notes(cluster, cluster.store.get(key_of(web))))


def test_a_node_says_what_keeps_it_and_then_goes_when_it_said():
    cluster = pooled("w --nodes 1")
    create(cluster, pod("a", cpu="200m"))
    assert "only 10% of its CPU, but it stays, as not all may be evicted. a is a bare pod" in outlook(cluster, "w-1")
    assert "It keeps the cluster autoscaler from removing w-1." in " ".join(explain(cluster, pod_key("a")).notes)
    run(cluster, "kubectl annotate pod a cluster-autoscaler.kubernetes.io/safe-to-evict=true")
    assert "no other node that stays could take a" in outlook(cluster, "w-1")
    run(cluster, "sim node add spare")
    assert outlook(cluster, "spare") == "It stays, because it is in no pool that scales."
    assert "from 10:20, one node at a time. There is room elsewhere for its pods: a on spare." in outlook(
        cluster, "w-1"
    )
    assert story(cluster, "sleep 10") == "The cluster autoscaler found w-1 unneeded."
    until(cluster, 619)
    assert story(cluster, "sleep 1") == "The cluster autoscaler began to remove w-1."
    assert story(cluster, "sleep 5") == "The cluster autoscaler removed w-1: a was evicted and nothing recreates it."
    assert explain(cluster, pod_key("a")).headline.startswith("Evicted by the cluster autoscaler")


def test_a_pool_is_made_resized_and_stopped_on_the_board(tab):
    assert "workers0 nodes, scales 0–10" in part(submit(tab, "pool"), "board")
    values = FormValues(get(tab, "forms/pool-size", pool="workers").text).values
    assert words(get(tab, "forms/pool-size/draft", **values | {"min": "11"}).text) == ""
    assert failure(tab.post("forms/pool-size", **values | {"min": "1"})) == ""
    assert "workers-1 is booting" in part(tab.run("sleep 10"), "board")
    place = Place.head_of(Scenario.objects.get())
    linked = portable.decode(portable.encode("", place, ""), 2**20).play().cluster
    assert pools.booting(linked.store) == pools.booting(place.cluster.store) != {}
    assert "booting" not in part(tab.post("forms/pool-size", **values | {"stop": "on"}), "board")
    assert "sim.NodePool" not in stored_cluster().store.kinds()


def test_a_pool_that_was_changed_first_is_told_first():
    cluster = cluster_of("a", "b")
    run(cluster, "sim pool add w --max 2; kubectl run p --image=x")
    told = story(cluster, "sim pool remove w; kubectl drain a --force")
    assert told.startswith("The pool w no longer scales; a was cordoned: p was evicted")


def test_the_autoscalers_own_config_map_is_not_listed_beside_the_board(tab):
    tab.run("sim pool add w --max 2; sleep 30")
    assert stored_cluster().store.get(STATUS)
    assert STATUS.name not in tab.open(tab.base).text
