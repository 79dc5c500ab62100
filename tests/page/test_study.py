"""The views for studying the shape, and the lessons, by touch."""

import pytest
from driver import ROOT, Tab, link
from test_screen import tap


def lesson(name):
    return link((ROOT / f"assets/gallery/{name}.odds").read_text(), example=name)


@pytest.mark.parametrize(
    ("name", "last_picture"),
    [
        ("why-seven", "8 of 64 throws make 9"),
        ("convolution", "5 dice"),
        ("bell-curve", "20d{1:5,2..5,6:6}"),
        ("large-numbers", "● In "),
    ],
)
def test_one_button_leads_through_a_lesson(phone, name, last_picture):
    phone.follow(lesson(name))
    go_on = phone.page.get_by_role("button", name="go on")
    while go_on.count():
        shown = phone.text()
        tap(phone, "go on")
    assert last_picture in shown
    assert "[Gallery]" in phone.text()


def test_a_detour_has_a_way_back_and_a_link_holds_the_step(phone, other_profile):
    tap(tap(phone.follow(lesson("why-seven")), "go on"), "Increase dice")
    assert "6 of 36 throws make 7" in tap(phone, "back to the lesson").text()
    other = Tab(other_profile.new_page()).open(phone.address())
    assert "2/7 Each cell is one throw" in other.text()


def test_buttons_load_the_die(phone):
    for name in ["d: weigh", "Increase weight", "Decrease face", "Decrease weight", "Increase dice"]:
        tap(phone, name)
    assert "4d{1..4,5:0,6:2}" in phone.text()
    assert "the weight of each face" in phone.download("SVG")[1].decode()


def test_throws_run_until_they_are_stopped_and_then_no_timer_does(tab):
    tab.press("R")
    tab.page.wait_for_function(r"() => /In \d\d+ throws/.test(document.querySelector('#rows').textContent)")
    stopped = tab.click("R: stop").text()
    # The address and the readout follow a change a little later.
    tab.page.wait_for_timeout(1500)
    tab.page.evaluate("window.timers = 0; window.setTimeout = window.requestAnimationFrame = () => ++timers; 0")
    tab.page.wait_for_timeout(500)
    assert (tab.text(), tab.page.evaluate("timers")) == (stopped, 0)


def test_a_played_lesson_is_saved_at_its_first_step(tab, other_profile, tmp_path):
    tab.follow(lesson("bell-curve")).press("Enter", "Enter", "Enter", "Enter")
    assert "1/8" not in tab.text()
    name, contents = tab.download("Save as page")
    (tmp_path / name).write_bytes(contents)
    assert (
        Tab(other_profile.new_page()).open((tmp_path / name).as_uri()).text() == tab.follow(lesson("bell-curve")).text()
    )
