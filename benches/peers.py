"""Times one piece of work in a Python peer, and prints the time and the answer as JSON. run.py calls it."""

import json
import math
import sys
import time
from collections.abc import Callable
from typing import Any

from fitting import IDIOMS, search
from games import GAMES

SECONDS_FOR_REPEATS = 1
ROWS_REPORTED = 3000
Report = dict[str, Any]


def fastest(work: Callable[[], Any], repeats_for: float) -> tuple[float, Any]:
    began, least = time.perf_counter(), math.inf
    while True:
        start = time.perf_counter()
        result = work()
        least = min(least, time.perf_counter() - start)
        if time.perf_counter() - began > repeats_for:
            return least, result
        del result


def exact(ways: list[tuple[Any, Any]]) -> Report:
    sampled = ways[:: math.ceil(len(ways) / ROWS_REPORTED)]
    return {"total": str(sum(count for _, count in ways)), "ways": [(value, str(count)) for value, count in sampled]}


def with_flint(operation: str, dice: int, faces: int) -> Report:
    from flint import fmpz_poly

    die = fmpz_poly([1] * faces)
    start = die if operation == "power" else die**dice
    work, dice_after = {
        "power": (lambda: die**dice, dice),
        "add": (lambda: start * die, dice + 1),
        "remove": (lambda: start // die, dice - 1),
    }[operation]
    seconds, result = fastest(work, SECONDS_FOR_REPEATS)
    counts = result.coeffs()
    half = sum((count.bit_length() + 7) // 8 for count in counts) // 2
    return {"seconds": seconds, "half_bytes": half, "answer": exact(list(enumerate(counts, dice_after)))}


def with_icepool(expression: str) -> Report:
    import icepool

    @icepool.multiset_function
    def readings(pool: Any) -> Any:
        return pool.keep_outcomes([8, 9, 10]).size(), pool.highest(1).sum(), pool.lowest(2).sum()

    names = {f"d{faces}": icepool.d(faces) for faces in range(1, 31)} | {"Pool": icepool.Pool, "readings": readings}
    # Only once, because a second run would find the answer in Icepool's caches.
    seconds, die = fastest(lambda: eval(expression, names), 0)
    return {"seconds": seconds, "answer": exact(list(die.items()))}


def game_with_icepool(index: int) -> Report:
    import icepool

    seconds, die = fastest(lambda: GAMES[index].in_icepool(icepool), 0)
    ways = [(value if isinstance(value, int) else list(value), count) for value, count in die.items()]
    return {"seconds": seconds, "answer": exact(ways)}


def search_with_icepool(idiom: str) -> Report:
    import icepool

    seconds, best = fastest(lambda: search(icepool, IDIOMS[idiom]), 0)
    return {"seconds": seconds, "best": best}


def main(peer: str, work: str, *sizes: str) -> Report:
    if peer == "flint":
        return with_flint(work, *map(int, sizes))
    if peer == "search":
        return search_with_icepool(work)
    return game_with_icepool(int(work)) if peer == "game" else with_icepool(work)


if __name__ == "__main__":
    sys.set_int_max_str_digits(0)
    json.dump(main(*sys.argv[1:]), sys.stdout)
