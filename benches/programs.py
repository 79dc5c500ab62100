"""AnyDice programs in the styles that people write, for run.py."""

POOL = "`:s` pools"
NESTED = "Nested `:n`"
RECURSION = "Recursion"
OUTPUTS = "Many outputs"

# The style, what it is, and the program.
PROGRAMS = [
    (
        POOL,
        "Successes less botches in 12d10",
        """function: net ROLL:s { result: (ROLL >= 8) + (ROLL = 10) - (ROLL = 1) }
        output [net 12d10]""",
    ),
    (
        POOL,
        "The best three of 6d8, pair by pair against 6d6",
        """function: A:s against B:s {
          WINS: 0
          loop P over {1..3} { WINS: WINS + (P@A > P@B) }
          result: WINS
        }
        output [6d8 against 6d6]""",
    ),
    (
        POOL,
        "The largest set in 9d10",
        """function: largest set in ROLL:s {
          BEST: 0
          loop FACE over {1..10} { BEST: [highest of BEST and [count FACE in ROLL]] }
          result: BEST
        }
        output [largest set in 9d10]""",
    ),
    (
        POOL,
        "The different faces in 8d12, die by die",
        """function: faces in ROLL:s {
          FACES: 1
          loop P over {2..#ROLL} { if P@ROLL != (P - 1)@ROLL { FACES: FACES + 1 } }
          result: FACES
        }
        output [faces in 8d12]""",
    ),
    (
        NESTED,
        "An attack, a save and a damage roll",
        """function: hurt DAMAGE:n save SAVE:n {
          if SAVE >= 14 { result: DAMAGE / 2 }
          result: DAMAGE
        }
        function: attack ROLL:n parry PARRY:n {
          if ROLL = 20 { result: [hurt 16d6 save d20] }
          if ROLL + 5 > PARRY { result: [hurt 8d6 save d20] }
          result: 0
        }
        output 3d[attack d20 parry d20]""",
    ),
    (
        NESTED,
        "Three d20 against three attributes",
        """function: over ROLL:n by LIMIT:n { result: [highest of 0 and ROLL - LIMIT] }
        function: test A:n and B:n and C:n with SKILL:n {
          if (A = 1) + (B = 1) + (C = 1) >= 2 { result: SKILL }
          result: SKILL - [over A by 12] - [over B by 13] - [over C by 14]
        }
        output [test d20 and d20 and d20 with 2d6]""",
    ),
    (
        NESTED,
        "Hits, wounds and saves of 40 shots",
        """function: saves WOUNDS:n { result: (WOUNDSd(d6 < 4))d3 }
        function: wounds HITS:n { result: [saves HITSd(d6 >= 4)] }
        output [wounds 40d(d6 >= 3)]""",
    ),
    (
        RECURSION,
        "A d10 that explodes on 9 and 10, to depth 16",
        """set "maximum function depth" to 16
        function: open ROLL:n {
          if ROLL >= 9 { result: ROLL + [open d10] }
          result: ROLL
        }
        output [open d10]""",
    ),
    (
        RECURSION,
        "Rounds to deal 24 damage",
        """set "maximum function depth" to 30
        function: rounds for LEFT:n {
          if LEFT <= 0 { result: 0 }
          result: 1 + [rounds for LEFT - 2d4]
        }
        output [rounds for 24]""",
    ),
    (
        RECURSION,
        "A pool of 12 that loses its low dice",
        """set "maximum function depth" to 8
        function: turns with DICE:n up to TURNS:n {
          if DICE = 0 | TURNS = 0 { result: 0 }
          result: 1 + [turns with DICEd(d6 > 2) up to TURNS - 1]
        }
        output [turns with 12 up to 6]""",
    ),
    (
        OUTPUTS,
        "The highest three of 3 to 40 d10",
        """loop N over {3..40} { output [highest 3 of Nd10] named "[N] dice" }""",
    ),
    (
        OUTPUTS,
        "Pools of 1 to 30 exploding d6",
        """set "explode depth" to 4
        loop N over {1..30} { output Nd[explode d6] named "[N] dice" }""",
    ),
    (
        OUTPUTS,
        "An attack for 10 bonuses and 15 armour classes",
        """function: attack ROLL:n plus BONUS:n against AC:n {
          if ROLL = 20 { result: 4d6 + 5 }
          if ROLL > 1 & ROLL + BONUS >= AC { result: 2d6 + 5 }
          result: 0
        }
        loop B over {1..10} {
          loop AC over {10..24} { output 2d[attack 1@2d20 plus B against AC] named "+[B], AC [AC]" }
        }""",
    ),
]
