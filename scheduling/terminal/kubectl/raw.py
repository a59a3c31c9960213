"""`kubectl create --raw`: posts JSON to a path of the API, which is the only way to send an Eviction."""

import json

from scheduling.engine.api import paths
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.message import Message
from scheduling.terminal.files import read_file
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError, server_error
from scheduling.terminal.kubectl.values import parse_json


def post(call: Call) -> None:
    if len(call["filename"]) != 1:
        raise KubectlError("--raw can only use a single local file or stdin")
    if call["output"]:
        raise KubectlError("--raw and --output are mutually exclusive")
    (name,) = call["filename"]
    text = call.invocation.stdin if name == "-" else read_file(call.cluster, name)
    if text is None:
        raise KubectlError(f"open {name}: no such file or directory")
    try:
        body, hint = parse_json(text), None
    except ValueError:
        body, hint = None, Hint(Message("--raw sends the file as it is, so it must be JSON."))
    try:
        reply = call.client.send(_request(call, body))
    except ApiError as error:
        raise server_error(error, hint) from None
    call.out(json.dumps(reply, ensure_ascii=False, separators=(",", ":")))


def _request(call: Call, body: object) -> ApiRequest:
    path, _, query = call["raw"].partition("?")
    address = paths.address_of(path)
    return paths.request_to(paths.kind_at(address, call.client.kinds()), "POST", address, paths.options_in(query), body)
