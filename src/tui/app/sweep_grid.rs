//! The state of a sweep: a grid with a row for each value of one number and a column for each
//! target.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::input::MouseAction;
use super::sweep_rows::RowValues;
use super::{ClickTarget, Geometry, TRUE_OUTCOME};
use crate::distribution::operator::LARGEST;
use crate::error::Result;
use crate::report::{Answer, SumRange, View};
use crate::sheet::Kind;
use crate::tui::jobs::{Control, RollSet, SweepJob, SweepRow};
use crate::tui::keymap::actions::GridAction;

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
    /// The visible rows that have been computed, by the value of the control.
    pub(in crate::tui) rows: BTreeMap<i64, SweepRow>,
    /// The difference between neighbouring targets.
    target_spacing: i64,
    row_values: RowValues,
    /// These two are the middle of the grid. It moves only to keep the selection in view.
    centre_position: i64,
    centre_target: i64,
    request: u64,
    /// The rows that were visible when the last job was made.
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
        self.roll_set.live().kind() == Kind::TrueOrFalse
    }

    /// The sums that the selected column stands for.
    pub(in crate::tui) fn selected_sums(&self) -> SumRange {
        if self.is_true_or_false() {
            View::Exactly.sums(TRUE_OUTCOME)
        } else {
            self.view.sums(self.selected.target)
        }
    }

    /// The rolls of the selected row, or why it is refused.
    pub(super) fn selected_rolls(&self) -> Result<RollSet> {
        if let Some(Err(error)) = self.rows.get(&self.selected.value) {
            return Err(error.clone());
        }
        self.roll_set.turned(&self.control, self.selected.value)
    }

    /// The answers of the rows that have been computed and not refused.
    pub(in crate::tui) fn answers(&self) -> impl Iterator<Item = &Arc<Answer>> {
        self.rows.values().filter_map(|row| row.as_ref().ok())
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
        let centred = self.centre_position - height / 2;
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

    /// Such as `ac=15`, if it is a knob that is swept.
    pub(in crate::tui) fn knob_setting(&self, value: i64) -> Option<String> {
        match &self.control {
            Control::Knob(knob) => Some(format!("{}={value}", knob.name)),
            Control::Dial(_) => None,
        }
    }

    /// The answers of the visible rows, without the user's labels. `None` if a row is still being
    /// computed, or if all are refused.
    pub(super) fn visible_answers(&self, height: usize) -> Option<Vec<Arc<Answer>>> {
        let mut answers = Vec::new();
        for value in self.visible_values(height) {
            if let Ok(answer) = self.rows.get(&value)? {
                answers.push(Arc::new(
                    answer.labelled(self.knob_setting(value).as_deref()),
                ));
            }
        }
        (!answers.is_empty()).then_some(answers)
    }

    pub(super) fn handle_mouse(&mut self, action: MouseAction, geometry: &Geometry) {
        match action {
            MouseAction::Click(target) => {
                if let ClickTarget::SweepCell(cell) = target {
                    // The click may be on the frame of an earlier sweep.
                    let value = self
                        .row_values
                        .value_at(self.row_values.position_of(cell.value));
                    self.selected = SweepCell { value, ..cell };
                }
            }
            MouseAction::Scroll(direction) => self.act(GridAction::Row(direction), geometry),
        }
    }

    pub(super) fn act(&mut self, action: GridAction, geometry: &Geometry) {
        match action {
            GridAction::Row(direction) => self.move_rows(direction.sign() as i64),
            GridAction::Page(direction) => {
                self.move_rows(direction.sign() as i64 * geometry.visible_rows as i64);
            }
            GridAction::Column(direction) => {
                let target = self.selected.target + direction.sign() as i64 * self.target_spacing;
                self.selected.target = target.clamp(-LARGEST, LARGEST);
            }
            GridAction::NextView => self.view = self.view.next(),
        }
        self.scroll_to_selection(geometry.visible_rows, geometry.visible_columns);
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

    /// If the grid has scrolled, drops the rows out of view, and returns the job for the missing
    /// ones, nearest to the selection first.
    pub(super) fn next_job(&mut self, height: usize) -> Option<SweepJob> {
        let visible = self.visible_values(height);
        if self.requested_values.as_ref() == Some(&visible) {
            return None;
        }
        self.requested_values = Some(visible.clone());
        self.rows.retain(|value, _| visible.contains(value));
        let mut missing: Vec<_> = visible
            .into_iter()
            .filter(|value| !self.rows.contains_key(value))
            .collect();
        missing.sort_by_key(|value| value.abs_diff(self.selected.value));
        Some(SweepJob {
            request: self.request,
            roll_set: self.roll_set.clone(),
            control: self.control.clone(),
            values: missing,
        })
    }

    pub(super) fn receive_row(&mut self, request: u64, value: i64, row: SweepRow) {
        if request == self.request
            && let Some(values) = &self.requested_values
            && values.contains(&value)
        {
            self.rows.insert(value, row);
        }
    }
}
