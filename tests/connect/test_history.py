"""What a client's writes leave in the history, and the clock while it waits."""

from scheduling.models import Attempt
from scheduling.storage.places import Place
from scheduling.terminal.scenario import play
from tests.connect.support import MERGE, PODS, SECRETS, Api, pod, version_of
from tests.views.support import share_path, visit

LEASES = "/apis/coordination.k8s.io/v1/namespaces/default/leases"
SLOW = {"clustersim/stop-seconds": "20"}


def test_a_burst_is_one_step_that_an_export_reproduces_and_undo_takes_back(api, wait):
    api.tab.post("clock", action="speed", speed=5)
    api.ok("POST", PODS, pod("a", annotations=SLOW))
    api.ok("DELETE", f"{PODS}/a")
    wait(1)
    api.ok("POST", PODS, pod("", generateName="b-"))
    place = Place.head_of(api.scenario)
    assert (place.position, place.cluster.now - place.history[0].now) == (1, 9)
    *_, (replayed, _) = play(place.history.scenario_file(1))
    assert replayed.store.changes_since(place.cluster.store) == {}
    api.tab.post("undo")
    assert not [each for each in api.get(PODS)["items"] if each["metadata"]["name"][:2] in ("a", "b-")]


def test_a_burst_ends_with_a_pause_another_client_or_a_share(api, wait):
    api.ok("POST", PODS, pod("a"))
    wait(2)
    api.ok("POST", PODS, pod("b"))
    share_path(api.tab)
    api.ok("POST", PODS, pod("c"))
    api.ok("POST", PODS, pod("d"), headers={"Kubectl-Session": "another"})
    assert api.steps == 4


def test_reads_dry_runs_refusals_and_idle_writes_store_nothing(api):
    before = api.scenario.version
    api.get(PODS)
    api.ok("POST", f"{PODS}?dryRun=All", pod("a"))
    api.label("cache")
    assert api.send("POST", PODS, pod("cache")).status_code == 409
    assert api.scenario.version == before


def test_a_write_after_an_undo_branches_unless_it_is_the_next_step(api, wait):
    api.ok("POST", PODS, pod("a"))
    api.tab.post("undo")
    api.ok("POST", PODS, pod("a"))
    assert not api.scenario.branches.exists()
    api.tab.post("undo")
    api.ok("POST", PODS, pod("b"))
    assert api.scenario.branches.get().tip.summary == "create pod a"


def test_versions_rise_across_an_undo_and_only_current_ones_update(api):
    stale = api.get(f"{PODS}/cache")
    highest = version_of(api.label("cache", a="b"))
    api.tab.post("undo")
    current = api.get(f"{PODS}/cache")
    assert version_of(api.get(PODS)) >= version_of(current) > highest
    assert api.send("PUT", f"{PODS}/cache", stale).status_code == 409
    current["metadata"]["labels"] = {"c": "d"}
    assert version_of(api.ok("PUT", f"{PODS}/cache", current)) > version_of(current)


def test_leases_and_events_make_no_step_and_no_branch(api):
    api.ok("POST", PODS, pod("a"))
    api.tab.post("undo")
    before = api.scenario.version
    lease = api.ok("POST", LEASES, {"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": "l"}})
    watch = api.watch(f"resourceVersion={version_of(lease)}", LEASES)
    renewed = api.ok("PUT", f"{LEASES}/l", lease | {"spec": {"holderIdentity": "me"}})
    assert api.get(f"{LEASES}/l") == renewed and watch.news() == [("MODIFIED", "l")]
    assert api.send("PUT", f"{LEASES}/l", lease).status_code == 409
    event = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": "e"}, "involvedObject": {"namespace": "default"}}
    api.ok("POST", "/api/v1/namespaces/default/events", event)
    assert api.get("/api/v1/events?fieldSelector=metadata.name=e")["items"]
    api.ok("DELETE", f"{LEASES}/l")
    assert (api.get(LEASES)["items"], api.scenario.version) == ([], before)


def test_a_write_is_marked_in_a_lab(db):
    api = Api(visit("/labs/first-taint/"))
    api.ok(
        "PATCH",
        "/api/v1/nodes/node-1",
        {"spec": {"taints": [{"key": "repair", "value": "soon", "effect": "NoSchedule"}]}},
        MERGE,
    )
    assert Attempt.objects.get().tasks_done == 1


def test_the_clock_follows_the_wall_time_however_many_ask(api, wait):
    api.ok("POST", PODS, pod("a", annotations=SLOW))
    api.ok("DELETE", f"{PODS}/a")
    watches = [api.watch("fieldSelector=metadata.name=a") for _ in range(2)]
    wait(18)
    api.tab.post("tick")
    assert [watch.news() for watch in watches] == [[], []]
    wait(2)
    assert [watch.news()[-1] for watch in watches] == [("DELETED", "a")] * 2


def test_a_client_neither_ends_a_pause_nor_plays_on_after_an_undo(api, wait):
    api.ok("POST", PODS, pod("a", annotations=SLOW))
    api.tab.post("clock", action="pause")
    api.ok("DELETE", f"{PODS}/a")
    for control in ("pause", "undo"):
        if control == "undo":
            api.tab.post("clock", action="skip")
            api.tab.post("undo")
        watch = api.watch("fieldSelector=metadata.name=a")
        watch.news()
        wait(60)
        assert (watch.first, watch.news()) == ([("ADDED", "a")], [])


def test_polling_runs_a_crash_loop_which_starts_no_clock_by_itself(api, wait):
    api.tab.run("kubectl create deployment loop --image=nginx; sim break deployment/loop crash; sleep 60")
    counts = []
    for _ in range(6):
        found = api.get(f"{PODS}?labelSelector=app=loop")["items"][0]
        counts.append(found["status"]["containerStatuses"][0]["restartCount"])
        wait(60)
    assert counts[-1] > counts[0]


def test_people_are_told_what_a_client_meant_to_do(api):
    api.ok("POST", SECRETS, {"metadata": {"name": "sh.helm.release.v1.shop.v1"}})
    api.ok("POST", "/api/v1/namespaces", {"metadata": {"name": "shop"}})
    assert "Namespace <b>shop</b> was created; Secret" in api.tab.request("GET", api.tab.base).text
    assert ">create namespace shop, create secret" in api.tab.request("GET", f"{api.tab.base}lab/make").text
