//! The main mode: the chart, and the panel beside it.

use super::cell_selection::CellSelection;
use super::export::NOT_READY;
use super::input::MouseAction;
use super::name_selection::NameSelection;
use super::selection::Selection;
use super::{App, ClickTarget, Departure, ThrowList, Zoom};
use crate::distribution::odometer::Order;
use crate::report::View;
use crate::report::records::FieldChoice;
use crate::sheet::{Kind, Roll};
use crate::tui::jobs::{Arrangement, SceneChart};
use crate::tui::keymap::KEYMAP;
use crate::tui::keymap::actions::{ChartAction, MainAction};
use crate::tui::{KeyCode, KeyPress, Options};

const ROWS_PER_WHEEL_STEP: isize = 3;
pub(super) const NAMES_HAVE_NO_ORDER: &str =
    "Names have no order, and so no ranges, no \"at least\" and no mean";
const NEEDS_PLAIN_SUM: &str =
    "The ways and the working are for a plain sum of like dice, such as 3d6";

pub(in crate::tui) struct MainState {
    /// Each kind of chart keeps its own selection.
    pub(in crate::tui) selection: Selection,
    pub(in crate::tui) name_selection: NameSelection,
    pub(in crate::tui) cell_selection: CellSelection,
    pub(in crate::tui) fields: FieldChoice,
    pub(in crate::tui) view: View,
    pub(in crate::tui) is_logarithmic: bool,
    pub(in crate::tui) zoom: Zoom,
    pub(in crate::tui) shows_normal: bool,
    pub(in crate::tui) panel: Panel,
    pub(in crate::tui) split: Split,
    /// Until the user chooses a layout, it follows the number of rolls.
    pub(super) chose_strips: Option<bool>,
    /// Whether the other rolls are hidden.
    pub(super) is_alone: bool,
}

/// How a chart and the table beside it share the width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Split {
    Both,
    ChartAlone,
    TableAlone,
}

impl Split {
    pub(super) fn next(self) -> Self {
        match self {
            Self::Both => Self::ChartAlone,
            Self::ChartAlone => Self::TableAlone,
            Self::TableAlone => Self::Both,
        }
    }
}

/// The panel beside the chart.
pub(in crate::tui) enum Panel {
    Table,
    ThrowList(ThrowList),
    /// How the selected count follows from the counts of one die fewer.
    Derivation,
}

impl MainState {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            selection: Selection::default(),
            name_selection: NameSelection::default(),
            cell_selection: CellSelection::default(),
            fields: options.fields.clone(),
            view: options.view,
            is_logarithmic: false,
            zoom: Zoom::Bulk,
            shows_normal: false,
            panel: Panel::Table,
            split: Split::Both,
            chose_strips: None,
            is_alone: false,
        }
    }
}

impl App {
    /// What the panels draw. `None` until the first result arrives.
    pub(in crate::tui) fn chart(&self) -> Option<&SceneChart> {
        self.scene.as_ref().map(|scene| &scene.chart)
    }

    pub(super) fn main_action(&self, key: KeyPress) -> Option<MainAction> {
        let shows_heat_map = matches!(self.chart(), Some(SceneChart::HeatMap(_)));
        let on_heat_map = KEYMAP.heat_map.action(key).filter(|_| shows_heat_map);
        on_heat_map.or_else(|| KEYMAP.main.action(key))
    }

    pub(super) fn handle_key_in_main(&mut self, key: KeyPress) {
        if let Some(action) = self.main_action(key) {
            self.act_in_main(action);
        } else if let KeyCode::Char(digit @ '0'..='9') = key.code {
            self.start_typing(digit.to_string());
        } else {
            self.show_message("That key does nothing here: e types a roll, and ? lists the keys");
        }
    }

    pub(super) fn handle_mouse_in_main(&mut self, action: MouseAction) {
        match action {
            MouseAction::Click(ClickTarget::Outcome { outcome, table_row }) => {
                self.main.selection.select_at_row(outcome, table_row);
            }
            MouseAction::Click(ClickTarget::Roll(index)) => self.choose_roll(index),
            MouseAction::Click(ClickTarget::Name(index)) => self.select_name_at(index),
            MouseAction::Click(ClickTarget::Cell(values)) => self.select_cell_at(values),
            // These are on the frame of another mode.
            MouseAction::Click(
                ClickTarget::SweepCell(_)
                | ClickTarget::RollInSweep { .. }
                | ClickTarget::HelpRow(_),
            ) => {}
            MouseAction::Scroll(direction) => {
                self.scroll_panel(direction.sign() * ROWS_PER_WHEEL_STEP)
            }
        }
    }

