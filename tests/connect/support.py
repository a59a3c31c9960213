"""A real client, reduced to its requests, that reaches the views without a server."""

import json
from urllib.parse import urlsplit

from django.test import Client

from scheduling.models import Scenario
from scheduling.views.connect.access import Access
from scheduling.views.connect.watch import Watch
from scheduling.wire import calls
from tests.server.client import key_address

PODS, SECRETS = "/api/v1/namespaces/default/pods", "/api/v1/namespaces/default/secrets"
MERGE = "application/merge-patch+json"


def pod(name, **metadata):
    spec = {"containers": [{"name": "app", "image": "nginx"}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, **metadata}, "spec": spec}


def version_of(obj):
    return int(obj["metadata"]["resourceVersion"])


class Api:
    def __init__(self, tab):
        self.tab, self.root = tab, urlsplit(key_address(tab)).path
        self.secret = self.root.rpartition("/")[2]

    def send(self, method, path, body=None, type_="application/json", headers=None):
        data = "" if body is None else json.dumps(body)
        return Client(enforce_csrf_checks=True).generic(method, self.root + path, data, type_, headers=headers)

    def ok(self, *arguments, **options):
        response = self.send(*arguments, **options)
        assert response.status_code < 300, response.content
        return response.json()

    def get(self, path):
        return self.ok("GET", path)

    def label(self, name, **labels):
        return self.ok("PATCH", f"{PODS}/{name}", {"metadata": {"labels": labels}}, MERGE)

    def watch(self, query, path=PODS):
        return Watcher(self.secret, path, query)

    @property
    def scenario(self):
        return Access.of(self.secret).scenario or Scenario()

    @property
    def steps(self):
        return self.scenario.head.number


class Watcher:
    """A watch without its connection. `first` and `news()` give each event's type and name."""

    def __init__(self, secret, path, query):
        access, self.secret, self.events = Access.of(secret), secret, []
        self.watch = Watch(access, calls.parse(access.place.cluster, "GET", path, f"watch=1&{query}", {}, b""))
        self.first = self._read(self.watch.first_lines())

    def news(self):
        return self._read(self.watch.next_lines(Access.of(self.secret).on_time(is_waiting=True)))

    def _read(self, lines):
        events = [json.loads(line) for line in lines.splitlines()]
        self.events += events
        return [(event["type"], event["object"]["metadata"].get("name")) for event in events]
