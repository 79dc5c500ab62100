//! The keys of the sweep.

use std::sync::LazyLock;

use super::Bindings;
use super::actions::SweepKeyAction::{self, *};
use super::actions::{CommonAction::*, GridAction::*, SweepAction::*};
use super::conditions::{has_fields, in_terminal, knob_is_chosen, shows_numbers, shows_sums};
use crate::tui::Direction::Next;
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, F, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::app::{App, RollComparison};

pub(in crate::tui) static SWEEP: LazyLock<Bindings<SweepKeyAction>> = LazyLock::new(|| {
    let row = |direction| Sweep(Grid(Row(direction)));
    let page = |direction| Sweep(Grid(Page(direction)));
    let column = |direction| Sweep(Grid(Column(direction)));
    let target = |direction| Sweep(Grid(Target(direction)));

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
        .hint_if(compares_numbers, "part", 6)
        .hint_if(|app| app.document.has_several_parts(), "part", 2);
    keys.add("j k").pair(Char('k'), Char('j'), row);
    keys.add("J K").pair(Char('K'), Char('J'), page);
    keys.add("PgDn PgUp").pair(PageUp, PageDown, page);
    keys.add("g")
        .key(Char('g'), Common(GoTo))
        .hint_if(shows_means, "chance", 2);
    keys.add("+ -")
        .pair(Char('-'), Char('+'), target)
        .key(Char('='), target(Next))
        .hint_if(shows_chances, "target", 2)
        .hint_if(shows_stacks, "one name", 1)
        .hint_if(shows_one_name, "name", 1);
    keys.add("m")
        .key(Char('m'), Sweep(Grid(ShowMeans)))
        .hint_if(shows_chances, "means", 2)
        .hint_if(shows_one_name, "all names", 1);
    keys.add("t")
        .key(Char('t'), Sweep(NextField))
        .hint_if(has_fields, "field", 1);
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
    keys.add("v")
        .key(Char('v'), Sweep(Grid(NextView)))
        .hint_if(shows_sums, "view", 5);
    keys.add("s").key(Char('s'), Sweep(Close));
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
    keys
});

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
    comparison(app).filter(|rolls| shows_numbers(app) && !rolls.is_true_or_false)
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

fn shows_one_name(app: &App) -> bool {
    app.sweep()
        .is_some_and(|sweep| sweep.selected_name().is_some())
}
