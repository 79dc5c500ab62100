//! The keys of the sweep.

use super::{hint, key};
use crate::tui::Direction::{Next, Previous};
use crate::tui::KeyCode::{
    BackTab, Char, Down, Enter, Esc, F, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::{self, SweepKeyAction};
use crate::tui::keymap::{Binding, Bindings};

pub(super) const SWEEP: Bindings<SweepKeyAction> = {
    use SweepKeyAction::*;
    use actions::CommonAction::*;
    use actions::GridAction::*;
    use actions::SweepAction::*;

    Bindings(&[
        Binding {
            label: "↑↓",
            keys: &[
                key(Up, Sweep(Grid(Row(Previous)))),
                key(Down, Sweep(Grid(Row(Next)))),
            ],
            help: None,
            hints: &[hint(Always, "row").rank(1)],
        },
        Binding {
            label: "←→",
            keys: &[
                key(Left, Sweep(Grid(Column(Previous)))),
                key(Right, Sweep(Grid(Column(Next)))),
            ],
            help: None,
            hints: &[
                hint(SweepsSeveralRolls, "roll").rank(1),
                hint(RollIsNumeric, "target").rank(1),
            ],
        },
        Binding {
            label: "Enter",
            keys: &[key(Enter, Sweep(AdoptRow))],
            help: None,
            hints: &[
                hint(SweepsAllRolls, "adopt").rank(3),
                hint(Always, "adopt").rank(1),
            ],
        },
        Binding {
            label: "Tab",
            keys: &[
                key(Tab, Sweep(ChoosePart(Next))),
                key(BackTab, Sweep(ChoosePart(Previous))),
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
                key(Char('j'), Sweep(Grid(Row(Next)))),
                key(Char('k'), Sweep(Grid(Row(Previous)))),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "J K",
            keys: &[
                key(Char('J'), Sweep(Grid(Page(Next)))),
                key(PageDown, Sweep(Grid(Page(Next)))),
                key(Char('K'), Sweep(Grid(Page(Previous)))),
                key(PageUp, Sweep(Grid(Page(Previous)))),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "g",
            keys: &[key(Char('g'), Common(GoTo))],
            help: None,
            hints: &[hint(SweepsMeans, "chance").rank(2)],
        },
        Binding {
            label: "+ -",
            keys: &[
                key(Char('+'), Sweep(Grid(Target(Next)))),
                key(Char('='), Sweep(Grid(Target(Next)))),
                key(Char('-'), Sweep(Grid(Target(Previous)))),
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
            keys: &[key(Char('m'), Sweep(Grid(ShowMeans)))],
            help: None,
            hints: &[
                hint(SweepsChances, "means").rank(2),
                hint(SweepsName, "all names").rank(1),
            ],
        },
        Binding {
            label: "t",
            keys: &[key(Char('t'), Sweep(NextField))],
            help: None,
            hints: &[hint(RollHasFields, "field").rank(1)],
        },
        Binding {
            label: "c C",
            keys: &[
                key(Char('c'), Sweep(Grid(Column(Next)))),
                key(Char('C'), Sweep(Grid(Column(Previous)))),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "f",
            keys: &[key(Char('f'), Sweep(Grid(NextSplit)))],
            help: None,
            hints: &[hint(SweepsLines, "full").rank(2)],
        },
        Binding {
            label: "a",
            keys: &[key(Char('a'), Sweep(ToggleAlone))],
            help: None,
            hints: &[
                hint(SweepsAllRolls, "alone").rank(4),
                hint(CanSweepLines, "lines").rank(2),
            ],
        },
        Binding {
            label: "v",
            keys: &[key(Char('v'), Sweep(Grid(NextView)))],
            help: None,
            hints: &[hint(RollIsNumeric, "view").rank(5)],
        },
        Binding {
            label: "s",
            keys: &[key(Char('s'), Sweep(Close))],
            help: None,
            hints: &[],
        },
        Binding {
            label: "y Y",
            keys: &[
                key(Char('y'), Common(CopyTable)),
                key(Char('Y'), Common(ShowFraction)),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "o",
            keys: &[key(Char('o'), Common(Save))],
            help: None,
            hints: &[hint(Always, "save").rank(3)],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Sweep(Close))],
            help: None,
            hints: &[hint(Always, "close")],
        },
        Binding {
            label: "?",
            keys: &[
                key(Char('?'), Common(OpenHelp)),
                key(F(1), Common(OpenHelp)),
            ],
            help: None,
            hints: &[hint(Always, "help")],
        },
        Binding {
            label: "q",
            keys: &[key(Char('q'), Common(Quit))],
            help: None,
            hints: &[hint(Always, "quit")],
        },
    ])
};
