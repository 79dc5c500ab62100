//! The state of a sweep: a grid with a row for each value of one number, and a column for each
//! target of the live roll, for each roll, or for each value of a second knob.

mod comparison;
mod mode;
mod report;
mod rows;
mod saved;
mod second_knob;
mod selection;
mod start;
mod subject;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(in crate::tui) use comparison::RollComparison;
pub(super) use mode::{SweepMode, SweepSource};
use rows::RowValues;
pub(in crate::tui) use second_knob::SecondAxis;
use subject::Subject;

use crate::error::Result;
use crate::report::sweep::{GridRow, describe_measure};
use crate::report::{Answer, AnyAnswer, SumRange, Target, View};
use crate::sheet::{Kind, Setting};
use crate::tui::Direction;
use crate::tui::jobs::{
    Adjustable, ComputedRow, RollSet, SweepJob, SweepPoint, SweepRow, SweptRolls,
};

/// A sweep of all rolls with more cells than this computes only its visible rows.
const MAX_CELLS_AT_ONCE: usize = 20_000;
const MAX_ROWS_AT_ONCE: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) struct SweepCell {
    /// The row: the value of the adjustable.
    pub(in crate::tui) value: i64,
    /// The column: the outcome whose chance is shown.
    pub(in crate::tui) target: i64,
}

pub(in crate::tui) struct Sweep {
    /// The rolls as they were when the sweep opened.
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) adjustable: Adjustable,
    subject: Subject,
    pub(in crate::tui) view: View,
    pub(in crate::tui) selected: SweepCell,
    /// The columns' rolls. `None` if the columns are targets.
    pub(in crate::tui) comparison: Option<RollComparison>,
    /// The columns of a map of two knobs. A map has a `comparison`, even for one roll.
    pub(in crate::tui) second: Option<SecondAxis>,
    /// The wanted rows that have been computed.
    rows: BTreeMap<SweepPoint, SweepRow>,
    /// The difference between neighbouring targets.
    target_spacing: i64,
    row_values: RowValues,
    /// The position of the middle row. The grid scrolls only to keep the selection in view.
    centre_position: i64,
    /// The target of the middle column.
    centre_target: i64,
    request: u64,
    /// The rows that were wanted when the last job was made.
    requested_points: Option<Vec<SweepPoint>>,
}

impl Sweep {
    /// The field that is swept, if the rolls give records.
    pub(in crate::tui) fn field(&self) -> Option<&str> {
        self.subject.field.as_deref()
    }

    /// Whether the swept outcomes are names, and not numbers.
    pub(in crate::tui) fn has_names(&self) -> bool {
        self.subject.has_names
    }

    pub(in crate::tui) fn is_true_or_false(&self) -> bool {
        match &self.comparison {
            _ if self.subject.is_field_true_or_false => true,
            Some(comparison) => comparison.is_true_or_false,
            None => self.roll_set.live().kind() == Kind::TrueOrFalse,
        }
    }

    /// The rolls for which the knob is swept. `None` if only the live roll is swept.
    pub(in crate::tui) fn swept_rolls(&self) -> Option<&SweptRolls> {
        self.comparison.as_ref()?.swept.as_ref()
    }

    /// What the selected column holds the chance of. `None` if it holds means, or every name.
    pub(in crate::tui) fn target(&self) -> Option<Target> {
        match self.selected_names() {
            [] => self.sums().map(Target::from),
            names => Some(Target::of_names(names)),
        }
    }

    /// The names whose chance the cells hold. There are none in a sweep of numbers, or of stacks.
    pub(in crate::tui) fn selected_names(&self) -> &[String] {
        let comparison = self.comparison.as_ref().filter(|it| !it.shows_means);
        comparison.map_or(&[], |it| &it.selected_names)
    }

    /// Whether the rows are stacked bars of all the names, and not the chances of some.
    pub(in crate::tui) fn shows_stacks(&self) -> bool {
        self.subject.has_names && self.selected_names().is_empty() && self.second.is_none()
    }

