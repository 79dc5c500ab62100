//! Turning the knobs and the numbers of a sheet, and pinning and removing its rolls.

use super::harness::Screen;

const SHEET: &str = "\
knob AC = 15   # armour
knob n = 2
def hits(b) = d20 + b >= ac
Sword:  hits(7) * (n)D6 +1
Bow:    hits(5) * d8  # far
";

fn means(screen: &Screen) -> Vec<&str> {
    Vec::from_iter(
        screen
            .scene()
            .answers
            .iter()
            .map(|answer| answer.as_numbers().unwrap().mean.as_str()),
    )
}

#[test]
fn the_arrows_start_on_the_first_knob_and_turn_it_for_all_rolls() {
    let mut screen = Screen::open(SHEET);
    assert_eq!(means(&screen), ["5.55", "2.48"]);
    screen
        .press("Up Right")
        .shows("ac = 17")
        .has_text(&SHEET.replace("15", "17"));
    assert_eq!(means(&screen), ["4.85", "2.03"]);

    // The knob stays chosen from roll to roll.
    screen.press("Tab c Down").shows("n = 1");
    assert!(screen.press("q").app.has_ended());
}

#[test]
fn tab_goes_on_to_the_numbers_of_the_live_roll() {
    let mut screen = Screen::open(SHEET);
    screen.press("Tab Tab Up Tab D Tab Down Down");
    screen.has_text(&SHEET.replace("hits(7) * (n)D6 +1", "hits(8) * (n)D8 -1"));
    screen
        .shows("Sword: hits(8) * (n)d8 - 1")
        .lacks("not saved");
}

#[test]
fn a_spelling_gives_way_only_if_no_name_or_comment_is_lost() {
    let mut screen = Screen::open("A: d20 adv # a\nB: d20 + n adv for n in 1\n");
    screen
        .press("Up")
        .has_text("A: 3d20kh1 # a\nB: d20 + n adv for n in 1\n");
    screen.press("c Up").shows("Not changed");
}

#[test]
fn a_knob_that_would_be_refused_stays() {
    let mut screen = Screen::open("knob n = 1\nd6\n60 / n");
    screen
        .press("Down")
        .shows("Line 3: this can divide by zero")
        .shows("n = 1");
    screen.has_text("knob n = 1\nd6\n60 / n");
}

#[test]
fn dice_over_a_knob_take_the_step_and_have_their_ways() {
    let mut screen = Screen::open("knob n = 3; (n)d6");
    screen.press("Up").shows("Added a die by convolution");
    screen.press("Down").shows("Removed a die by deconvolution");
    screen.press("w").shows("1 + 3 + 6");
    screen.press("Esc i").lacks("plain sum");
}

#[test]
fn a_name_of_for_turns_in_all_its_places_and_the_labels_follow() {
    let text = "A: (d20 >= ac) + (d20 + 5 >= ac) vs B: d20 >= ac";
    let mut screen = Screen::open_for("ac", &[12, 18], text);
    screen
        .press("Up")
        .has_names(&["A ac=13", "B ac=13", "A ac=18", "B ac=18"]);
    assert_eq!(means(&screen), ["1.05", "0.4", "0.55", "0.15"]);
    screen
        .press("c c Down")
        .has_names(&["A ac=13", "B ac=13", "A ac=17", "B ac=17"]);
    // The value that stands in for the name is no number of the roll.
    screen
        .press("Tab Tab Tab Tab")
        .has_text(text)
        .press("Up")
        .shows("ac = 18");
}

#[test]
fn a_pinned_roll_keeps_the_values_of_its_knobs() {
    let mut screen = Screen::open(SHEET);
    screen.press("p Up");
    let pinned = "Sword: hits(7) * (n)D6 +1 for ac in 15, n in 2\n";
    screen.has_text(&(SHEET.replace("15", "16") + pinned));
    assert_eq!(means(&screen), ["5.2", "2.25", "5.55"]);
}

#[test]
fn removing_a_roll_leaves_the_others_and_can_be_undone() {
    let mut screen = Screen::open(SHEET);
    screen.press("x").has_names(&["Bow (far)"]);
    screen.press("e Ctrl-u").has_text(SHEET);

    let mut screen = Screen::open_for("n", &[1, 2, 3], "P: (n)d6");
    screen.press("c x").has_names(&["P n=1", "P n=3"]);
}

#[test]
fn a_sweep_goes_through_the_values_of_a_knob() {
    let mut screen = Screen::open(SHEET);
    screen.press("a s").shows("▶ac=15").shows("ac=18");
    screen
        .press("Down Enter")
        .has_text(&SHEET.replace("15", "16"));
}

#[test]
fn a_sweep_keeps_to_the_values_after_in() {
    let mut screen = Screen::open("knob f = 7 in {4, 6, 8..9, 100}; d(f)");
    screen
        .press("s")
        .shows("f=4")
        .shows("▶  f=7")
        .shows("f=100")
        .lacks("f=5")
        .lacks("f=3");
    screen.press("PageDown Down Enter").shows("f = 100");
}

#[test]
fn a_knob_shows_and_turns_the_value_that_the_live_roll_has() {
    let mut screen = Screen::open("knob ac = 15\nHit: d20 >= ac\nAll: ac for ac in 1..2\n");
    screen.press("p Up c c c").shows("ac = 15").press("Down");
    screen.has_names(&["Hit", "All ac=1", "All ac=2", "Hit ac=14"]);
    screen
        .press("c")
        .shows("ac = 16")
        .press("c Up")
        .shows("from a range after its `for`");

    let mut screen = Screen::open_for("ac", &[12, 18], "Hit: d20 >= ac");
    screen
        .press("x")
        .shows("ac = 18")
        .press("Up")
        .has_names(&["Hit ac=19"]);
}
