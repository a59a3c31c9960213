"""A client that calls the wire layer as the web server does, with no HTTP between them."""

import json
from typing import Any, NamedTuple

from scheduling.engine.api.errors import ApiError
from scheduling.terminal.session import run_step
from scheduling.wire import calls, reading, replies, writing

CORE = "/api/v1/namespaces/default"
APPS = "/apis/apps/v1/namespaces/default"
MERGE = "application/merge-patch+json"
STRATEGIC = "application/strategic-merge-patch+json"
JSON_PATCH = "application/json-patch+json"
TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"


class Answer(NamedTuple):
    code: int
    headers: dict
    body: Any


class Client:
    def __init__(self, cluster):
        self.cluster = cluster
        self.results = []  # of its writes

    def call(self, method, url, body=None, content_type="application/json", accept=""):
        path, _, query = url.partition("?")
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        headers = {"Content-Type": content_type, "Accept": accept, "User-Agent": "tester/1.0"}
        return calls.parse(self.cluster, method, path, query, headers, data)

    def ask(self, *request, **options):
        try:
            call = self.call(*request, **options)
        except ApiError as error:
            reply = replies.failure(error)
        else:
            if call.is_write:
                self.results.append(run_step(self.cluster, writing.command(call)))
                reply = replies.render(self.cluster, call, writing.response_in(self.results[-1]))
            else:
                reply = reading.answer(self.cluster, call)
        is_json = reply.headers["Content-Type"].startswith("application/json")
        return Answer(reply.code, reply.headers, json.loads(reply.body) if is_json else reply.body.decode())

    def get(self, url, accept=""):
        answer = self.ask("GET", url, accept=accept)
        assert answer.code == 200, answer.body
        return answer.body

    def names(self, url):
        return [obj["metadata"]["name"] for obj in self.get(url)["items"]]


def config_map(name, **fields):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, **fields}
