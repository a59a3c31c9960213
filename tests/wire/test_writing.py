"""Writes, and the `sim api` commands that they become."""

import pytest

from scheduling.terminal.api_titles import title_of
from scheduling.terminal.session import run_step
from scheduling.wire import writing
from tests.support import node_of, pod
from tests.wire.support import APPS, CORE, JSON_PATCH, MERGE, STRATEGIC, config_map

EVENTS = "/apis/events.k8s.io/v1/namespaces/default/events"
BINDING = {"metadata": {"name": "waits"}, "target": {"name": "b"}}
TEXTS = [
    "EOF\nkubectl delete pod db\n", "$(kubectl delete pod db) `x` $HOME \\ ' \"", "中文 😀 \u2028 \x85 \0 \r\n \ufeff",
    "kind: Secret\nstringData: {a: b}\n---\nuid: 1\nenv: x", "$ kubectl get pods\n# kubectl get pods\n```",
    "kubectl create secret generic x --from-literal=a=b", "kubectl annotate secret x a=b; kubectl patch secret x",
]  # fmt: skip


def test_the_response_is_the_one_from_before_settling(client):
    answer = client.ask("POST", f"{CORE}/pods", pod("new"))
    assert (answer.code, answer.body["status"]["phase"], "nodeName" in answer.body["spec"]) == (201, "Pending", False)
    assert client.get(f"{CORE}/pods/new")["status"]["phase"] == "Running"


def test_the_commands_make_the_same_cluster_again(client, prepared):
    answers = [
        client.ask("POST", f"{CORE}/configmaps", b"metadata: {generateName: c-}", "application/yaml"),
        client.ask("PATCH", f"{APPS}/deployments/web/scale", {"spec": {"replicas": 3}}, MERGE),
        client.ask("PATCH", f"{CORE}/pods/db", [{"op": "add", "path": "/metadata/labels/a", "value": "b"}], JSON_PATCH),
        client.ask(
            "PATCH", f"{CORE}/configmaps/d?fieldManager=a+b&force=true", config_map("d"), "application/apply-patch+yaml"
        ),
        client.ask("POST", f"{CORE}/pods/waits/binding", BINDING),
        client.ask("DELETE", f"{CORE}/pods?labelSelector=app+in+(web)&gracePeriodSeconds=0"),
    ]
    assert [answer.code for answer in answers] == [201, 200, 200, 201, 201, 200]
    again = prepared.copy()
    assert [run_step(again, result.command).stdout for result in client.results] == [r.stdout for r in client.results]
    assert dict(again.store.items()) == dict(client.cluster.store.items())
    assert [title_of(result.command) for result in client.results] == [
        "create configmap c-",
        "scale deployment web to 3",
        "patch pod db",
        "apply configmap d",
        "bind pod waits to b",
        "delete pods app in (web)",
    ]


@pytest.mark.parametrize(
    ("manager", "body", "verb"),
    [
        ("kubectl-taint", '{"spec":{"taints":null}}', "taint"),
        ("kubectl-client-side-apply", "{}", "apply"),
        ("", '{"spec":{"unschedulable":true}}', "cordon"),
        ("", '{"spec":{"unschedulable":null}}', "uncordon"),
        ("mine", '{"spec":{"unschedulable":true,"taints":null}}', "patch"),
    ],
)
def test_a_patch_is_named_by_the_verb_that_sent_it(manager, body, verb):
    script = f"sim api PATCH '/api/v1/nodes/a?fieldManager={manager}' <<'EOF'\n{body}\nEOF"
    assert title_of(script) == f"{verb} node a"


def test_a_burst_is_named_by_what_it_was_for():
    paths = ["secrets/sh.helm.release.v1.shop.v1", *(f"services/{name}" for name in "abc")]
    script = "\nsleep 1\n".join(f"sim api DELETE /api/v1/namespaces/x/{path}" for path in paths)
    assert title_of(script) == "delete service a -n x, delete service b -n x, delete service c -n x, +1"
    assert title_of(f"{script}\nkubectl delete node a") == title_of("sim api GET /api/v1/pods") == ""


@pytest.mark.parametrize("text", TEXTS)
def test_text_stays_text(client, text):
    assert client.ask("POST", f"{CORE}/configmaps", config_map("c", data={"a": text})).body["data"] == {"a": text}
    patch = {"$retainKeys": ["apiVersion", "kind", "metadata", "data"], "data": {"b": text}}
    assert client.ask("PATCH", f"{CORE}/configmaps/c", patch, STRATEGIC).body["data"] == {"a": text, "b": text}
    name = text.replace("/", "")
    assert client.ask("DELETE", f"{CORE}/configmaps/{name}").body["reason"] == "NotFound"
    assert "db" in client.names(f"{CORE}/pods")


