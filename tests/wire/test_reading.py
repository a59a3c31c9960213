"""Reads, and what the server says of itself."""

import json
import re

import pytest
import yaml

from scheduling.wire import discovery, reading, replies
from tests.support import run
from tests.wire.support import APPS, CORE, MERGE, STRATEGIC, TABLE, config_map

ANY_OBJECT = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
CRD = {
    "metadata": {"name": "bees.hive.example"},
    "spec": {
        "group": "hive.example",
        "scope": "Namespaced",
        "names": {"kind": "Bee", "plural": "bees"},
        "versions": [
            {"name": name, "served": True, "storage": name == "v2", "schema": {"openAPIV3Schema": ANY_OBJECT}}
            for name in ("v1", "v2")
        ],
    },
}


def test_both_forms_of_discovery_list_the_same_resources_and_each_can_be_listed(client):
    older, newer = set(), set()
    versions = [each["groupVersion"] for group in client.get("/apis")["groups"] for each in group["versions"]]
    for root in ("/api/v1", *(f"/apis/{version}" for version in versions)):
        for resource in client.get(root)["resources"]:
            older.add(f"{root}/{resource['name']}")
            if "list" in resource["verbs"]:
                assert client.get(f"{root}/{resource['name']}")["kind"] == f"{resource['kind']}List"
    for start in ("/api", "/apis"):
        for group in client.get(start, discovery.AGGREGATED)["items"]:
            for version in group["versions"]:
                root = f"{start}/{group['metadata']['name']}/{version['version']}".replace("//", "/")
                for resource in version["resources"]:
                    path = f"{root}/{resource['resource']}"
                    newer |= {path, *(f"{path}/{part['subresource']}" for part in resource["subresources"])}
    assert older == newer >= {"/api/v1/pods/eviction", "/apis/apps/v1/deployments/scale"}


def test_an_openapi_document_holds_all_that_it_refers_to_with_the_keys_of_strategic_patches(client):
    document = client.get(client.get("/openapi/v3")["paths"]["apis/apps/v1"]["serverRelativeURL"])
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))) == set(schemas)
    containers = schemas["io.k8s.api.core.v1.PodSpec"]["properties"]["containers"]
    assert (containers["type"], containers["x-kubernetes-patch-merge-key"]) == ("array", "name")
    patch = document["paths"]["/apis/apps/v1/namespaces/{namespace}/deployments/{name}"]["patch"]
    assert "fieldValidation" in [each["name"] for each in patch["parameters"]]


def test_a_custom_resource_is_served_in_each_of_its_versions(client):
    assert client.ask("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", CRD).code == 201
    first, second = (f"/apis/hive.example/{version}/namespaces/default/bees" for version in ("v1", "v2"))
    assert client.ask("POST", first, {"metadata": {"name": "maya"}, "spec": {"wings": 4}}).code == 201
    assert client.ask("PATCH", f"{second}/maya/status", {"status": {"flies": True}, "spec": None}, MERGE).code == 200
    (bee,) = client.get(second)["items"]
    assert (bee["apiVersion"], bee["spec"], bee["status"]) == ("hive.example/v2", {"wings": 4}, {"flies": True})
    assert client.ask("PATCH", f"{first}/maya", {}, STRATEGIC).code == 415
    assert "example.hive.v1.Bee" in client.get("/openapi/v3/apis/hive.example/v1")["components"]["schemas"]


def test_pages_give_each_object_once_although_an_earlier_one_has_gone(client):
    everything = client.names(f"{CORE}/pods")
    first = client.get(f"{CORE}/pods?limit=3")
    assert (len(first["items"]), first["metadata"]["remainingItemCount"]) == (3, 1)
    run(client.cluster, "kubectl delete pod db")
    last = client.get(f"{CORE}/pods?limit=3&continue={first['metadata']['continue']}")
    assert [obj["metadata"]["name"] for obj in first["items"] + last["items"]] == everything
    assert "continue" not in last["metadata"]


