"""Shares, embeds, portable links and My scenarios, and a classroom's plain HTTP."""

import re
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_accessible, button, find_chromium, node, type_command
from tests.server.client import Tab
from tests.server.process import running_server


@pytest.fixture
def sharing(page):
    """The Share dialog of a scenario with two steps, set to open at the first with a pod selected."""
    type_command(page, "sim node add first")
    type_command(page, "sim node add second")
    button(page, "Share").click()
    page.get_by_label("Opens at step").select_option("1")
    expect(page.locator("#share-url")).to_have_value(re.compile(r"\?step=1$"))
    page.get_by_label("Selected pod").select_option("default/db-0")
    expect(page.locator("#share-url")).to_have_value(re.compile(r"\?step=1&pod=default/db-0$"))
    return page


@pytest.fixture
def other_site(tmp_path):
    """Serves `tmp_path`. To a browser, localhost and 127.0.0.1 are different sites."""
    (tmp_path / "favicon.ico").touch()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://localhost:{site.server_port}/"
        site.shutdown()


def expect_shared_moment(scope):
    expect(node(scope, "first")).to_be_attached()
    expect(node(scope, "second")).not_to_be_attached()
    expect(scope.locator("#inspector-title")).to_contain_text("db-0")


def test_an_embed_works_on_another_site_without_cookies_and_no_other_page_does(
    other_site, sharing, new_visitor, tmp_path, console_errors
):
    link = sharing.locator("#share-url").input_value()
    sharing.get_by_role("tab", name="Embed").click()
    (tmp_path / "slides.html").write_text(sharing.locator("#share-frame").input_value())
    (tmp_path / "wrong.html").write_text(f'<iframe src="{link}"></iframe>')

    reader = new_visitor(other_site + "slides.html")
    frame = reader.frame_locator("iframe")
    expect_shared_moment(frame)
    button(frame, "Terminal").click()
    for name in ("third", "fourth"):
        frame.get_by_label("Command", exact=True).fill(f"sim node add {name}")
        reader.keyboard.press("Enter")
        expect(node(frame, name)).to_be_attached()
    expect(node(frame, "third")).to_be_attached()
    frame.get_by_label("Command", exact=True).fill("kubectl edit node third")
    reader.keyboard.press("Enter")
    expect(frame.locator("#dialog")).to_contain_text("name: third")
    reader.reload()
    expect_shared_moment(frame)
    expect(node(frame, "third")).not_to_be_attached()
    assert (reader.context.cookies(), console_errors) == ([], [])

    reader.goto(other_site + "wrong.html")
    assert reader.frames[1].url.startswith("chrome-error:")
    console_errors.clear()


def test_a_share_and_a_portable_link_open_at_the_moment_and_my_scenarios_manages_them(sharing, new_visitor):
    link = sharing.locator("#share-url").input_value()
    sharing.get_by_role("tab", name="Portable link").click()
    portable = sharing.locator("#share-portable-url").input_value()
    reader = new_visitor(link)
    expect_shared_moment(reader)

    sharing.goto("/my/")
    button(sharing, "Rename…").click()
    sharing.get_by_label("Title").fill("Lesson 1")
    button(sharing, "Rename").click()
    expect(sharing.locator("#scenarios a")).to_have_text(["Lesson 1"])
    button(sharing, "Make a copy").click()
    expect(sharing.locator("#scenarios a")).to_have_text(["Copy of Lesson 1", "Lesson 1"])
    button(sharing, "Get the link…").click()
    expect(sharing.locator("#share-url")).to_have_value(link.partition("?")[0])
    assert_accessible(sharing)
    sharing.keyboard.press("Escape")
    button(sharing, "Delete…").last.click()
    sharing.get_by_role("button", name="Delete this scenario").click()
    expect(sharing.locator("#scenarios a")).to_have_text(["Copy of Lesson 1"])
    button(sharing, "Withdraw…").click()
    sharing.get_by_role("button", name="Withdraw this link").click()
    expect(sharing.locator("#shares")).not_to_be_attached()
    assert reader.request.get(link).status == 404

    reader.goto(portable)
    expect(reader.locator("#contents")).to_contain_text("sim node add second")
    button(reader, "Open the scenario").click()
    expect_shared_moment(reader)


def test_over_plain_http_copy_works_and_a_dropped_connection_is_shown_and_heals(browser, tmp_path):
    """Only an address other than loopback makes Chromium withhold what needs HTTPS, so loopback gets another name."""
    flags = ["--host-resolver-rules=MAP teacher.test 127.0.0.1", "--no-proxy-server"]
    serve = partial(running_server, tmp_path, CLUSTERSIM_ALLOWED_HOSTS="teacher.test")
    with closing(browser.browser_type.launch(executable_path=find_chromium(), args=flags)) as other_browser:
        page = other_browser.new_page()
        with serve() as server:
            port = urlsplit(server.url).port
            page.goto(f"http://teacher.test:{port}/")
            assert not page.evaluate("isSecureContext")
            type_command(page, "sim node add first")
            button(page, "Share").click()
            button(page, "Copy").click()
            button(page.locator("#dialog"), "Close").click()
            page.get_by_label("Command", exact=True).press("Control+V")
            expect(page.get_by_label("Command", exact=True)).to_have_value(re.compile(rf"teacher.test:{port}/s/\w+/"))
        expect(page.locator("#offline")).to_contain_text("The connection is lost")

        with serve(port=port) as server:
            elsewhere = Tab(server.url, {cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
            elsewhere.open("/")
            elsewhere.run("sim node add meanwhile")
            expect(node(page, "meanwhile")).to_be_attached()
            expect(page.locator("#offline")).to_be_empty()
