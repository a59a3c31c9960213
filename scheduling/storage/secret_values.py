"""Keeping the values of the Secrets that real clients write, beside the scenario.

The Secret in the history has empty values, and an annotation whose token names the real ones. Undo, redo and branches
therefore need no work, and in a share, a copy or an export the token names nothing.
"""

import base64
import json
from dataclasses import replace
from typing import Any

from django.utils.crypto import salted_hmac

from scheduling.engine.api.errors import ApiError, FieldError, Invalid
from scheduling.engine.api.objects import Obj, dig, with_fields
from scheduling.engine.api.patch import apply_patch
from scheduling.engine.api.strategies import VALUES_TOKEN
from scheduling.engine.cluster import Cluster
from scheduling.manifests.safe_annotations import is_safe
from scheduling.models import Scenario, SecretValues
from scheduling.wire.calls import Call

MOST_BYTES = 2**20  # in one Secret, as in Kubernetes


def set_aside(scenario: Scenario, cluster: Cluster, call: Call) -> tuple[Call, SecretValues | None]:
    """The call with a token for the values that it leaves in a Secret, and their unsaved row. Raises ApiError.

    A patch becomes an update, because the engine has no values to apply it to.
    """
    request = call.request
    assert request
    if request.key.kind != "Secret" or request.verb not in ("create", "update", "patch") or request.subresource:
        return call, None
    stored = cluster.store.get(request.key)
    old = stored and revealed(scenario, [stored])[0]
    if request.verb == "patch" and request.patch_type != "apply":
        if old is None:
            return call, None
        patched = apply_patch(old, request.body, request.patch_type)
        request = request._replace(verb="update", body=patched, patch_type="strategic")
        call = replace(call, method="PUT", request=request)
    secret = request.body
    if not isinstance(dig(secret, "metadata"), dict) or not isinstance(_annotations(secret), dict):
        return call, None  # the engine refuses it
    contents = _contents(secret)
    if old and request.verb == "patch":  # what other managers have applied stays
        contents = {part: kept | contents[part] for part, kept in _contents(old).items()}
    _check(secret, contents["data"], old)
    annotations = {name: value for name, value in _annotations(secret).items() if name != VALUES_TOKEN}
    row = None
    if any(any(part.values()) for part in contents.values()):
        text = json.dumps([scenario.pk, contents], sort_keys=True)
        # Keyed, so that nobody who reads a share can try passwords against it.
        annotations[VALUES_TOKEN] = salted_hmac(VALUES_TOKEN, text, algorithm="sha256").hexdigest()[:32]
        row = SecretValues(scenario=scenario, token=annotations[VALUES_TOKEN], contents=contents)
    body = with_fields(secret, "metadata", annotations=annotations or None)
    return replace(call, request=request._replace(body=body)), row


def revealed(scenario: Scenario | None, secrets: list[Obj], unsaved: SecretValues | None = None) -> list[Obj]:
    """The Secrets as their client wrote them. With no scenario, as for a share, their values stay empty."""
    tokens = {token for secret in secrets if (token := _annotations(secret).get(VALUES_TOKEN))}
    rows = scenario.secret_values.filter(token__in=tokens) if scenario and tokens else ()
    found = {row.token: row.contents for row in (*rows, unsaved) if row}
    return [_filled(secret, found) for secret in secrets]


def _filled(secret: Obj, found: dict[str, Obj]) -> Obj:
    annotations = dict(_annotations(secret))
    if contents := found.get(annotations.pop(VALUES_TOKEN, "")):
        annotations = {name: contents["annotations"].get(name, value) for name, value in annotations.items()}
        if "data" in secret:
            secret = {**secret, "data": {name: contents["data"].get(name, "") for name in secret["data"]}}
    return with_fields(secret, "metadata", annotations=annotations or None)


def _annotations(secret: Obj) -> Any:
    return dig(secret, "metadata", "annotations") or {}


def _contents(secret: Obj) -> dict[str, dict[str, str]]:
    data, texts = _strings(secret, "data"), _strings(secret, "stringData")
    data |= {name: base64.b64encode(text.encode(errors="replace")).decode() for name, text in texts.items()}
    annotations = _strings(secret["metadata"], "annotations")
    return {"data": data, "annotations": {name: text for name, text in annotations.items() if not is_safe(name, text)}}


def _strings(holder: Obj, field: str) -> dict[str, str]:
    found = holder.get(field) or {}
    if not isinstance(found, dict) or not all(isinstance(value, str | None) for value in found.values()):
        raise _unreadable(f"{field} must map names to strings")
    return {name: value or "" for name, value in found.items()}


def _check(secret: Obj, data: dict[str, str], old: Obj | None) -> None:
    """Refuse what the API server would refuse if it saw the values."""
    name = str(secret["metadata"].get("name", ""))
    if sum(map(_size, data.values())) > MOST_BYTES:
        raise Invalid("Secret", name, [FieldError("data", f"Too long: may not be more than {MOST_BYTES} bytes")])
    if old and old.get("immutable") and data != old.get("data", {}):
        raise Invalid("Secret", name, [FieldError("data", "Forbidden: field is immutable when `immutable` is set")])


def _size(encoded: str) -> int:
    plain = encoded.replace("\n", "").replace("\r", "")
    try:
        return len(base64.b64decode(plain, validate=True))
    except ValueError:
        wrong = (at for at, each in enumerate(plain) if not (each.isascii() and each.isalnum()) and each not in "+/")
        raise _unreadable(f"illegal base64 data at input byte {next(wrong, len(plain) // 4 * 4)}") from None


def _unreadable(reason: str) -> ApiError:
    return ApiError("BadRequest", f'Secret in version "v1" cannot be handled as a Secret: {reason}')
