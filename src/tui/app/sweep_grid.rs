//! The state of a sweep: a grid with a row for each value of one number, and a column for each
//! target of the live roll or for each roll.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::input::MouseAction;
use super::sweep_rows::RowValues;
use super::{ClickTarget, Comparison, Geometry};
use crate::distribution::operator::LARGEST;
use crate::error::Result;
use crate::report::{Answer, SumRange, View};
use crate::sheet::Kind;
use crate::tui::jobs::{Control, RollSet, SweepJob, SweepRow};
use crate::tui::keymap::actions::GridAction;

/// A sweep of all rolls with more cells than this computes only its visible rows.
const MAX_CELLS_AT_ONCE: usize = 20_000;
const MAX_ROWS_AT_ONCE: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) struct SweepCell {
    /// The row: the value of the control.
    pub(in crate::tui) value: i64,
    /// The column: the outcome whose chance is shown.
    pub(in crate::tui) target: i64,
}

pub(in crate::tui) struct Sweep {
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) control: Control,
    pub(in crate::tui) view: View,
    pub(in crate::tui) selected: SweepCell,
    /// If there is one, the columns are the rolls.
    pub(in crate::tui) comparison: Option<Comparison>,
    /// The wanted rows that have been computed, by the value of the control.
    rows: BTreeMap<i64, SweepRow>,
    /// The difference between neighbouring targets.
    target_spacing: i64,
    row_values: RowValues,
    /// These two are the middle of the grid. It moves only to keep the selection in view.
    centre_position: i64,
    centre_target: i64,
    request: u64,
    /// The rows that were wanted when the last job was made.
    requested_values: Option<Vec<i64>>,
}

/// The targets that a new sweep starts with.
pub(super) struct TargetAxis {
    pub(super) view: View,
    pub(super) selected: i64,
    pub(super) spacing: i64,
}

impl Sweep {
    pub(super) fn new(
        request: u64,
        roll_set: RollSet,
        control: Control,
        targets: &TargetAxis,
        comparison: Option<Comparison>,
    ) -> Self {
        let selected = SweepCell {
            value: control.value(),
            target: targets.selected,
        };
        let row_values = RowValues::of(&control, &roll_set);
        Self {
            roll_set,
            control,
            view: targets.view,
            selected,
            comparison,
            rows: BTreeMap::new(),
            target_spacing: targets.spacing,
            centre_position: row_values.position_of(selected.value),
            centre_target: selected.target,
            row_values,
            request,
            requested_values: None,
        }
    }

    pub(in crate::tui) fn is_true_or_false(&self) -> bool {
        match &self.comparison {
            Some(comparison) => comparison.is_true_or_false,
            None => self.roll_set.live().kind() == Kind::TrueOrFalse,
        }
    }

    /// The sums whose chance the selected column holds. `None` if it holds means.
    pub(in crate::tui) fn sums(&self) -> Option<SumRange> {
        let of_target = self.view.sums(self.selected.target);
        match &self.comparison {
            _ if self.is_true_or_false() => Some(SumRange::TRUE),
            Some(comparison) if comparison.shows_means => None,
            Some(comparison) => comparison.range.or(Some(of_target)),
            None => Some(of_target),
        }
    }

    /// What the columns of targets hold.
    pub(in crate::tui) fn describe_targets(&self) -> String {
        if self.is_true_or_false() {
            return SumRange::TRUE.heading(true);
        }
        format!("Chance of {} each target", self.view.title().to_lowercase())
    }

    /// The selected roll at this value of the control. `None` while it is being computed.
    pub(in crate::tui) fn answer_at(&self, value: i64) -> Option<&Result<Arc<Answer>>> {
        let column = self
            .comparison
            .as_ref()
            .map_or(0, |all| all.selected_column);
        Some(&self.rows.get(&value)?[column])
    }

    /// The rolls as they were swept, with the selected one live.
    pub(super) fn with_selected_roll_live(&self) -> RollSet {
        match &self.comparison {
            Some(comparison) => self.roll_set.clone().with_live(comparison.selected_roll()),
            None => self.roll_set.clone(),
        }
    }

