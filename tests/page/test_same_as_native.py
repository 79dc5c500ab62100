"""The module's words have 32 bits, and its stack is small. It must still give what the native program gives."""

import json
import shlex
import subprocess

import pytest
from compare import RollMaker
from driver import ROOT, Tab, link

NATIVE = ROOT / "target/debug/oddsmith"
ROLLS_IN_A_SHEET = 40

LARGE_COUNTS = [
    "400d6",
    "60d100",
    "2d3000",
    "100d20kh50",
    "30d6!",
    "10d10!!kh5",
    "(d30)d30",
    "90d{1,2,2,5}",
    "120d6 - 120d8",
    "40d4 + 40d6 + 40d8 + 40d10 + 40d12 + 40d20",
    "20d6 * 20d6",
    "200d10cs>=8f1",
    "matches(20d10)",
    "run(12d12)",
    "let p = 20d20; let t = d20; count(p, >=t)",
    "3d{1:4294967295, 2:4294967296, 3:4294967297}",
    "matches(draw(20, d{1..13:40}))",
    "rounds(2d6, 200)",
    # Totals of 33 to 64 bits are short enough to be left unreduced.
    "function: any N:n { result: N > 0 } output [any 15d6]",
    *(
        f"def walk(n) = if n = 0 or n = {end} then n else walk(if {dice} then n + 1 else n - 1); walk(2)"
        for end in (5, 30, 200)
        for dice in ("d6 > 3", "7d6 > 24", "14d6 > 48")
    ),
]
LARGE_VALUES = [
    "d{0, 1, 4294967296}",
    "d{0, 1, 4294967295}",
    "2d{0, 1, 4294967297} + d6",
    "d6 * 4294967296 + d6",
    "(d6 * 10^15) / 7 mod 4294967311",
    "3d{-9007199254, 3, 9007199254}kh2",
    "(d3)d{0, 1, 8589934592}",
    "4d6kh4294967297",
    "d6 + 4294967296 > 4294967299",
    "4294967297d1",
    "(a: d{0, 1, 4294967296}, b: d4)",
    "output {1, 4294967297}@3d6",
    "output [highest 4294967297 of 3d6]",
    "output 4294967297@{1, 2, 3}",
]
DEEP = [
    "+".join(["d2"] * 1300),
    "let x=d6;" + "let x=x mod 6+d6;" * 220 + "x",
    "def f0 = d6\n" + "".join(f"def f{n + 1} = max(f{n}, 2)\n" for n in range(3000)) + "f3000",
    "def f(n) = if n = 0 then d2 else 1 + f(n - 1); f(5000)",
    'set "maximum function depth" to 30000\n'
    + "function: f N:n { if N = 0 { result: d2 } result: 1 + [f N - 1] } output [f 20000]",
    "X: d2\n" + "X: X + 1\n" * 3000 + "output X",
    "output " + "+".join(["d2"] * 90),
    "(" * 60 + "d6" + ")" * 60,
]


@pytest.fixture(scope="module")
def tab(browser):
    return Tab(browser.new_page()).open()


def native(text, form):
    return subprocess.run(
        [NATIVE, "--format", form, "--file", "-"], input=text.encode(), capture_output=True, check=False
    )


def assert_same_json(tab, text):
    expected = native(text, "json")
    assert expected.returncode == 0, expected.stderr
    # The screen adds the live roll's contests against all others, and the command line only those of a `vs`.
    assert json.loads(tab.follow(link(text)).download("JSON")[1])["rolls"] == json.loads(expected.stdout)["rolls"]


def assert_same_in_sheets(tab, rolls):
    good = [roll for roll in rolls if native(f"d2\n{roll}", "csv").returncode == 0]
    assert len(good) > len(rolls) / 2
    for start in range(0, len(good), ROLLS_IN_A_SHEET):
        assert_same_json(tab, "\n".join(good[start : start + ROLLS_IN_A_SHEET]))


@pytest.mark.parametrize("path", sorted((ROOT / "assets/gallery").iterdir()), ids=lambda path: path.stem)
def test_the_gallery(tab, path):
    assert_same_json(tab, path.read_text())


@pytest.mark.parametrize("text", LARGE_COUNTS + LARGE_VALUES + DEEP, ids=lambda text: text[:40])
def test_rolls_that_strain_32_bits_or_the_stack(tab, text):
    assert_same_json(tab, text)


@pytest.mark.parametrize("text", LARGE_VALUES, ids=lambda text: text[:40])
def test_charts_of_large_values(tab, text):
    assert tab.follow(link(text)).download("SVG")[1] == native(text, "svg").stdout
    tab.press("z", "z", "ArrowUp", "v", "L")


def test_a_product_from_a_worker(tab):
    # If the worker failed, the module would multiply by itself, and the JSON alone would not show that.
    tab.page.evaluate(
        """() => {
            const { finishedProduct } = oddsmithHost;
            oddsmithHost.finishedProduct = () => (window.wordsFromWorker = finishedProduct());
        }"""
    )
    assert_same_json(tab, "(300d{1,2,2,5} + 300d{1,3,3,9}) / 50")
    assert tab.page.evaluate("wordsFromWorker.length") > 0


def test_contests(tab):
    text = "300d6 vs 230d8"
    assert tab.follow(link(text)).download("JSON")[1] == native(text, "json").stdout


def test_the_rolls_that_releases_are_held_to(tab):
    lines = (ROOT / "tests/released/commands.txt").read_text().splitlines()
    commands = [shlex.split(line) for line in lines if line.startswith("--format json -- ")]
    rolls = [" ".join(command[3:]) for command in commands]
    # Definitions and knobs of one name cannot share a sheet.
    assert_same_in_sheets(tab, [roll for roll in rolls if "def " not in roll and "knob " not in roll])


def test_random_rolls(tab):
    maker = RollMaker(seed=1)
    assert_same_in_sheets(tab, [maker.whole_roll() for _ in range(300)])