    /// The sums that the selected column holds the chance of. `None` for means and for names.
    pub(in crate::tui) fn sums(&self) -> Option<SumRange> {
        let of_target = self.view.sums(self.selected.target);
        match &self.comparison {
            _ if self.subject.has_names => None,
            _ if self.is_true_or_false() => Some(SumRange::TRUE),
            Some(comparison) if comparison.shows_means => None,
            Some(comparison) => comparison.range.or(Some(of_target)),
            None => Some(of_target),
        }
    }

    /// What the columns of rolls hold, such as `Mean`.
    pub(in crate::tui) fn describe_measure(&self) -> String {
        let target = self.target();
        describe_measure(target.as_ref(), self.field(), self.is_true_or_false())
    }

    /// What the columns of targets hold.
    pub(in crate::tui) fn describe_targets(&self) -> String {
        if self.is_true_or_false() {
            return self.describe_measure();
        }
        let view = self.view.title().to_lowercase();
        match &self.subject.field {
            Some(field) => format!("Chance of {field} {view} each target"),
            None => format!("Chance of {view} each target"),
        }
    }

    /// The selected roll at this value of the adjustable. `None` while it is being computed.
    pub(in crate::tui) fn answer_at(&self, value: i64) -> Option<&Result<AnyAnswer>> {
        let column = self
            .comparison
            .as_ref()
            .map_or(0, |comparison| comparison.selected_column);
        Some(&self.row_at(value)?[column])
    }

    /// The answers at one `value` of the adjustable. `None` while they are being computed.
    pub(in crate::tui) fn row_at(&self, value: i64) -> Option<&SweepRow> {
        self.rows.get(&self.point_at(value))
    }

    /// The rolls' figures at one `value` of the adjustable. `None` while they are being computed.
    pub(in crate::tui) fn figures_at(&self, value: i64) -> Option<&GridRow> {
        self.comparison
            .as_ref()?
            .figures_at(self.point_at(value))
            .map(AsRef::as_ref)
    }

    /// Words such as `bonus=3`, or `bonus=3 dc=15` in a map.
    pub(in crate::tui) fn describe_selected_setting(&self) -> String {
        let SweepPoint {
            value,
            second_value,
        } = self.point_at(self.selected.value);
        let second = self
            .second
            .as_ref()
            .map(|it| format!(" {}={second_value}", it.knob.name));
        format!(
            "{}={value}{}",
            self.adjustable_name(),
            second.unwrap_or_default()
        )
    }

    /// The rolls as they were swept, with the selected one live.
    fn with_selected_roll_live(&self) -> RollSet {
        match &self.comparison {
            Some(comparison) => self.roll_set.clone().with_live(comparison.selected_roll()),
            None => self.roll_set.clone(),
        }
    }

    /// The rolls of the selected row, or why one of them is refused.
    fn selected_rolls(&self) -> Result<RollSet> {
        let point = self.point_at(self.selected.value);
        for answer in self.rows.get(&point).into_iter().flatten() {
            answer.as_ref().map_err(Clone::clone)?;
        }
        let roll_set = self.with_selected_roll_live();
        let roll_set = match &self.adjustable {
            Adjustable::Knob(knob) => self.with_knob_turned(roll_set, knob, point.value)?,
            literal @ Adjustable::Literal(_) => roll_set.turned(literal, point.value)?,
        };
        match &self.second {
            Some(second) => self.with_knob_turned(roll_set, &second.knob, point.second_value),
            None => Ok(roll_set),
        }
    }

