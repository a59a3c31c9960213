import json
import random

import pytest

from scheduling.engine.api.errors import ApiError, SimulatorLimit
from scheduling.engine.api.objects import Key, clone, key_of, node_key
from scheduling.engine.api.pods import origins_key
from scheduling.manifests.yaml_text import load_documents, load_one
from tests.support import CASES, cluster_of

POD = """
apiVersion: v1
kind: Pod
metadata: {name: web, finalizers: [example.com/hold]}
spec: {containers: [{name: main, image: nginx, resources: {limits: {cpu: 0.5}}}]}
"""
ODD_VALUES = [None, "", "x", "50%", "1e999", 0, -1, 3, 2**31 - 1, 2**62, 1.5, True, [], {}, [None], [{}], {"a": "b"}]


@pytest.fixture
def cluster():
    return cluster_of("node-a")


def test_a_request_copied_from_its_limit_is_remembered_until_a_finalizer_lets_the_pod_go(cluster):
    key = key_of(cluster.api.create(load_one(POD)))
    cluster.api.delete(key)
    assert cluster.store.get(origins_key(key)) == {"main": {"cpu": "limit"}}
    cluster.api.patch(key, {"metadata": {"finalizers": None}})
    assert (cluster.store.get(key), cluster.store.get(origins_key(key))) == (None, None)


def test_a_dry_run_changes_nothing(cluster):
    before = dict(cluster.store.items())
    assert cluster.api.create(load_one(POD), dry_run=True)["status"]["qosClass"] == "Burstable"
    assert dict(cluster.store.items()) == before


def test_a_secret_keeps_only_its_keys(cluster):
    applied = {"kubectl.kubernetes.io/last-applied-configuration": '{"stringData":{"pin":"hunter2"}}'}
    meta = {"name": "s", "annotations": applied}
    cluster.api.create({"apiVersion": "v1", "kind": "Secret", "metadata": meta, "stringData": {"pin": "hunter2"}})
    stored = cluster.api.get(Key("Secret", "default", "s"))
    assert (stored["data"], "hunter2" in json.dumps(stored)) == ({"pin": ""}, False)


def test_an_extended_resource_patched_into_capacity_is_offered(cluster):
    patch = [{"op": "add", "path": "/status/capacity/example.com~1dongle", "value": "4"}]
    node = cluster.api.patch(node_key("node-a"), patch, "json", subresource="status")
    assert node["status"]["allocatable"]["example.com/dongle"] == "4"


def test_a_million_replicas_are_refused_at_once(cluster):
    template = {"metadata": {"labels": {"app": "a"}}, "spec": load_one(POD)["spec"]}
    spec = {"replicas": 10**6, "template": template}
    with pytest.raises(SimulatorLimit, match="This simulator holds at most 10000 pods"):
        cluster.api.create(
            {"apiVersion": "v1", "kind": "ReplicationController", "metadata": {"name": "a"}, "spec": spec}
        )


def recorded_manifests():
    files = [
        text for case in sorted(CASES.glob("*.yaml")) for text in load_one(case.read_text()).get("files", {}).values()
    ]
    return [each.value for text in files if text.startswith("apiVersion") for each in load_documents(text)]


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


def test_a_mangled_manifest_is_refused_or_settles(cluster):
    chance, manifests, outcomes = random.Random(1), recorded_manifests(), set()
    for _ in range(1500):
        manifest, trial = clone(chance.choice(manifests)), cluster.copy()
        holder, key = chance.choice(list(slots(manifest)))
        holder[key] = clone(chance.choice(ODD_VALUES))
        try:
            created = trial.api.create(manifest)
        except ApiError as error:
            outcomes.add(error.reason)
        else:
            trial.settle()
            trial.api.delete(key_of(created))
            trial.settle()
            outcomes.add("accepted")
    assert outcomes >= {"accepted", "BadRequest", "Invalid"}