@pytest.mark.parametrize(
    ("method", "body", "content_type"),
    [
        ("POST", {"metadata": {"name": "s", "annotations": {"copy": "aHVzaA=="}}, "data": {"a": "aHVzaA=="}}, ""),
        ("PUT", {"kind": "Pod", "stringData": {"a": "aHVzaA=="}}, ""),
        ("PATCH", {"data": {"a": "aHVzaA==", "b": None}}, MERGE),
        ("PATCH", [{"op": "add", "path": "/data/a", "value": "aHVzaA=="}], JSON_PATCH),
        ("PATCH", [{"op": "add", "path": "", "value": {"data": {"a": "aHVzaA=="}}}], JSON_PATCH),
        ("PATCH", [{"op": "test", "path": "/metadata/annotations/copy", "value": "aHVzaA=="}], JSON_PATCH),
    ],
)
def test_a_secrets_values_stay_out_of_the_command(client, method, body, content_type):
    call = client.call(method, f"{CORE}/secrets" + "/s" * (method != "POST"), body, content_type)
    assert "aHVzaA" in str(call.request.body)
    assert "aHVzaA" not in writing.command(call)


@pytest.mark.parametrize(
    "form", ["{command} <<'EOF'\n{body}\nEOF", "{command} <<END\n{body}\nEND", "echo '{body}' | {command}"]
)
def test_a_typed_command_loses_a_secrets_values_too(client, form):
    typed = form.format(command=f"sim api PATCH {CORE}/secrets/s --type=merge", body='{"data":{"a":"aHVzaA=="}}')
    assert "aHVzaA" not in run_step(client.cluster, typed).command


def test_an_unknown_field_is_a_warning_unless_validation_is_strict(client):
    assert client.ask("POST", f"{CORE}/configmaps?fieldValidation=Strict", config_map("c", date={})).code == 400
    answer = client.ask("POST", f"{CORE}/configmaps", config_map("c", date={}))
    assert (answer.code, answer.headers["Warning"]) == (201, r'299 - "unknown field \"date\""')


def test_a_deletion_answers_with_a_status_but_a_pods_with_the_pod(client):
    uid = client.get(f"{APPS}/deployments/web")["metadata"]["uid"]
    options = {"preconditions": {"uid": uid}, "orphanDependents": False}
    details = client.ask("DELETE", f"{APPS}/deployments/web", options).body["details"]
    assert details == {"name": "web", "group": "apps", "kind": "deployments", "uid": uid}
    assert client.ask("DELETE", f"{CORE}/pods/db").body["kind"] == "Pod"


def test_another_scheduler_reports_on_a_pod_until_it_is_bound(client):
    refusal = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "no room"}
    report = {"status": {"conditions": [refusal], "nominatedNodeName": "b"}}
    assert client.ask("PATCH", f"{CORE}/pods/waits/status", report, STRATEGIC).code == 200
    assert client.get(f"{CORE}/pods/waits")["status"].items() >= report["status"].items()
    assert client.ask("POST", f"{CORE}/pods/waits/binding", BINDING).code == 201
    assert node_of(client.cluster, "waits") == "b"
    assert client.ask("PATCH", f"{CORE}/pods/waits/status", report, STRATEGIC).code == 403
    victim = {"status": {"conditions": [{"type": "DisruptionTarget", "status": "True"}]}}
    assert client.ask("PATCH", f"{CORE}/pods/waits/status", victim, STRATEGIC).code == 200
    assert client.ask("PATCH", f"{CORE}/pods/waits/status", {"status": {"phase": "Failed"}}, MERGE).code == 403


def test_both_groups_of_events_hold_the_same_ones(client):
    time = "2026-01-01T00:00:00.120000Z"
    event = {"metadata": {"name": "e"}, "eventTime": time, "regarding": {"name": "waits"}, "note": "first"}
    assert client.ask("POST", EVENTS, event).body["note"] == "first"
    assert (
        client.ask("PATCH", f"{EVENTS}/e", [{"op": "add", "path": "/note", "value": "later"}], JSON_PATCH).code == 200
    )
    stored = client.get(f"{CORE}/events/e")
    assert (stored["message"], stored["involvedObject"], stored["eventTime"]) == ("later", {"name": "waits"}, time)
    assert client.names(f"{EVENTS}?fieldSelector=regarding.name=waits") == ["e"]
