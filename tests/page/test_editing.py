"""The text boxes, with the browser's selection, undo and paste."""

from driver import link
from playwright.sync_api import expect

SHEET = "knob n = 2\nÄxe 🎲: (n)d12\nSword: (n)d6\n"


def paste(tab, text):
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    return tab.press("Control+v")


def test_a_digit_starts_a_roll_and_the_chart_follows_each_valid_text(tab):
    assert "the highest 3 of 4 six-sided dice" in tab.type("4d6kh3").text()
    expect(tab.page.get_by_role("textbox", name="Roll")).to_have_value("4d6kh3")
    assert "the total of 3 six-sided dice" in tab.press("Escape").text()
    assert "2d8" in tab.type("2d7").press("Enter", "ArrowRight").text()


def test_typing_replaces_the_selected_roll_and_an_operator_goes_on_from_it(tab):
    box = tab.page.get_by_role("textbox", name="Roll")
    tab.press("e").type("+2")
    expect(box).to_have_value("3d6+2")
    tab.press("Escape", "e").type("d20")
    expect(box).to_have_value("d20")
    tab.press("Escape", "e", "Home").type("-")
    expect(box).to_have_value("-3d6")
    tab.press("Shift+End").type("d4")
    assert "range -4 to -1" in tab.text().replace("–", " to ")


def test_a_key_that_comes_before_the_report_of_a_moved_cursor_types_at_that_cursor(tab):
    tab.page.evaluate("addEventListener('selectionchange', (event) => event.stopImmediatePropagation(), true)")
    box = tab.page.get_by_role("textbox", name="Roll")
    tab.press("e", "Home").type("-")
    expect(box).to_have_value("-3d6")
    paste(tab.press("Escape", "e", "Home"), "-")
    expect(box).to_have_value("-3d6")


def test_an_operator_replaces_a_selected_part_of_the_roll(tab):
    tab.press("e", "Shift+ArrowLeft", "Shift+ArrowLeft").type("-")
    expect(tab.page.get_by_role("textbox", name="Roll")).to_have_value("-d6")


def test_an_error_is_marked(tab):
    tab.follow(link(SHEET)).press("e", "Control+End").type("hihgest(3d6)")
    expect(tab.page.locator("#sheet-box mark")).to_have_text("hihgest")
    assert "Line 4" in tab.text()


def test_tab_takes_an_offer_and_that_can_be_undone(tab):
    expect(tab.type("4d6kx3").press("Tab").page.get_by_role("textbox")).to_have_value("4d6!3k")
    expect(tab.press("Control+z").page.get_by_role("textbox")).to_have_value("4d6kx3")


def test_the_roll_under_the_cursor_is_live(tab):
    tab.follow(link(SHEET)).press("e", "ArrowDown")
    expect(tab.page.locator("#rows > div", has_text="▶")).to_contain_text("Sword")


def test_undo_brings_back_a_removed_roll(tab):
    assert "e and then Ctrl-Z brings it back" in tab.follow(link(SHEET)).press("x").text()
    expect(tab.press("e").click("Ctrl-Z: undo").page.get_by_role("textbox")).to_have_value(SHEET)
    assert "2 rolls" in tab.press("Escape").text()


def test_a_pasted_program_runs_from_the_screen_and_from_the_line(tab):
    program = 'loop N over {1..2} {\r\n  output Nd4 named "[N] dice"\r\n}\r\n'
    assert "2 dice" in paste(tab, program).press("Escape").text()
    assert "2 dice" in paste(tab.follow(link("d6", lines=True)).press("e"), program).press("Escape").text()


def test_a_file_keeps_its_encoding_and_line_ends_through_an_edit(tab):
    tab.drop("game.odds", "A: d4\r\nB: d6\r\n".encode("utf-16"))
    expect(tab.page).to_have_title("game.odds – oddsmith")
    tab.press("e", "Control+End").type("C: d8\n")
    assert tab.download("Sheet") == ("game.odds", "A: d4\r\nB: d6\r\nC: d8\r\n".encode("utf-16"))


def test_a_prompt_is_a_text_box_too(tab):
    assert "15 or more: 9.26%" in tab.press("g").type("15..").press("Enter").text()
    with tab.page.expect_download() as started:
        tab.press("o").type("chart.PNG").press("Enter")
    assert started.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_long_sheet_is_shown_to_its_end(tab):
    tab.follow(link("d6\n" * 60)).press("e", "Control+End")
    box = tab.page.get_by_role("textbox")
    assert box.evaluate("(box) => box.scrollHeight - box.clientHeight") == 0
    expect(tab.page.locator("#sheet-box .marks > div").last).to_be_in_viewport()


def test_a_line_grows_into_a_sheet(tab):
    tab.press("e").type("knob n = 2").press("Shift+Enter").type("A: (n)d6\nB: (n)d8").press("Escape")
    assert "2 rolls" in tab.text()
    assert "bonus = 3" in tab.click("Open").click("New sheet").type("d4 + ").press("Escape").text()
    assert "Sword: d4 + 2d6 + bonus" in tab.text()


def test_a_refused_line_has_no_chart_and_blocks_no_button_in_silence(tab):
    tab.type("4d6 keep highest 3").press("Enter")
    assert "is not understood" in tab.text() and "Chance of" not in tab.text()
    assert "Not saved: mend the roll first" in tab.click("Save").click("CSV").text()
    assert "[Gallery]" in tab.click("Gallery").text()


def test_a_click_takes_an_offer(tab):
    tab.type("4d6kx3").page.locator("#rows span", has_text="4d6k * 3").click()
    expect(tab.page.get_by_role("textbox")).to_have_value("4d6k * 3")
    expect(tab.page.get_by_role("textbox")).to_be_focused()
