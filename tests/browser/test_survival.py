"""The report of *Will it survive?* follows the board, and a row of it can be tried."""

from playwright.sync_api import expect

from tests.browser.support import button, from_menu, node, type_command


def test_the_report_follows_another_tab_and_a_row_is_tried(page):
    type_command(page, "kubectl delete pod batch")
    from_menu(page, "My first cluster", "Will it survive")
    expect(page.locator("#losing-node-node-2")).to_contain_text("1 lost for good")
    other = page.context.new_page()
    other.goto(page.url)
    type_command(other, "kubectl delete pod cache")
    expect(page.locator("#losing-node-node-2")).to_contain_text("Survives")
    button(page, "Try it: lose node-2").click()
    expect(node(page, "node-2")).to_contain_text("NotReady")