    fn act_in_main(&mut self, action: MainAction) {
        match action {
            _ if self.has_no_rolls() && !self.is_usable(action) => {
                self.show_message("That key needs a roll; press e to mend the text")
            }
            MainAction::Adjust(adjustment) => self.adjust(adjustment),
            MainAction::ChoosePart(direction) => self.choose_part(direction),
            MainAction::Select(action) => self.act_on_selection(action),
            MainAction::Chart(action) => self.act_on_chart(action),
            MainAction::Compare(action) => self.act_on_comparison(action),
            MainAction::Arrange(action) => self.arrange(action),
            MainAction::NextField => self.show_next_field(),
            MainAction::NextPairOfFields => self.show_next_pair(),
            MainAction::ShowThrowList => self.show_throw_list(),
            MainAction::ToggleDerivation => self.toggle_derivation(),
            MainAction::SampleOnce => self.sample_once(),
            MainAction::SampleMany => self.sample_many(),
            MainAction::OpenEditor if self.edits_one_line() => self.open_editor(),
            MainAction::OpenEditor => self.open_pane(),
            MainAction::OpenSweep => self.sweep = self.open_sweep(),
            MainAction::OpenHelp => self.open_help(),
            MainAction::GoTo => self.open_go_to_prompt(),
            MainAction::CopyTable => self.copy(self.scene_export()),
            MainAction::ShowFraction if self.is_waiting() => self.show_error(NOT_READY),
            MainAction::ShowFraction => self.request_fraction(self.selected_chance()),
            MainAction::Save => self.open_save_prompt(),
            MainAction::Cancel => self.cancel(),
            MainAction::Quit => self.quit(),
        }
    }

    fn act_on_chart(&mut self, action: ChartAction) {
        let is_true_or_false = |roll: &Roll| roll.kind() == Kind::TrueOrFalse;
        if self.requested.rolls.iter().all(is_true_or_false) {
            return self
                .show_error("A roll that is true or false has no chart; s sweeps its numbers");
        }
        match (self.chart(), action) {
            (Some(SceneChart::Names(_)), ChartAction::NextView | ChartAction::ToggleNormal) => {
                return self.show_error(NAMES_HAVE_NO_ORDER);
            }
            (Some(SceneChart::Names(_)), ChartAction::NextZoom) => {
                return self.show_error("Every name is shown whole; L makes small chances visible");
            }
            (Some(SceneChart::Names(scene)), ChartAction::ToggleLogScale) if scene.is_stacked => {
                return self
                    .show_error("Stacked bars have no log scale; a shows the live roll alone");
            }
            (Some(SceneChart::HeatMap(_)), ChartAction::ToggleNormal) => {
                return self
                    .show_error("The normal curve is for one number; t shows a field alone");
            }
            (Some(SceneChart::HeatMap(_)), ChartAction::NextView) => {
                self.main.cell_selection.clear_region();
            }
            _ => {}
        }
        match action {
            ChartAction::NextView => self.main.view = self.main.view.next(),
            ChartAction::ToggleLogScale => self.main.is_logarithmic = !self.main.is_logarithmic,
            ChartAction::NextZoom => self.next_zoom(),
            ChartAction::ToggleNormal => {
                // Strips do not draw the curve, so there it is as good as off.
                let is_in_strips = self.arrangement() == Arrangement::Strips;
                self.main.shows_normal = is_in_strips || !self.main.shows_normal;
                self.leave_strips();
                self.request_scene();
            }
        }
    }

    /// Opens the list, or switches its order if it is open.
    fn show_throw_list(&mut self) {
        if let Panel::ThrowList(list) = &mut self.main.panel {
            *list = ThrowList::new(match list.order {
                Order::Every => Order::Ascending,
                Order::Ascending => Order::Every,
            });
        } else if self.is_plain_sum() {
            self.open_panel(Panel::ThrowList(ThrowList::new(Order::Every)));
        } else {
            self.show_error(NEEDS_PLAIN_SUM);
        }
    }

    fn toggle_derivation(&mut self) {
        if matches!(self.main.panel, Panel::Derivation) {
            self.main.panel = Panel::Table;
        } else if self.is_plain_sum() {
            self.open_panel(Panel::Derivation);
            self.request_scene();
        } else {
            self.show_error(NEEDS_PLAIN_SUM);
        }
    }

    fn open_panel(&mut self, panel: Panel) {
        self.main.panel = panel;
        if self.main.split == Split::ChartAlone {
            self.main.split = Split::Both;
        }
    }

    pub(in crate::tui) fn is_plain_sum(&self) -> bool {
        let like_dice = self.requested.live().facts().like_dice;
        like_dice.is_some_and(|dice| dice.dice > 0)
    }

    /// Cancels one thing: a save, a slow roll, the panel, the range, the samples or the visit to
    /// the gallery, in that order.
    fn cancel(&mut self) {
        if self.is_exporting() {
            self.cancel_export();
        } else if self.progress.is_some() && self.scene.is_some() {
            self.revert_to_scene();
            self.show_message("Cancelled");
        } else if !matches!(self.main.panel, Panel::Table) {
            self.main.panel = Panel::Table;
        } else if self.main.selection.range_anchor.is_some() {
            self.main.selection.range_anchor = None;
        } else if self.main.cell_selection.has_region() {
            self.main.cell_selection.clear_region();
        } else if self.can_leave_gallery() && self.samples.is_none() {
            self.leave(Departure::Back);
        } else {
            self.clear_samples();
        }
    }
}
