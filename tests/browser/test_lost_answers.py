"""A change that the server saves, but whose answer never arrives."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import button, from_menu, lose_answers, node, pod, type_command


@pytest.fixture(autouse=True)
def _failed_requests_are_expected(console_errors):
    yield
    console_errors[:] = [error for error in console_errors if "Failed to" not in error]


def test_a_first_change_is_sent_again_and_made_once(page):
    lose_answers(page, "**/run", times=1)
    node(page, "node-5").hover()
    button(page, "Remove taint team=blue:NoSchedule from node-5").click()
    expect(pod(node(page, "node-5"), "report")).to_be_visible()
    expect(page.locator("#timeline")).to_contain_text("Step 1 of 1")
    expect(page.locator("#toast")).to_be_hidden()


def test_the_board_catches_up_when_no_answer_comes_at_all(page):
    type_command(page, "kubectl cordon node-2")
    type_command(page, "kubectl cordon node-3")
    lose_answers(page, "**/undo")
    button(page, "Undo").click()
    expect(page.locator("#timeline")).to_contain_text("Step 1 of 2")
    expect(page.locator("#toast")).to_be_hidden()


def test_a_form_that_is_sent_again_by_hand_is_not_applied_twice(page):
    lose_answers(page, "**/forms/node", times=3)
    from_menu(page, "Add", "Node$")
    dialog = page.get_by_role("dialog")
    button(dialog, "Add node").click()
    expect(page.locator("#timeline")).to_contain_text("Step 1 of 1")
    button(dialog, "Add node").click()
    expect(dialog).to_be_hidden()
    expect(page.locator("[data-node]")).to_have_count(7)


def test_the_marks_of_a_panel_that_could_not_follow_leave_the_board(page):
    pod(page, "report").click()
    note = node(page, "node-5").locator(".node-note")
    expect(note).to_contain_text("the taint is team=blue")
    page.route("**/inspector*", lambda route: route.fulfill(status=503))
    type_command(page, "kubectl taint node node-5 team-")
    expect(note).to_be_empty()
    page.unroute_all()
    type_command(page, "kubectl cordon node-2")
    expect(note).to_have_text("Runs here")
    expect(page.locator("#inspector.is-stale, #toast:popover-open")).to_have_count(0)


def test_a_slow_command_shows_that_it_runs_and_comes_back_after_a_reload(page):
    field, working = page.get_by_label("Command", exact=True), page.get_by_text("Working…")
    expect(working).to_be_hidden()
    page.route("**/run", lambda route: None)
    field.fill("kubectl cordon node-2")
    field.press("Enter")
    expect(working).to_be_visible()
    page.reload()
    expect(field).to_have_value("kubectl cordon node-2")
    expect(working).to_be_hidden()
