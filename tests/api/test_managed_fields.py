"""Server-side apply as a client of the API sees it. The `apply-*` recordings cover kubectl's side."""

import pytest

from scheduling.engine.api.handlers import handle
from scheduling.engine.api.objects import Key
from scheduling.engine.api.protocol import ApiRequest
from scheduling.terminal.exporting import manifests_text
from scheduling.terminal.session import run_step
from tests.support import cluster_of, run

WEB = Key("Deployment", "default", "web")
MAP = Key("ConfigMap", "default", "c")
SCALE = {"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": {"name": "web"}, "spec": {"replicas": 2}}


def config(**data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}, "data": data}


def web(replicas=1):
    template = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "c", "image": "nginx"}]}}
    spec = {"replicas": replicas, "selector": {"matchLabels": {"a": "b"}}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec}


def apply(cluster, key, body, manager="a", **options):
    response = handle(cluster, ApiRequest("patch", key, body, patch_type="apply", field_manager=manager, **options))
    cluster.settle()
    return response


def managers(cluster, key):
    return [entry["manager"] for entry in cluster.store.get(key)["metadata"].get("managedFields", ())]


@pytest.fixture
def cluster():
    return cluster_of("n")


def test_an_apply_creates_and_the_same_one_again_writes_nothing(cluster):
    assert apply(cluster, WEB, web()).code == 201
    stored = cluster.store.get(WEB)
    cluster.advance(5)
    assert apply(cluster, WEB, web()).code == 200
    assert cluster.store.get(WEB) is stored


def test_a_shared_field_goes_when_its_last_owner_drops_it(cluster):
    apply(cluster, MAP, config(x="1", y="1"))
    apply(cluster, MAP, config(x="1"), "b")
    assert apply(cluster, MAP, config(z="1")).body["data"] == {"x": "1", "z": "1"}
    assert apply(cluster, MAP, config(w="1"), "b").body["data"] == {"w": "1", "z": "1"}


def test_a_conflict_is_a_status_with_causes_and_force_takes_the_field(cluster):
    apply(cluster, MAP, config(x="1"))
    refused = apply(cluster, MAP, config(x="2"), "b")
    assert (refused.code, refused.body["reason"]) == (409, "Conflict")
    cause = {"reason": "FieldManagerConflict", "message": 'conflict with "a"', "field": ".data.x"}
    assert refused.body["details"] == {"causes": [cause]}
    assert apply(cluster, MAP, config(x="2"), "b", force=True).body["data"] == {"x": "2"}
    assert managers(cluster, MAP) == ["b"]


def test_a_scale_can_be_applied(cluster):
    apply(cluster, WEB, web())
    assert apply(cluster, WEB, SCALE, "b", subresource="scale").code == 409
    assert apply(cluster, WEB, SCALE, "b", subresource="scale", force=True).body["spec"] == {"replicas": 2}
    assert 'conflict with "b" with subresource "scale": .spec.replicas' in apply(cluster, WEB, web()).body["message"]


@pytest.mark.parametrize(
    ("body", "manager", "code"),
    [
        (config(), "", 422),
        (config(), "a" * 129, 422),
        (config() | {"metadata": {"name": "other"}}, "a", 400),
        (config() | {"metadata": {"name": "c", "managedFields": []}}, "a", 400),
        (config() | {"apiVersion": "v2"}, "a", 400),
        (config() | {"data": ["x"]}, "a", 500),
        (config() | {"metadata": {"name": "c", "ownerReferences": [None]}}, "a", 500),
        ("text", "a", 400),
    ],
)
def test_a_bad_apply_is_refused(cluster, body, manager, code):
    assert apply(cluster, MAP, body, manager).code == code
    assert cluster.store.get(MAP) is None


def test_an_object_has_no_owners_until_it_is_applied_on_the_server(cluster):
    run(cluster, "kubectl create configmap c --from-literal=x=1", "kubectl label configmap c a=b")
    assert managers(cluster, MAP) == []
    assert "before-first-apply" in apply(cluster, MAP, config(x="2")).body["message"]


def test_the_oldest_updaters_are_merged(cluster):
    apply(cluster, MAP, config(x="1"))
    run(cluster, *(f"kubectl label configmap c k{index}=v --field-manager=m{index:02}" for index in range(12)))
    assert managers(cluster, MAP) == ["a", "ancient-changes", *(f"m{index:02}" for index in range(3, 12))]


def test_owners_are_left_out_of_exports_and_the_editor_and_outlast_a_replace(cluster):
    apply(cluster, MAP, config(x="1"))
    assert "managedFields" not in manifests_text(cluster) + run_step(cluster, "kubectl edit configmap c").edit.text
    run(cluster, "kubectl get configmap c -o yaml | kubectl replace -f -")
    assert managers(cluster, MAP) == ["a"]
