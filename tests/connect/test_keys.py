"""Whom a key lets in, and what holds a client back."""

import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from clustersim.client_queues import ClientQueues
from clustersim.logs import WithoutKeys
from scheduling.models import ApiKey, Scenario, Share
from scheduling.storage import cleanup, writes
from scheduling.storage.attempts import solutions_wanted
from scheduling.views import streaming
from scheduling.views.connect.access import Access
from tests.connect.support import PODS, Api, pod
from tests.views.support import embed_of, row_counts, share_path, visit

pytestmark = pytest.mark.django_db


def refusal(response):
    status = response.json()
    assert (status["kind"], status["code"]) == ("Status", response.status_code)
    return status["reason"]


def test_a_key_is_shown_once_and_can_be_withdrawn_only_by_its_owner(api):
    key = ApiKey.objects.get()
    assert api.secret not in str(ApiKey.objects.values()) + api.tab.request("GET", f"{api.tab.base}connect").text
    Api(visit()).tab.attempt("connect/withdraw", number=key.pk)
    assert api.get(PODS)["items"]
    api.tab.attempt("connect/withdraw", number=key.pk)
    assert refusal(api.send("GET", PODS)) == "Unauthorized"
    assert api.tab.request("GET", api.root + PODS).status == 401  # with the owner's cookie


def test_a_scenario_without_a_key_stores_nothing_for_clients():
    visit().run("sim node add mine")
    assert Scenario.objects.get().api is None


@pytest.mark.parametrize("headers", [{"Origin": "https://example.org"}, {"Sec-Fetch-Site": "cross-site"}])
def test_a_web_page_cannot_use_a_key(api, headers):
    assert refusal(api.send("POST", PODS, pod("a"), headers=headers)) == "Forbidden"


def test_a_shares_key_reads_the_shared_step_and_goes_with_the_share(api):
    reader = Api(visit(share_path(api.tab)))
    api.ok("DELETE", f"{PODS}/cache")
    assert reader.get(f"{PODS}/cache")["status"]["phase"] == "Running"
    assert refusal(reader.send("DELETE", f"{PODS}/batch")) == "Forbidden"
    assert Scenario.objects.count() == 1
    Share.objects.all().delete()
    assert refusal(reader.send("GET", PODS)) == "Unauthorized"


def test_an_embed_gets_no_key(api):
    assert embed_of(api.tab).attempt("connect/key").status == 403


def test_a_key_to_a_lab_is_shut_once_its_solutions_are_withheld():
    def withhold(**_):
        return True

    api = Api(visit("/labs/first-taint/"))
    assert api.get("/api/v1/nodes")["items"]
    solutions_wanted.connect(withhold)
    try:
        assert refusal(api.send("GET", PODS)) == "Forbidden"
        assert api.tab.attempt("connect/key").status == 403
    finally:
        solutions_wanted.disconnect(withhold)


def test_a_scenario_that_a_client_reads_is_in_use_and_takes_its_keys_along(api):
    api.get(PODS)
    long_ago, before = timezone.now() - timedelta(days=9), timezone.now() - timedelta(days=1)
    Scenario.objects.update(updated=long_ago)
    assert not cleanup.abandoned_scenarios(before).exists()
    ApiKey.objects.update(used=long_ago)
    assert cleanup.clean_up(before)[0] == 1
    assert "ApiKey" not in row_counts()


def test_deleting_a_scenario_takes_its_keys_along(api):
    writes.delete(api.scenario)
    assert refusal(api.send("GET", PODS)) == "Unauthorized"


def test_limits_are_statuses_and_those_that_pass_say_when_to_try_again(api, limit):
    limit(changes=2, steps=0)
    assert [refusal(api.send("POST", PODS, pod("a"))) for _ in range(2)] == ["Forbidden"] * 2
    with streaming.counted([Access.of(api.secret).holder] * 120):
        for response in (api.send("POST", PODS, pod("a")), api.send("GET", f"{PODS}?watch=1")):
            assert (refusal(response), response["Retry-After"]) == ("TooManyRequests", "2")
    assert refusal(api.send("POST", PODS, headers={"Content-Length": "999999999"})) == "RequestEntityTooLarge"


def test_a_fault_is_a_status_and_its_log_has_no_key(api, monkeypatch, caplog):
    def fail(*_):
        raise ValueError(f"while reading {api.root}")

    monkeypatch.setattr("scheduling.wire.calls.parse", fail)
    with caplog.at_level(logging.ERROR):
        assert refusal(api.send("GET", f"{PODS}/%0a")) == "InternalError"
    log = "".join(map(WithoutKeys().format, caplog.records))
    assert "ValueError" in log and api.secret not in log


def test_a_keys_writes_queue_together_but_not_with_its_lease_its_reads_or_another_key(rf):
    queues = ClientQueues()
    binding = queues.of(rf.post(f"/k8s/one{PODS}/a/binding"))
    assert queues.of(rf.delete(f"/k8s/one{PODS}/b")) is binding
    lease = rf.put("/k8s/one/apis/coordination.k8s.io/v1/namespaces/default/leases/l")
    assert binding not in map(queues.of, (lease, rf.get(f"/k8s/one{PODS}"), rf.post(f"/k8s/two{PODS}")))
