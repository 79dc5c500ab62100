//! The list of keys, mode by mode. The help lists the entries of the main mode.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

use super::Condition::{self, *};
use super::actions::Direction::{Next, Previous};
use super::actions::{
    EditorAction, GlobalAction, HelpAction, MainAction, PaneAction, PromptAction, QuestionAction,
    SweepAction,
};
use super::{Binding, Bindings, HelpEntry, Hint, Key, Keymap, Section};

pub(in crate::tui) const KEYMAP: Keymap = Keymap {
    control_keys: &[
        key(Char('c'), GlobalAction::Quit),
        key(Char('z'), GlobalAction::Suspend),
        key(Char('s'), GlobalAction::SaveSheet),
    ],
    main: MAIN,
    heat_map: HEAT_MAP,
    sweep: SWEEP,
    help: HELP,
    editor: EDITOR,
    prompt: PROMPT,
    pane: PANE,
    question: QUESTION,
};

const MAIN: Bindings<MainAction> = {
    use super::actions::Adjustment::*;
    use super::actions::ArrangeAction::*;
    use super::actions::ChartAction::*;
    use super::actions::CompareAction::*;
    use super::actions::SelectionAction::*;
    use MainAction::*;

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
                hint(RollIsNumeric, "row").rank(4),
                hint(ShowsNames, "name").rank(4),
            ],
        },
        Binding {
            label: "hjkl",
            keys: &[],
            help: help(Section::Browse, "move in a heat map"),
            hints: &[hint(ShowsHeatMap, "cell").rank(1)],
        },
        Binding {
            label: "J K",
            keys: &[
                key(Char('J'), Select(Page(Next))),
                key(PageDown, Select(Page(Next))),
                key(Char('K'), Select(Page(Previous))),
                key(PageUp, Select(Page(Previous))),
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
            keys: &[key(Char('g'), GoTo)],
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
            hints: &[hint(OutcomeIsImpossible, "median").rank(2)],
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
            hints: &[hint(Always, "edit").rank(3)],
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
            keys: &[key(Char('z'), Chart(ToggleZoom))],
            help: help(Section::Study, "the bulk or the whole range"),
            hints: &[],
        },
        Binding {
            label: "n",
            keys: &[key(Char('n'), Chart(ToggleNormal))],
            help: help(Section::Study, "normal curve, and its error"),
            hints: &[],
        },
        Binding {
            label: "w",
            keys: &[key(Char('w'), ShowThrowList)],
            help: help(Section::Study, "the rolls that make the sum"),
            hints: &[hint(ThrowListIsOpen, "switch").rank(2)],
        },
        Binding {
            label: "i",
            keys: &[key(Char('i'), ToggleDerivation)],
            help: help(Section::Study, "how the count is computed"),
            hints: &[],
        },
        Binding {
            label: "r R",
            keys: &[key(Char('r'), SampleOnce), key(Char('R'), SampleMany)],
            help: help(Section::Study, "roll once, many times"),
            hints: &[],
        },
        Binding {
            label: "t",
            keys: &[key(Char('t'), NextField)],
            help: help(Section::Study, "records: one field alone"),
            hints: &[hint(RollHasFields, "field").rank(2)],
        },
        Binding {
            label: "T",
            keys: &[key(Char('T'), NextPairOfFields)],
            help: help(Section::Study, "records: a map of two fields"),
            hints: &[hint(HasOtherPair, "map").rank(2)],
        },
        Binding {
            label: "p",
            keys: &[key(Char('p'), Compare(Pin))],
            help: help(Section::Compare, "pin a copy to compare with"),
            hints: &[hint(Always, "pin").rank(6)],
        },
        Binding {
            label: "c C",
            keys: &[
                key(Char('c'), Compare(ChooseRoll(Next))),
                key(Char('C'), Compare(ChooseRoll(Previous))),
            ],
            help: help(Section::Compare, "next, previous roll"),
            hints: &[hint(SeveralRolls, "roll").rank(2)],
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
            keys: &[key(Char('x'), Compare(Remove))],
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
            label: "y",
            keys: &[key(Char('y'), CopyTable)],
            help: help(Section::Compare, "copy the table"),
            hints: &[],
        },
        Binding {
            label: "o",
            keys: &[key(Char('o'), Save)],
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
            hints: &[hint(PanelIsOpen, "close").rank(1)],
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
            help: help(Section::Browse, "quit (Ctrl-Z suspends)"),
            hints: &[hint(Always, "quit")],
        },
    ])
};

