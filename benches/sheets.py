"""The sheets that the benchmark turns and reads."""

ATTACK = """\
def {name}(bonus, fresh dice, flat) =
    let r = d20;
    if r = 20 then dice + dice + flat   # a critical
    else if r > 1 and r + bonus >= {armour} then dice + flat else 0
"""
WEAPONS = ["d8", "2d6ro<=2", "d10 + d4", "d12 + 2d8", "d6 + 3d6"]


def build(index: int, attack: str) -> str:
    """No two of the first 1,155 are equal."""
    attacks, bonus, flat = 1 + index % 3, 4 + index % 7, 3 + index % 11
    return f"Build {index}: repeat({attacks}, {attack}({bonus}, {WEAPONS[index % 5]}, {flat}))\n"


def builds(count: int) -> str:
    """They all depend on one knob."""
    rules = "knob ac = 10 in 10..22\n" + ATTACK.format(name="attack", armour="ac")
    return rules + "".join(build(index, "attack") for index in range(count))


def of_lines(count: int) -> str:
    """Each ten lines have a comment, a knob, a definition of four lines, and four builds."""
    text = ""
    for part in range(count // 10):
        text += f"# Part {part}\nknob ac{part} = {10 + part % 13}\n"
        text += ATTACK.format(name=f"attack{part}", armour=f"ac{part}")
        text += "".join(build(4 * part + index, f"attack{part}") for index in range(4))
    return text
