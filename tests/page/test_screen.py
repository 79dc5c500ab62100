"""Keys, the mouse, fingers, and how the page fits its window."""

from driver import link
from playwright.sync_api import expect


def test_it_opens_on_3d6_and_the_keys_work_at_once(tab):
    assert "Chance of 10: 12.50% = 1/8" in tab.text()
    assert "4d7   the total of 4 seven-sided dice" in tab.press("ArrowUp", "ArrowRight").text()
    assert "At least" in tab.press("v").text().splitlines()[2]
    expect(tab.page).to_have_title("4d7 – oddsmith")


def test_nothing_speaks_of_quitting_and_q_ends_nothing(tab):
    for keys in [[], ["?"], ["Tab"], ["Tab"], ["Escape", "s"], ["s"], ["Escape", "Y"]]:
        assert "quit" not in tab.press(*keys).page.locator("body").inner_text().lower()
    assert "4d6" in tab.press("Escape", "q", "ArrowUp").text()


def test_the_browser_keeps_its_shortcuts_and_the_focus_can_leave(tab):
    tab.page.evaluate("window.taken = []; addEventListener('keydown', (e) => e.defaultPrevented && taken.push(e.key))")
    tab.press("Control+c", "Control+l", "Control+-", "Control+0", "Alt+d", "F6", "F1", "Meta+r", "v")
    assert tab.page.evaluate("taken") == ["v"]
    expect(tab.press("Shift+Tab").page.locator("#copy-link")).to_be_focused()


def test_a_sheet_of_the_gallery_turns_its_knob_and_sweeps(tab):
    tab.click("Gallery").press(*["ArrowDown"] * 4, "Enter")
    assert "ac = 16" in tab.click("Increase ac").text()
    assert "Great weapon is highest for ac 10–15" in tab.press("s").text()


def test_the_mouse_selects_a_row_and_the_wheel_scrolls(tab):
    tab.page.locator("#rows span", has_text="2.78%").first.click()
    assert "Chance of 5: 2.78%" in tab.settle().text()
    tab.page.mouse.wheel(0, 100)
    expect(tab.page.locator("#rows")).to_contain_text("Chance of 8: 9.72%")


def test_a_held_button_repeats_until_it_is_let_go(tab):
    tab.page.get_by_role("button", name="Increase dice").hover()
    tab.page.mouse.down()
    tab.page.wait_for_function("() => document.querySelector('.stepper b').textContent >= 7")
    tab.page.mouse.up()
    reached = tab.settle().text()
    tab.page.wait_for_timeout(300)
    assert tab.text() == reached


def test_a_stepper_changes_its_own_number(tab):
    tab.follow(link("3d20kh1 + 5 >= 15", lines=True))
    for name in ["Increase bonus", "Decrease faces", "Increase keep", "Decrease target"]:
        tab.click(name)
    assert "3d19kh2 + 6 >= 14" in tab.text()


def tap(tab, button_name):
    tab.page.get_by_role("button", name=button_name).first.tap()
    return tab.settle()


def test_a_phone_needs_no_keyboard(phone):
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    assert "4d7" in tap(tap(phone, "Increase dice"), "Increase faces").text()
    phone.page.locator("#rows span", has_text="At least").first.tap(position={"x": 30, "y": 5})
    assert "Chance of 16 or more:" in phone.settle().text()
    assert phone.page.get_by_role("button", name="n: normal").text_content() == "normal"
    assert "By the normal curve" in tap(phone, "n: normal").text()
    assert "4d8" in tap(tap(tap(phone, "?: help"), "Tab: all keys"), "D: next common die").text()
    tap(phone, "Gallery").page.locator("#rows span", has_text="Pathfinder").first.tap()
    expect(phone.page).to_have_title("degrees – oddsmith")


def test_every_key_of_the_help_does_on_a_tap_what_it_does_on_the_keyboard(phone):
    start = link("d20 + 5 vs 2d10", lines=True)
    names = {"↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight", "Esc": "Escape", "0-9": "e"}
    names["Ctrl-S"] = "Control+s"
    keys = phone.follow(start).press("?", "Tab").page.locator("#key-help button").all_text_contents()
    assert len(keys) > 35
    for index, key in enumerate(keys):
        # Random throws differ.
        if key not in "rR":
            pressed = phone.follow(start).press(names.get(key, key)).text()
            phone.follow(start).press("?", "Tab").page.locator("#key-help button").nth(index).tap()
            assert phone.settle().text().splitlines()[:3] == pressed.splitlines()[:3], key


def test_a_finger_scrolls_the_table(phone):
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, points in [("touchStart", [460]), ("touchMove", [440]), ("touchMove", [400]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y} for y in points]})
    expect(phone.page.locator("#rows")).to_contain_text("Chance of 13:")


def test_a_tap_on_the_roll_edits_it(phone):
    phone.page.locator("#rows span", has_text="3d6").first.tap()
    expect(phone.page.get_by_role("textbox", name="Roll")).to_be_focused()


def test_it_follows_the_colour_scheme_and_the_size(tab):
    reading = tab.page.locator("#rows span", has_text="six-sided")
    expect(reading).to_have_css("color", "rgb(28, 30, 33)")
    tab.page.emulate_media(color_scheme="dark")
    expect(reading).to_have_css("color", "rgb(223, 225, 229)")
    expect(tab.page.locator("#rows")).to_contain_text("216 equally likely rolls")
    for width, height in [(320, 480), (100, 100), (1, 1), (400, 700)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        expect(tab.page.locator("#rows")).not_to_contain_text("216 equally likely rolls")
        assert "3d6" in tab.text()


def test_a_screen_reader_gets_the_roll_and_its_table(tab):
    page = tab.press("ArrowDown").page
    expect(page.get_by_role("heading", name="2d6")).to_be_attached()
    expect(page.get_by_role("columnheader")).to_have_text(["Sum", "Ways", "Exactly", "At least", "At most"])
    expect(page.get_by_role("row").nth(6).locator("> *")).to_have_text(["7", "6", "16.67%", "58.33%", "58.33%"])
    expect(page.get_by_role("status")).to_contain_text("2d6, 7: 16.67% = 1/6")
    tab.follow(link("1000d6"))
    expect(page.locator("caption")).to_have_text("Outcomes 2451 to 2551 of 5001")
