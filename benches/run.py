#!/usr/bin/env python3
"""Measures oddsmith and its peers on the same work, checks that they agree, and prints Markdown.

Needs Linux, and `pip install python-flint icepool`. Arguments name the sections to run; the default is all.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from fitting import IDIOMS, SHEET, TEN_TIMES_THE_SETTINGS
from frames import DOWN, PAGE_DOWN, PAGE_UP, UP, first_frame, key_to_frame, knob_to_frame
from games import GAMES, duel, risk
from large import KINDS_OF_WORK, LARGE, PAST_A_LIMIT, REFERENCE_WORK
from programs import PROGRAMS
from sheets import builds, of_lines

HERE = Path(__file__).resolve().parent
BINARY = HERE.parent / "target/release/oddsmith"
TIMER = HERE / "timer/target/release/examples/timer"
PEERS = (sys.executable, HERE / "peers.py")
TIME_OUT = 30
Report = dict[str, Any]
Rows = Iterator[list[str]]
Command = tuple[object, ...]

SORTED_DICE = "function: best A:s B:s C:s { result: {1..4}@[sort {A, B, C}] } output [best 3d6 3d8 3d12]"
MATCHES = (
    "function: same P:s { B: 0 loop V over {1..10} { B: [highest of B and [count V in P]] } result: B }"
    " output [same 20d10]"
)
RUN = (
    "function: run P:s { B: 0 R: 0 loop V over {1..12} { if [P contains V] { R: R + 1 } else { R: 0 }"
    " B: [highest of B and R] } result: B } output [run 12d12]"
)
READ = "function: read P:s { result: [count {8..10} in P] + 1@P - {9, 10}@P } output [read 10d10]"
MIXED = "40d4 + 40d6 + 40d8 + 40d10 + 40d12 + 40d20"
# The roll, the goal, and the same roll for eurydice and for Icepool. Their explosions stop at the
# depth that leaves less than 1e-12 of the whole roll, as oddsmith's do.
POOLS = [
    ("100d20kh50", 20, "output [highest 50 of 100d20]", "d20.highest(100, 50)"),
    ("200d10kh100", 20, "output [highest 100 of 200d10]", "d10.highest(200, 100)"),
    ("20d6!", 20, 'set "explode depth" to 17 output 20d[explode d6]', "20 @ d6.explode(depth=17)"),
    (
        "10d10!!kh5",
        20,
        'set "explode depth" to 13 output [highest 5 of 10d[explode d10]]',
        "d10.explode(depth=13).highest(10, 5)",
    ),
    ("(d30)d30", 20, "output (d30)d30", "d30 @ d30"),
    (MIXED, 20, f"output {MIXED}", "40@d4 + 40@d6 + 40@d8 + 40@d10 + 40@d12 + 40@d20"),
    ("{d6,d6,d6,d8,d8,d8,d12,d12,d12}kh4", 1, SORTED_DICE, "Pool([d6, d8, d12] * 3).highest(4).sum()"),
    ("matches(20d10)", 1, MATCHES, "d10.pool(20).largest_count()"),
    ("run(12d12)", 1, RUN, "d12.pool(12).largest_straight()"),
    (
        "let p = 10d10; count(p, >=8) + highest(p) - lowest(p, 2)",
        1,
        READ,
        "readings(d10.pool(10)).map(lambda count, high, low: count + high - low, star=True)",
    ),
]
ATTACK = "(if {0} = 20 then 4d6+5 else if {0}+7 >= 15 then 2d6+5 else 0)"
NESTED = "((((d6)d6)d6)d10)d20 mod 2"


def bound(names: str, value: str) -> str:
    return "".join(f"let {name} = {value}; " for name in names)


# What the roll is, and the roll.
LETS = [
    ("Seven attacks, each with a named d20", bound("abcefgh", "d20") + " + ".join(map(ATTACK.format, "abcefgh"))),
    ("Four named d100, each with a test", bound("abce", "d100") + "(a<=50) + (b<=60) + (c<=40) + (e<=30)"),
    ("`let p = 20d20; let t = d20; count(p, >=t)`", "let p = 20d20; let t = d20; count(p, >=t)"),
    ("`let p = 20d10; count(p, highest(p))`", "let p = 20d10; count(p, highest(p))"),
    (
        "Two 5d20, each counted against the other's best",
        bound("ab", "5d20") + "count(a, >highest(b)) - count(b, >highest(a))",
    ),
    (
        "Six `4d6kh3`, given that one is 15 or more",
        bound("abcefg", "4d6kh3") + "a+b+c+e+f+g given max(a,b,c,e,f,g)>=15",
    ),
]


def measure(*command: object) -> Report:
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, timeout=TIME_OUT, check=True)
    report: Report = json.loads(done.stdout)
    return report


def in_turns(*commands: Command) -> list[Report | None]:
    """The quickest of three runs of each command, or None for one that passes the time-out. They take turns, so that
    a slow spell of the machine falls on all of them."""
    runs: dict[Command, list[Report]] = {command: [] for command in commands}
    for _ in range(3):
        for command in list(runs):
            try:
                runs[command].append(measure(*command))
            except subprocess.TimeoutExpired:
                del runs[command]
    return [min(runs[it], key=lambda report: report["seconds"]) if it in runs else None for it in commands]


def against_peers(ours: Command, *peers: tuple[float, Command]) -> tuple[float, list[float | None]]:
    """Our seconds and each peer's, which is None after the time-out. A peer's chances must agree with ours to within
    the tolerance before its command."""
    own, *others = in_turns(ours, *(command for _, command in peers))
    if own is None:
        sys.exit(f"oddsmith passed the time-out: {ours}")
    never = Fraction(0)
    for (tolerance, command), theirs in zip(peers, others, strict=True):
        for expected, found in zip(all_chances(own), all_chances(theirs), strict=True) if theirs else []:
            if max(abs(expected.get(value, never) - found.get(value, never)) for value in expected | found) > tolerance:
                sys.exit(f"the answers differ: {command}")
    return own["seconds"], [theirs["seconds"] if theirs else None for theirs in others]


def flint(operation: str, dice: int, faces: int) -> Report:
    return measure(*PEERS, "flint", operation, dice, faces)


def all_chances(report: Report) -> list[dict[str, Fraction]]:
    """A program has an answer for each of its outputs."""
    return [chances(answer) for answer in report.get("answers") or [report["answer"]]]


def chances(answer: Report) -> dict[str, Fraction]:
    if "chances" in answer:
        return {str(value): Fraction(chance) for value, chance in answer["chances"]}
    return {str(value): Fraction(int(ways), int(answer["total"])) for value, ways in answer["ways"]}


def ms(seconds: float | None) -> str:
    return f"over {TIME_OUT},000" if seconds is None else f"{float(f'{seconds * 1000:.3g}'):,g}"


def times(factor: float) -> str:
    return f"{float(f'{factor:.3g}'):,g}×"


def ratio(value: float, goal: float, at_most: bool = False) -> str:
    """A ratio that misses its goal is also reported on standard error."""
    if value > goal if at_most else value < goal:
        print(f"the next row misses its goal of {goal:g}×", file=sys.stderr)
    return times(value)


def against_flint(our_command: Command, flint_arguments: Command, goal: float) -> list[str]:
    """Both times, their ratio, and our time against a copy of the bytes that we store."""
    ours, theirs = in_turns(our_command, (*PEERS, "flint", *flint_arguments))
    if not ours or not theirs or ours["answer"] != theirs["answer"]:
        sys.exit("the answer differs from FLINT's")
    copy = measure(TIMER, "copy", theirs["half_bytes"])
    faster_by = ratio(theirs["seconds"] / ours["seconds"], goal)
    return [ms(ours["seconds"]), ms(theirs["seconds"]), faster_by, f"{ours['seconds'] / copy['seconds']:.1f}×"]


def sums() -> Rows:
    yield ["Whole table", "oddsmith, ms", "FLINT, ms", "Faster by", "Times a copy of half the counts"]
    for dice, faces, goal in [(1000, 6, 1.5), (10000, 6, 4), (100, 100, 20), (1000, 100, 70)]:
        roll = f"{dice}d{faces}"
        yield [f"`{roll}`", *against_flint((TIMER, "roll", roll), ("power", dice, faces), goal)]


def steps() -> Rows:
    yield ["Step", "oddsmith, ms", "FLINT, ms", "Faster by", "Times a copy of half the counts"]
    for dice, faces, step in [(1000, faces, step) for faces in (6, 100) for step in ("add", "remove")]:
        yield [f"`{dice}d{faces}`, {step} a die", *against_flint((TIMER, step, dice, faces), (step, dice, faces), 5)]


def pools() -> Rows:
    yield ["Roll", "oddsmith, ms", "eurydice, ms", "Icepool, ms", "Speed-up over the best peer"]
    for roll, goal, program, expression in POOLS:
        ours, peers = against_peers(
            (TIMER, "roll", roll),
            (1e-9, (TIMER, "eurydice", program)),
            (2e-12 if "!" in roll else 0, (*PEERS, "icepool", expression)),
        )
        faster = min(seconds for seconds in peers if seconds is not None)
        yield [f"`{roll}`", ms(ours), *map(ms, peers), ratio(faster / ours, goal)]


def anydice() -> Rows:
    yield ["Style", "Program", "oddsmith, ms", "eurydice, ms", "Faster by"]
    factors = []
    for style, name, program in PROGRAMS:
        # Its floats drift by more than 1e-9 where a die counts the dice.
        ours, [theirs] = against_peers((TIMER, "program", program), (1e-6, (TIMER, "eurydice", program)))
        factors.append((theirs or TIME_OUT) / ours)
        yield [style, name, ms(ours), ms(theirs), ("" if theirs else "over ") + times(factors[-1])]
    yield ["All", "The median", "", "", times(statistics.median(factors))]


def frames() -> Rows:
    yield ["From key to frame", "ms", "At `3d6`, ms", "Ratio"]
    views = {"exactly": b"", "at least": b"v", "at most": b"vv", "log, whole range": b"Lz", "normal curve": b"n"}
    views |= {"range": b" ", "working": b"i", "ways": b"w"}
    cases = [("`↑` at `1000d20`", "1000d20", b"", UP, DOWN, 6)]
    cases += [(f"`j` at `10000d6`, {view}", "10000d6", setup, b"j", b"k", 3) for view, setup in views.items()]
    for name, roll, setup, key, undo, goal in cases:
        large, small = (key_to_frame(BINARY, each, setup, key, undo) for each in (roll, "3d6"))
        yield [name, ms(large), ms(small), ratio(large / small, goal, at_most=True)]
    # Rounded counts take no step of convolution, but one die more always zooms the chart out a little.
    large = key_to_frame(BINARY, "1000000d6", b"", UP, DOWN, after_up=b"out")
    small = key_to_frame(BINARY, "3d6", b"", UP, DOWN)
    yield ["`↑` at `1000000d6`", ms(large), ms(small), ratio(large / small, 20, at_most=True)]
    # These start from a loaded die, and are compared with `↑` at `3d6`.
    for name, key, undo in [("Raising a face of 100 dice", b"+", b"-"), ("`↑` at 100 loaded dice", UP, DOWN)]:
        large, small = key_to_frame(BINARY, "100d6", b"d+", key, undo), key_to_frame(BINARY, "3d6", b"", UP, DOWN)
        yield [name, ms(large), ms(small), ratio(large / small, 5, at_most=True)]


def whole_process(*arguments: str) -> tuple[float, int, bytes]:
    """Its seconds, peak bytes and output."""
    start = time.perf_counter()
    with subprocess.Popen([BINARY, *arguments], stdout=subprocess.PIPE) as program:
        output = program.stdout.read() if program.stdout else b""
        _, status, usage = os.wait4(program.pid, 0)
    if status != 0:
        sys.exit(f"oddsmith failed: {arguments}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024, output


def memory() -> Rows:
    yield ["Peak memory", "MB", "Half the counts, MB", "Ratio"]
    peak, half = whole_process("10000d6", "--sum", "35000")[1], flint("power", 10000, 6)["half_bytes"]
    yield ["`10000d6 --sum 35000`", f"{peak / 1e6:.1f}", f"{half / 1e6:.1f}", ratio(peak / half, 1.3, at_most=True)]


def lets() -> Rows:
    yield ["Roll", "ms", "Memory, MB"]
    for name, roll in [*LETS, (f"`{NESTED}`", NESTED)]:
        report = measure(TIMER, "cold", roll)
        yield [name, ms(report["seconds"]), f"{report['bytes'] / 1e6:.1f}"]


def games() -> Rows:
    yield ["Game", "oddsmith, ms", "Icepool, ms", "Faster by"]
    for index, game in enumerate(GAMES):
        tolerance = 2e-12 if "rounds(" in game.roll else 0
        our_command = (TIMER, "records" if "(s:" in game.roll else "roll", game.roll)
        ours, [theirs] = against_peers(our_command, (tolerance, (*PEERS, "game", index)))
        yield [game.name, ms(ours), ms(theirs), ratio((theirs or TIME_OUT) / ours, game.goal)]


def states() -> Rows:
    yield ["Ten times the states", "States times the length of their counts", "Time", "Memory"]
    for name, game, sizes in [("Risk", risk, (60, 190)), ("The duel", duel, (50, 158))]:
        small, large = ([measure(TIMER, "cold", game(size)) for _ in range(5)] for size in sizes)
        digits, seconds, peak = (median(large, key) / median(small, key) for key in ("digits", "seconds", "bytes"))
        factors = [(sizes[1] / sizes[0]) ** 2 * digits, seconds, peak]
        yield [f"{name}, {sizes[0]} to {sizes[1]} a side", *(f"{factor:.1f}×" for factor in factors)]


def reuse() -> Rows:
    yield ["Work", "ms", "Compared with", "ms", "Ratio"]
    short, long = (measure(TIMER, "roll", "let x=d6;" + "let x=x mod 6+d6;" * links + "x") for links in (20, 200))
    chains = ("A chain of 200 `let`s", long["seconds"], "A chain of 20", short["seconds"])
    one, all_targets = (
        min(whole_process("--for", f"t={targets}", "100d20kh50 >= t", "--sum", "1")[0] for _ in range(5))
        for targets in ("750", "1..1000")
    )
    sweeps = ("`--for t=1..1000 '100d20kh50 >= t'`", all_targets, "One of its rolls", one)
    for name, seconds, other_name, other_seconds in (chains, sweeps):
        yield [name, ms(seconds), other_name, ms(other_seconds), f"{seconds / other_seconds:.1f}×"]


def sheets() -> Rows:
    yield ["Work", "ms", "Compared with", "ms", "Ratio"]
    knob, die = knob_to_frame(BINARY, builds(20), presses=12, runs=15), key_to_frame(BINARY, "3d6", b"", UP, DOWN)
    yield [
        "`↑` on the knob of 20 attack builds",
        ms(knob),
        "`↑` at `3d6`",
        ms(die),
        ratio(knob / die, 10, at_most=True),
    ]
    short, long = (min(whole_process(of_lines(lines), "--sum", "20..")[0] for _ in range(9)) for lines in (100, 1000))
    yield ["A sheet of 1,000 lines", ms(long), "One of 100", ms(short), ratio(long / short, 12, at_most=True)]


def fit() -> Rows:
    yield ["Search", "ms", "Compared with", "ms", "Ratio"]
    flags = ("--fit", "--format", "json")
    for idiom in IDIOMS:
        # They take turns, so that a slow spell of the machine falls on both.
        turns = [(whole_process(SHEET, *flags), measure(*PEERS, "search", idiom)) for _ in range(3)]
        ours, _, output = min(run for run, _ in turns)
        theirs = min(report["seconds"] for _, report in turns)
        if [list(best["settings"].values()) for best in json.loads(output)["fit"]["best"]] != turns[0][1]["best"]:
            sys.exit("the best settings differ from Icepool's")
        yield ["9,576 settings", ms(ours), f"Icepool, by {idiom}", ms(theirs), f"{ratio(theirs / ours, 20)} as fast"]
    pairs = [[whole_process(text, *flags) for text in (TEN_TIMES_THE_SETTINGS, SHEET)] for _ in range(5)]
    (long, long_peak, _), (short, short_peak, _) = map(min, zip(*pairs, strict=True))
    growth = f"{ratio(long / short, 11, at_most=True)} the time, {long_peak / short_peak:.2f}× the memory"
    yield ["95,760 settings", ms(long), "9,576 settings", ms(short), growth]


def many() -> Rows:
    yield ["Work", "ms", "Compared with", "ms", "Ratio"]
    # Each row: its name, the keys that set it up, the key that is timed, and the one that undoes it.
    scrolls = [
        ("The next of 1,000 builds, as strips", PAGE_DOWN * 30, b"c", b"C"),
        ("A page of them", PAGE_DOWN * 30, PAGE_DOWN, PAGE_UP),
        ("The next of them, on a shared chart", PAGE_DOWN * 30 + b"l", b"c", b"C"),
    ]
    for name, setup, key, undo in scrolls:
        scroll, die = key_to_frame(BINARY, builds(1000), setup, key, undo), key_to_frame(BINARY, "3d6", b"", UP, DOWN)
        yield [name, ms(scroll), "`↑` at `3d6`", ms(die), ratio(scroll / die, 3, at_most=True)]
    chart = first_frame(BINARY, "10000d6", b"p", b"beats", runs=5)
    contest = first_frame(BINARY, "10000d6", b"p", b"49.92%", runs=1)
    yield [
        "Pinning `10000d6`, until the chart",
        ms(chart),
        "Until the chances of winning",
        ms(contest),
        f"1/{contest / chart:,.0f}",
    ]
    sweep, single = (
        min(whole_process(builds(20), *flags)[0] for _ in range(9)) for flags in (["--sweep", "ac"], ["--summary"])
    )
    yield [
        "`--sweep` of 20 builds over 13 values",
        ms(sweep),
        "`--summary` at one",
        ms(single),
        f"{sweep / single:.1f}×",
    ]


def median(runs: list[Report], key: str) -> float:
    return statistics.median(float(run[key]) for run in runs)


def least_of_three(text: str) -> Report:
    """The quickest of three fresh processes. It has the counted work, the peak of memory and any refusal."""
    return min((measure(TIMER, "work", text) for _ in range(3)), key=lambda report: report["seconds"])


def large() -> Rows:
    yield ["Roll", "ms", "Peak memory, MB"]
    for name, text in LARGE:
        report = least_of_three(text)
        if report["refusal"]:
            sys.exit(f"{name} is refused: {report['refusal']}")
        yield [name, ms(report["seconds"]), f"{report['bytes'] / 1e6:.0f}"]


def limits() -> Rows:
    yield ["Exact counts pass a limit", "ms", "Result"]
    for name, text in PAST_A_LIMIT:
        report = measure(TIMER, "work", text)
        yield [name, ms(report["seconds"]), "refused" if report["refusal"] else "rounded"]


def work() -> Rows:
    """The machine's speed drifts, so each kind is timed against a reference that runs just before and after it."""
    yield ["Kind of work", "ms", "Time for each counted operation, as a share of the median"]

    def cost(report: Report) -> float:
        return float(report["seconds"] / report["work"])

    def against_reference(text: str) -> Report:
        before, report, after = (measure(TIMER, "work", it) for it in (REFERENCE_WORK, text, REFERENCE_WORK))
        return {"seconds": report["seconds"], "cost": 2 * cost(report) / (cost(before) + cost(after))}

    runs = [[against_reference(text) for _ in range(3)] for _, text in KINDS_OF_WORK]
    usual_cost = statistics.median(median(reports, "cost") for reports in runs)
    for (name, _), reports in zip(KINDS_OF_WORK, runs, strict=True):
        share = median(reports, "cost") / usual_cost
        if not 0.5 <= share <= 2:
            print("the next row misses its goal of 0.5 to 2", file=sys.stderr)
        yield [name, ms(median(reports, "seconds")), f"{share:.2f}"]


