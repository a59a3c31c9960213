"""Turning the server's refusal of a write into kubectl's error, with hints about its cause."""

import json
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from scheduling.engine.api.errors import ApiError, Invalid, SimulatorLimit
from scheduling.engine.api.objects import Key, Obj, controller_of, dig, key_of, with_fields
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.schema import fields_of, schema_of
from scheduling.engine.message import Message
from scheduling.engine.scheduler.decision import stored_decision
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError, server_error
from scheduling.terminal.kubectl.manifest import QUOTE_IT, Origin
from scheduling.terminal.kubectl.suggestions import did_you_mean, not_found_hints
from scheduling.terminal.paste import heredoc

# Words in a refusal, and what they mean.
CAUSES = {
    r"unmarshal (bool|number) .* of type string|unrecognized type: string|cannot convert \w+64 to string": QUOTE_IT,
    r"unmarshal object .* of type \[\]|cannot restore slice from map": Message(
        'This field is a list: start each of its items with "- ".'
    ),
    r"unmarshal array .* of type [^\[]|cannot restore (map|struct) from:? slice": Message(
        'This field is not a list: take away the "- ".'
    ),
    r"quantities must match|quantity's suffix": Message(
        "Write amounts like 500m or 2 for CPU, and 128Mi or 1Gi for memory."
    ),
    r"lowercase RFC 1123": Message("Names may hold only lower-case letters, digits and hyphens."),
    r"value must be empty when `operator` is 'Exists'": Message(
        "Exists matches every value. Take the value away, or use operator: Equal."
    ),
    r"effect must be 'NoExecute' when": Message("tolerationSeconds delays an eviction, and only NoExecute evicts."),
    r"`selector` does not match template": Message(
        "The labels of the pod template must include those of the selector."
    ),
    r"less than or equal to \S+ limit": Message("A container cannot request more than its limit."),
    r"field is immutable|updates to statefulset spec": Message(
        "This field is fixed once the object exists. Delete the object and create it again."
    ),
    r"no PriorityClass with name": Message("Create the PriorityClass first, with kubectl create priorityclass."),
    r"violates PodSecurity": Message("The namespace's pod-security.kubernetes.io/enforce label forbids such pods."),
    r"exceeded quota|failed quota": Message("The namespace has a ResourceQuota. kubectl describe quota shows its use."),
    r"is already assigned to node": Message("A pod is bound once, and never moves. Delete it and make a new one."),
    r"already exists": Message("That name is taken. Choose another, or change the object with kubectl apply or edit."),
}
TEXT_REFUSED = re.compile(r"(?:unmarshal string .* of type|unrecognized type:) (int|bool)")
MISSING_NAMESPACE = re.compile('namespaces "(.*)" not found')
FORBIDDEN_POD_EDIT = re.compile(
    "pod updates may not change|existing toleration can not be modified|may not add or remove"
)
SERVER_SET = (
    "managedFields",
    "uid",
    "resourceVersion",
    "creationTimestamp",
    "generation",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
)


@contextmanager
def attempt(call: Call, obj: Obj, origin: Origin | None = None, *, doing: str = "", failed: str = "") -> Iterator[None]:
    """Leave an error to `call.fail` and carry on. `obj` is the object as it was wanted.

    kubectl puts `doing` inside the server's error, or else makes its own that starts with `failed`.
    """
    try:
        yield
    except ApiError as error:
        path = "metadata.namespace" if MISSING_NAMESPACE.fullmatch(error.message) else error.path
        hints = [origin.pointer(call, path)] if origin else []
        hints += _explain(call, error, obj) if call.wants_hints else ()
        call.fail(KubectlError(failed + error.message, *hints) if failed else server_error(error, *hints, doing=doing))
    except KubectlError as error:
        call.fail(error)


def _explain(call: Call, error: ApiError, obj: Obj) -> Iterator[Hint | None]:
    if isinstance(error, SimulatorLimit):
        yield Hint(error.notice)
    if missing := MISSING_NAMESPACE.fullmatch(error.message):
        yield from not_found_hints(call, Key("Namespace", "", missing[1]))
    if wanted := TEXT_REFUSED.search(error.message[-2000:]):
        yield Hint(_instead_of_text(obj, error.path, wanted[1]))
    for path in re.findall(r'unknown field "([^"]+)"', error.message)[:3]:
        yield _unknown_field(obj, path)
    for cause in error.causes if isinstance(error, Invalid) else ():
        if "supported values" in cause.text and (words := re.findall('"([^"]*)"', cause.text)):
            yield did_you_mean(words[0], words[1:])
    if obj["kind"] == "Pod" and isinstance(error, Invalid) and FORBIDDEN_POD_EDIT.search(error.message):
        yield _replacement_offer(call, obj)
        yield _resize_offer(call, obj)
    else:
        yield from (Hint(meaning) for words, meaning in CAUSES.items() if re.search(words, error.message[-2000:]))


