"""Whole games, each in the notation and for Icepool.

Icepool gets the fastest of the idioms that were tried. Its `map(..., repeat="inf")`, `time_to_sum` and
`map_and_time` were several times slower than those below.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

Die = Any

HIT = "def hit(need, fresh dice, flat) = match d20 { 20: dice + dice + flat, need..: dice + flat, else: 0 }; "
# Each face's successes and advantages.
ABILITY = [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]
DIFFICULTY = [(0, 0), (-1, 0), (-2, 0), (0, -1), (0, -1), (0, -1), (0, -2), (-1, -1)]
WARGAME = (
    "let h = 60d6; let hits = count(h, >=3) + count(h, 6); let w = (hits)d6; let dev = count(w, 6);"
    " let u = (count(w, >=4) - dev)d6cs<=3 + dev; let dmg = (2*u)d6cs<=4; min(20, dmg / 2)"
)


def risk(armies: int) -> str:
    return (
        "def battle(att, opp) = if att = 0 or opp = 0 then att - opp"
        " else let won = beats((min(att, 3))d6, (min(opp, 2))d6); let lost = min(att, opp, 2) - won;"
        f" battle(att - lost, opp - won); battle({armies}, {armies})"
    )


def duel(hit_points: int) -> str:
    return (
        f"{HIT}def duel(me, foe) = let left = foe - hit(9, d8, 3); if left <= 0 then 1"
        " else let mine = me - hit(11, d6, 4); if mine <= 0 then 0 else duel(mine, left);"
        f" duel({hit_points}, {hit_points})"
    )


def rounds(damage: int) -> str:
    return f"{HIT}rounds(hit(9, d8, 3), {damage})"


def symbol_die(faces: list[tuple[int, int]]) -> str:
    return "d{" + ", ".join(f"(s: {successes}, a: {advantages})" for successes, advantages in faces) + "}"


def icepool_hit(icepool: Any, need: int, faces: int, flat: int) -> Die:
    die = icepool.d(faces)
    return icepool.d20.map(lambda roll: 2 @ die + flat if roll == 20 else die + flat if roll >= need else 0)


def icepool_risk(icepool: Any) -> Die:
    @cache
    def wins(attacking: int, defending: int) -> Die:
        pairs = min(attacking, defending)
        best = [icepool.d6.pool(dice).highest(pairs) for dice in (attacking, defending)]
        return best[0].sort_pair(">", best[1]).size()

    def step(att: int, opp: int) -> Any:
        if att == 0 or opp == 0:
            return att, opp
        return wins(min(att, 3), min(opp, 2)).map(lambda won: (att - min(att, opp, 2) + won, opp - won))

    ends = icepool.Die([(60, 60)]).map(step, repeat=120, star=True)
    return ends.map(lambda att, opp: att - opp, star=True)


def icepool_duel(icepool: Any) -> Die:
    """Each half of a round is remembered, and a round in which both miss is left out."""
    sys.setrecursionlimit(100_000)
    mine, theirs = icepool_hit(icepool, 9, 8, 3), icepool_hit(icepool, 11, 6, 4)

    @cache
    def reply(me: int, foe: int) -> Die:
        return icepool.Die([1]) if foe <= 0 else theirs.map(lambda damage: turn(me - damage, foe))

    @cache
    def turn(me: int, foe: int) -> Die:
        if me <= 0:
            return icepool.Die([0])
        after_miss = theirs.map(lambda damage: turn(me - damage, foe) if damage else icepool.Reroll)
        results = [after_miss] + [reply(me, foe - damage) for damage in mine if damage]
        weights = [mine.quantity(0) * (theirs.denominator() - theirs.quantity(0))]
        weights += [ways * theirs.denominator() for damage, ways in mine.items() if damage]
        return icepool.Die(results, weights).simplify()

    return turn(100, 100)


def icepool_rounds(icepool: Any, damage: int) -> Die:
    """Adds one round at a time to the totals that are still too low, until less than 1e-12 is left."""
    hit = icepool_hit(icepool, 9, 8, 3)
    total = icepool.Die([0])
    ways_left = [1]
    while ways_left[-1] * 10**12 > hit.denominator() ** (len(ways_left) - 1):
        total = (total + hit).truncate(None, damage - 1)
        ways_left.append(total.denominator())
    last = len(ways_left) - 1
    scaled = [ways * hit.denominator() ** (last - count) for count, ways in enumerate(ways_left)] + [0]
    return icepool.Die({count: scaled[count - 1] - scaled[count] for count in range(1, last + 2)})


def icepool_symbols(icepool: Any) -> Die:
    ability, difficulty = (icepool.Die(list(map(icepool.Vector, faces))) for faces in (ABILITY, DIFFICULTY))
    return 8 @ ability + 5 @ difficulty


def icepool_wargame(icepool: Any) -> Die:
    """What one attack does, 60 times over."""
    lost = 2 @ icepool.Die({1: 4, 0: 2})
    wound = icepool.d6.map(lambda roll: lost if roll == 6 else icepool.Die([lost, 0]) if roll >= 4 else 0)
    attack = icepool.d6.map(lambda roll: 2 @ wound if roll == 6 else wound if roll >= 3 else 0)
    return (60 @ attack // 2).clip(None, 20)


class Game(NamedTuple):
    name: str
    roll: str
    # It is given the module.
    in_icepool: Callable[[Any], Die]
    # The least factor by which oddsmith should be faster.
    goal: float = 20


GAMES = [
    Game("Risk, 60 against 60", risk(60), icepool_risk),
    Game("A duel of 100 hit points each", duel(100), icepool_duel),
    Game("Rounds to deal 100 damage", rounds(100), lambda icepool: icepool_rounds(icepool, 100)),
    Game("Rounds to deal 300 damage", rounds(300), lambda icepool: icepool_rounds(icepool, 300)),
    Game(
        "`beats(12d10, 12d10)`",
        "beats(12d10, 12d10)",
        lambda icepool: icepool.d10.pool(12).sort_pair(">", icepool.d10.pool(12)).size(),
    ),
    Game(
        "`without(11d6, 11d6)`",
        "without(11d6, 11d6)",
        lambda icepool: (icepool.d6.pool(11) - icepool.d6.pool(11)).sum(),
    ),
    Game("13 symbol dice", f"8{symbol_die(ABILITY)} + 5{symbol_die(DIFFICULTY)}", icepool_symbols),
    Game(
        "The largest set in a bridge hand",
        "matches(draw(13, d{1..13:4}))",
        lambda icepool: icepool.Deck(range(1, 14), times=4).deal(13).largest_count(),
    ),
    Game("60 attacks of a wargame", WARGAME, icepool_wargame, 1),
]
