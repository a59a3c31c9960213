"""Two tabs of one scenario."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import button, node, pod, type_command


@pytest.fixture
def other(page):
    type_command(page, "kubectl delete pod cache")
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_a_change_in_one_tab_reaches_the_other_and_spares_what_is_being_typed_there(page, other):
    command = other.get_by_label("Command", exact=True)
    command.fill("kubectl get po")
    type_command(page, "kubectl delete pod batch")
    expect(pod(other, "batch")).to_have_count(0)
    expect(command).to_have_value("kubectl get po")
    expect(command).to_be_focused()

    button(other, "Add taint to node-2").click()
    other.get_by_label("Key").fill("half-typ")
    type_command(page, 'kubectl run guest --image=guest --overrides=\'{"spec":{"nodeName":"node-2"}}\'')
    expect(pod(node(other, "node-2"), "guest")).to_contain_text("evicted")  # the preview keeps up too
    expect(other.get_by_label("Key")).to_have_value("half-typ")
    expect(other.get_by_label("Key")).to_be_focused()


def test_a_lost_connection_is_shown_and_what_was_missed_is_caught_up(page, other, console_errors):
    other.route("**/stream?*", lambda route: route.abort())
    other.reload()
    expect(other.locator("#offline")).to_contain_text("The connection is lost")
    type_command(page, "kubectl delete pod batch")
    expect(pod(other, "batch")).to_be_visible()

    other.unroute("**/stream?*")
    other.evaluate("dispatchEvent(new Event('online'))")  # spares the wait for its next try
    expect(pod(other, "batch")).to_have_count(0)
    expect(other.locator("#offline")).to_be_hidden()
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()
