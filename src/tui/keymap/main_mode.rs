//! The keys of the main mode. They are the only ones that the help lists.

use std::sync::LazyLock;

use super::Bindings;
use super::Section::{Browse, Change, Compare, Study};
use super::actions::MainAction::{self, *};
use super::actions::{
    Adjustment::*, ArrangeAction::*, ChartAction::*, CommonAction::*, SelectionAction::*,
};
use super::conditions::{
    has_fields, has_two_knobs, in_terminal, knob_is_chosen, shows_numbers, shows_sums,
};
use crate::sheet::{Kind, Sheet};
use crate::tui::KeyCode::{
    BackTab, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::app::{App, Split};
use crate::tui::jobs::{Arrangement, Scene, SceneChart};
use crate::tui::panels::{PANELS, SPREAD};

pub(in crate::tui) static MAIN: LazyLock<Bindings<MainAction>> = LazyLock::new(|| {
    let mut keys = Bindings::new();
    add_keys_to_adjust(&mut keys);
    add_keys_to_browse(&mut keys);
    add_keys_to_type(&mut keys);
    add_keys_to_study(&mut keys);
    add_keys_to_compare(&mut keys);
    add_keys_to_save_and_leave(&mut keys);
    keys
});

fn add_keys_to_adjust(keys: &mut Bindings<MainAction>) {
    let part_is_dice = |app: &App| {
        app.document
            .chosen_part()
            .is_some_and(|part| part.is_dice())
    };
    keys.add("↑↓")
        .key(Up, Adjust(Count(1)))
        .key(Down, Adjust(Count(-1)))
        .help_if(knob_is_chosen, Change, "turn the knob up, down")
        .help(Change, "one die more, fewer")
        .hint_if(part_is_dice, "dice", 1)
        .hint_if(|app| app.document.chosen_part().is_some(), "number", 1)
        .hint_if(knob_is_chosen, "knob", 1);
    keys.add("←→")
        .key(Right, Adjust(Faces(1)))
        .key(Left, Adjust(Faces(-1)))
        .help_if(knob_is_chosen, Change, "turn the knob down, up")
        .help(Change, "one face fewer, more")
        .hint_if(part_is_dice, "faces", 1);
    keys.add("+ -")
        .key(Char('+'), Adjust(Count(10)))
        .key(Char('='), Adjust(Count(10)))
        .key(Char('-'), Adjust(Count(-10)))
        .help_if(knob_is_chosen, Change, "turn the knob by ten")
        .help(Change, "ten dice more, fewer");
    keys.add("* /")
        .pair(Char('/'), Char('*'), |direction| Adjust(Tenfold(direction)))
        .help_if(knob_is_chosen, Change, "the knob times ten, a tenth")
        .help(Change, "ten times the dice, a tenth");
    keys.add("D")
        .key(Char('D'), Adjust(NextCommonDie))
        .help(Change, "next common die: d8, d10…");
    keys.add("Tab")
        .pair(BackTab, Tab, ChoosePart)
        .help_if(App::is_page, Change, "next knob or part")
        .help_if(knob_is_chosen, Change, "knob or part (Shift-Tab back)")
        .help(Change, "next part (Shift-Tab back)")
        .hint_if(|app| app.document.has_several_parts(), "part", 2);
}

fn add_keys_to_browse(keys: &mut Bindings<MainAction>) {
    keys.add("j k")
        .pair(Char('k'), Char('j'), |direction| Select(Row(direction)))
        .help_if(shows_names, Browse, "next, previous outcome")
        .help(Browse, "next, previous sum")
        .hint_if(shows_sums, "sum", 4)
        .hint_if(shows_names, "outcome", 4);
    keys.add("hjkl")
        .help_if(has_records, Browse, "move in a heat map")
        .hint_if(App::shows_heat_map, "cell", 1);
    keys.add("J K")
        .pair(Char('K'), Char('J'), Page)
        .pair(PageUp, PageDown, Page)
        .help_if(shows_strips, Browse, "a page of rolls (PgDn PgUp)")
        .help(Browse, "a page (also PgDn PgUp)")
        .hint_if(App::panel_scrolls, "scroll", 2);
    keys.add("< >")
        .key(Char('<'), Select(First))
        .key(Home, Select(First))
        .key(Char('>'), Select(Last))
        .key(End, Select(Last))
        .help(Browse, "the ends (also Home End)");
    keys.add("g")
        .key(Char('g'), Common(GoTo))
        .help_if(shows_names, Browse, "go to an outcome or a range")
        .help(Browse, "go to a sum or a range");
    keys.add("m")
        .key(Char('m'), Select(ResetToDefault))
        .help(Browse, "follow the median again")
        .hint_if(selection_is_stranded, "median", 2);
    keys.add("Space")
        .key(Char(' '), Select(ToggleRange))
        .help(Browse, "start or clear a range");
    keys.add("f")
        .key(Char('f'), Arrange(NextSplit))
        .help(Browse, "full width: chart, table")
        .hint_if(|app| app.main.split != Split::Both, "panels", 1);
}

fn add_keys_to_type(keys: &mut Bindings<MainAction>) {
    let edits_one_line = |app: &App| app.document.edits_one_line();
    let has_error = |app: &App| app.document.draft_error().is_some();
    keys.add("e")
        .key(Char('e'), OpenEditor)
        .key(Enter, OpenEditor)
        .help_if(edits_one_line, Change, "type any roll (also Enter)")
        .help(Change, "edit the sheet (also Enter)")
        .hint_if(has_error, "mend the text", 0)
        .hint("edit", 3);
    keys.add("0-9").help(Change, "start typing a new roll");
}

fn add_keys_to_study(keys: &mut Bindings<MainAction>) {
    keys.add("v")
        .key(Char('v'), Chart(NextView))
        .help(Study, "exactly, at least, at most")
        .hint_if(shows_sums, "view", 5);
    keys.add("L")
        .key(Char('L'), Chart(ToggleLogScale))
        .help(Study, "log scale");
    keys.add("z")
        .key(Char('z'), Chart(NextZoom))
        .help(Study, "bulk, whole range, held axes")
        .hint_if(axes_are_held, "let go", 1)
        .hint_if(shows_sums, "zoom", 10);
    keys.add("n")
        .key(Char('n'), Chart(ToggleNormal))
        .help(Study, "normal curve, and its error")
        .hint_if(shows_sums, "normal", 6);
    for panel in PANELS.iter().filter(|panel| panel.key != SPREAD.key) {
        let letter = panel.key.parse().expect("a panel's key is one character");
        let binding = keys.add(panel.key);
        binding
            .key(Char(letter), OpenPanel(panel))
            .help(Study, panel.help);
        if let Some((text, rank)) = panel.hint_while_open {
            binding.hint_if(|app| app.main.panel.is(panel), text, rank);
        }
        let (text, rank) = panel.hint;
        binding.hint_if(|app| (panel.check)(&app.document).is_ok(), text, rank);
    }
    keys.add("r R")
        .key(Char('r'), ThrowOnce)
        .key(Char('R'), RunThrows)
        .help(Study, "roll once; keep rolling")
        .hint("roll", 8);
    keys.add("t")
        .key(Char('t'), NextField)
        .help_if(has_records, Study, "records: one field alone")
        .hint_if(has_fields, "field", 2);
    keys.add("T")
        .key(Char('T'), NextPairOfFields)
        .help_if(has_records, Study, "records: a map of two fields")
        .hint_if(has_other_map, "map", 2);
}

fn add_keys_to_compare(keys: &mut Bindings<MainAction>) {
    keys.add("p")
        .key(Char('p'), Pin)
        .help(Compare, "pin a copy to compare with")
        .hint("pin", 11);
    keys.add("c C")
        .pair(Char('C'), Char('c'), ChooseRoll)
        .help(Compare, "next, previous roll")
        .hint_if(|app| app.document.has_several_rolls(), "next roll", 2);
    keys.add("a")
        .key(Char('a'), Arrange(ToggleAlone))
        .help(Compare, "the live roll alone, or all")
        .hint_if(|app| app.arrangement() == Arrangement::Alone, "all", 1)
        .hint_if(shows_strips, "alone", 2);
    keys.add("l")
        .key(Char('l'), Arrange(ToggleStrips))
        .help(Compare, "layout: strips or one chart")
        .hint_if(|app| shows_numbers(app) && shows_strips(app), "chart", 3)
        .hint_if(chart_omits_peers, "strips", 2)
        .hint_if(has_numeric_peers, "strips", 6);
    keys.add("x")
        .key(Char('x'), Remove)
        .help(Compare, "remove the live roll")
        .hint_if(shows_strips, "remove", 5)
        .hint_if(|app| app.document.has_several_rolls(), "remove", 3);
    keys.add("s")
        .key(Char('s'), OpenSweep)
        .help_if(knob_is_chosen, Compare, "sweep the knob, for all rolls")
        .help_if(App::can_show_spread, Compare, SPREAD.help)
        .help(Compare, "sweep the dice or a number")
        .hint_if(knob_is_chosen, "sweep", 2)
        .hint_if(is_true_or_false, "sweep", 4)
        .hint_if(|app| app.document.has_several_parts(), "sweep", 4)
        .hint_if(App::can_show_spread, SPREAD.hint.0, SPREAD.hint.1);
    keys.add("S")
        .key(Char('S'), OpenKnobMap)
        .help_if(has_two_knobs, Compare, "sweep two knobs, as a map")
        .hint_if(has_two_knobs, "map", 3);
    keys.add("F")
        .key(Char('F'), Search)
        .help_if(has_want, Change, "fit: find the best knob values")
        .hint_if(
            |app| has_want(app) && !app.document.rolls().knobs.is_empty(),
            "fit",
            1,
        );
}

fn add_keys_to_save_and_leave(keys: &mut Bindings<MainAction>) {
    keys.add("y Y")
        .key(Char('y'), Common(CopyTable))
        .key(Char('Y'), Common(ShowFraction))
        .help(Compare, "copy the table, the fraction");
    keys.add("o")
        .key(Char('o'), Common(Save))
        .help(Compare, "save a table or a chart");
    keys.add("Ctrl-S")
        .help(Compare, "save the rolls as a sheet")
        .hint_if(|app| app.document.has_unsaved_text(), "save", 1);
    keys.add("Esc")
        .key(Esc, Cancel)
        .help(Browse, "close or cancel")
        .hint_if(|app| !app.main.panel.is_table(), "close", 1)
        .hint_if(|app| app.document.can_leave_gallery(), "back", 1);
    keys.add("?")
        .key(Char('?'), Common(OpenHelp))
        .key(F(1), Common(OpenHelp))
        .hint("help", 0);
    keys.add("q")
        .key(Char('q'), Common(Quit))
        .help_if(in_terminal, Browse, "quit (Ctrl-Z suspends)")
        .hint_if(in_terminal, "quit", 0);
}

/// Whether the sweep, or else the chart, shows names. The help can be opened over a sweep.
fn shows_names(app: &App) -> bool {
    match app.sweep() {
        Some(sweep) => sweep.has_names(),
        None => matches!(app.chart(), Some(SceneChart::Names(_))),
    }
}

fn has_want(app: &App) -> bool {
    app.document
        .rolls()
        .sheet
        .as_ref()
        .is_some_and(Sheet::has_want)
}

fn shows_strips(app: &App) -> bool {
    app.arrangement() == Arrangement::Strips
}

fn is_true_or_false(app: &App) -> bool {
    app.document.rolls().live().kind() == Kind::TrueOrFalse
}

fn has_records(app: &App) -> bool {
    let mut rolls = app.document.rolls().rolls.iter();
    rolls.any(|roll| roll.kind() == Kind::Record)
}

/// Whether a heat map could show a pair of fields that is not shown now.
fn has_other_map(app: &App) -> bool {
    let records = app.scene.as_ref().and_then(Scene::records_with_fields);
    records.is_some_and(|it| it.margins.len() > 2 || shows_numbers(app) || shows_names(app))
}

fn has_numeric_peers(app: &App) -> bool {
    shows_numbers(app) && app.document.peer_count() > 1
}

fn chart_omits_peers(app: &App) -> bool {
    shows_numbers(app)
        && app.arrangement() == Arrangement::Shared
        && app.document.peer_count() > app.main.view.max_rolls_on_one_chart()
}

fn axes_are_held(app: &App) -> bool {
    app.main.zoom.held_rolls().is_some() && app.geometry.plot_columns.is_some()
}

/// Whether the requested sum is impossible, or the rolls have moved far away from it.
fn selection_is_stranded(app: &App) -> bool {
    let numbers = app.scene.as_ref().and_then(Scene::numbers);
    numbers.is_some_and(|scene| app.main.selection.is_stranded(scene))
}