    /// The rolls with `knob` at `value`, in the way in which this sweep has set it.
    fn with_knob_turned(&self, roll_set: RollSet, knob: &Setting, value: i64) -> Result<RollSet> {
        let sheet = roll_set.sheet.as_ref().expect("only a sheet has knobs");
        // A `--for` has made that roll already, and turning would lose another.
        if let Some(twin) = sheet.twin_at_value(roll_set.live_index, &knob.name, value) {
            return Ok(roll_set.with_live(twin));
        }
        match (self.swept_rolls(), sheet.varied_values(&knob.name)) {
            (None, _) => roll_set.turned(&Adjustable::Knob(knob.clone()), value),
            (Some(_), None) => {
                let turned = sheet.with_shared_values(&[Setting::new(&knob.name, value)])?;
                Ok(roll_set.with_sheet(turned))
            }
            // The selected roll holds the knob itself, and so is the same in every row.
            (Some(_), Some(_)) => Ok(roll_set),
        }
    }

    /// The answers of numbers that have been computed and not refused.
    pub(in crate::tui) fn answers(&self) -> impl Iterator<Item = &Arc<Answer>> {
        let answers = self.rows.values().flatten().flatten();
        answers.filter_map(AnyAnswer::as_numbers)
    }

    /// The values of the rows to compute, ascending: all the knob's listed values if the columns
    /// are rolls and the grid is small enough, or else those of the `height` visible rows.
    pub(in crate::tui) fn wanted_values(&self, height: usize) -> Vec<i64> {
        if let (Some(comparison), RowValues::Listed(values)) = (&self.comparison, &self.row_values)
            && values.len() <= MAX_ROWS_AT_ONCE
            && values.len() * comparison.column_count() <= MAX_CELLS_AT_ONCE
        {
            return values.clone();
        }
        self.visible_values(height)
    }

    /// The points of [`Self::wanted_values`], ascending: in a map, with each value of the second knob.
    fn wanted_points(&self, height: usize) -> Vec<SweepPoint> {
        let second_values = self.second.as_ref().map_or(&[0][..], |it| &it.values);
        let points_at = |value| {
            second_values.iter().map(move |&second_value| SweepPoint {
                value,
                second_value,
            })
        };
        self.wanted_values(height)
            .into_iter()
            .flat_map(points_at)
            .collect()
    }

    /// Updates the comparison's figures. Call this when rows were dropped, or the target has changed.
    fn update_figures(&mut self) {
        let target = self.target();
        if let Some(comparison) = &mut self.comparison {
            comparison.update_figures(&self.rows, target);
        }
    }

    /// Drops the rows that are no longer wanted, and returns the job for the missing ones, nearest
    /// to the selection first. `None` if the wanted rows have not changed.
    fn next_job(&mut self, height: usize) -> Option<SweepJob> {
        let wanted = self.wanted_points(height);
        if self.requested_points.as_ref() == Some(&wanted) {
            return None;
        }
        self.rows
            .retain(|point, _| wanted.binary_search(point).is_ok());
        self.update_figures();
        let mut missing = wanted.clone();
        missing.retain(|point| !self.rows.contains_key(point));
        missing.sort_by_key(|point| point.value.abs_diff(self.selected.value));
        self.requested_points = Some(wanted);
        Some(SweepJob {
            request: self.request,
            roll_set: self.roll_set.clone(),
            adjustable: self.adjustable.clone(),
            second_knob: self.second.as_ref().map(|it| it.knob.name.clone()),
            rolls: self.swept_rolls().cloned(),
            field: self.subject.field.clone(),
            points: missing,
        })
    }

    /// Stores a computed row, unless it is of an earlier sweep or no longer wanted.
    pub(super) fn receive_row(
        &mut self,
        ComputedRow {
            request,
            point,
            row,
        }: ComputedRow,
    ) {
        let is_wanted = |points: &Vec<SweepPoint>| points.binary_search(&point).is_ok();
        if request != self.request || !self.requested_points.as_ref().is_some_and(is_wanted) {
            return;
        }
        if let Some(comparison) = &mut self.comparison {
            comparison.add_row(point, &row);
        }
        self.rows.insert(point, row);
        // A map of a field that the chart does not show learns its names only now.
        if self.second.is_some() && self.has_names() && self.selected_names().is_empty() {
            self.select_next_name(Direction::Next);
        }
    }
}
