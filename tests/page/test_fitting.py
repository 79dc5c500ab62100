"""Wanted odds, the search and the map of two knobs, by touch."""

from test_screen import tap
from test_study import lesson as example


def test_buttons_search_and_adopt(phone):
    assert "gap 21.67%" in phone.follow(example("wanted")).text()
    assert "The best of 9576" in tap(phone, "F: fit").text()
    assert "gap 5.00%" in phone.press("ArrowDown").text()
    shown = tap(phone, "adopt").text()
    assert "gap 5.00%" in shown
    assert "The best of" not in shown


def test_a_button_opens_the_map_of_two_knobs(phone):
    tap(phone.follow(example("degrees")), "S: map")
    assert "bonus=7 dc=19" in phone.press("ArrowRight").text()
