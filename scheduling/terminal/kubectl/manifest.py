"""One object from a file, with the checks that kubectl makes before it sends anything."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from scheduling.engine.api.errors import ApiError, not_registered
from scheduling.engine.api.go_format import go_json
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Key, Obj, dig, with_fields
from scheduling.engine.api.patch import json_type
from scheduling.engine.message import Message
from scheduling.engine.scheduler.config_checks import HEADER
from scheduling.manifests.contents import is_scenario, is_simulator_export, pod_fragment
from scheduling.manifests.yaml_text import Document
from scheduling.terminal.api_posts import eviction_offer
from scheduling.terminal.descheduler.finding import holds_policy
from scheduling.terminal.descheduler.offer import preview_offer
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError, quoted, server_error
from scheduling.terminal.kubectl.suggestions import did_you_mean
from scheduling.terminal.scheduler_offer import load_offer

STDIN = "STDIN"
QUOTE_IT = Message("Kubernetes wants text here. Put quotes around numbers, true, false, yes and no.")
NOT_AN_OBJECT = Message("Each document of a manifest needs apiVersion, kind and metadata at its top level.")


class Origin(NamedTuple):
    source: str
    document: Document
    path: tuple[str | int, ...] = ()  # within a List

    def doing(self, action: str) -> str:
        return f"error when {action} {quoted(self.source)}: "

    def pointer(self, call: Call, field: str = "") -> Hint | None:
        return self.line_hint(field) if call.wants_hints else None

    def policy_offer(self) -> Hint:
        return preview_offer(None if self.source == STDIN else self.source, self.document.text)

    def line_hint(self, field: str) -> Hint:
        """Where a field such as `spec.tolerations[0].effect` was written."""
        line = self.document.line_of((*self.path, field))
        if self.source == STDIN:
            return Hint(Message("Look at line %(line)s of the YAML.", line=line))
        return Hint(Message("Look at line %(line)s of %(file)s.", line=line, file=self.source))


@dataclass(frozen=True)
class Manifest:
    obj: Obj  # has `metadata`, with its namespace settled
    kind: Kind
    origin: Origin

    @property
    def key(self) -> Key:
        meta = self.obj["metadata"]
        return Key(self.kind.kind, meta.get("namespace", ""), meta.get("name") or "")

    def description(self) -> str:
        kind, version = self.kind, f"{self.kind.group}/{self.kind.version}"
        return (
            f'Resource: "{version}, Resource={kind.plural}", GroupVersionKind: "{version}, Kind={kind.kind}"\n'
            f"Name: {quoted(self.key.name)}, Namespace: {quoted(self.key.namespace)}"
        )


def check_header(call: Call, value: Any, origin: Origin) -> None:
    if call["validate"] in (None, "ignore", "false"):
        return
    problems = ["invalid object to validate"]
    if isinstance(value, dict):
        problems = [
            f"{field} isn't string type" if value.get(field) else f"{field} not set"
            for field in ("apiVersion", "kind")
            if not value.get(field) or not isinstance(value[field], str)
        ]
    if problems:
        listed = problems[0] if len(problems) == 1 else f"[{', '.join(problems)}]"
        is_explained = pod_fragment(value) or is_scenario(value) or is_simulator_export(value)  # by `text_hints`
        hints = [origin.policy_offer()] if holds_policy(value) else [origin.pointer(call), Hint(NOT_AN_OBJECT)]
        raise KubectlError(
            f"error validating {quoted(origin.source)}: error validating data: {listed}; "
            "if you choose to ignore these errors, turn validation off with --validate=false",
            *([] if is_explained else hints),
        )


def decode(call: Call, value: Any, origin: Origin) -> Manifest:
    undecodable = f"unable to decode {quoted(origin.source)}: "
    if not isinstance(dig(value, "kind"), str) or not value["kind"]:
        problem = f"Object 'Kind' is missing in '{go_json(value)}'"
        raise KubectlError(undecodable + problem, origin.pointer(call), Hint(NOT_AN_OBJECT))
    if mistyped := _mistyped_metadata(dig(value, "metadata", default={})):
        field, found, wanted = mistyped
        holder = "ObjectMeta" if "." in field else "metadataOnlyObject"
        problem = f"json: cannot unmarshal {json_type(found)} into Go struct field {holder}.{field} of type {wanted}"
        raise KubectlError(
            undecodable + problem, origin.pointer(call, field), Hint(QUOTE_IT) if wanted == "string" else None
        )
    obj = {**value, "metadata": value.get("metadata") or {}}
    kind = _kind(call, obj, origin)
    if kind.kind == "ConfigMap" and holds_policy(obj) and call.verb.name in ("apply", "create", "replace"):
        call.hint(origin.policy_offer())
    namespace = obj["metadata"].get("namespace") or call.namespace
    if kind.namespaced and call["namespace"] and namespace != call.namespace:
        raise KubectlError(
            f"the namespace from the provided object {quoted(namespace)} does not match the namespace "
            f"{quoted(call.namespace)}. You must pass '--namespace={namespace}' to perform this operation."
        )
    return Manifest(with_fields(obj, "metadata", namespace=namespace if kind.namespaced else None), kind, origin)


def _mistyped_metadata(meta: Any) -> tuple[str, Any, str] | None:
    """The first field of the wrong type, its value, and the Go type that it should have."""
    if not isinstance(meta, dict):
        return "metadata", meta, "v1.ObjectMeta"
    texts = [(field, meta.get(field)) for field in ("generateName", "name", "namespace", "resourceVersion", "uid")]
    for field in ("annotations", "labels"):
        pairs = dig(meta, field, default={})
        if not isinstance(pairs, dict):
            return f"metadata.{field}", pairs, "map[string]string"
        texts += [(field, text) for text in pairs.values()]
    return next(
        ((f"metadata.{field}", text, "string") for field, text in texts if not isinstance(text, str | None)), None
    )


def _kind(call: Call, obj: Obj, origin: Origin) -> Kind:
    name, version = obj["kind"], str(obj.get("apiVersion") or "")
    if kind := call.client.kind_of({"kind": name, "apiVersion": version}):
        return kind
    known = {kind.kind: kind for kind in call.client.kinds()}
    for kind in known.values():
        if kind.kind.lower() == name and kind.serves(version):
            raise _lower_case_kind(call, kind, origin)
    if name in known:
        served = Message(
            "Kubernetes 1.34 serves %(kind)s as apiVersion: %(version)s.", kind=name, version=known[name].api_version
        )
        hints = [origin.pointer(call, "apiVersion"), Hint(served)]
    elif name == HEADER["kind"]:
        file = None if origin.source == STDIN else origin.source
        hints = [load_offer({field: obj[field] for field in obj if field != "metadata"}, file)]
    elif holds_policy(obj):
        hints = [origin.policy_offer()]
    elif name == "Eviction":
        hints = [eviction_offer(obj, call.namespace)]
    else:
        custom = Message("%(kind)s is not built into Kubernetes: it needs its CustomResourceDefinition.", kind=name)
        hints = [origin.pointer(call, "kind"), did_you_mean(name, known) or Hint(custom)]
    meta = obj["metadata"]
    raise KubectlError(
        f"resource mapping not found for name: {quoted(meta.get('name') or '')} "
        f"namespace: {quoted(meta.get('namespace') or '')} from {quoted(origin.source)}: "
        f"no matches for kind {quoted(name)} in version {quoted(version)}\nensure CRDs are installed first",
        *hints,
    )


def _lower_case_kind(call: Call, kind: Kind, origin: Origin) -> KubectlError:
    """The server's refusal of `kind: pod`, which kubectl lets through."""
    name = kind.kind.lower()
    problem = not_registered(name, kind.api_version, kind.kind).message
    hints = origin.pointer(call, "kind"), did_you_mean(name, [kind.kind])
    return server_error(ApiError("BadRequest", problem), *hints, doing=origin.doing("creating"))