def _instead_of_text(obj: Obj, path: str, wanted: str) -> Message:
    """Say what a field takes in place of text. Quotes are to blame only if the value is right without them."""
    value: Any = obj
    with suppress(LookupError, TypeError):
        for name, index in re.findall(r"([^.\[\]]+)|\[(\d+)\]", path):
            value = value[name or int(index)]
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]+" if wanted == "int" else "(?i)true|false", value):
        return Message("This value must not be in quotes.")
    if wanted == "int":
        return Message("This field takes a whole number in digits, such as 3, with no unit.")
    return Message("This field takes true or false.")


def _unknown_field(obj: Obj, path: str) -> Hint | None:
    *parents, name = re.sub(r"\[\d+\]", "", path).split(".")
    levels = [schema_of(obj["apiVersion"], obj["kind"]) or {}]
    for parent in parents:
        levels.append(fields_of(levels[-1]).get(parent, {}))
    siblings = fields_of(levels[-1])
    places = [parents[:depth] for depth, level in enumerate(levels[:-1]) if name in fields_of(level)][::-1]
    places += [[*parents, *steps] for steps in _descents(siblings, name)]
    if place := next(filter(None, places), None):
        misplaced = Message(
            "%(field)s belongs under %(place)s. Check its indentation.", field=name, place=".".join(place)
        )
        return Hint(misplaced)
    unknown = Message("There is no field %(field)s in that place. Check its spelling and indentation.", field=name)
    return did_you_mean(name, siblings) or Hint(unknown)


def _descents(fields: dict[str, Obj], name: str) -> list[list[str]]:
    """The paths of one or two steps that lead to a field called `name`."""
    near = [[step] for step, child in fields.items() if name in fields_of(child)]
    return near + [
        [step, inner]
        for step, child in fields.items()
        for inner, grandchild in fields_of(child).items()
        if name in fields_of(grandchild)
    ]


def _replacement_offer(call: Call, wanted: Obj) -> Hint:
    live = call.client.get(key_of(wanted))
    if owner := controller_of(live):
        fixed = Message(
            "Most of a pod cannot be changed. This one belongs to %(kind)s %(name)s: change its workload's template.",
            kind=owner["kind"],
            name=owner["name"],
        )
        return Hint(fixed)
    return Hint(
        Message("Most of a pod cannot be changed once it exists. It can be deleted and created again with the change."),
        Message("Replace the pod"),
        heredoc("kubectl replace --force -f -", dump_yaml(_unplaced(call, wanted))),
    )


def _resize_offer(call: Call, wanted: Obj) -> Hint | None:
    """For a change to a pod's resources, if the server would take it in place."""
    key = key_of(wanted)
    live = call.client.get(key)["spec"]["containers"]
    containers = dig(wanted, "spec", "containers") or ()
    sizes = [{"name": dig(each, "name"), "resources": dig(each, "resources", default={})} for each in containers]
    patch = {"spec": {"containers": sizes}}
    try:
        resized = call.client.send(ApiRequest("patch", key, patch, "resize", patch_type="strategic", dry_run=True))
    except ApiError:
        return None
    if resized["spec"]["containers"] == live:
        return None
    words = ["kubectl", "patch", "pod", key.name, "-n", key.namespace, "--subresource=resize", "-p", json.dumps(patch)]
    text = Message("A pod's CPU and memory can be changed in place, through its resize subresource.")
    return Hint(text, Message("Resize the pod"), shlex.join(words))


def _unplaced(call: Call, pod: Obj) -> Obj:
    """The pod without what the cluster added to it, so that it is admitted and scheduled afresh."""
    decision = stored_decision(call.cluster, key_of(pod))
    if decision and decision.node == pod["spec"].get("nodeName"):
        pod = with_fields(pod, "spec", nodeName=None)
    pod = with_fields(pod, "spec", priority=None, preemptionPolicy=None)
    pod = with_fields(pod, "metadata", **dict.fromkeys(SERVER_SET))
    return {field: value for field, value in pod.items() if field != "status"}
