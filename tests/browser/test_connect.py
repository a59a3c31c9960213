import re

from playwright.sync_api import expect

from tests.browser.support import assert_accessible, button
from tests.connect.support import PODS, pod


def test_the_first_page_connects_shows_a_clients_pod_and_withdraws_the_key(page):
    button(page, "My first cluster").click()
    page.get_by_role("button", name="Connect…").click()
    button(page, "Make a key").click()
    address = re.search(r"http://[^\"]+", page.locator("#connect-bash-line").input_value())[0] + PODS
    expect(page).to_have_url(re.compile("/c/"))
    assert_accessible(page)
    assert page.request.post(address, data=pod("mine")).status == 201
    expect(page.locator('[data-pod="default/mine"]')).to_be_attached()
    button(page, "Withdraw").click()
    expect(button(page, "Make a key")).to_be_visible()
    assert page.request.get(address).status == 401
