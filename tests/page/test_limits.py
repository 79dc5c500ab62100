"""Slow jobs, deep recursion and too much memory leave the page working."""

import pytest
from driver import link
from playwright.sync_api import expect

SLOW = "300d6 * 300d6"


def start_slow_roll(tab):
    tab.page.evaluate("(fragment) => { location.hash = fragment; }", link(SLOW, lines=True))
    expect(tab.page.locator("#rows")).to_contain_text("Esc cancels")


def test_esc_cancels_a_first_roll_and_keeps_its_text(tab):
    start_slow_roll(tab)
    assert "Cancelled" in tab.press("Escape").text()
    tab.page.keyboard.press("e")
    expect(tab.page.get_by_role("textbox")).to_have_value(SLOW + "\n")


def test_a_product_runs_in_a_worker_that_ends_with_its_job(tab):
    with tab.page.expect_worker() as started:
        tab.page.evaluate("(fragment) => { location.hash = fragment; }", link("1500d6 - 1500d8"))
    expect(tab.page.locator("#rows")).to_contain_text("Esc cancels")
    with started.value.expect_event("close"):
        assert "Cancelled" in tab.press("Escape").text()


def test_keys_and_downloads_work_during_a_job(tab):
    tab.page.keyboard.type(SLOW + "\n")
    expect(tab.page.locator("#rows")).to_contain_text("Esc cancels")
    tab.page.keyboard.press("?")
    expect(tab.page.locator("#key-help")).to_be_visible()
    assert tab.download("Sheet")[1].decode() == SLOW + "\n"
    assert "d2" in tab.follow(link("d2")).text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1000000000000000d6", "too large"),
        ('set "maximum function depth" to 1000000\nfunction: f N:n { result: [f N + 1] } output [f 1]', "Line"),
    ],
)
def test_a_roll_past_a_limit_gets_its_message(tab, text, message):
    assert message in tab.follow(link(text, lines=True)).text()
    assert "3d4" in tab.follow(link("3d4")).text()


def test_a_phone_has_a_lower_limit_on_memory(phone):
    assert "256 MiB" in " ".join(phone.follow(link("d100000000")).text().split())
    assert "≈" in phone.follow(link("5000d100")).text()
