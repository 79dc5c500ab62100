//! The state of a sweep that has a column for each roll, and not for each target.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Subject;
use crate::report::names::NameList;
use crate::report::sweep::GridRow;
use crate::report::{AnyAnswer, ShortNames, SumRange, Target};
use crate::sheet::{Kind, RollName, Setting};
use crate::tui::app::Split;
use crate::tui::jobs::{RollSet, SweepRow, SweptRolls};

pub(in crate::tui) struct RollComparison {
    /// The rolls to compute. `None` if the only column is the live roll.
    pub(super) swept: Option<SweptRolls>,
    /// The name of each column's roll. A `--for` of the swept name makes one column of its rolls.
    pub(super) roll_names: Arc<[RollName]>,
    pub(in crate::tui) names: Arc<ShortNames>,
    /// Whether every roll is true or false.
    pub(in crate::tui) is_true_or_false: bool,
    pub(in crate::tui) selected_column: usize,
    /// Whether the cells hold means, and not chances. Names have no means, and are stacked.
    pub(in crate::tui) shows_means: bool,
    /// A range of sums whose chance is shown in place of that of the sweep's target.
    pub(super) range: Option<SumRange>,
    /// The name whose chance is shown, in a sweep of names.
    pub(super) selected_name: Option<String>,
    /// The names of the rows that have been computed.
    pub(in crate::tui) name_list: NameList,
    pub(in crate::tui) split: Split,
    /// The figures of the sweep's rows, by their settings, so that a frame need not find them.
    pub(super) grid: BTreeMap<i64, Arc<GridRow>>,
    /// The target whose chances `grid` holds. `None` for means.
    measured_target: Option<Target>,
    /// The index in the sheet of each column's roll.
    roll_indices: Vec<usize>,
}

impl RollComparison {
    /// A column for each peer. `None` without a sheet, or if the knob changes which rolls it has.
    pub(super) fn new(roll_set: &RollSet, knob: &Setting, subject: &Subject) -> Option<Self> {
        let sheet = roll_set.sheet.as_ref()?;
        let at_one_value = sheet.with_shared_value(&knob.name, knob.value).ok()?;
        let all_names = at_one_value.names_in_sweep(&knob.name);
        let all_indices = sheet.rolls_with_value(&knob.name, knob.value);
        if all_indices.len() != all_names.len() {
            return None;
        }
        let peers = &subject.roll_indices;
        let is_peer = |&position: &usize| peers.binary_search(&all_indices[position]).is_ok();
        let positions: Arc<[usize]> = (0..all_indices.len()).filter(is_peer).collect();
        if positions.is_empty() {
            return None;
        }

        let roll_names = positions.iter().map(|&at| all_names[at].clone());
        let roll_indices = positions.iter().map(|&at| all_indices[at]);
        let mut comparison = Self::of_rolls(roll_set, roll_names.collect(), roll_indices.collect());
        comparison.swept = Some(SweptRolls {
            names: all_names.into(),
            positions,
        });
        Some(comparison)
    }

    pub(super) fn of_live_roll(roll_set: &RollSet) -> Self {
        let name = roll_set.live().name_in_parts();
        Self::of_rolls(roll_set, [name].into(), vec![roll_set.live_index])
    }

    fn of_rolls(roll_set: &RollSet, roll_names: Arc<[RollName]>, roll_indices: Vec<usize>) -> Self {
        let is_true_or_false = |&index: &usize| roll_set.rolls[index].kind() == Kind::TrueOrFalse;
        Self {
            swept: None,
            names: Arc::new(ShortNames::new(&roll_names)),
            is_true_or_false: roll_indices.iter().all(is_true_or_false),
            // A value that a `--for` has twice leaves only its first rolls.
            selected_column: roll_indices
                .binary_search(&roll_set.live_index)
                .unwrap_or(0),
            shows_means: true,
            range: None,
            selected_name: None,
            name_list: NameList::default(),
            split: Split::Both,
            grid: BTreeMap::new(),
            measured_target: None,
            roll_indices,
            roll_names,
        }
    }

    /// The figures at one `value` of the adjustable. `None` while they are being computed.
    pub(in crate::tui) fn row(&self, value: i64) -> Option<&GridRow> {
        self.grid.get(&value).map(AsRef::as_ref)
    }

    /// Adds the names that the rolls of `row` can give to `name_list`.
    pub(super) fn add_names(&mut self, row: &SweepRow) {
        for answer in row.iter().flatten().filter_map(AnyAnswer::as_names) {
            self.name_list.add(answer);
        }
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

    /// Brings the grid in step with the computed rows, and with the target that is asked for.
    pub(super) fn update_figures(
        &mut self,
        rows: &BTreeMap<i64, SweepRow>,
        target: Option<Target>,
    ) {
        if self.measured_target != target {
            self.measured_target = target;
            self.grid.clear();
        }
        self.grid.retain(|value, _| rows.contains_key(value));
        for (&value, row) in rows {
            self.grid.entry(value).or_insert_with(|| {
                let answers = Vec::from_iter(row.iter().map(|answer| answer.as_ref().ok()));
                let target = self.measured_target.as_ref();
                Arc::new(GridRow::of_rolls(value, &answers, target))
            });
        }
    }
}
