"""The times that are sent to clients that count ages from their own clock."""

import json
from datetime import datetime

import pytest

from scheduling.wire import calls, reading, replies
from tests.support import run
from tests.wire.support import CORE, TABLE

PRESENT = datetime.fromisoformat("2030-06-01T12:00:00Z").timestamp()
K9S = {"User-Agent": "k9s/v0.50"}


def call_to(client, path, headers):
    return calls.parse(client.cluster, "GET", path, "", headers, b"", lambda: PRESENT)


def read(client, path, headers=K9S):
    return json.loads(reading.answer(client.cluster, call_to(client, path, headers)).body)


def age(stamp):
    return PRESENT - datetime.fromisoformat(stamp).timestamp()


@pytest.fixture
def aged(client):
    run(client.cluster, "kubectl run new --image=nginx")
    run(client.cluster, "sleep 88")
    assert client.get(f"{CORE}/pods/new", TABLE)["rows"][0]["cells"][4] == "90s"
    return client


@pytest.mark.parametrize("headers", [K9S, {"User-Agent": "kubectl/v1.34", "Kubectl-Command": "kubectl describe"}])
def test_they_count_the_age_that_get_shows(aged, headers):
    pod = read(aged, f"{CORE}/pods/new", headers)
    started = pod["status"]["containerStatuses"][0]["state"]["running"]["startedAt"]
    assert age(pod["metadata"]["creationTimestamp"]) == age(pod["status"]["startTime"]) == age(started) == 90
    assert pod in read(aged, f"{CORE}/pods", headers)["items"]
    assert min(age(event["lastTimestamp"]) for event in read(aged, f"{CORE}/events", headers)["items"]) == 90
    row = read(aged, f"{CORE}/pods/new", headers | {"Accept": TABLE})["rows"][0]
    assert (row["cells"][4], row["object"]["metadata"]) == ("90s", pod["metadata"])
    stored = aged.get(f"{CORE}/pods/new")
    assert (
        json.loads(replies.watch_event(aged.cluster, call_to(aged, f"{CORE}/pods", headers), "ADDED", stored))["object"]
        == pod
    )


def test_other_clients_get_the_clusters_times(aged):
    headers = {"User-Agent": "kubectl/v1.34", "Kubectl-Command": "kubectl diff"}
    assert read(aged, f"{CORE}/pods/new", headers) == aged.get(f"{CORE}/pods/new")


def test_moved_times_that_come_back_change_nothing(aged):
    before = aged.get(f"{CORE}/pods/new")
    assert aged.ask("PUT", f"{CORE}/pods/new", read(aged, f"{CORE}/pods/new")).body == before


def test_a_clients_own_time_stays(client):
    event = {"metadata": {"name": "e"}, "eventTime": "2030-06-01T11:59:55.000000Z", "involvedObject": {"name": "db"}}
    assert client.ask("POST", f"{CORE}/events", event).code == 201
    assert age(read(client, f"{CORE}/events/e")["eventTime"]) == 5
