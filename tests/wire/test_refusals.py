"""Whatever is sent, the answer is a Status. The codes are those of the real API server."""

import pytest

from tests.support import pod
from tests.wire.support import APPS, CORE, JSON_PATCH, MERGE, config_map

PROTOBUF = "application/vnd.kubernetes.protobuf"
STALE = {"name": "db", "resourceVersion": "1"}


@pytest.mark.parametrize(
    ("request_", "code", "words"),
    [
        (("GET", "/apis/none/v1"), 404, "could not find"),
        (("GET", "/api/v1/namespaces/default/nodes"), 404, "could not find"),
        (("GET", f"{CORE}/pods/db/none"), 404, "could not find"),
        (("POST", "/api"), 405, "does not allow"),
        (("POST", "/api/v1/pods", pod("x")), 405, "does not allow"),
        (("PUT", f"{CORE}/pods", pod("x")), 405, "does not allow"),
        (("DELETE", "/api/v1/namespaces"), 405, "does not allow"),
        (("POST", f"{CORE}/pods", b"{"), 400, "unrecognized"),
        (("POST", f"{CORE}/pods", b"[" * 100_000), 400, "unrecognized"),
        (("POST", f"{CORE}/pods", b'{"spec": NaN}'), 400, ""),
        (("POST", f"{CORE}/pods", b"k8s\0\xff", PROTOBUF), 400, "unrecognized"),
        (("POST", f"{CORE}/pods", b"x", "text/plain"), 415, "unknown format"),
        (("POST", f"{CORE}/pods", b" " * (3 * 2**20 + 1)), 413, "too large"),
        (("POST", f"{CORE}/pods", config_map("x")), 400, "must be of type Pod"),
        (("POST", f"{CORE}/pods?dryRun=yes", pod("x")), 422, 'Unsupported value: ["yes"]'),
        (("POST", f"{CORE}/pods", pod("x") | {"metadata": STALE}), 500, "resourceVersion should not be set"),
        (("PATCH", f"{CORE}/pods/db", {}), 415, "unknown format"),
        (("PATCH", f"{CORE}/pods/db", {}, JSON_PATCH), 400, "error decoding patch"),
        (("PATCH", f"{CORE}/pods/db", {"metadata": STALE}, MERGE), 409, "has been modified"),
        (("PUT", f"{CORE}/pods/db", {"metadata": {"name": "db", "uid": "1"}}), 409, "UID in precondition: 1"),
        (("DELETE", f"{CORE}/pods/db", {"preconditions": {"uid": "1"}}), 409, "deleted and then recreated"),
        (("DELETE", f"{CORE}/pods/db", {"preconditions": {"resourceVersion": "1"}}), 409, "been modified"),
        (("GET", f"{CORE}/pods?limit=x"), 400, "invalid syntax"),
        (("GET", f"{CORE}/pods?continue=x"), 400, "invalid continue token"),
        (("GET", f"{CORE}/pods?includeObject=x"), 400, "includeObject"),
        (("GET", f"{CORE}/pods", None, "", "text/plain"), 406, "media types"),
        (("GET", f"{CORE}/pods/db/log?container=x"), 400, "container x is not valid for pod db"),
        (("GET", f"{CORE}/pods/db/log?previous=true"), 400, "previous terminated container"),
        (("POST", f"{CORE}/pods", pod("x") | {"kind": "pod"}), 400, 'no kind "pod" is registered'),
        (("POST", f"{CORE}/pods/waits/exec"), 400, "does not have a host assigned"),
        (("POST", f"{CORE}/pods/db/exec?command=ls"), 400, "cannot work here"),
        (("GET", f"{CORE}/services/web/proxy/index.html"), 400, "cannot work here"),
    ],
)
def test_a_refusal_is_a_status(client, request_, code, words):
    answer = client.ask(*request_)
    assert (answer.code, answer.body["code"], answer.body["kind"]) == (code, code, "Status")
    assert words in answer.body["message"]


def test_a_status_names_its_object_and_its_causes(client):
    missing = client.ask("GET", f"{APPS}/deployments/x").body
    assert missing["details"] == {"name": "x", "group": "apps", "kind": "deployments"}
    cause = {"reason": "FieldValueRequired", "message": "Required value", "field": "spec.containers"}
    empty = client.ask("POST", f"{CORE}/pods", {"metadata": {"name": "z"}}).body
    assert empty["details"] == {"name": "z", "kind": "Pod", "causes": [cause]}
