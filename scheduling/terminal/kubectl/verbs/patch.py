"""kubectl patch"""

import json
from contextlib import suppress
from typing import Any

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.objects import Obj, condition, key_of
from scheduling.engine.api.resize import PENDING
from scheduling.engine.message import Message
from scheduling.manifests.yaml_text import load_one
from scheduling.terminal.files import read_file
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, go_list, quoted, server_error
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.refusals import attempt
from scheduling.terminal.kubectl.selection import select
from scheduling.terminal.kubectl.suggestions import QUOTE_THE_JSON
from scheduling.terminal.kubectl.values import json_problem, parse_json
from scheduling.terminal.kubectl.writer import Writer, patched_locally


def run(call: Call) -> None:
    writer = Writer(call)
    if call["type"].lower() not in flags.PATCH_TYPES:
        raise KubectlError(f"--type must be one of {go_list(list(flags.PATCH_TYPES))}, not {quoted(call['type'])}")
    patch, type_ = _parse(_text(call)), call["type"].lower()
    for obj in select(call).objects:
        with attempt(call, _wanted(obj, patch, type_)):
            before, after = _patch(writer, obj, patch, type_)
            writer.report(after, "patched (no change)" if after == before else "patched")


def _text(call: Call) -> str:
    name = call["patch-file"]
    if name and call["patch"]:
        raise KubectlError("cannot specify --patch and --patch-file together")
    if not name and not call["patch"]:
        raise KubectlError("must specify --patch or --patch-file containing the contents of the patch")
    text = read_file(call.cluster, name) if name else call["patch"]
    if text is None:
        raise KubectlError(f"unable to read patch file: open {name}: no such file or directory")
    return text


def _parse(text: str) -> Any:
    """Read a patch: as JSON if it starts with a brace, and otherwise as YAML."""
    try:
        return parse_json(text) if text.lstrip().startswith("{") else load_one(text)
    except json.JSONDecodeError as error:
        raise server_error(ApiError("BadRequest", json_problem(error)), QUOTE_THE_JSON) from None
    except ValueError as error:
        raise KubectlError(f"unable to parse {quoted(text)}: {error}", QUOTE_THE_JSON) from None


def _wanted(obj: Obj, patch: object, type_: str) -> Obj:
    """The object as the patch would leave it, for the offer to replace a pod."""
    with suppress(ApiError):
        return patched_locally(obj, patch, type_)
    return obj


def _patch(writer: Writer, obj: Obj, patch: object, type_: str) -> tuple[Obj, Obj]:
    """What was patched, before and after."""
    subresource = writer.call["subresource"]
    advice = Hint(Message("Only the status, scale and resize subresources are simulated, on kinds that have them."))
    try:
        before = writer.call.client.get(key_of(obj), subresource)
    except ApiError as error:
        raise server_error(error, advice) from None
    after = writer.patch(obj, patch, type_, subresource)
    if subresource == "resize":
        writer.call.cluster.settle()
        writer.call.hint(_pending_resize(writer.call.client.find(key_of(obj)) or obj))
    return before, after


def _pending_resize(pod: Obj) -> Hint | None:
    if not (pending := condition(pod, PENDING)):
        return None
    text = Message(
        "The pod keeps its old size for now (%(reason)s): %(problem)s",
        reason=pending.get("reason", ""),
        problem=pending.get("message", ""),
    )
    return Hint(text)


VERB = Verb(
    "patch",
    "Change some fields of an object.",
    run,
    usage="TYPE NAME -p PATCH",
    flags=(
        Flag("patch", "string", "The change, in JSON or YAML.", short="p"),
        Flag("patch-file", "string", "A file that holds the change."),
        Flag("type", "string", "How to read the patch.", default="strategic", choices=flags.PATCH_TYPES),
        Flag("subresource", "string", "Patch this part of the object.", choices=("status", "scale", "resize")),
        *(*flags.FILES, flags.RECORD, *flags.WRITING, *not_simulated("local")),
    ),
    examples=("""kubectl patch deployment web -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":"ssd"}}}}}'""",),
)