def test_selectors_are_read_from_the_query(client):
    assert client.names("/api/v1/pods?labelSelector=tier+in+%28db%29") == ["db"]
    assert client.names("/api/v1/pods?fieldSelector=spec.nodeName%3D") == ["waits"]


@pytest.mark.parametrize(("asked", "kind"), [("", "PartialObjectMetadata"), ("Object", "Pod"), ("None", None)])
def test_a_tables_rows_hold_as_much_of_their_objects_as_was_asked(client, asked, kind):
    table = client.get(f"{CORE}/pods/db?includeObject={asked}", TABLE)
    (row,) = table["rows"]
    assert [column["name"] for column in table["columnDefinitions"][:3]] == ["Name", "Ready", "Status"]
    assert (row["cells"][:3], row["object"] and row["object"]["kind"]) == (["db", "1/1", "Running"], kind)


def test_objects_come_as_metadata_only_or_as_yaml(client):
    listed = client.get(f"{CORE}/pods", "application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io")
    assert {field for obj in listed["items"] for field in obj} == {"apiVersion", "kind", "metadata"}
    assert yaml.safe_load(client.get(f"{CORE}/pods/db", "application/yaml")) == client.get(f"{CORE}/pods/db")


def test_a_watch_event_has_the_form_that_its_watch_asked_for(client):
    call = client.call("GET", f"{CORE}/pods?watch=true&limit=1", accept=TABLE)
    pods = reading.watched(client.cluster, call)
    event = json.loads(replies.watch_event(client.cluster, call, "ADDED", pods[0]))
    assert (call.is_watch, len(pods), event["object"]["rows"][0]["cells"][0]) == (True, 4, "db")


def test_reads_and_dry_runs_leave_the_cluster_as_it_was(client):
    before = dict(client.cluster.store.items()), client.cluster.spent
    assert client.ask("POST", f"{CORE}/configmaps?dryRun=All", config_map("c")).code == 201
    assert client.ask("DELETE", f"{CORE}/pods/db", {"dryRun": ["All"]}).code == 200
    assert client.ask("DELETE", f"{CORE}/pods?dryRun=All").code == 200
    assert client.ask("POST", f"{CORE}/pods/db/eviction?dryRun=All", {"metadata": {"name": "db"}}).code == 201
    assert client.get(f"{APPS}/deployments/web/scale")["spec"] == {"replicas": 2}
    assert (dict(client.cluster.store.items()), client.cluster.spent) == before


def test_a_log_is_what_the_terminal_prints(client):
    printed = run(client.cluster, "kubectl logs db --timestamps").stdout
    assert client.get(f"{CORE}/pods/db/log?timestamps=true") == printed != ""
    assert client.get(f"{CORE}/pods/db/log?tailLines=0") == client.get(f"{CORE}/pods/waits/log") == ""


@pytest.mark.parametrize(
    ("verb", "may_write", "allowed"), [("delete", True, True), ("delete", False, False), ("list", False, True)]
)
def test_an_access_review_tells_what_the_key_may_do(client, verb, may_write, allowed):
    review = {"spec": {"resourceAttributes": {"verb": verb, "resource": "pods"}}}
    call = client.call("POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", review)
    assert json.loads(reading.answer(client.cluster, call, may_write).body)["status"] == {"allowed": allowed}


def test_a_scale_has_its_own_columns(client):
    table = client.get(f"{APPS}/deployments/web/scale", TABLE)
    assert [column["name"] for column in table["columnDefinitions"]] == ["Name", "Desired", "Available", "Age"]
    assert table["rows"][0]["cells"][:3] == ["web", 2, 2]


def test_the_clusters_own_events_have_an_event_time_in_the_newer_group(client):
    found = client.get("/apis/events.k8s.io/v1/events")["items"]
    assert found and all(event["eventTime"] == event["deprecatedFirstTimestamp"][:-1] + ".000000Z" for event in found)
