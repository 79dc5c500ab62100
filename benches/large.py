"""Rolls for the benchmark of large work: those that are rounded, those that are refused, and each kind of work."""

DUEL = (
    "def hit = if d20 >= 10 then 2d6 + 4 else 0\n"
    "def duel(a, b) = if a <= 0 or b <= 0 then (turns: 0, left: max(a, 0)) else (turns: 1) + duel(a - hit, b - hit)\n"
    "duel({0}, {0})"
)
OGRE = """def swing(bonus, ac, fresh dice, flat) =
  let r = d20; if r = 20 then dice + dice + flat else if r > 1 and r + bonus >= ac then dice + flat else 0
def fight(a, b, foe, n) =
  let left = foe - (if a > 0 then swing(5, 11, 2d6, 3) else 0) - swing(5, 11, 3d6, 3);
  if left <= 0 then (won: 1, rounds: n)
  else let x = swing(6, 16, 2d8, 4);
  if a > 0 then fight(max(a - x, 0), b, left, n + 1)
  else if x >= b then (won: 0, rounds: n)
  else fight(0, b - x, left, n + 1)
fight(28, 21, 68, 1)"""
EXPLODING_DUEL = "def duel(a, b) = if b <= 0 then 1 else if a <= 0 then 0 else duel(a - d6!, b - d6!); duel({0}, {0})"
RACE = "def race(n) = if n <= 0 then 0 else 1 + race(n - d6); race({})"
CHASE = (
    "def pass = d{-1, 0:4, 1}; def chase(gap) = if gap = 0 then 0 else 1 + chase((gap + pass - pass) mod 100);"
    " chase(50)"
)
HEROES = (
    "def hero = let p = repeat(6, 3d6); (lo: lowest(p), hi: highest(p))\n"
    "let t = repeat(7, hero); highest(t.lo) > lowest(t.hi)"
)
CANCELLED_DICE = (
    "let g = {d12, d10, d8, d6, d4}; let r = {d12, d10, d8, d6, d4}; let a = without(g, r); let b = without(r, g);"
    " highest(a) > 0 and nth(a, 2) >= highest(b) and (nth(a, 2) > 0 or highest(b) = 0)"
)
GROWING_LOOP = "X: 0 loop I over {{1..{}}} {{ X: X + d100 }} output X"


def as_typed(*rolls: str) -> list[tuple[str, str]]:
    return [(f"`{roll}`", roll) for roll in rolls]


# What the roll is, and its text.
LARGE = [
    *as_typed(
        "1000000d6", "1000000000d6", "50000d100 + 200000d8", "5000000d10cs>=8", "1000000d6!", "let a = d5000; 3d(a)"
    ),
    ("A duel of 50 hit points with `d6!`", EXPLODING_DUEL.format(50)),
    ("A duel of 40 that counts its turns", DUEL.format(40)),
    ("Two heroes against an ogre", OGRE),
    ("Throws of a d6 to reach 5,000", RACE.format(5000)),
    ("Project Euler 227", CHASE),
    ("The best and worst of seven heroes", HEROES),
    ("Five mixed dice that cancel five", CANCELLED_DICE),
]
PAST_A_LIMIT = [
    *as_typed("beats(60d30, 60d30)", "run(60d60!)", "matches(300d300)", "10000000d20kh3000"),
    ("AnyDice, adding 3,000 d100 in a loop", GROWING_LOOP.format(3000)),
    ("Throws of a d6 to reach 10⁹", RACE.format(10**9)),
]
REFERENCE_WORK = "d2000 * d2000"
KINDS_OF_WORK = [
    ("Like dice", "20000d6"),
    ("Listed dice", "5000d{1..5, 6:3}"),
    ("Faces far apart", "1000d{1, 1000, 1000000}"),
    ("Adding die by die", "2000d6 + 300d20"),
    ("One huge product", "1500d6!"),
    ("Every pair, long counts", "200d6 * 200d6"),
    ("Every pair, short counts", "d2000 * d2000"),
    ("A comparison", "5000d6 > 4000d8"),
    ("The highest of like dice", "500d20kh250"),
    ("The highest of mixed dice", "pool(20d6, 20d8, 20d12)kh30"),
    ("A rolled number of dice", "(d1500)d6"),
    ("A mixture", "let a = d400; 3d(a)kh2"),
    ("A walk, one pool", "matches(100d30)"),
    ("A walk, two pools", "beats(22d12, 22d12)"),
    ("A walk, explosions", "run(24d24!)"),
    ("A walk, mixed dice", "matches(pool(12d{1..8, 1}, 12d{1..10, 2}, 12d{1..12, 3}))"),
    ("Cards", "matches(draw(200, d{1..100:20}))"),
    ("Names that are all needed", "let a = d120; let b = d120; let c = d120; (a > b) + (a * c > b) + (b + a > c)"),
    ("Records", "(a: d700, b: d700)"),
    ("A chain's rows", EXPLODING_DUEL.format(50)),
    ("A chain in exact counts", RACE.format(1200)),
    (
        "A chain with cycles",
        "def f(x, y) = if x = 0 or x = 26 then 1 else if y = 0 or y = 26 then 0 else if d2 = 1 then f(x + d{-1, 1}, y) else f(x, y + d{-1, 1}); f(13, 9)",
    ),
    ("A slow chain in short counts", CHASE),
    ("A long chain in short counts", RACE.format(20000)),
    ("Calls whose results are used", "def f(n) = if n <= 0 then 0 else max(f(n - d6), d20) + 1; f(1000)"),
    ("A huge sum", "1000000000d20"),
    (
        "AnyDice, a tight loop",
        "function: f { S: 0 loop I over {1..3000} { loop J over {1..3000} { S: S + I * J } } result: S } output [f]",
    ),
    ("AnyDice, numbers", "function: f A:n B:n C:n { result: (A * B > C) + (A > B) } output [f (d150) (d150) (d150)]"),
    ("AnyDice, a sequence", "function: f P:s { S: 0 loop V over P { S: S * 2 + V } result: S / 100 } output [f 10d12]"),
    ("AnyDice, dice in a loop", GROWING_LOOP.format(500)),
]
