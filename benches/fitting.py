"""The search of the gallery's `wanted` sheet, in the notation and with Icepool."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any

SHEET = (Path(__file__).resolve().parent.parent / "assets/gallery/wanted.odds").read_text()
TEN_TIMES_THE_SETTINGS = SHEET.replace("high = 10 in 3..30", "high = 10 in 3..282")
# The skill, and the wanted chances of a miss, a partial success and a success.
WANTED = [(0, (0.2, 0.5, 0.3)), (3, (0.05, 0.35, 0.6))]
# It is given the roll with its skill and the two thresholds, and returns the three chances.
Move = Callable[[Any, int, int], list[float]]


def by_mapping(roll: Any, low: int, high: int) -> list[float]:
    """States the rule as the sheet does, so it serves for any rule."""
    move = roll.map(lambda result: 0 if result < low else 1 if result < high else 2, star=False)
    return [move.quantity(degree) / move.denominator() for degree in range(3)]


def by_cumulative_counts(roll: Any, low: int, high: int) -> list[float]:
    """Reads two cumulative counts, which takes knowing that the rule has only thresholds."""
    total = roll.denominator()
    miss, success = roll.quantity("<", low), roll.quantity(">=", max(low, high))
    return [miss / total, (total - miss - success) / total, success / total]


IDIOMS: dict[str, Move] = {"`map`": by_mapping, "cumulative counts": by_cumulative_counts}


def search(icepool: Any, move: Move) -> list[list[int]]:
    """The ten best settings. Each roll is computed once for all the thresholds."""
    found = []
    for dice, faces in itertools.product(range(1, 4), (4, 6, 8, 10, 12, 20)):
        rolls = [(dice @ icepool.d(faces) + skill, wanted) for skill, wanted in WANTED]
        for low, high in itertools.product(range(2, 21), range(3, 31)):
            gaps = [abs(a - b) for roll, wanted in rolls for a, b in zip(move(roll, low, high), wanted, strict=True)]
            found.append((round(max(gaps), 12), round(sum(gaps), 12), [dice, faces, low, high]))
    return [setting for _, _, setting in sorted(found)[:10]]
