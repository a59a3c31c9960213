"""A browser tab reduced to its HTTP requests, for tests and benchmarks."""

import gzip
import html
import http.client
import re
import secrets
import zlib
from contextlib import closing, contextmanager
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

TIMEOUT = 60


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes  # as sent, so perhaps compressed

    @property
    def text(self):
        return (gzip.decompress(self.body) if self.headers.get("Content-Encoding") == "gzip" else self.body).decode()


def shown(markup, name):
    """One of the facts about the stage that every page and update carries."""
    return html.unescape(re.search(rf'data-{name}="([^"]*)"', markup)[1])


class Tab:
    def __init__(self, url, cookies=None):
        self.url = url
        self.cookies = {} if cookies is None else cookies
        self.page = secrets.token_hex(8)
        self.base, self.version, self.step = "/", 0, ""

    def open(self, path="/"):
        answer = self.request("GET", path, headers={"Accept": "text/html"})
        if answer.status == 302:
            return self.open(answer.headers["Location"])
        return self._follow(answer)

    def beside(self, url=None):
        """Another tab of the same browser on the same stage, perhaps through another worker."""
        tab = type(self)(url or self.url, self.cookies)
        tab.open(self.base)
        return tab

    def attempt(self, route, key=None, headers=None, **fields):
        """A POST that may be refused."""
        usual = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Clustersim-Page": self.page,
            "Clustersim-Step": self.step,
            "Idempotency-Key": key or secrets.token_hex(8),
        }
        return self.request("POST", self.base + route, urlencode(fields), usual | self.credentials() | (headers or {}))

    def credentials(self):
        return {"X-CSRFToken": self.cookies["clustersim_csrf"]}

    def post(self, route, key=None, **fields):
        return self._follow(self.attempt(route, key, **fields))

    def run(self, command, key=None):
        return self.post("run", key, command=command)

    def request(self, method, path, body=None, headers=None):
        with self.response(method, path, body, headers) as response:
            return Answer(response.status, response.headers, response.read())

    @contextmanager
    def response(self, method, path, body=None, headers=None):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        with closing(http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=TIMEOUT)) as connection:
            connection.request(method, path, body, {"Cookie": cookie, "Accept-Encoding": "gzip", **(headers or {})})
            with connection.getresponse() as response:
                for header in response.headers.get_all("Set-Cookie", ()):
                    self.cookies.update({name: morsel.value for name, morsel in SimpleCookie(header).items()})
                yield response

    def stream(self, headers=None):
        return self.response("GET", f"{self.base}stream?version={self.version}&page={self.page}", headers=headers)

    @contextmanager
    def listening(self, headers=None):
        """Yields an iterator over the stream's events, each a dict of its fields."""
        with self.stream(headers) as response:
            assert response.status == 200, response.read()
            events = _events(response)
            assert "retry" in next(events)
            yield events

    def _follow(self, answer):
        assert answer.status == 200, f"{answer.status}: {answer.text}"
        text = answer.text
        self.base, self.version = shown(text, "base"), int(shown(text, "version"))
        self.step = shown(text, "step")
        return answer


def _events(response):
    inflater, pending = zlib.decompressobj(wbits=31), b""
    while chunk := response.read1():
        *complete, pending = (pending + inflater.decompress(chunk)).split(b"\n\n")
        for event in complete:
            fields = {}
            for name, _, value in (line.partition(":") for line in event.decode().split("\n")):
                fields[name] = fields.get(name, "") + value.removeprefix(" ")
            if "" not in fields:  # a heartbeat
                yield fields


def key_address(tab):
    """Presses Connect, and returns the address of the new key."""
    answer = tab.attempt("connect/key")
    assert answer.status == 200, answer.text
    if "data-base" in answer.text:  # a share's key makes no copy
        tab._follow(answer)
    return re.search(r"http://[\w.:]+/k8s/\w+", answer.text)[0]
