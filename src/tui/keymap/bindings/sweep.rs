//! The keys of the sweep.

use super::{hint, key};
use crate::tui::Direction::{Next, Previous};
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, F, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::{self, SweepAction};
use crate::tui::keymap::{Binding, Bindings};

pub(super) const SWEEP: Bindings<SweepAction> = {
    use SweepAction::*;
    use actions::GridAction::*;

    Bindings(&[
        Binding {
            label: "↑↓",
            keys: &[key(Up, Grid(Row(Previous))), key(Down, Grid(Row(Next)))],
            help: None,
            hints: &[hint(Always, "row").rank(1)],
        },
        Binding {
            label: "←→",
            keys: &[
                key(Left, Grid(Column(Previous))),
                key(Right, Grid(Column(Next))),
            ],
            help: None,
            hints: &[
                hint(SweepsSeveralRolls, "roll").rank(1),
                hint(RollIsNumeric, "target").rank(1),
            ],
        },
        Binding {
            label: "Enter",
            keys: &[key(Enter, AdoptRow)],
            help: None,
            hints: &[
                hint(SweepsAllRolls, "adopt").rank(3),
                hint(Always, "adopt").rank(1),
            ],
        },
        Binding {
            label: "Tab",
            keys: &[
                key(Tab, ChoosePart(Next)),
                key(BackTab, ChoosePart(Previous)),
            ],
            help: None,
            hints: &[
                hint(SweepsAllRolls, "part").rank(6),
                hint(SeveralParts, "part").rank(2),
            ],
        },
        Binding {
            label: "j k",
            keys: &[
                key(Char('j'), Grid(Row(Next))),
                key(Char('k'), Grid(Row(Previous))),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "J K",
            keys: &[
                key(Char('J'), Grid(Page(Next))),
                key(PageDown, Grid(Page(Next))),
                key(Char('K'), Grid(Page(Previous))),
                key(PageUp, Grid(Page(Previous))),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "g",
            keys: &[key(Char('g'), GoTo)],
            help: None,
            hints: &[hint(SweepsMeans, "chance").rank(2)],
        },
        Binding {
            label: "+ -",
            keys: &[
                key(Char('+'), Grid(Target(Next))),
                key(Char('='), Grid(Target(Next))),
                key(Char('-'), Grid(Target(Previous))),
            ],
            help: None,
            hints: &[
                hint(SweepsChances, "target").rank(2),
                hint(SweepsStacks, "one name").rank(1),
                hint(SweepsName, "name").rank(1),
            ],
        },
        Binding {
            label: "m",
            keys: &[key(Char('m'), Grid(ShowMeans))],
            help: None,
            hints: &[
                hint(SweepsChances, "means").rank(2),
                hint(SweepsName, "all names").rank(1),
            ],
        },
        Binding {
            label: "t",
            keys: &[key(Char('t'), NextField)],
            help: None,
            hints: &[hint(RollHasFields, "field").rank(1)],
        },
        Binding {
            label: "c C",
            keys: &[
                key(Char('c'), Grid(Column(Next))),
                key(Char('C'), Grid(Column(Previous))),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "f",
            keys: &[key(Char('f'), Grid(NextSplit))],
            help: None,
            hints: &[hint(SweepsLines, "full").rank(2)],
        },
        Binding {
            label: "a",
            keys: &[key(Char('a'), ToggleAlone)],
            help: None,
            hints: &[
                hint(SweepsAllRolls, "alone").rank(4),
                hint(CanSweepLines, "lines").rank(2),
            ],
        },
        Binding {
            label: "v",
            keys: &[key(Char('v'), Grid(NextView))],
            help: None,
            hints: &[hint(RollIsNumeric, "view").rank(5)],
        },
        Binding {
            label: "s",
            keys: &[key(Char('s'), Close)],
            help: None,
            hints: &[],
        },
        Binding {
            label: "y Y",
            keys: &[key(Char('y'), CopyTable), key(Char('Y'), ShowFraction)],
            help: None,
            hints: &[],
        },
        Binding {
            label: "o",
            keys: &[key(Char('o'), Save)],
            help: None,
            hints: &[hint(Always, "save").rank(3)],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Close)],
            help: None,
            hints: &[hint(Always, "close")],
        },
        Binding {
            label: "?",
            keys: &[key(Char('?'), OpenHelp), key(F(1), OpenHelp)],
            help: None,
            hints: &[hint(Always, "help")],
        },
        Binding {
            label: "q",
            keys: &[key(Char('q'), Quit)],
            help: None,
            hints: &[hint(Always, "quit")],
        },
    ])
};
