//! The keys of a sweep of one knob, and of two.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::SweepKeyAction::{self, *};
use super::actions::{CommonAction::*, GridAction::*, SweepAction::*};
use super::conditions::{
    has_fields, has_two_knobs, in_terminal, knob_is_chosen, shows_numbers, shows_sums,
};
use crate::builtins::Preference;
use crate::tui::Direction;
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, F, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::app::{App, RollComparison};

pub(in crate::tui) static SWEEP: LazyLock<Bindings<SweepKeyAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("↑↓").pair(Up, Down, row).hint("row", 1);
    keys.add("←→")
        .pair(Left, Right, column)
        .hint_if(can_choose_roll, "roll", 1)
        .hint_if(shows_sums, "target", 1);
    keys.add("Enter")
        .key(Enter, Sweep(AdoptRow))
        .hint_if(compares_numbers, "adopt", 3)
        .hint("adopt", 1);
    keys.add("Tab")
        .pair(BackTab, Tab, |direction| Sweep(ChoosePart(direction)))
        .hint_if(compares_numbers, "knob", 6)
        .hint_if(
            |app| knob_is_chosen(app) && app.document.rolls().knobs.len() > 1,
            "knob",
            2,
        )
        .hint_if(|app| app.document.has_several_parts(), "part", 2);
    add_keys_for_figures(&mut keys);
    keys.add("c C").pair(Char('C'), Char('c'), column);
    keys.add("f")
        .key(Char('f'), Sweep(Grid(NextSplit)))
        .hint_if(
            |app| comparison(app).is_some() && !shows_stacks(app),
            "full",
            2,
        );
    keys.add("a")
        .key(Char('a'), Sweep(ToggleAlone))
        .hint_if(compares_numbers, "alone", 4)
        .hint_if(|app| shows_numbers(app) && knob_is_chosen(app), "lines", 2);
    keys.add("s").key(Char('s'), Sweep(Close));
    keys.add("S")
        .key(Char('S'), Sweep(ToggleSecondKnob))
        .hint_if(has_two_knobs, "map", 4);
    add_keys_to_browse_and_leave(&mut keys);
    keys
});

/// The keys of a sweep of two knobs.
pub(in crate::tui) static KNOB_MAP: LazyLock<Bindings<SweepKeyAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    keys.add("↑↓").pair(Up, Down, row).hint("row", 1);
    keys.add("←→").pair(Left, Right, column).hint("column", 1);
    keys.add("h l").pair(Char('h'), Char('l'), column);
    keys.add("Enter")
        .key(Enter, Sweep(AdoptRow))
        .hint("adopt", 2);
    keys.add("c C")
        .pair(Char('C'), Char('c'), |direction| {
            Sweep(Grid(ChooseMap(direction)))
        })
        .hint_if(
            |app| comparison(app).is_some_and(|it| it.column_count() > 1),
            "next map",
            1,
        );
    keys.add("Tab")
        .pair(BackTab, Tab, |direction| Sweep(ChoosePart(direction)))
        .hint_if(|app| app.document.rolls().knobs.len() > 2, "knobs", 2)
        .hint("swap", 6);
    add_keys_for_figures(&mut keys);
    keys.add("s").key(Char('s'), Sweep(ToggleSecondKnob));
    keys.add("S").key(Char('S'), Sweep(Close));
    add_keys_to_browse_and_leave(&mut keys);
    keys
});

fn row(direction: Direction) -> SweepKeyAction {
    Sweep(Grid(Row(direction)))
}

fn column(direction: Direction) -> SweepKeyAction {
    Sweep(Grid(Column(direction)))
}

/// Adds the keys that choose what the cells hold.
fn add_keys_for_figures(keys: &mut Bindings<SweepKeyAction>) {
    let target = |direction| Sweep(Grid(Target(direction)));
    keys.add("g")
        .key(Char('g'), Common(GoTo))
        .hint_if(shows_means, "chance", 2);
    keys.add("+ -")
        .pair(Char('-'), Char('+'), target)
        .key(Char('='), target(Direction::Next))
        .hint_if(shows_chances, "target", 2)
        .hint_if(shows_stacks, "one outcome", 1)
        .hint_if(shows_some_names, "outcome", 1);
    keys.add("m")
        .key(Char('m'), Sweep(Grid(ShowMeans)))
        .hint_if(shows_chances, "means", 2)
        .hint_if(can_show_stacks, "all outcomes", 1);
    keys.add("t")
        .key(Char('t'), Sweep(NextField))
        .hint_if(has_fields, "field", 1);
    keys.add("*")
        .key(Char('*'), Sweep(Grid(ToggleLowest)))
        .hint_if(
            |app| preference(app) == Some(Preference::Highest),
            "lowest",
            4,
        )
        .hint_if(
            |app| preference(app) == Some(Preference::Lowest),
            "highest",
            2,
        );
}

fn add_keys_to_browse_and_leave(keys: &mut Bindings<SweepKeyAction>) {
    let page = |direction| Sweep(Grid(Page(direction)));
    keys.add("j k").pair(Char('k'), Char('j'), row);
    keys.add("J K").pair(Char('K'), Char('J'), page);
    keys.add("PgDn PgUp").pair(PageUp, PageDown, page);
    keys.add("v")
        .key(Char('v'), Sweep(Grid(NextView)))
        .hint_if(shows_sums, "view", 5);
    keys.add("y").key(Char('y'), Common(CopyTable));
    keys.add("Y").key(Char('Y'), Common(ShowFraction));
    keys.add("o").key(Char('o'), Common(Save)).hint("save", 3);
    keys.add("Esc").key(Esc, Sweep(Close)).hint("close", 0);
    keys.add("?")
        .key(Char('?'), Common(OpenHelp))
        .key(F(1), Common(OpenHelp))
        .hint("help", 0);
    keys.add("q")
        .key(Char('q'), Common(Quit))
        .hint_if(in_terminal, "quit", 0);
}

fn comparison(app: &App) -> Option<&RollComparison> {
    app.sweep()?.comparison.as_ref()
}

fn compares_numbers(app: &App) -> bool {
    shows_numbers(app) && comparison(app).is_some()
}

fn can_choose_roll(app: &App) -> bool {
    comparison(app).is_some_and(|rolls| shows_numbers(app) || rolls.column_count() > 1)
}

/// The sweep's rolls, if their columns can hold either means or the chances of a target.
fn comparison_of_sums(app: &App) -> Option<&RollComparison> {
    comparison(app)
        .filter(|_| shows_numbers(app) && app.sweep().is_some_and(|it| !it.is_true_or_false()))
}

fn shows_means(app: &App) -> bool {
    comparison_of_sums(app).is_some_and(|rolls| rolls.shows_means)
}

fn shows_chances(app: &App) -> bool {
    comparison_of_sums(app).is_some_and(|rolls| !rolls.shows_means)
}

fn shows_stacks(app: &App) -> bool {
    app.sweep().is_some_and(|sweep| sweep.shows_stacks())
}

fn shows_some_names(app: &App) -> bool {
    app.sweep()
        .is_some_and(|sweep| !sweep.selected_names().is_empty())
}

fn can_show_stacks(app: &App) -> bool {
    shows_some_names(app) && app.sweep().is_some_and(|sweep| sweep.second.is_none())
}

/// Which figure leads, if the sweep shows rolls that compete.
fn preference(app: &App) -> Option<Preference> {
    comparison(app)?
        .leading_figure()
        .filter(|_| !shows_stacks(app))
}
