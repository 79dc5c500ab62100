#!/usr/bin/env python3
"""Measures the page in Chromium, beside the native program, and prints Markdown.

Needs Linux, Chromium, `pip install playwright`, and what `.ci/page` needs.
"""

import subprocess
import sys

from games import duel, risk
from page_times import chromium, first_chart, held_arrow, roll_time, waits_during
from run import HERE, Rows, ms, print_table, ratio, whole_process
from sheets import builds

# What the work is, and its text.
ROLLS = [
    *((f"`{roll}`", roll) for roll in ("10000d6", "1000d100", "300d20kh150", "1000d6!", "matches(60d20)")),
    *(
        (f"`{roll}`", roll)
        for roll in ("150d6 * 150d6", "500d6 + 500d8 + 500d20", "let p = 40d20; count(p, highest(p))")
    ),
    ("Risk, 200 a side", risk(200)),
    ("The duel, 100 a side", duel(100)),
    ("AnyDice, three numbers", "function: f A:n B:n C:n { result: (A*B+C)/3 } output [f 1d100 1d100 1d100]"),
    (
        "AnyDice, a sequence",
        "function: f S:s { R:0 loop I over {1..#S} { R: R*2/3 + I@S } result: R } output [f 11d10]",
    ),
]
# What the job is, the text that is opened, and the keys that then start the job.
JOBS: list[tuple[str, str, list[str]]] = [
    *((f"`{roll}`", roll, []) for roll in ("20000d6", "300d6 * 300d6", "2000d6 - 2000d8", "1000d20kh500")),
    ("Risk, 400 a side", risk(400), []),
    ("AnyDice, three numbers", "function: f A:n B:n C:n { result: (A*B+C)/3 } output [f 1d300 1d300 1d300]", []),
    ("The contest of `10000d6` with itself", "10000d6", ["p"]),
    ("A sweep of `10000d6`", "10000d6", ["s", "s"]),
    ("A sweep of 1,000 builds", builds(1000), ["s"]),
    ("A million records", "(a: d1000, b: d1000)", []),
]


def frames() -> Rows:
    yield ["The page", "Measured", "Goal"]
    yield ["From loading to the first chart", f"{ms(first_chart(runs=5))} ms", "1,000 ms"]
    with chromium() as browser:
        whole, end, late_charts = held_arrow(browser, 1000)
    yield ["`↑` in every frame, from `3d6` to `1000d6`", f"{whole:.1f} frames a second", "60"]
    yield ["The last 100 of those", f"{end:.1f} frames a second", "60"]
    yield ["Frames whose chart was not yet computed", str(late_charts), "0"]


def rolls() -> Rows:
    yield ["Roll", "Browser, ms", "Terminal, ms", "Ratio"]
    with chromium() as browser:
        for name, text in ROLLS:
            in_page = roll_time(browser, text, runs=3)
            native = min(whole_process(text, "--summary")[0] for _ in range(3))
            yield [name, ms(in_page), ms(native), ratio(in_page / native, 4, at_most=True)]


def jobs() -> Rows:
    yield ["During", "Longest wait for a key, ms", "`Esc`, ms"]
    with chromium() as browser:
        for name, text, keys in JOBS:
            longest, cancelling = waits_during(browser, text, keys, seconds=3)
            if longest > 0.1:
                print("the next row misses its goal of 100 ms", file=sys.stderr)
            yield [name, ms(longest), "done before" if cancelling is None else ms(cancelling)]


def main() -> None:
    for build in (["cargo", "build", "--release", "--quiet"], [".ci/page"]):
        subprocess.run(build, cwd=HERE.parent, stdout=sys.stderr, check=True)
    for section in (frames, rolls, jobs):
        print_table(section())


if __name__ == "__main__":
    main()
