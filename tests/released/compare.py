#!/usr/bin/env python3
"""Compares two binaries on random rolls: compare.py RELEASED NEW [ROLLS [SEED]]

Prints each roll on which they disagree, and then the counts. Fails if there is such a roll.
"""

import json
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

TIME_OUT = 5
# Each binary leaves less than 1e-12 unresolved, but not always the same ways.
REST_TOLERANCE = Fraction(1, 10**12)
SEEDED_SAMPLE = ["--sample", "20", "--seed", "1"]

COUNTS = ["", "", "", "2", "2", "3", "4", "5", "0", "(d2)", "(d3 - 1)", "(d4)"]
FACES = ["2", "3", "4", "6", "6", "8", "10", "F", "{0..2}", "{1,1,4}", "{-2,1:2,3..4}", "{1,1000}"]
REROLLS = [""] * 8 + ["ro", "rr", "ro>=2"]
EXPLOSIONS = [""] * 20 + ["!", "!!", "!p", "xo"]
CLAMPS = [""] * 8 + ["min2", "max3"]
KEEPS = [""] * 6 + ["kh1", "kh2", "kl1", "kl2", "dl1", "dh1", "dl1dh1"]

# In a template, `_` is any roll, `#` a number that rolls no dice, and `@` a pool.
NUMBERS = ["0", "1", "2", "3", "5", "(-3)"]
POOLS = ["{_, _}", "{_, d4, _}kh2", "repeat(2, _)", "repeat(d2, _)kl1", "(abs(#) mod 4)d4", "2d(abs(#) + 1)"]
QUERIES = ["count(@, >=#)", "count(@, #)", "highest(@)", "highest(@, #)", "lowest(@, 2)", "nth(@, 2)"]
QUERIES += ["matches(@)", "run(@)"]
OPERATIONS = ["(_ + _)", "(_ + _ - _)", "(_ - _)", "(_ * _)", "(_ / _)", "(_ mod _)", "round((_) / 3)", "min(_, _)"]
OPERATIONS += ["max(_, _, _)", "(_ >= _)", "(_ = _)", "(_ and _)", "(_ or _)", "(not _)", "(-_)", "abs(_)"]
OPERATIONS += ["(if _ > 2 then _ else _)"]


class RollMaker:
    """Makes random rolls, most of them with several names."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def dice(self) -> str:
        parts = (COUNTS, ["d"], FACES, REROLLS, EXPLOSIONS, CLAMPS, KEEPS)
        return "".join(self.random.choice(options) for options in parts)

    def fill(self, templates: list[str], names: list[str], depth: int) -> str:
        text = ""
        for character in self.random.choice(templates):
            if character == "_":
                text += self.roll(names, depth - 1)
            elif character == "#":
                text += self.random.choice(NUMBERS + 3 * names + [f"highest({name})" for name in names])
            elif character == "@":
                text += self.random.choice([self.dice()] + 2 * names)
            else:
                text += character
        return text

    def block(self, names: list[str], depth: int) -> str:
        text = ""
        for _ in range(self.random.randint(1, 3)):
            name = self.random.choice("abcpq")
            text += f"let {name} = {self.roll(names, self.random.randint(0, 1))}; "
            names = [*names, name]
        text += self.roll(names, depth)
        if self.random.random() < 0.25:
            text += " given " + self.fill(["_ > 1", "_ != _", "_ <= _"], names, 1)
        return text

    def roll(self, names: list[str], depth: int) -> str:
        if depth <= 0:
            return self.random.choice([self.dice(), self.dice(), self.random.choice(NUMBERS), *names, *names])
        if self.random.random() < 0.1:
            return f"({self.block(names, depth - 1)})"
        return self.fill(self.random.choice([OPERATIONS, OPERATIONS, QUERIES, POOLS]), names, depth)

    def whole_roll(self) -> str:
        depth = self.random.randint(1, 3)
        return self.block([], depth) if self.random.random() < 0.7 else self.roll([], depth)


class Run(NamedTuple):
    status: int
    output: bytes


def run(binary: str, roll: str, flags: list[str]) -> Run | None:
    """None if the roll is past a limit, or takes too long."""
    try:
        done = subprocess.run([binary, *flags, "--", roll], capture_output=True, timeout=TIME_OUT, check=False)
    except subprocess.TimeoutExpired:
        return None
    return None if b"limit" in done.stderr else Run(done.returncode, done.stdout)


def chances(output: bytes) -> tuple[dict[int, Fraction], bool]:
    """The chance of each outcome, and whether they are all resolved."""
    roll = json.loads(output)["rolls"][0]
    total = int(roll["total"])
    outcomes = {outcome["value"]: Fraction(int(outcome["ways"]), total) for outcome in roll["outcomes"]}
    return outcomes, roll["unresolved"] == "0"


def keeps_fields(expected_output: bytes, found_output: bytes) -> bool:
    """Fields may be added, and those that are for people may change."""
    [expected] = json.loads(expected_output)["rolls"]
    [found] = json.loads(found_output)["rolls"]
    return all(found[field] == expected[field] for field in expected if field not in ("reading", "notes"))


def compare_json(expected_output: bytes, found_output: bytes) -> str:
    """The manual leaves open the common denominator, and which ways are left unresolved."""
    if keeps_fields(expected_output, found_output):
        return "the same"
    expected, was_exact = chances(expected_output)
    found, is_exact = chances(found_output)
    if was_exact and not is_exact:
        return "EXACT IN THE RELEASE ALONE"
    if was_exact:
        return "the same chances out of another total" if found == expected else "DIFFERENT"
    never = Fraction(0)
    gaps = (abs(expected.get(value, never) - found.get(value, never)) for value in expected | found)
    return "the same but for the unresolved rest" if max(gaps) < REST_TOLERANCE else "DIFFERENT"


def verdict(released: str, new: str, roll: str) -> str:
    """In capitals if it breaks the release."""
    expected = run(released, roll, ["--format", "json"])
    found = run(new, roll, ["--format", "json"])
    if expected is None:
        return "too large for both" if found is None else "too large for the release alone"
    if found is None:
        return "TOO LARGE FOR THE NEW ONE ALONE"
    if expected.status != 0 or found.status != 0:
        return "refused by both" if found == expected else "ANOTHER EXIT STATUS"
    samples = [run(binary, roll, SEEDED_SAMPLE) for binary in (released, new)]
    if None not in samples and samples[0] != samples[1]:
        return "OTHER SAMPLES"
    return compare_json(expected.output, found.output)


def main(released: str, new: str, rolls: str = "3000", seed: str = "1") -> int:
    sys.set_int_max_str_digits(0)
    maker = RollMaker(int(seed))
    verdicts: Counter[str] = Counter()
    for _ in range(int(rolls)):
        roll = maker.whole_roll()
        result = verdict(released, new, roll)
        verdicts[result] += 1
        if result.isupper():
            print(f"{result}: {roll}", flush=True)
    print(", ".join(f"{count} {result}" for result, count in verdicts.most_common()))
    return int(any(result.isupper() for result in verdicts) or not verdicts["the same"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
