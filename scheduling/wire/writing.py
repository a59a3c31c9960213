"""A write as the terminal command that makes it, so that it is a step like any other."""

import shlex

from scheduling.engine.api import paths
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.protocol import ApiResponse
from scheduling.manifests.secret_bodies import without_values
from scheduling.terminal.api_scripts import one_line
from scheduling.terminal.paste import heredoc
from scheduling.terminal.session import Result
from scheduling.wire import replies
from scheduling.wire.calls import Call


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
    return heredoc(shlex.join(words), one_line(body))


def response_in(result: Result) -> ApiResponse:
    """What the API server answered to the step's command, before the cluster settled.

    It needs the Result that `run_step` returned, since a stored one has no responses.
    """
    if result.responses:
        return result.responses[-1]
    return replies.refusal(ApiError("Forbidden", result.stderr.strip()))  # past a limit
