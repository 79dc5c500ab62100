//! AnyDice programs on the screen.

use super::harness::Screen;

const ATTACKS: &str = r#"\ Attacks \
AC: 15
function: attack ROLL:n plus BONUS:n {
  if ROLL + BONUS >= AC { result: 2d6 }
  result: 0
}
loop B over {3..4} { output [attack d20 plus B] named "bonus [B]" }
"#;

fn mean(screen: &Screen) -> f64 {
    screen.scene().live().distribution().mean()
}

#[test]
fn a_pasted_program_runs_and_the_arrows_turn_its_knob() {
    let mut screen = Screen::open("3d6");
    screen
        .paste(ATTACKS)
        .press("Esc")
        .has_names(&["bonus 3", "bonus 4"]);
    screen.press("Up").has_text(&ATTACKS.replace("15", "16"));
    assert!((mean(&screen) - 7.0 * 8.0 / 20.0).abs() < 1e-12);
}

#[test]
fn the_arrows_turn_the_numbers_of_an_output() {
    let mut screen = Screen::open("output [highest 3 of 4d6] + 1");
    screen
        .press("Up Right")
        .has_text("output [highest 3 of 5d7] + 1");
    screen
        .press("Tab Down Down")
        .has_text("output [highest 3 of 5d7] - 1");
    screen
        .press("Tab Down")
        .has_text("output [highest 2 of 5d7] - 1");
}

#[test]
fn the_arrows_turn_a_plain_output_that_takes_several_lines() {
    let mut screen = Screen::open("N: 1\noutput\n  2d6\n  + 3\noutput N\n");
    screen
        .press("Tab Up")
        .has_text("N: 1\noutput\n  3d6\n  + 3\noutput N\n");
}

#[test]
fn pinning_holds_the_variables_and_removing_skips_one_turn_of_a_loop() {
    let mut screen = Screen::open(ATTACKS);
    screen
        .press("p Up")
        .has_names(&["bonus 3", "bonus 4", "bonus 3 ac=15"]);
    screen.press("x").has_names(&["bonus 4", "bonus 3 ac=15"]);
    screen.press("c");
    assert!((mean(&screen) - 7.0 * 9.0 / 20.0).abs() < 1e-12);
    screen.press("x").has_names(&["bonus 4"]);
    Screen::open("N: 1 output [lowest N of 2d4]")
        .press("p Up")
        .has_names(&["[lowest N of 2d4]", "[lowest N of 2d4] n=1"]);
}

#[test]
fn an_output_among_the_notation_is_turned_pinned_and_removed() {
    let mut screen = Screen::open("output (d6-4)/2 # Half\noutput 4d6kh3\n");
    screen
        .press("p Up")
        .has_text("output (2d6-4)/2 # Half\noutput 4d6kh3\nHalf: output (d6-4)/2\n");
    screen.press("x c").has_names(&["4d6kh3", "Half"]);
    assert!((mean(&screen) + 1.0 / 6.0).abs() < 1e-12);

    let mut screen = Screen::open_for("n", &[4, 5], "output (d6-N)/2");
    assert!((mean(&screen) + 1.0 / 6.0).abs() < 1e-12);
    screen
        .press("p x")
        .has_names(&["(d6-N)/2 n=5", "(d6-N)/2 n=4"]);
}

#[test]
fn a_sweep_follows_the_knob() {
    Screen::open(ATTACKS)
        .press("s")
        .shows("by ac")
        .shows("3.15")
        .shows("3.50");
}

#[test]
fn a_typed_roll_becomes_an_output() {
    let mut screen = Screen::open(ATTACKS);
    screen
        .press("2d4 Esc")
        .has_names(&["bonus 3", "bonus 4", "2d4"]);
    screen.paste("output 1@2d4").press("Esc");
    assert!(
        screen
            .app
            .document
            .text()
            .ends_with("output 2d4\noutput 1@2d4")
    );
}

#[test]
fn pinned_rolls_join_a_program_or_stay_as_comments() {
    let mut screen = Screen::open("d4 vs Axe: d12 vs 4d6kh3");
    screen.paste("output 1@2d20").press("Enter");
    screen.has_names(&["1@2d20", "Axe"]);
    assert!(
        screen
            .app
            .document
            .text()
            .contains("\\ pinned, but not AnyDice: 4d6kh3 \\")
    );
}

#[test]
fn a_program_replaces_a_sheet_and_asks_before_text_is_lost() {
    let mut screen = Screen::open_example("move");
    screen.paste(ATTACKS).press("Esc").has_text(ATTACKS);
    let next = "N: 2\noutput Nd6\n";
    screen.paste(next).shows("before the paste replaces it?");
    screen.press("Esc").has_text(ATTACKS);
    screen
        .paste(next)
        .press("n Esc")
        .has_text(next)
        .has_names(&["Nd6"]);
}

#[test]
fn an_error_shows_its_line_and_tab_takes_the_offer() {
    let mut screen = Screen::open("3d6");
    screen.paste("output highest 1 of 2d20").press("Tab Enter");
    screen.has_names(&["[highest 1 of 2d20]"]);
    screen
        .paste("N: 2\noutput [higest N of 3d6]\n")
        .shows("ine 2");
}

#[test]
fn tab_takes_an_offer_in_the_pane_even_for_an_error_in_a_call() {
    let mut screen = Screen::open("3d6");
    let slips = ATTACKS.replace("ROLL:n", "ROLL").replace("loop", "Loop");
    screen.paste(&slips).shows("Line 7").shows("take the offer");
    screen
        .press("Tab")
        .shows("Line 4")
        .press("Tab")
        .has_text(ATTACKS);
    screen
        .lacks("take the offer")
        .press("Esc")
        .shows("AnyDice program");
    screen.has_names(&["bonus 3", "bonus 4"]);
}

#[test]
fn an_empty_output_takes_every_key() {
    let text =
        "N: 6\nfunction: f X:n { if X > N { result: X } }\noutput [f d6]\noutput d4 named \"\"\n";
    let keys = ('!'..='~')
        .filter(|key| !"q_".contains(*key))
        .map(String::from);
    for key in keys.chain(["Enter", "Home", "End", "PageDown", "_"].map(String::from)) {
        for before in ["", "s"] {
            let mut screen = Screen::open(text);
            screen
                .shows("This output is empty")
                .press(before)
                .press(&key)
                .press("Enter");
        }
    }
    Screen::open(text)
        .shows("Not on this chart: d4")
        .lacks("cell");
    Screen::open(text).press("s").shows("empty");
    Screen::open(text)
        .press("Down")
        .lacks("This output is empty");
}
