#!/usr/bin/env python3
"""Compares two binaries on random rolls: compare.py RELEASED NEW [ROLLS [SEED]]

Prints each roll on which they disagree, and then the counts. Fails if there is such a roll.
"""

import random
import subprocess
import sys
from collections import Counter

TIME_OUT = 5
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


def run(binary: str, roll: str, flags: list[str]) -> tuple[int, bytes] | None:
    """The exit status and the output. None if the roll is past a limit, or takes too long."""
    try:
        done = subprocess.run([binary, *flags, "--", roll], capture_output=True, timeout=TIME_OUT, check=False)
    except subprocess.TimeoutExpired:
        return None
    return None if b"limit" in done.stderr else (done.returncode, done.stdout)


def verdict(released: str, new: str, roll: str) -> str:
    """In capitals if it breaks the release."""
    for flags in (["--format", "json"], SEEDED_SAMPLE):
        expected = run(released, roll, flags)
        found = run(new, roll, flags)
        if expected is None:
            return "too large for both" if found is None else "too large for the release alone"
        if found != expected:
            return "TOO LARGE FOR THE NEW ONE ALONE" if found is None else "DIFFERENT"
        if expected[0] != 0:
            return "refused by both"
    return "the same"


def main(released: str, new: str, rolls: str = "3000", seed: str = "1") -> int:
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
