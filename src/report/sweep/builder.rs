//! Gathers the rows of a sweep into reports. Means of numbers, means of a field and chances of
//! names cannot share a grid, so each gets a report. With a target, all rolls share one.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Columns, GridRow, SecondKnob, SweepReport, describe_measure, do_compete};
use crate::builtins::Preference;
use crate::report::names::NameAnswer;
use crate::report::records::{FieldChoice, RecordAnswer};
use crate::report::{AnyAnswer, Caption, ShortNames, SumRange, Target};
use crate::sheet::RollName;

/// Gathers one [`SweepReport`]. The rows may come in any order.
pub(crate) struct SweepBuilder {
    /// The field of records that the report is about, if any.
    field: Option<String>,
    rows: GatheredRows,
}

/// The rows so far, by their indices.
enum GatheredRows {
    /// A column for each roll in `roll_indices`, with its mean, or its chance of the target.
    Figures {
        roll_indices: Vec<usize>,
        target: Option<Target>,
        is_true_or_false: bool,
        rows: BTreeMap<usize, Arc<GridRow>>,
    },
    /// A column for each name of one roll.
    Names {
        roll_index: usize,
        answers: BTreeMap<usize, (i64, Option<Arc<NameAnswer>>)>,
    },
}

/// What all the reports of one sweep have in common.
pub(crate) struct SweepLabels<'a> {
    pub(crate) knob: &'a str,
    pub(crate) second_knob: Option<SecondKnob>,
    pub(crate) preference: Preference,
    pub(crate) roll_names: &'a [RollName],
    pub(crate) names: Arc<ShortNames>,
    pub(crate) caption: Caption,
    pub(crate) is_ascii: bool,
}

impl SweepBuilder {
    /// The builders for a sweep without a target: for whole rolls and then for each field, one for
    /// all the means and one for each roll of names. The kinds are taken from `first_row`.
    pub(crate) fn for_each_measure(
        first_row: &[AnyAnswer],
        choice: &FieldChoice,
        is_for_programs: bool,
    ) -> Vec<Self> {
        let fields = match &choice.0[..] {
            [] => RecordAnswer::all_field_names(first_row),
            chosen => chosen.iter().map(String::as_str).collect(),
        };
        let mut builders = Vec::new();
        for field in [None].into_iter().chain(fields.into_iter().map(Some)) {
            let rolls_where = |test: fn(&AnyAnswer) -> bool| {
                let passes = |&index: &usize| in_field(&first_row[index], field).is_some_and(test);
                Vec::from_iter((0..first_row.len()).filter(passes))
            };
            let of_numbers = rolls_where(AnyAnswer::is_of_numbers);
            if !of_numbers.is_empty() {
                // People read the mean of a roll that is true or false as its chance.
                let shows_chances =
                    are_true_or_false(first_row, &of_numbers, field) && !is_for_programs;
                let target = shows_chances.then(|| SumRange::TRUE.into());
                builders.push(Self::for_figures(first_row, of_numbers, field, target));
            }
            let of_names = rolls_where(|answer| answer.as_names().is_some());
            builders.extend(of_names.into_iter().map(|roll_index| Self {
                field: field.map(str::to_owned),
                rows: GatheredRows::Names {
                    roll_index,
                    answers: BTreeMap::new(),
                },
            }));
        }
        builders
    }

    /// The builder for the means of the rolls in `roll_indices`, or for their chances of `target`.
    pub(crate) fn for_figures(
        first_row: &[AnyAnswer],
        roll_indices: Vec<usize>,
        field: Option<&str>,
        target: Option<Target>,
    ) -> Self {
        Self {
            field: field.map(str::to_owned),
            rows: GatheredRows::Figures {
                is_true_or_false: are_true_or_false(first_row, &roll_indices, field),
                roll_indices,
                target,
                rows: BTreeMap::new(),
            },
        }
    }

    /// The number of cells that `row` takes in this report.
    pub(crate) fn column_count(&self, row: &[AnyAnswer]) -> usize {
        match &self.rows {
            GatheredRows::Figures { roll_indices, .. } => roll_indices.len(),
            GatheredRows::Names { roll_index, .. } => {
                in_field(&row[*roll_index], self.field.as_deref())
                    .and_then(AnyAnswer::as_names)
                    .map_or(0, |answer| answer.names.len())
            }
        }
    }

    /// Adds the answers of all the rolls as the row at `index`, in which the first knob is at `setting`.
    pub(crate) fn add_row(
        &mut self,
        index: usize,
        setting: i64,
        row: &[AnyAnswer],
        labels: &SweepLabels<'_>,
    ) {
        let shown = |index: usize| in_field(&row[index], self.field.as_deref());
        match &mut self.rows {
            GatheredRows::Figures {
                roll_indices,
                target,
                rows,
                ..
            } => {
                let answers = Vec::from_iter(roll_indices.iter().map(|&index| shown(index)));
                let names = roll_indices.iter().map(|&index| &labels.roll_names[index]);
                let preference = do_compete(names).then_some(labels.preference);
                let row = GridRow::of_rolls(setting, &answers, target.as_ref(), preference);
                rows.insert(index, Arc::new(row));
            }
            GatheredRows::Names {
                roll_index,
                answers,
            } => {
                let answer = shown(*roll_index).and_then(AnyAnswer::as_names);
                answers.insert(index, (setting, answer.cloned()));
            }
        }
    }

    /// Makes the report. The first row must have been added.
    pub(crate) fn finish(self, labels: &SweepLabels<'_>) -> SweepReport {
        let label = |index: usize| labels.roll_names[index].whole.clone();
        let caption = labels.caption.clone();
        match self.rows {
            GatheredRows::Figures {
                roll_indices,
                target,
                is_true_or_false,
                rows,
            } => {
                let field = self.field.as_deref();
                SweepReport {
                    knob: labels.knob.to_owned(),
                    second_knob: labels.second_knob.clone(),
                    preference: labels.preference,
                    measure: describe_measure(target.as_ref(), field, is_true_or_false),
                    labels: roll_indices.iter().copied().map(label).collect(),
                    names: labels.names.only(&roll_indices),
                    columns: Columns::Rolls,
                    field: self.field,
                    has_chances: target.is_some(),
                    rows: rows.into_values().collect(),
                    caption,
                    is_ascii: labels.is_ascii,
                }
            }
            GatheredRows::Names {
                roll_index,
                answers,
            } => {
                let (roll, answers) = (label(roll_index), answers.into_values().collect());
                let report =
                    SweepReport::of_names(labels.knob, &roll, answers, caption, labels.is_ascii);
                SweepReport {
                    second_knob: labels.second_knob.clone(),
                    ..report.expect("the roll has names in the first row")
                }
            }
        }
    }
}

fn are_true_or_false(answers: &[AnyAnswer], roll_indices: &[usize], field: Option<&str>) -> bool {
    roll_indices
        .iter()
        .all(|&index| in_field(&answers[index], field).is_some_and(AnyAnswer::is_true_or_false))
}

/// One `field` of the answer, or the whole answer without one. `None` if it lacks the field.
fn in_field<'a>(answer: &'a AnyAnswer, field: Option<&str>) -> Option<&'a AnyAnswer> {
    match field {
        Some(name) => answer.as_records()?.margin(name),
        None => Some(answer),
    }
}
