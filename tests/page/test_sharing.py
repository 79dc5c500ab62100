"""Links, saved pages, files, and that no text is lost."""

import functools
import http.server
import json
import threading
import xml.etree.ElementTree as ET

import pytest
from driver import PAGE, Tab, link
from playwright.sync_api import expect

MARKUP = "</title></script><img src=x onerror=alert(1)>&amp;\"'<!--"


@pytest.fixture
def host():
    """The address of the page on a static host, and the paths that were asked of it."""
    paths = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            paths.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=PAGE.parent)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/oddsmith.html", paths
        server.shutdown()


def kept_titles(tab):
    titles = tab.click("Open").page.locator("#kept b").all_text_contents()
    tab.press("Escape")
    return sorted(titles)


def test_a_copied_link_opens_the_same_thing_elsewhere(profile, other_profile, host):
    address, paths = host
    tab = Tab(profile.new_page()).open(address).click("Gallery").press(*["ArrowDown"] * 4)
    tab.press("Enter", "ArrowUp", "c", "v", "j", "L")
    expect(tab.click("Copy link").page.get_by_role("alert")).to_contain_text("Link copied")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    other = Tab(other_profile.new_page()).open(copied)
    assert other.text().splitlines()[:7] == tab.text().splitlines()[:7]
    assert other.address() == copied
    assert set(paths) == {"/oddsmith.html"}


def test_the_policy_forbids_requests(profile, host):
    address, paths = host
    tab = Tab(profile.new_page()).open(address)
    assert tab.page.evaluate("fetch('other').then(() => 'sent', () => 'refused')") == "refused"
    assert any("Content Security Policy" in fault for fault in profile.faults)
    profile.faults.clear()
    assert paths == ["/oddsmith.html"]


def test_a_saved_page_opens_on_its_sheet_and_its_labels_stay_text(tab, other_profile, tmp_path):
    tab.follow(link(f'# {MARKUP}\nd{{"<b>x</b>", "<i>"}}\n', file=MARKUP))
    for _ in range(2):
        name, contents = tab.download("Save as page")
        assert name.endswith(".html") and b"<img" not in contents
        (tmp_path / name).write_bytes(contents)
        tab = Tab(other_profile.new_page()).open((tmp_path / name).as_uri())
        assert "<b>x</b>" in tab.text()
        assert tab.page.title().startswith(MARKUP[:40])
        expect(tab.page.get_by_role("rowheader")).to_have_text(["<b>x</b>", "<i>"])
        assert tab.page.locator("img, i").count() == 0


def test_each_format_downloads(tab):
    tab.press("ArrowDown")
    name, contents = tab.download("JSON")
    assert (name, json.loads(contents)["rolls"][0]["total"]) == ("rolls.json", "36")
    assert len(tab.download("CSV")[1].splitlines()) == 12
    assert "| 7 | 6 | 16.67% |" in tab.download("Markdown")[1].decode()
    width = int(ET.fromstring(tab.download("SVG")[1]).attrib["width"])
    png = tab.download("PNG")[1]
    assert png.startswith(b"\x89PNG") and int.from_bytes(png[16:20]) == 2 * width
    assert tab.download("Sheet") == ("rolls.odds", b"2d6\n")
    assert "| 7 | 6 |" in tab.press("y").page.evaluate("navigator.clipboard.readText()")


def test_without_rolls_only_the_sheet_downloads(tab):
    assert "Not saved: there is no roll yet" in tab.follow(link("3d")).click("Save").click("CSV").text()
    assert tab.download("Sheet") == ("rolls.odds", b"3d")


def test_the_picker_opens_a_file_with_its_errors_and_back_returns(tab, tmp_path):
    (tmp_path / "game.odds").write_text("Good: 2d4\nBad: 3d\n")
    with tab.page.expect_file_chooser() as picker:
        tab.type("5d8").press("Enter").click("Open").click("Choose a file")
    picker.value.set_files(tmp_path / "game.odds")
    expect(tab.page.locator("#rows")).to_contain_text("Left out: line 2")
    tab.page.go_back()
    expect(tab.page).to_have_title("5d8 – oddsmith")


