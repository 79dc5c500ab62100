//! The state of a sweep that has a column for each roll, and not for each target.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Subject;
use crate::builtins::Preference;
use crate::report::names::NameList;
use crate::report::sweep::{GridRow, do_compete};
use crate::report::{AnyAnswer, ShortNames, SumRange, Target};
use crate::sheet::{Kind, RollName, Setting};
use crate::tui::app::Split;
use crate::tui::jobs::{RollSet, SweepPoint, SweepRow, SweptRolls};

pub(in crate::tui) struct RollComparison {
    /// The rolls to compute. `None` if the only column is the live roll.
    pub(super) swept: Option<SweptRolls>,
    /// The name of each column's roll. A `--for` of the swept name makes one column of its rolls.
    pub(super) roll_names: Arc<[RollName]>,
    pub(in crate::tui) names: Arc<ShortNames>,
    /// Whether every roll is true or false.
    pub(super) is_true_or_false: bool,
    pub(in crate::tui) selected_column: usize,
    /// Whether the cells hold means, and not chances. Names have no means, and are stacked.
    pub(in crate::tui) shows_means: bool,
    /// A range of sums whose chance is shown in place of that of the sweep's target.
    pub(super) range: Option<SumRange>,
    /// The names whose chance is shown, in a sweep of names.
    pub(super) selected_names: Vec<String>,
    /// Which figure of a row leads, if the rolls compete.
    pub(super) preference: Preference,
    do_compete: bool,
    /// The names of the rows that have been computed.
    pub(in crate::tui) name_list: NameList,
    pub(in crate::tui) split: Split,
    /// The figures of the sweep's rows, by their settings, so that a frame need not find them.
    grid: BTreeMap<SweepPoint, Arc<GridRow>>,
    /// The target whose chances `grid` holds, or `None` for means, and the contest among them.
    measured: (Option<Target>, Option<Preference>),
    /// The index in the sheet of each column's roll.
    roll_indices: Vec<usize>,
}

impl RollComparison {
    /// A column for each peer. `None` without a sheet, or if the knobs change which rolls it has.
    pub(super) fn new(roll_set: &RollSet, knobs: &[&Setting], subject: &Subject) -> Option<Self> {
        let sheet = roll_set.sheet.as_ref()?;
        let at_one_value = sheet
            .with_shared_values(&Vec::from_iter(knobs.iter().copied().cloned()))
            .ok()?;
        let all_names =
            at_one_value.names_in_sweep(&Vec::from_iter(knobs.iter().map(|it| it.name.as_str())));
        let mut all_indices = Vec::from_iter(0..sheet.rolls().len());
        for knob in knobs {
            let with_value = sheet.rolls_with_value(&knob.name, knob.value);
            all_indices.retain(|index| with_value.binary_search(index).is_ok());
        }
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
            selected_names: Vec::new(),
            preference: Preference::default(),
            do_compete: roll_names.len() > 1 && do_compete(roll_names.iter()),
            name_list: NameList::default(),
            split: Split::Both,
            grid: BTreeMap::new(),
            measured: (None, None),
            roll_indices,
            roll_names,
        }
    }

    /// Which figure leads. `None` if the rolls do not compete.
    pub(in crate::tui) fn leading_figure(&self) -> Option<Preference> {
        self.do_compete.then_some(self.preference)
    }

    /// The figures at one `point`. `None` while they are being computed.
    pub(in crate::tui) fn figures_at(&self, point: SweepPoint) -> Option<&Arc<GridRow>> {
        self.grid.get(&point)
    }

    /// The figures of all the points that have been computed.
    pub(in crate::tui) fn all_figures(&self) -> impl ExactSizeIterator<Item = &Arc<GridRow>> {
        self.grid.values()
    }

    /// Adds the figures of `row`, and the names that its rolls can give.
    pub(super) fn add_row(&mut self, point: SweepPoint, row: &SweepRow) {
        for answer in row.iter().flatten().filter_map(AnyAnswer::as_names) {
            self.name_list.add(answer);
        }
        let answers = Vec::from_iter(row.iter().map(|answer| answer.as_ref().ok()));
        let (target, contest) = &self.measured;
        let figures = GridRow::of_rolls(point.value, &answers, target.as_ref(), *contest);
        self.grid.insert(point, Arc::new(figures));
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
        rows: &BTreeMap<SweepPoint, SweepRow>,
        target: Option<Target>,
    ) {
        self.grid.retain(|point, _| rows.contains_key(point));
        let measured = (target, self.leading_figure());
        if self.measured != measured {
            self.measured = measured;
            for (&point, row) in rows {
                self.add_row(point, row);
            }
        }
    }
}
