//! What a key can ask for. Each mode has its own enum, which its handler matches exhaustively.

use crate::tui::Direction;
use crate::tui::panels::{Panel, PanelAction};

/// An action of a key with Ctrl, which works in every mode.
#[derive(Clone, Copy)]
pub(in crate::tui) enum GlobalAction {
    Quit,
    Suspend,
    SaveSheet,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum MainAction {
    Adjust(Adjustment),
    ChoosePart(Direction),
    Select(SelectionAction),
    Chart(ChartAction),
    Page(Direction),
    Pin,
    ChooseRoll(Direction),
    Remove,
    Arrange(ArrangeAction),
    NextField,
    NextPairOfFields,
    OpenPanel(&'static Panel),
    /// An action of the open panel, which its own file defines.
    InPanel(PanelAction, Direction),
    ThrowOnce,
    RunThrows,
    OpenEditor,
    OpenSweep,
    /// Sweeps two knobs at once.
    OpenKnobMap,
    Search,
    Cancel,
    Common(CommonAction),
}

/// An action that the main mode and the sweep share. It applies to whichever is shown.
#[derive(Clone, Copy)]
pub(in crate::tui) enum CommonAction {
    OpenHelp,
    GoTo,
    CopyTable,
    ShowFraction,
    Save,
    Quit,
}

/// A change to the chosen knob, or to the chosen part of the live roll.
#[derive(Clone, Copy)]
pub(in crate::tui) enum Adjustment {
    /// Adds to the number of dice, or to a knob or a plain number.
    Count(i64),
    /// Adds to the top face, or to a knob or a plain number.
    Faces(i64),
    /// Multiplies the number of dice, a knob or a plain number by ten, or divides it.
    Tenfold(Direction),
    NextCommonDie,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum SelectionAction {
    Row(Direction),
    /// Moves across a heat map.
    Column(Direction),
    First,
    Last,
    ResetToDefault,
    ToggleRange,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum ChartAction {
    NextView,
    ToggleLogScale,
    NextZoom,
    ToggleNormal,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum ArrangeAction {
    ToggleStrips,
    ToggleAlone,
    NextSplit,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum SweepKeyAction {
    Sweep(SweepAction),
    Common(CommonAction),
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum SweepAction {
    Grid(GridAction),
    ChoosePart(Direction),
    /// Switches between a column for each roll, and the targets of one roll.
    ToggleAlone,
    /// Switches between a sweep of one knob, and a map of two.
    ToggleSecondKnob,
    NextField,
    AdoptRow,
    Close,
}

/// An action that changes only the sweep's grid.
#[derive(Clone, Copy)]
pub(in crate::tui) enum GridAction {
    Row(Direction),
    Page(Direction),
    Column(Direction),
    Target(Direction),
    NextView,
    ShowMeans,
    NextSplit,
    /// Chooses the roll whose map of two knobs is shown, or the map of the roll that leads.
    ChooseMap(Direction),
    ToggleLowest,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum SearchAction {
    Row(Direction),
    Adopt,
    Cancel,
    /// An action that works as in the main mode.
    OnChart(MainAction),
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum HelpAction {
    Row(Direction),
    First,
    Last,
    SwitchPage(Direction),
    /// Opens the selected example or sheet. The first page goes to the gallery, and the page of all
    /// keys closes.
    Accept,
    Close,
    Quit,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum FractionAction {
    Row(Direction),
    Page(Direction),
    Close,
    Quit,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum EditorAction {
    Submit,
    TakeOffer(Direction),
    Recall(Direction),
    Cancel,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum PromptAction {
    Submit,
    Cancel,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum PaneAction {
    TakeOffer,
    Close,
}

#[derive(Clone, Copy)]
pub(in crate::tui) enum QuestionAction {
    Yes,
    No,
    /// Takes the file that has changed on disk.
    Load,
    Cancel,
}
