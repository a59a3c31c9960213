"""Custom resources against their CRD's schema. The messages are those of a real API server."""

import pytest

from tests.wire.support import MERGE

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
BEES = "/apis/hive.example/v1/namespaces/default/bees"
SPEC = {
    "type": "object",
    "required": ["size"],
    "properties": {
        "size": {"type": "integer", "minimum": 1, "maximum": 9, "exclusiveMaximum": True},
        "color": {"type": "string", "default": "red", "enum": ["red", "blue"]},
        "legs": {"type": "array", "items": {"type": "object", "properties": {"cm": {"type": "number"}}}},
        "tags": {"type": "object", "additionalProperties": {"type": "string"}},
        "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": True},
    },
}


def definition(spec):
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    versions = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
    spec = {"group": "hive.example", "scope": "Namespaced", "names": {"kind": "Bee", "plural": "bees"}}
    return {"metadata": {"name": "bees.hive.example"}, "spec": spec | {"versions": versions}}


def create(client, spec, schema=SPEC, query=""):
    assert client.ask("POST", CRDS, definition(schema)).code == 201
    return client.ask("POST", BEES + query, {"metadata": {"name": "b"}, "spec": spec})


def test_defaults_are_filled_in_and_unknown_fields_dropped(client):
    kept = {"size": 1, "tags": {"a": "b"}, "free": {"x": {"y": 1}}}
    answer = create(client, kept | {"color": None, "legs": [{"cm": 1, "mm": 2}]})
    assert answer.body["spec"] == kept | {"color": "red", "legs": [{"cm": 1}]}
    assert "spec.legs[0].mm" in answer.headers["Warning"]


@pytest.mark.parametrize(
    ("spec", "problem"),
    [
        ({"size": 1, "sise": 1}, 'strict decoding error: unknown field "spec.sise"'),
        ({}, "spec.size: Required value"),
        ({"size": "x"}, 'spec.size: Invalid value: "string": spec.size in body must be of type integer: "string"'),
        ({"size": 0}, "spec.size: Invalid value: 0: spec.size in body should be greater than or equal to 1"),
        ({"size": 9}, "spec.size: Invalid value: 9: spec.size in body should be less than 9"),
        ({"size": 1, "color": "x"}, 'spec.color: Unsupported value: "x": supported values: "red", "blue"'),
        ({"size": 1, "tags": {"a": 1}}, 'spec.tags.a in body must be of type string: "integer"'),
    ],
)
def test_a_wrong_value_is_refused(client, spec, problem):
    assert create(client, spec, query="?fieldValidation=Strict").body["message"].endswith(problem)


def test_a_value_from_before_a_stricter_schema_may_stay(client):
    create(client, {"size": 0}, {"type": "object", "x-kubernetes-preserve-unknown-fields": True})
    assert client.ask("PATCH", f"{CRDS}/bees.hive.example", definition(SPEC), MERGE).code == 200
    assert client.ask("PATCH", f"{BEES}/b", {"spec": {"color": "blue"}}, MERGE).code == 200
    assert client.ask("PATCH", f"{BEES}/b", {"spec": {"size": -1}}, MERGE).code == 422


def test_a_malformed_rule_counts_for_nothing(client):
    size = {"type": [], "minimum": "x", "enum": 3}
    schema = {"type": "object", "required": 1, "properties": {"size": size, "other": 3}}
    assert create(client, {"size": 1, "other": [1]}, schema).code == 201
