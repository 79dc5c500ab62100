//! The state of a sweep of one knob for all the rolls, which has a column for each roll.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Split;
use crate::report::sweep::GridRow;
use crate::report::{ShortNames, SumRange};
use crate::sheet::{Kind, KnobValue, Roll, RollName};
use crate::tui::jobs::{RollSet, SweepRow};

pub(in crate::tui) struct Comparison {
    /// There is one for each column. A `--for` of the swept name makes one column of its rolls.
    pub(super) roll_names: Arc<[RollName]>,
    pub(in crate::tui) names: Arc<ShortNames>,
    /// Whether every roll is.
    pub(in crate::tui) is_true_or_false: bool,
    pub(in crate::tui) selected_column: usize,
    /// Otherwise the cells hold chances.
    pub(in crate::tui) shows_means: bool,
    /// It takes the place of the sweep's target.
    pub(super) range: Option<SumRange>,
    pub(in crate::tui) split: Split,
    /// The figures of the sweep's rows, by their settings, so that a frame need not find them.
    pub(in crate::tui) grid: BTreeMap<i64, Arc<GridRow>>,
    /// The sums that those are the chances of.
    measured_sums: Option<SumRange>,
    /// For each column, the index of one of its rolls in the sheet.
    roll_indices: Vec<usize>,
}

impl Comparison {
    /// With the live roll selected. `None` without a sheet, or if the knob changes its rolls.
    pub(super) fn new(roll_set: &RollSet, knob: &KnobValue) -> Option<Self> {
        let sheet = roll_set.sheet.as_ref()?;
        let swept = sheet.with_shared_value(&knob.name, knob.value).ok()?;
        let roll_names = swept.names_in_sweep(&knob.name);
        let roll_indices = sheet.rolls_with_value(&knob.name, knob.value);
        if roll_indices.len() != roll_names.len() {
            return None;
        }
        // A value that a `--for` has twice leaves only its first rolls.
        let live_column = roll_indices
            .binary_search(&roll_set.live_index)
            .unwrap_or(0);
        let is_true_or_false = |roll: &Roll| roll.kind() == Kind::TrueOrFalse;
        Some(Self {
            names: Arc::new(ShortNames::new(&roll_names)),
            is_true_or_false: swept.rolls().iter().all(is_true_or_false),
            selected_column: live_column,
            shows_means: true,
            range: None,
            split: Split::Both,
            grid: BTreeMap::new(),
            measured_sums: None,
            roll_indices,
            roll_names: roll_names.into(),
        })
    }

    pub(in crate::tui) fn column_count(&self) -> usize {
        self.roll_names.len()
    }

    /// The index in the sheet of the roll in the selected column.
    pub(super) fn selected_roll(&self) -> usize {
        self.roll_indices[self.selected_column]
    }

    pub(super) fn select_column(&mut self, column: usize) {
        self.selected_column = column.min(self.column_count() - 1);
    }

    /// Brings the grid in step with the computed rows, and with the sums that are asked for.
    pub(super) fn measure(&mut self, rows: &BTreeMap<i64, SweepRow>, sums: Option<SumRange>) {
        if self.measured_sums != sums {
            self.measured_sums = sums;
            self.grid.clear();
        }
        self.grid.retain(|setting, _| rows.contains_key(setting));
        for (&setting, row) in rows {
            self.grid.entry(setting).or_insert_with(|| {
                let answers = Vec::from_iter(row.iter().map(|answer| answer.as_deref().ok()));
                Arc::new(GridRow::of_rolls(setting, &answers, sums))
            });
        }
    }
}