def growth() -> Rows:
    yield ["Ten times the size", "The table's bytes", "Time", "Memory"]
    for series in [[(100, 6), (1000, 6), (10000, 6)], [(100, 10), (100, 100), (100, 1000)]]:
        runs = [[measure(TIMER, "cold", f"{dice}d{faces}") for _ in range(15)] for dice, faces in series]
        sizes = [flint("power", dice, faces)["half_bytes"] for dice, faces in series]
        for after in (1, 2):
            name = " to ".join("`{}d{}`".format(*series[index]) for index in (after - 1, after))
            factors = [median(runs[after], key) / median(runs[after - 1], key) for key in ("seconds", "bytes")]
            yield [name, *(f"{factor:.1f}×" for factor in [sizes[after] / sizes[after - 1], *factors])]


def textbook() -> Rows:
    yield ["Whole process", "Textbook method, ms", "`auto`, ms", "Faster by"]
    for roll, method in [
        ("10d6", "recursion"),
        ("10d6", "odometer"),
        ("1000d6", "two-arrays"),
        ("100d100", "two-arrays"),
    ]:
        slow, fast = (
            whole_process(roll, "--sum", "..40" if roll == "10d6" else "..3500", "--method", each)
            for each in (method, "auto")
        )
        if slow[2] != fast[2]:
            sys.exit(f"{method} differs from auto")
        yield [f"`{roll} --method {method}`", ms(slow[0]), ms(fast[0]), f"{slow[0] / fast[0]:.0f}×"]


def print_table(rows: Rows) -> None:
    for index, row in enumerate(rows):
        print("|", " | ".join(row), "|", flush=True)
        if index == 0:
            print("|---|" + "--:|" * (len(row) - 1))
    print()


def main() -> None:
    sys.set_int_max_str_digits(0)
    # Memory comes first: a child's peak starts from this process's, which grows as it reads answers.
    engine = (memory, fit, sums, steps, pools, anydice, lets, reuse, games, states, large, limits, work)
    sections = {section.__name__: section for section in (*engine, frames, sheets, many, growth, textbook)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(sections))
    wanted = parser.parse_args().sections
    if unknown := set(wanted) - set(sections):
        parser.error(f"there is no section {min(unknown)}; --help lists them")
    build = ["cargo", "build", "--release", "--quiet"]
    subprocess.run(build, cwd=HERE.parent, check=True)
    subprocess.run([*build, "--examples", "--features", "eurydice"], cwd=HERE / "timer", check=True)
    for name, section in sections.items():
        if name in wanted or not wanted:
            print_table(section())


if __name__ == "__main__":
    main()
