"""Times of the page in a headless Chromium of 1280x720, taken by the page's own clock. All are in seconds."""

import statistics
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/page"))

from driver import Tab, chromium, link  # isort: skip
from playwright.sync_api import Browser

__all__ = ["chromium", "first_chart", "held_arrow", "roll_time", "waits_during"]

HELPERS = """
window.press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
window.isBusy = () => document.getElementById("screen")?.ariaBusy !== "false";
window.nextFrame = () => new Promise(requestAnimationFrame);
window.untilIdle = () => new Promise((done) => {
    if (!isBusy()) return done();
    new MutationObserver(() => isBusy() || done()).observe(document, { attributeFilter: ["aria-busy"], subtree: true });
});
window.follow = (fragment) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = fragment;
});
window.firstChart = untilIdle().then(nextFrame).then(() => performance.now());
"""
HOLD_ARROW = """async (presses) => {
    const times = [await nextFrame()];
    let lateCharts = 0;
    while (times.length <= presses) {
        press("ArrowUp");
        lateCharts += isBusy();
        times.push(await nextFrame());
    }
    return [times, lateCharts];
}"""
TIME_ROLL = """async (fragment) => {
    const start = performance.now();
    await follow(fragment);
    await untilIdle();
    return performance.now() - start;
}"""
# A key is pressed 10 ms after the frame of the last. No key that came in between could have waited longer.
PRESS_DURING_JOB = """async ([fragment, keys, milliseconds]) => {
    await follow(fragment);
    if (keys.length > 0) await untilIdle();
    // The last key starts the job, and any others lead to it.
    for (const key of keys.slice(0, -1)) {
        press(key);
        await untilIdle();
    }
    let [longest, last] = [0, performance.now()];
    const end = last + milliseconds;
    keys.slice(-1).forEach(press);
    while (isBusy() && last < end) {
        await new Promise((done) => setTimeout(done, 10));
        press("F");
        await nextFrame();
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    }
    if (!isBusy()) return [longest, null];
    press("Escape");
    await untilIdle();
    return [longest, performance.now() - last];
}"""


def new_tab(browser: Browser) -> Tab:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(HELPERS)
    return Tab(page).open()


def first_chart(runs: int) -> float:
    """The median from the start of loading to the first frame with the chart, each in a fresh browser."""
    times = []
    for _ in range(runs):
        with chromium() as browser:
            times.append(float(new_tab(browser).page.evaluate("firstChart")) / 1000)
    return statistics.median(times)


def held_arrow(browser: Browser, last_count: int) -> tuple[float, float, int]:
    """Frames a second with one more die in each, in all and in the last 100; and how many lacked their chart."""
    tab = new_tab(browser)
    times, late_charts = tab.page.evaluate(HOLD_ARROW, last_count - 3)
    if f"{last_count}d6" not in tab.settle().text():
        sys.exit("the page has missed a key")
    tab.page.close()
    whole, end = ((len(part) - 1) * 1000 / (part[-1] - part[0]) for part in (times, times[-101:]))
    return whole, end, late_charts


def roll_time(browser: Browser, text: str, runs: int) -> float:
    """The least time from a link to its chart. Another roll in between empties the cache."""
    tab = new_tab(browser)
    times = []
    for _ in range(runs):
        times.append(float(tab.page.evaluate(TIME_ROLL, link(text))) / 1000)
        if "No roll can be drawn" in tab.text():
            sys.exit(f"the page refuses {text}")
        tab.follow(link("d2"))
    tab.page.close()
    return min(times)


def waits_during(browser: Browser, text: str, keys: list[str], seconds: float) -> tuple[float, float | None]:
    """The longest time from one answered key to the next during a job, and the time that Esc takes after `seconds`."""
    tab = new_tab(browser)
    longest, cancelling = tab.page.evaluate(PRESS_DURING_JOB, [link(text), keys, seconds * 1000])
    tab.page.close()
    return longest / 1000, cancelling and cancelling / 1000
