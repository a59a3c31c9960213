"""What a watch tells, from wherever it starts."""

import pytest

from scheduling.engine.api.errors import ApiError
from tests.connect.support import PODS, pod, version_of

MINE = "labelSelector=by=me"


def test_a_watch_goes_on_from_a_list_and_from_each_of_its_own_events(api):
    for name in "abc":
        api.ok("POST", PODS, pod(name, labels={"by": "me"}))
    listed = version_of(api.get(PODS))
    api.tab.run("kubectl delete pod a b; kubectl run b --image=nginx -l by=me; kubectl annotate pod c x=y")
    api.label("c", by="you")
    watch = api.watch(f"{MINE}&resourceVersion={listed}")
    assert sorted(watch.first) == [("ADDED", "b"), *(("DELETED", name) for name in "abc"), ("MODIFIED", "c")]
    assert watch.first.index(("DELETED", "b")) < watch.first.index(("ADDED", "b"))
    versions = [version_of(event["object"]) for event in watch.events]
    assert versions == sorted(set(versions)) and versions[0] > listed
    for count, version in enumerate(versions, 1):
        assert api.watch(f"{MINE}&resourceVersion={version}").first == watch.first[count:]


def test_what_came_and_went_within_a_burst_is_told(api):
    watch = api.watch(MINE)
    api.ok("POST", PODS, pod("a", labels={"by": "me"}))
    api.ok("DELETE", f"{PODS}/a")
    assert watch.news() == [("ADDED", "a"), ("DELETED", "a")]


def test_an_objects_own_version_starts_a_watch_however_old(api):
    created, old = api.ok("POST", PODS, pod("a")), api.get(f"{PODS}/cache")
    for number in range(12):
        api.tab.run(f"kubectl create configmap c{number}")
    api.label("cache", by="me")
    for obj in (created, old):
        name = obj["metadata"]["name"]
        assert api.watch(f"fieldSelector=metadata.name={name}&resourceVersion={version_of(obj)}").first == [
            ("MODIFIED", name)
        ]


def test_a_watch_that_could_miss_a_deletion_has_expired(api):
    api.ok("POST", PODS, pod("a"))
    listed = version_of(api.get(PODS))
    api.ok("DELETE", f"{PODS}/a")
    for number in range(11):
        api.label("cache", n=str(number))
    with pytest.raises(ApiError, match="too old"):
        api.watch(f"resourceVersion={listed}")


def test_an_undo_makes_watchers_list_again_and_a_redo_does_not(api):
    api.ok("POST", PODS, pod("a", labels={"by": "me"}))
    watch, listed = api.watch(MINE), version_of(api.get(PODS))
    api.tab.post("undo")
    for go_on in (watch.news, lambda: api.watch(f"resourceVersion={listed}")):
        with pytest.raises(ApiError) as raised:
            go_on()
        assert raised.value.code == 410
    watch = api.watch(f"{MINE}&resourceVersion={version_of(api.get(PODS))}")
    api.tab.post("redo")
    assert watch.news() == [("ADDED", "a")]


def test_initial_events_end_with_a_bookmark(api):
    query = "fieldSelector=metadata.name=cache&sendInitialEvents=true&allowWatchBookmarks=true"
    watch = api.watch(f"{query}&resourceVersionMatch=NotOlderThan")
    assert watch.first == [("ADDED", "cache"), ("BOOKMARK", None)]
    assert watch.events[1]["object"]["metadata"] == {
        "resourceVersion": api.get(PODS)["metadata"]["resourceVersion"],
        "annotations": {"k8s.io/initial-events-end": "true"},
    }
    bad = (query, "resourceVersion=x", "labelSelector=%21%21", "timeoutSeconds=x")
    assert [api.send("GET", f"{PODS}?watch=1&{each}").status_code for each in bad] == [422, 422, 400, 400]