    /// The rolls of the selected row, or why one of them is refused.
    pub(super) fn selected_rolls(&self) -> Result<RollSet> {
        let value = self.selected.value;
        for answer in self.rows.get(&value).into_iter().flatten() {
            answer.as_ref().map_err(Clone::clone)?;
        }
        let roll_set = self.with_selected_roll_live();
        match (&self.comparison, &self.control, &roll_set.sheet) {
            (Some(_), Control::Knob(knob), Some(sheet))
                if sheet.varied_values(&knob.name).is_none() =>
            {
                Ok(roll_set.with_sheet(sheet.with_shared_value(&knob.name, value)?))
            }
            _ => roll_set.turned(&self.control, value),
        }
    }

    /// The answers that have been computed and not refused.
    pub(in crate::tui) fn answers(&self) -> impl Iterator<Item = &Arc<Answer>> {
        self.rows.values().flatten().flatten()
    }

    /// The values of the rows to compute, ascending. The lines of all rolls span the knob's values,
    /// if it has any, and otherwise only the visible rows are wanted.
    pub(in crate::tui) fn wanted_values(&self, height: usize) -> Vec<i64> {
        if let (Some(comparison), RowValues::Listed(values)) = (&self.comparison, &self.row_values)
            && values.len() <= MAX_ROWS_AT_ONCE
            && values.len() * comparison.column_count() <= MAX_CELLS_AT_ONCE
        {
            return values.clone();
        }
        self.visible_values(height)
    }

    /// The values of the rows in a grid of `height` rows. They include the selected one.
    pub(in crate::tui) fn visible_values(&self, height: usize) -> Vec<i64> {
        let positions = self.visible_positions(height);
        positions
            .map(|position| self.row_values.value_at(position))
            .collect()
    }

    fn visible_positions(&self, height: usize) -> RangeInclusive<i64> {
        let height = height.max(1) as i64;
        let (lowest, highest) = self.row_values.positions().into_inner();
        let selected = self.row_values.position_of(self.selected.value);
        let mut centred = self.centre_position - height / 2;
        // Few knobs mean anything below zero, so those rows wait until the selection goes there.
        if matches!(self.row_values, RowValues::From(_))
            && selected >= 0
            && self.comparison.is_some()
        {
            centred = centred.max(0);
        }
        let first = centred.clamp(selected + 1 - height, selected);
        let first = first.min(highest + 1 - height).max(lowest);
        first..=highest.min(first + height - 1)
    }

    /// The targets in a grid of so many columns. They include the selected one.
    pub(in crate::tui) fn visible_targets(&self, columns: usize) -> Vec<i64> {
        let first = self.first_visible_target(columns);
        let columns = 0..columns.max(1) as i64;
        columns
            .map(|column| first + column * self.target_spacing)
            .collect()
    }

    fn first_visible_target(&self, columns: usize) -> i64 {
        let columns = columns.max(1) as i64;
        let selected = self.selected.target;
        let centred_column = (selected - self.centre_target) / self.target_spacing + columns / 2;
        let useful_columns_before = (selected - self.lowest_useful_target()) / self.target_spacing;
        let selected_column = centred_column
            .min(useful_columns_before)
            .clamp(0, columns - 1);
        selected - selected_column * self.target_spacing
    }

    /// Lower targets are impossible in every row, or certain in every row.
    fn lowest_useful_target(&self) -> i64 {
        let lowest_outcomes = self
            .answers()
            .map(|answer| answer.distribution.table().value(0));
        match lowest_outcomes.min() {
            Some(lowest) if self.view == View::AtLeast => lowest + 1,
            Some(lowest) => lowest,
            None => self.selected.target,
        }
    }

    pub(super) fn handle_mouse(&mut self, action: MouseAction, geometry: &Geometry) {
        match action {
            MouseAction::Click(ClickTarget::SweepCell(cell)) if self.comparison.is_none() => {
                self.select_row(cell.value);
                self.selected.target = cell.target;
            }
            MouseAction::Click(ClickTarget::RollInSweep { value, column }) => {
                self.select_row(value);
                if let Some(comparison) = &mut self.comparison {
                    comparison.select_column(column);
                }
            }
            MouseAction::Click(_) => {}
            MouseAction::Scroll(direction) => self.act(GridAction::Row(direction), geometry),
        }
    }