const HEAT_MAP: Bindings<MainAction> = {
    use super::actions::SelectionAction::Column;
    use MainAction::Select;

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

const SWEEP: Bindings<SweepAction> = {
    use super::actions::GridAction::*;
    use SweepAction::*;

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
            label: "y",
            keys: &[key(Char('y'), CopyTable)],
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

const HELP: Bindings<HelpAction> = {
    use HelpAction::*;

    Bindings(&[
        Binding {
            label: "↑↓",
            keys: &[key(Up, Row(Previous)), key(Down, Row(Next))],
            help: None,
            hints: &[
                hint(OnExamplesPage, "choose").rank(1),
                hint(OnGalleryPage, "choose").rank(1),
                hint(HelpCanScroll, "scroll").rank(2),
            ],
        },
        Binding {
            label: "Enter",
            keys: &[key(Enter, Accept)],
            help: None,
            hints: &[
                hint(OnExamplesPage, "open it").rank(1),
                hint(OnGalleryPage, "open it").rank(1),
            ],
        },
        Binding {
            label: "Tab",
            keys: &[
                key(Tab, SwitchPage(Next)),
                key(BackTab, SwitchPage(Previous)),
                key(Left, SwitchPage(Previous)),
                key(Right, SwitchPage(Next)),
            ],
            help: None,
            hints: &[
                hint(OnKeysPage, "dice notation, and a gallery of games").rank(1),
                hint(OnExamplesPage, "gallery").rank(1),
                hint(OnGalleryPage, "keys").rank(1),
            ],
        },
        Binding {
            label: "j k",
            keys: &[key(Char('j'), Row(Next)), key(Char('k'), Row(Previous))],
            help: None,
            hints: &[],
        },
        Binding {
            label: "J K",
            keys: &[
                key(Char('J'), Last),
                key(PageDown, Last),
                key(Char('K'), First),
                key(PageUp, First),
            ],
            help: None,
            hints: &[],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Close)],
            help: None,
            hints: &[hint(Always, "close")],
        },
        Binding {
            label: "?",
            keys: &[key(Char('?'), Close)],
            help: None,
            hints: &[],
        },
        Binding {
            label: "q",
            keys: &[key(Char('q'), Quit)],
            help: None,
            hints: &[hint(Always, "quit")],
        },
    ])
};

const EDITOR: Bindings<EditorAction> = {
    use EditorAction::*;

    Bindings(&[
        Binding {
            label: "Enter",
            keys: &[key(Enter, Submit)],
            help: None,
            hints: &[hint(Always, "done").rank(1)],
        },
        Binding {
            label: "Tab",
            keys: &[key(Tab, TakeOffer(Next)), key(BackTab, TakeOffer(Previous))],
            help: None,
            hints: &[hint(EditorHasOffers, "take an offer").rank(1)],
        },
        Binding {
            label: "↑↓",
            keys: &[key(Up, Recall(Previous)), key(Down, Recall(Next))],
            help: None,
            hints: &[hint(Always, "earlier rolls").rank(3)],
        },
        clear_line(),
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: None,
            hints: &[hint(Always, "cancel")],
        },
    ])
};

const PROMPT: Bindings<PromptAction> = {
    use PromptAction::*;

    Bindings(&[
        Binding {
            label: "Enter",
            keys: &[key(Enter, Submit)],
            help: None,
            hints: &[hint(Always, "done").rank(1)],
        },
        clear_line(),
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: None,
            hints: &[hint(Always, "cancel")],
        },
    ])
};

const PANE: Bindings<PaneAction> = Bindings(&[
    Binding {
        label: "Tab",
        keys: &[key(Tab, PaneAction::TakeOffer)],
        help: None,
        hints: &[hint(PaneHasOffer, "take the offer")],
    },
    hint_only("Ctrl-S", &[hint(Always, "save")]),
    hint_only("Ctrl-U", &[hint(Always, "undo").rank(1)]),
    hint_only("Ctrl-R", &[hint(Always, "redo").rank(2)]),
    Binding {
        label: "Esc",
        keys: &[key(Esc, PaneAction::Close)],
        help: None,
        hints: &[hint(Always, "done")],
    },
]);

const QUESTION: Bindings<QuestionAction> = {
    use QuestionAction::*;

    Bindings(&[
        Binding {
            label: "y",
            keys: &[key(Char('y'), Yes), key(Char('Y'), Yes)],
            help: None,
            hints: &[hint(AsksToSave, "save"), hint(Always, "overwrite")],
        },
        Binding {
            label: "n",
            keys: &[key(Char('n'), No), key(Char('N'), No)],
            help: None,
            hints: &[
                hint(AsksToSave, "discard"),
                hint(AsksToOverwrite, "choose another name"),
                hint(AsksAboutChangedFile, "another name").rank(1),
            ],
        },
        Binding {
            label: "l",
            keys: &[key(Char('l'), Load), key(Char('L'), Load)],
            help: None,
            hints: &[hint(AsksAboutChangedFile, "load it, and drop my changes")],
        },
        Binding {
            label: "Esc",
            keys: &[key(Esc, Cancel)],
            help: None,
            hints: &[
                hint(AsksToSave, "back").rank(1),
                hint(AsksAboutChangedFile, "back").rank(1),
            ],
        },
    ])
};

const fn clear_line<A>() -> Binding<A> {
    const HINTS: &[Hint] = &[hint(Always, "clear").rank(2)];
    hint_only("Ctrl-U", HINTS)
}

/// For the footer alone: the key is a global one, or an editor handles it itself.
const fn hint_only<A>(label: &'static str, hints: &'static [Hint]) -> Binding<A> {
    Binding {
        label,
        keys: &[],
        help: None,
        hints,
    }
}

const fn key<A>(code: KeyCode, action: A) -> Key<A> {
    Key { code, action }
}

const fn help(section: Section, text: &'static str) -> Option<HelpEntry> {
    Some(HelpEntry {
        section,
        text,
        exception: None,
    })
}

const fn help_unless(
    section: Section,
    text: &'static str,
    exception: (Condition, &'static str),
) -> Option<HelpEntry> {
    Some(HelpEntry {
        section,
        text,
        exception: Some(exception),
    })
}

/// A hint of rank 0, which a narrow footer keeps longest.
const fn hint(condition: Condition, text: &'static str) -> Hint {
    Hint {
        condition,
        text,
        rank: 0,
    }
}

impl Hint {
    const fn rank(self, rank: u8) -> Self {
        Self { rank, ..self }
    }
}
