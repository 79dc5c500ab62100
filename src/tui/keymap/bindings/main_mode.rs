//! The keys of the main mode. They are the only ones that the help lists.

use super::{help, help_if, help_unless, hint, key};
use crate::tui::Direction::{Next, Previous};
use crate::tui::KeyCode::{
    BackTab, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use crate::tui::keymap::Condition::*;
use crate::tui::keymap::actions::{self, MainAction};
use crate::tui::keymap::{Binding, Bindings, Section};

pub(super) const MAIN: Bindings<MainAction> = {
    use MainAction::*;
    use actions::Adjustment::*;
    use actions::ArrangeAction::*;
    use actions::ChartAction::*;
    use actions::CommonAction::*;
    use actions::SelectionAction::*;

    Bindings(&[
        Binding {
            label: "↑↓",
            keys: &[key(Up, Adjust(Count(1))), key(Down, Adjust(Count(-1)))],
            help: help_unless(
                Section::Change,
                "one die more, fewer",
                (KnobIsChosen, "turn the knob up, down"),
            ),
            hints: &[
                hint(PartIsDice, "dice").rank(1),
                hint(PartIsNumber, "number").rank(1),
                hint(KnobIsChosen, "knob").rank(1),
            ],
        },
        Binding {
            label: "←→",
            keys: &[key(Right, Adjust(Faces(1))), key(Left, Adjust(Faces(-1)))],
            help: help_unless(
                Section::Change,
                "one face fewer, more",
                (KnobIsChosen, "turn the knob down, up"),
            ),
            hints: &[hint(PartIsDice, "faces").rank(1)],
        },
        Binding {
            label: "+ -",
            keys: &[
                key(Char('+'), Adjust(Count(10))),
                key(Char('='), Adjust(Count(10))),
                key(Char('-'), Adjust(Count(-10))),
            ],
            help: help_unless(
                Section::Change,
                "ten dice more, fewer",
                (KnobIsChosen, "turn the knob by ten"),
            ),
            hints: &[],
        },
        Binding {
            label: "d D",
            keys: &[
                key(Char('d'), Adjust(CommonDie(Next))),
                key(Char('D'), Adjust(CommonDie(Previous))),
            ],
            help: help(Section::Change, "next, previous common die"),
            hints: &[],
        },
        Binding {
            label: "Tab",
            keys: &[
                key(Tab, ChoosePart(Next)),
                key(BackTab, ChoosePart(Previous)),
            ],
            help: help_unless(
                Section::Change,
                "next part (Shift-Tab back)",
                (KnobIsChosen, "knob or part (Shift-Tab back)"),
            ),
            hints: &[hint(SeveralParts, "part").rank(2)],
        },
        Binding {
            label: "j k",
            keys: &[
                key(Char('j'), Select(Row(Next))),
                key(Char('k'), Select(Row(Previous))),
            ],
            help: help_unless(
                Section::Browse,
                "next, previous sum",
                (ShowsNames, "next, previous name"),
            ),
            hints: &[
                hint(RollIsNumeric, "sum").rank(4),
                hint(ShowsNames, "name").rank(4),
            ],
        },
        Binding {
            label: "hjkl",
            keys: &[],
            help: help_if(AnyRollGivesRecords, Section::Browse, "move in a heat map"),
            hints: &[hint(ShowsHeatMap, "cell").rank(1)],
        },
        Binding {
            label: "J K",
            keys: &[
                key(Char('J'), Page(Next)),
                key(PageDown, Page(Next)),
                key(Char('K'), Page(Previous)),
                key(PageUp, Page(Previous)),
            ],
            help: help_unless(
                Section::Browse,
                "a page (also PgDn PgUp)",
                (ShowsStrips, "a page of rolls (PgDn PgUp)"),
            ),
            hints: &[hint(ThrowListIsOpen, "scroll").rank(2)],
        },
        Binding {
            label: "< >",
            keys: &[
                key(Char('<'), Select(First)),
                key(Home, Select(First)),
                key(Char('>'), Select(Last)),
                key(End, Select(Last)),
            ],
            help: help(Section::Browse, "the ends (also Home End)"),
            hints: &[],
        },
        Binding {
            label: "g",
            keys: &[key(Char('g'), Common(GoTo))],
            help: help_unless(
                Section::Browse,
                "go to a sum or a range",
                (ShowsNames, "go to a name"),
            ),
            hints: &[],
        },
        Binding {
            label: "m",
            keys: &[key(Char('m'), Select(FollowMedian))],
            help: help(Section::Browse, "follow the median again"),
            hints: &[hint(SelectionIsStranded, "median").rank(2)],
        },
        Binding {
            label: "Space",
            keys: &[key(Char(' '), Select(ToggleRange))],
            help: help(Section::Browse, "start or clear a range"),
            hints: &[],
        },
        Binding {
            label: "f",
            keys: &[key(Char('f'), Arrange(NextSplit))],
            help: help(Section::Browse, "full width: chart, table"),
            hints: &[hint(HidesPanel, "panels").rank(1)],
        },
        Binding {
            label: "e",
            keys: &[key(Char('e'), OpenEditor), key(Enter, OpenEditor)],
            help: help_unless(
                Section::Change,
                "type any roll (also Enter)",
                (EditsInPane, "edit the sheet (also Enter)"),
            ),
            hints: &[
                hint(TextHasError, "mend the text"),
                hint(Always, "edit").rank(3),
            ],
        },
        Binding {
            label: "0-9",
            keys: &[],
            help: help(Section::Change, "start typing a new roll"),
            hints: &[],
        },
        Binding {
            label: "v",
            keys: &[key(Char('v'), Chart(NextView))],
            help: help(Section::Study, "exactly, at least, at most"),
            hints: &[hint(RollIsNumeric, "view").rank(5)],
        },
        Binding {
            label: "L",
            keys: &[key(Char('L'), Chart(ToggleLogScale))],
            help: help(Section::Study, "log scale"),
            hints: &[],
        },
        Binding {
            label: "z",
            keys: &[key(Char('z'), Chart(NextZoom))],
            help: help(Section::Study, "bulk, whole range, held axes"),
            hints: &[
                hint(AxesAreHeld, "let go").rank(1),
                hint(RollIsNumeric, "zoom").rank(10),
            ],
        },
        Binding {
            label: "n",
            keys: &[key(Char('n'), Chart(ToggleNormal))],
            help: help(Section::Study, "normal curve, and its error"),
            hints: &[hint(RollIsNumeric, "normal").rank(6)],
        },
        Binding {
            label: "w",
            keys: &[key(Char('w'), ShowThrowList)],
            help: help(Section::Study, "the rolls that make the sum"),
            hints: &[
                hint(ThrowListIsOpen, "switch").rank(2),
                hint(RollIsPlainSum, "ways").rank(7),
            ],
        },
        Binding {
            label: "i",
            keys: &[key(Char('i'), ToggleDerivation)],
            help: help(Section::Study, "how the count is computed"),
            hints: &[hint(RollIsPlainSum, "convolution").rank(9)],
        },
        Binding {
            label: "r R",
            keys: &[key(Char('r'), SampleOnce), key(Char('R'), SampleMany)],
            help: help(Section::Study, "roll once, many times"),
            hints: &[hint(Always, "roll").rank(8)],
        },
        Binding {
            label: "t",
            keys: &[key(Char('t'), NextField)],
            help: help_if(
                AnyRollGivesRecords,
                Section::Study,
                "records: one field alone",
            ),
            hints: &[hint(RollHasFields, "field").rank(2)],
        },
        Binding {
            label: "T",
            keys: &[key(Char('T'), NextPairOfFields)],
            help: help_if(
                AnyRollGivesRecords,
                Section::Study,
                "records: a map of two fields",
            ),
            hints: &[hint(HasOtherPair, "map").rank(2)],
        },
        Binding {
            label: "p",
            keys: &[key(Char('p'), Pin)],
            help: help(Section::Compare, "pin a copy to compare with"),
            hints: &[hint(Always, "pin").rank(11)],
        },
        Binding {
            label: "c C",
            keys: &[
                key(Char('c'), ChooseRoll(Next)),
                key(Char('C'), ChooseRoll(Previous)),
            ],
            help: help(Section::Compare, "next, previous roll"),
            hints: &[hint(SeveralRolls, "choose").rank(2)],
        },
        Binding {
            label: "a",
            keys: &[key(Char('a'), Arrange(ToggleAlone))],
            help: help(Section::Compare, "the live roll alone, or all"),
            hints: &[
                hint(ShowsOneAlone, "all").rank(1),
                hint(ShowsStrips, "alone").rank(2),
            ],
        },
        Binding {
            label: "l",
            keys: &[key(Char('l'), Arrange(ToggleStrips))],
            help: help(Section::Compare, "layout: strips or one chart"),
            hints: &[
                hint(ShowsStripsOfNumbers, "chart").rank(3),
                hint(ShowsSomeOfRolls, "strips").rank(2),
                hint(HasOtherLayout, "strips").rank(6),
            ],
        },
        Binding {
            label: "x",
            keys: &[key(Char('x'), Remove)],
            help: help(Section::Compare, "remove the live roll"),
            hints: &[
                hint(ShowsStrips, "remove").rank(5),
                hint(SeveralRolls, "remove").rank(3),
            ],
        },
        Binding {
            label: "s",
            keys: &[key(Char('s'), OpenSweep)],
            help: help_unless(
                Section::Compare,
                "sweep the dice or a number",
                (KnobIsChosen, "sweep the knob, for all rolls"),
            ),
            hints: &[
                hint(KnobIsChosen, "sweep").rank(2),
                hint(RollIsTrueOrFalse, "sweep").rank(4),
                hint(SeveralParts, "sweep").rank(4),
            ],
        },
        Binding {
            label: "y Y",
            keys: &[
                key(Char('y'), Common(CopyTable)),
                key(Char('Y'), Common(ShowFraction)),
            ],
            help: help(Section::Compare, "copy the table, the fraction"),
            hints: &[],
        },
        Binding {
            label: "o",
            keys: &[key(Char('o'), Common(Save))],
            help: help(Section::Compare, "save a table or a chart"),
            hints: &[],
        },
        Binding {
            label: "Ctrl-S",
            keys: &[],
            help: help(Section::Compare, "save the rolls as a sheet"),
            hints: &[hint(HasUnsavedText, "save").rank(1)],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: help(Section::Browse, "close or cancel"),
            hints: &[
                hint(PanelIsOpen, "close").rank(1),
                hint(CanLeaveGallery, "back").rank(1),
            ],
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
            help: help(Section::Browse, "quit (Ctrl-Z suspends)"),
            hints: &[hint(Always, "quit")],
        },
    ])
};

pub(super) const HEAT_MAP: Bindings<MainAction> = {
    use MainAction::Select;
    use actions::SelectionAction::Column;

    Bindings(&[Binding {
        label: "h l",
        keys: &[
            key(Char('h'), Select(Column(Previous))),
            key(Char('l'), Select(Column(Next))),
        ],
        help: None,
        hints: &[],
    }])
};