    /// The value need not be that of a row, since a click may be on the frame of an earlier sweep.
    pub(super) fn select_row(&mut self, value: i64) {
        self.selected.value = self.row_values.value_at(self.row_values.position_of(value));
    }

    /// Selects a target, perhaps in another view. All rolls show their chance of it, or of the range.
    pub(super) fn go_to(&mut self, target: i64, view: Option<View>, range: Option<SumRange>) {
        self.view = view.unwrap_or(self.view);
        self.selected.target = target;
        if let Some(comparison) = &mut self.comparison {
            comparison.shows_means = false;
            comparison.range = range;
        }
        self.measure();
    }

    pub(super) fn act(&mut self, action: GridAction, geometry: &Geometry) {
        match (action, &mut self.comparison) {
            (GridAction::Row(direction), _) => self.move_rows(direction.sign() as i64),
            (GridAction::Page(direction), _) => {
                self.move_rows(direction.sign() as i64 * geometry.visible_rows as i64);
            }
            (GridAction::Column(direction), Some(comparison)) => {
                let column = comparison
                    .selected_column
                    .saturating_add_signed(direction.sign());
                comparison.select_column(column);
            }
            (GridAction::Column(direction), None) | (GridAction::Target(direction), _) => {
                let target = self.selected.target + direction.sign() as i64 * self.target_spacing;
                self.go_to(target.clamp(-LARGEST, LARGEST), None, None);
            }
            (GridAction::NextView, Some(comparison)) if comparison.shows_means => {
                comparison.shows_means = false;
            }
            (GridAction::NextView, _) => {
                self.go_to(self.selected.target, Some(self.view.next()), None)
            }
            (GridAction::ShowMeans, Some(comparison)) => comparison.shows_means = true,
            (GridAction::NextSplit, Some(comparison)) => comparison.split = comparison.split.next(),
            (GridAction::ShowMeans | GridAction::NextSplit, None) => {}
        }
        self.measure();
        self.scroll_to_selection(geometry.visible_rows, geometry.visible_columns);
    }

    fn measure(&mut self) {
        let sums = self.sums();
        if let Some(comparison) = &mut self.comparison {
            comparison.measure(&self.rows, sums);
        }
    }

    fn move_rows(&mut self, rows: i64) {
        let position = self.row_values.position_of(self.selected.value);
        self.selected.value = self.row_values.value_at(position + rows);
    }

    /// Scrolls just enough to keep the selection in view.
    fn scroll_to_selection(&mut self, height: usize, columns: usize) {
        self.centre_position = self.visible_positions(height).start() + height as i64 / 2;
        self.centre_target =
            self.first_visible_target(columns) + columns as i64 / 2 * self.target_spacing;
    }

    /// If other rows are wanted now, drops the old ones, and returns the job for the missing ones,
    /// nearest to the selection first.
    pub(super) fn next_job(&mut self, height: usize) -> Option<SweepJob> {
        let wanted = self.wanted_values(height);
        if self.requested_values.as_ref() == Some(&wanted) {
            return None;
        }
        self.rows
            .retain(|value, _| wanted.binary_search(value).is_ok());
        self.measure();
        let mut missing = wanted.clone();
        missing.retain(|value| !self.rows.contains_key(value));
        missing.sort_by_key(|value| value.abs_diff(self.selected.value));
        self.requested_values = Some(wanted);
        Some(SweepJob {
            request: self.request,
            roll_set: self.roll_set.clone(),
            control: self.control.clone(),
            roll_names: self.comparison.as_ref().map(|all| all.roll_names.clone()),
            values: missing,
        })
    }

    pub(super) fn receive_row(&mut self, request: u64, value: i64, row: SweepRow) {
        if request == self.request
            && let Some(values) = &self.requested_values
            && values.contains(&value)
        {
            self.rows.insert(value, row);
            self.measure();
        }
    }
}
