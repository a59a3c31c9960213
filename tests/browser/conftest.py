"""A real server and Chromium. A test fails if any page that it opened logs an error."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
DESKTOP = {"width": 1440, "height": 900}
PATIENCE_MS = 10_000


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"browser tests need one of these on PATH: {', '.join(BROWSER_NAMES)}")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """The address of `clustersim serve`, with no final slash."""
    environment = {**os.environ, "CLUSTERSIM_DATA_DIR": str(tmp_path_factory.mktemp("data"))}
    environment.pop("DATABASE_URL", None)
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, "-m", "clustersim", "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        yield next(word for line in process.stdout for word in line.split() if word.startswith("http")).rstrip("/")
        process.terminate()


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
