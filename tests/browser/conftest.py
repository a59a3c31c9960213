"""A real server and Chromium. A test fails if any page that it opened logs an error."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.support import BROWSER_NAMES, find_chromium
from tests.server.process import running_server

DESKTOP = {"width": 1440, "height": 900}
PATIENCE_MS = 10_000


@pytest.fixture(scope="package")
def browser():
    # The shell is Chromium without the browser's own windows, and opens a page for under half the processor time.
    path = find_chromium(("chromium-headless-shell", *BROWSER_NAMES))
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"browser tests need one of these on PATH: {', '.join(BROWSER_NAMES)}")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def server_data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="package")
def server(browser, server_data):
    """The address of `clustersim serve`, with no final slash."""
    with running_server(server_data) as running:
        yield running.url


@pytest.fixture
def console_errors():
    """A test that provokes errors checks this list, then clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_visitor(browser, server, console_errors):
    """Opens `path` in a browser of its own. Options are those of Playwright's `new_context`."""
    contexts = []

    def visit(path="/", **options):
        context = browser.new_context(base_url=server, **{"viewport": DESKTOP, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        page = context.new_page()
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_visitor):
    return new_visitor()