def test_back_returns_before_any_timer_has_run(tab):
    tab.page.evaluate("for (let id = setTimeout(() => {}); id; id--) clearTimeout(id); window.setTimeout = () => 1; 0")
    tab.type("5d8").press("Enter").click("Gallery").press("Enter")
    tab.page.go_back()
    expect(tab.page.locator("#rows")).to_contain_text("5 eight-sided dice")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [(b"d6\n\xff\xfe\x00", "line 2 is not UTF-8 text"), (b" " * (2 << 20), "the limit for a file is 1 MiB")],
    ids=["binary", "large"],
)
def test_a_bad_file_is_refused_with_its_cause(tab, contents, cause):
    expect(tab.press("ArrowUp").drop("bad.odds", contents).page.get_by_role("alert")).to_contain_text(cause)
    assert "4d6" in tab.text()


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [(link("4d6kh3")[:-5], "cut off or damaged"), ("#%", "damaged"), (link(" " * 10**8), "too large")],
    ids=["cut", "other", "large"],
)
def test_a_bad_link_says_so_and_changes_nothing(tab, profile, fragment, cause):
    expect(tab.press("ArrowUp").follow(fragment).page.get_by_role("alert")).to_contain_text(cause)
    assert "4d6" in tab.text()
    expect(Tab(profile.new_page()).open(PAGE.as_uri() + fragment).page.get_by_role("alert")).to_contain_text(cause)


def test_a_reload_keeps_the_last_key_and_a_half_typed_line(tab):
    tab.page.keyboard.type("4d6kh3 + (2")
    for digits in ["2", "22", "222"]:
        # The address is rewritten, perhaps more than once, after the reload has taken it.
        with tab.page.expect_event("load"):
            tab.page.evaluate("() => { location.reload(); dispatchEvent(new Event('blur')); }")
        expect(tab.settle().page.get_by_role("textbox")).to_have_value("4d6kh3 + (" + digits)
        tab.page.keyboard.type("2")


def test_a_closed_tab_can_be_continued(tab, profile):
    tab.follow(link("A: d4\n")).press("e", "Control+End").type("B: 2d").page.close(run_before_unload=True)
    tab = Tab(profile.new_page()).open()
    assert "3d6" in tab.text()
    expect(tab.click("Continue").press("e").page.get_by_role("textbox")).to_have_value("A: d4\nB: 2d")


def test_work_that_the_first_release_kept_still_opens(tab):
    tab.page.evaluate(
        """localStorage["oddsmith.kept.1-2-3"] =
            '{"link":"v1.eJyrVsrJzEstVrIqKSpN1VHKS8xNVbJSys0sLlaq5UqpVsrILFGyMtKBiQAAe1wPLg","text":"a","title":"A","time":1}';
        localStorage["oddsmith.kept.4-5-6"] = '{"link":"","text":"7d7","title":"B","time":2}';"""
    )
    for index, expected in enumerate(["7d7", "Chance of miss"]):
        tab.click("Open").page.locator("#kept .choice").nth(index).click()
        assert expected in tab.settle().text()


def test_links_and_tabs_overwrite_no_work(tab, profile):
    first = tab.type("7d7").press("Enter")
    second = Tab(profile.new_page()).open(first.address()).type("8d8").press("Enter")
    first.follow(link("d2", lines=True)).type("9d9").press("Enter").address()
    second.click("Gallery").press("Enter").page.reload()
    assert kept_titles(second.settle()) == ["7d7", "8d8", "9d9"]
    assert "7d7" in second.click("Open").click("7d7").text()


def test_the_page_works_and_warns_where_storage_is_forbidden(profile):
    profile.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""
    )
    tab = Tab(profile.new_page()).open().type("7d7").press("Enter")
    tab.address()
    expect(tab.press("v").page.get_by_role("alert")).to_contain_text("storage is full or switched off")
    tab.page.reload()
    assert "7d7" in tab.settle().text()


def test_the_text_survives_a_trap(tab):
    tab.follow(link("A: d4\n")).press("e", "Control+End").type("B: d1")
    tab.page.evaluate("() => { oddsmithHost.takeRequest = () => 'no request'; }")
    tab.page.keyboard.type("2")
    expect(tab.page.locator("#failure-cause")).to_contain_text("the script sends only requests")
    expect(tab.page.locator("#failure-text")).to_have_value("A: d4\nB: d12")
    with tab.page.expect_navigation():
        tab.page.locator("#restart").click()
    expect(tab.settle().press("e").page.get_by_role("textbox")).to_have_value("A: d4\nB: d12")


def test_a_chart_gets_the_title_and_the_axes_of_the_dialog(tab):
    tab.click("Save").page.get_by_text("Title and axes").click()
    for name, text in [("Title", "Three dice"), ("Horizontal axis", "Score"), ("Vertical axis", "How often")]:
        tab.page.get_by_label(name, exact=True).fill(text)
    tab.click("Close")
    texts = [element.text for element in ET.fromstring(tab.download("SVG")[1])]
    assert {"Three dice", "Score", "How often"} <= set(texts)
