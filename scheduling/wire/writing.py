"""A write as the terminal command that makes it, so that it is a step like any other."""

import json
import re
import shlex

from scheduling.engine.api import paths
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.protocol import ApiResponse
from scheduling.terminal.paste import heredoc
from scheduling.terminal.session import Result
from scheduling.wire import replies
from scheduling.wire.calls import Call
from scheduling.wire.secret_values import without_values

NOT_PLAIN = re.compile(r"[^ -~]")


def command(call: Call) -> str:
    """`sim api METHOD PATH`, with the body as one line of JSON in a here-document. A Secret's values are left out."""
    request = call.request
    assert request and call.address
    words = ["sim", "api", call.method, paths.url_of(call.address, request)]
    if request.patch_type != "strategic":
        words.append(f"--type={request.patch_type}")
    if request.body is None:
        return shlex.join(words)
    body = without_values(request.body) if request.key.kind == "Secret" and call.method != "DELETE" else request.body
    text = json.dumps(body, ensure_ascii=False, separators=(",", ":"))
    return heredoc(shlex.join(words), NOT_PLAIN.sub(_printable, text))


def response_in(result: Result) -> ApiResponse:
    """What the API server answered to the step's command, before the cluster settled.

    It needs the Result that `run_step` returned, since a stored one has no responses.
    """
    if result.responses:
        return result.responses[-1]
    return replies.refusal(ApiError("Forbidden", result.stderr.strip()))  # past a limit


def _printable(character: re.Match[str]) -> str:
    return character[0] if character[0].isprintable() else json.dumps(character[0])[1:-1]
