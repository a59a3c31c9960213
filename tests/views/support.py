"""Tabs that reach the views without a server."""

import html
import json
import re
from urllib.parse import urlencode

from django.apps import apps
from django.test import Client

from tests.server.client import Answer, Tab


class LocalTab(Tab):
    def __init__(self, url="http://testserver", cookies=None):
        super().__init__(url, cookies)

    def request(self, method, path, body=None, headers=None):
        client = Client(enforce_csrf_checks=True, raise_request_exception=False)
        client.cookies.load(self.cookies)
        response = client.generic(method, path, body or "", "application/x-www-form-urlencoded", headers=headers)
        self.cookies.update({name: morsel.value for name, morsel in response.cookies.items()})
        return Answer(response.status_code, response.headers, b"" if response.streaming else response.content)


class FramedTab(LocalTab):
    """Has no cookies, as in a frame on another site."""

    def request(self, method, path, body=None, headers=None):
        answer = super().request(method, path, body, headers)
        assert "clustersim_owner" not in self.cookies
        self.cookies.clear()
        if found := re.search(r'\{"Clustersim-Token": "[^"]+"\}', html.unescape(answer.text)):
            self.token = json.loads(found[0])
        return answer

    def credentials(self):
        return {**self.token, "Origin": self.url}


def embed_of(owner):
    tab = FramedTab()
    tab.open(share_path(owner).replace("/s/", "/embed/"))
    return tab


def submit(tab, path, **fields):
    """A form that belongs to no stage."""
    return tab.request("POST", path, urlencode(fields), tab.credentials())


def visit(path="/"):
    """A new visitor's first page."""
    tab = LocalTab()
    tab.open(path)
    return tab


def has_node(answer, name):
    return f'data-node="{name}"' in answer.text


def share_path(tab):
    return re.search(r"/s/\w+/", tab.attempt("share").text)[0]


def row_counts():
    return {model.__name__: count for model in apps.get_models() if (count := model.objects.count())}
