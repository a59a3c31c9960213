"""`sim api`: one request to the API server. A real client's write is kept in history as this command."""

import json

from scheduling.engine.api import paths
from scheduling.engine.api.handlers import discover, handle
from scheduling.engine.api.objects import dig
from scheduling.engine.api.protocol import ApiRequest, ApiResponse
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.values import parse_json
from scheduling.terminal.sim.command import Command, Operand, Request, SimError

PATCH_TYPES = ("strategic", "merge", "json", "apply")
DONE = {"create": "created", "update": "replaced", "patch": "patched", "delete": "deleted"}
DONE_TO_PART = {"binding": "bound", "eviction": "evicted", "scale": "scaled", "resize": "resized"}


def send(request: Request) -> None:
    (method, url), call = request.args, request.call
    if request.flags["type"] not in PATCH_TYPES:
        raise SimError(f"--type must be one of {', '.join(PATCH_TYPES)}")
    try:
        body = parse_json(call.stdin) if call.stdin and call.stdin.strip() else None
    except ValueError as error:
        raise SimError(f"the body is not JSON: {error}") from None
    path, _, query = url.partition("?")
    address = paths.address_of(paths.unescaped(path))
    kind = paths.kind_at(address, discover(request.cluster))
    sent = paths.request_to(kind, method, address, paths.options_in(query), body, request.flags["type"])
    response = handle(request.cluster, sent)
    call.responses.append(response)
    for warning in response.warnings:
        call.err(f"Warning: {warning}")
    call.hints += map(Hint, response.notices)
    if response.error:
        raise response.error
    call.out(_report(kind.qualified, sent, response), end="")


def _report(kind: str, sent: ApiRequest, response: ApiResponse) -> str:
    """What kubectl would say of a write, or the JSON that a read found."""
    if sent.verb in ("get", "list"):
        return json.dumps(response.body, ensure_ascii=False, indent=2) + "\n"
    if sent.verb == "deletecollection":
        names, done = [obj["metadata"]["name"] for obj in response.body["items"]], "deleted"
    else:
        names = [sent.key.name or dig(response.body, "metadata", "name") or dig(sent.body, "metadata", "name")]
        done = "serverside-applied" if sent.patch_type == "apply" else DONE[sent.verb]
    done = DONE_TO_PART.get(sent.subresource, done) + " (server dry run)" * sent.dry_run
    return "".join(f"{kind}/{name} {done}\n" for name in names)


COMMANDS = (
    Command(
        ("api",),
        "Send one request to the API server, with the JSON that is piped in as its body",
        send,
        (Operand("METHOD", choices=tuple(paths.VERBS)), Operand("PATH")),
        (Flag("type", "string", f"The type of a PATCH: {', '.join(PATCH_TYPES)}", default="strategic"),),
    ),
)
