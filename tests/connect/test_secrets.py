"""A Secret's values: whole for the scenario's own clients, and nowhere else."""

import pytest

from scheduling.models import Entry, Resource, Step
from scheduling.models.fields import unpack
from tests.connect.support import MERGE, SECRETS, Api
from tests.views.support import share_path, visit

ONE, TWO = "Zmlyc3Qtc2VjcmV0", "c2Vjb25kLXNlY3JldA=="
ADDRESS = f"{SECRETS}/login"


def secret(**fields):
    metadata = {"name": "login", "annotations": {"note": "noted-secret"}}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, **fields}


@pytest.fixture
def api(api, wait):
    assert api.ok("POST", SECRETS, secret(stringData={"a": "first-secret"}))["data"] == {"a": ONE}
    wait(5)
    return api


@pytest.mark.parametrize(
    ("query", "type_", "patch"),
    [
        ("", MERGE, {"data": {"b": TWO}}),
        (
            "",
            "application/json-patch+json",
            [{"op": "test", "path": "/data/a", "value": ONE}, {"op": "add", "path": "/data/b", "value": TWO}],
        ),
        ("?fieldManager=other", "application/apply-patch+yaml", secret(data={"b": TWO})),
    ],
)
def test_a_patch_keeps_the_other_values_and_undo_and_redo_bring_each_back(api, query, type_, patch):
    assert api.ok("PATCH", ADDRESS + query, patch, type_)["data"] == {"a": ONE, "b": TWO}
    api.tab.post("undo")
    assert api.get(SECRETS)["items"][0]["data"] == {"a": ONE}
    api.tab.post("redo")
    found = api.get(ADDRESS)
    assert (found["data"], found["metadata"]["annotations"]) == ({"a": ONE, "b": TWO}, {"note": "noted-secret"})


def test_a_new_value_alone_is_a_change_and_a_dry_run_is_none(api):
    watch = api.watch("", SECRETS)
    assert api.ok("PUT", f"{ADDRESS}?dryRun=All", secret(data={"a": TWO}))["data"] == {"a": TWO}
    assert (watch.news(), api.scenario.secret_values.count()) == ([], 1)
    api.ok("PUT", ADDRESS, secret(data={"a": TWO}))
    assert (watch.news(), watch.events[-1]["object"]["data"]) == ([("MODIFIED", "login")], {"a": TWO})


def test_no_history_share_or_copy_has_them(api):
    api.ok("PATCH", ADDRESS, {"data": {"b": TWO}}, MERGE)
    assert "Only your own tools can read" in api.tab.open(api.tab.base).text
    kept = [(step.outcome, unpack(bytes(step.records))) for step in Step.objects.all()]
    kept += [list(Entry.objects.values()), list(Resource.objects.values())]
    reader = Api(visit(share_path(api.tab)))
    api.tab.post("fork")
    for other in (reader, Api(api.tab)):
        kept.append(found := other.get(ADDRESS))
        assert found["data"] == {"a": "", "b": ""}
    assert [value for value in (ONE, TWO, "first-secret", "noted-secret") if value in str(kept)] == []


def test_values_are_checked_and_count_towards_the_historys_size(api, limit):
    def status(**fields):
        return api.send("PUT", ADDRESS, secret(**fields)).status_code

    assert [status(data={"a": "no base64"}), status(data=[1]), status(stringData={"a": "x" * 2**20 + "x"})] == [
        400,
        400,
        422,
    ]
    assert [status(data={"a": ONE}, immutable=True), status(data={"a": TWO}, immutable=True)] == [200, 422]
    limit(scenario_bytes=api.scenario.size + 5_000)
    large = secret(stringData={"a": str(list(range(9_000)))}) | {"metadata": {"name": "large"}}
    assert api.send("POST", SECRETS, large).status_code == 403
