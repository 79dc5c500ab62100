//! Sheets that have numbers beside names beside records.

use super::harness::Screen;

const SHEET: &str = r#"knob n = 2 in 1..3
Move: if (n)d6 > 6 then "hit" else "miss"
Sword: (n)d6
Pair: (a: (n)d2, b: d2)
Axe: d12
"#;

#[test]
fn a_chart_has_the_rolls_of_one_kind_and_names_the_others() {
    Screen::open(SHEET)
        .shows("Not on this chart: Sword, Pair, Axe")
        .press("a")
        .shows("No other roll has outcomes of this kind")
        .press("c")
        .shows("Not on this chart: Move, Pair")
        .shows("● Axe")
        .shows("50.00%")
        .press("c")
        .shows("a across, b up")
        .press("c")
        .shows("▶ █ Axe");
}

#[test]
fn a_sweep_has_the_rolls_of_one_kind() {
    Screen::open(SHEET)
        .press("c s")
        .shows("Axe is highest for n 1, and Sword for 2–3")
        .lacks("Move")
        .press("Right Enter")
        .shows("▶ █ Axe");
}

#[test]
fn a_copy_has_every_roll_and_the_contest_of_the_live_one() {
    let mut screen = Screen::open(SHEET);
    screen.press("c y");
    for expected in [
        "| miss | 41.67% |",
        "a across, b down",
        "**Sword** against **Axe**: wins 50.00%",
    ] {
        assert!(screen.clipboard.contains(expected), "{}", screen.clipboard);
    }
}
