"""Answers "who am I?" and "may I?", which k9s asks before everything. RBAC is inert: a key may do all, or only read."""

from typing import Any

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj, dig

READING = ["get", "list", "watch"]
KINDS = [
    Kind(name, f"{group}.k8s.io", "v1", f"{name.lower()}s", name.lower(), namespaced=False)
    for group, name in (
        ("authentication", "SelfSubjectReview"),
        ("authorization", "SelfSubjectAccessReview"),
        ("authorization", "SelfSubjectRulesReview"),
    )
]


def answer(kind: Kind, review: Any, may_write: bool) -> Obj:
    if not isinstance(review, dict):
        raise ApiError("BadRequest", f"the object provided is unrecognized (must be of type {kind.kind})")
    status: Obj
    if kind.kind == "SelfSubjectReview":
        status = {"userInfo": {"username": "admin" if may_write else "viewer", "groups": ["system:authenticated"]}}
    elif kind.kind == "SelfSubjectRulesReview":
        verbs = ["*"] if may_write else READING
        status = {
            "resourceRules": [{"verbs": verbs, "apiGroups": ["*"], "resources": ["*"]}],
            "nonResourceRules": [{"verbs": verbs, "nonResourceURLs": ["*"]}],
            "incomplete": False,
        }
    else:
        asked = dig(review, "spec", "resourceAttributes") or dig(review, "spec", "nonResourceAttributes")
        status = {"allowed": may_write or dig(asked, "verb") in READING}
    return {**review, "apiVersion": kind.api_version, "kind": kind.kind, "metadata": {}, "status": status}
