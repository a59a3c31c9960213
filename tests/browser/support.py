"""Finding things on the board as a visitor would."""

import re
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_chromium(names=BROWSER_NAMES):
    return next(filter(None, map(shutil.which, names)), None)


def node(page, name):
    return page.locator(f'[data-node="{name}"]')


def pod(scope, name, state=None):
    """`name` is in the default namespace; one that ends in `*` matches every pod that starts so."""
    selector = f'[data-pod^="default/{name[:-1]}"]' if name.endswith("*") else f'[data-pod="default/{name}"]'
    return scope.locator(selector + (f'[data-state="{state}"]' if state else ""))


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def from_menu(page, menu, entry):
    """`entry` is a pattern for the start of an item's name."""
    button(page, menu).click()
    page.locator(".menu:visible").locator("button, a").filter(has_text=re.compile(f"^{entry}")).click()


def type_command(page, command):
    """Runs `command` in the terminal, and waits until the page has taken in the answer."""
    field = page.get_by_label("Command", exact=True)
    field.fill(command)
    with page.expect_response(lambda response: response.url.endswith("/run")):
        field.press("Enter")
    expect(page.locator(".htmx-request")).to_have_count(0)


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    assert [(found["id"], place["html"]) for found in violations for place in found["nodes"]] == []


def submit(page, name):
    """Presses the open dialog's main button, and waits for it to close."""
    dialog = page.get_by_role("dialog")
    button(dialog, name).click()
    expect(dialog).to_be_hidden()


def add_taint(page, name, key="maintenance", effect="NoExecute"):
    button(page, f"Add taint to {name}").click()
    page.get_by_label("Key").fill(key)
    page.get_by_role("radio", name=re.compile(f"^{effect} ")).check()
    submit(page, "Add taint")


def lose_answers(page, pattern, times=-1):
    """The server gets the next POSTs to `pattern`, and the page hears nothing back."""

    def lose(route):
        nonlocal times
        if route.request.method != "POST" or times == 0:
            return route.continue_()
        times -= 1
        route.fetch()
        return route.abort()

    page.route(pattern, lose)
