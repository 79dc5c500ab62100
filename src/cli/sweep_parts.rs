//! The parts of a printed sweep. Means of numbers, means of a field and chances of names cannot
//! share a grid, so each gets its own. With `--sum` all rolls share one.

use std::sync::Arc;

use super::question::Question;
use super::write_to_stderr;
use crate::report::names::NameAnswer;
use crate::report::records::RecordAnswer;
use crate::report::sweep::{Columns, GridRow, SweepReport, describe_measure};
use crate::report::{AnyAnswer, Caption, ShortNames, SumRange, Target};
use crate::sheet::RollName;

/// It gathers a row for each setting, in any order.
pub(super) struct Part {
    /// The field of the rolls' records that it is about, if it is.
    field: Option<String>,
    rows: Rows,
}

enum Rows {
    /// A column for each of these rolls, with its mean, or its chance of the target.
    Figures {
        roll_indices: Vec<usize>,
        target: Option<Target>,
        is_true_or_false: bool,
        rows: Vec<Arc<GridRow>>,
    },
    /// A column for each name of one roll.
    Names {
        roll_index: usize,
        answers: Vec<(i64, Option<Arc<NameAnswer>>)>,
    },
}

/// What all the parts have in common.
pub(super) struct Frame<'a> {
    pub(super) knob: &'a str,
    pub(super) roll_names: &'a [RollName],
    pub(super) names: Arc<ShortNames>,
    pub(super) caption: Caption,
    pub(super) is_ascii: bool,
}

impl Part {
    /// The parts for rolls that have these answers at one setting.
    pub(super) fn all(
        answers: &[AnyAnswer],
        question: &Question,
        is_for_programs: bool,
    ) -> Vec<Self> {
        if let Some(target) = &question.target {
            return vec![Self::of_target(answers, target)];
        }
        let fields = match &question.fields.0[..] {
            [] => RecordAnswer::all_field_names(answers),
            chosen => chosen.iter().map(String::as_str).collect(),
        };
        let mut parts = Vec::new();
        for field in [None].into_iter().chain(fields.into_iter().map(Some)) {
            let shown = |index: usize| in_field(&answers[index], field);
            let has_numbers = |&index: &usize| shown(index).is_some_and(AnyAnswer::is_of_numbers);
            let roll_indices = Vec::from_iter((0..answers.len()).filter(has_numbers));
            let mut all_rows = Vec::new();
            if !roll_indices.is_empty() {
                let is_true_or_false = are_true_or_false(answers, &roll_indices);
                // People read the mean of a roll that is true or false as its chance.
                let target = (is_true_or_false && !is_for_programs).then(|| SumRange::TRUE.into());
                all_rows.push(Rows::Figures {
                    roll_indices,
                    target,
                    is_true_or_false,
                    rows: Vec::new(),
                });
            }
            for roll_index in 0..answers.len() {
                if shown(roll_index).and_then(AnyAnswer::as_names).is_some() {
                    all_rows.push(Rows::Names {
                        roll_index,
                        answers: Vec::new(),
                    });
                }
            }
            parts.extend(all_rows.into_iter().map(|rows| Self {
                field: field.map(str::to_owned),
                rows,
            }));
        }
        parts
    }

    fn of_target(answers: &[AnyAnswer], target: &Target) -> Self {
        let mut roll_indices = Vec::new();
        for (index, answer) in answers.iter().enumerate() {
            if target.chance(answer).is_some() || answer.is_empty() {
                roll_indices.push(index);
            } else {
                let reason = target.describe_mismatch(answer);
                write_to_stderr(&format!(
                    "note: --sum leaves out {}, since {reason}",
                    answer.label()
                ));
            }
        }
        let is_true_or_false = are_true_or_false(answers, &roll_indices);
        Self {
            field: None,
            rows: Rows::Figures {
                roll_indices,
                target: Some(target.clone()),
                is_true_or_false,
                rows: Vec::new(),
            },
        }
    }

    /// The number of cells in a row, for rolls that have these answers.
    pub(super) fn width(&self, all: &[AnyAnswer]) -> usize {
        match &self.rows {
            Rows::Figures { roll_indices, .. } => roll_indices.len(),
            Rows::Names { roll_index, .. } => {
                let answer = in_field(&all[*roll_index], self.field.as_deref());
                answer
                    .and_then(AnyAnswer::as_names)
                    .map_or(0, |answer| answer.names.len())
            }
        }
    }

    pub(super) fn add_row(&mut self, setting: i64, all: &[AnyAnswer]) {
        let shown = |index: usize| in_field(&all[index], self.field.as_deref());
        match &mut self.rows {
            Rows::Figures {
                roll_indices,
                target,
                rows,
                ..
            } => {
                let answers = Vec::from_iter(roll_indices.iter().map(|&index| shown(index)));
                rows.push(Arc::new(GridRow::of_rolls(
                    setting,
                    &answers,
                    target.as_ref(),
                )));
            }
            Rows::Names {
                roll_index,
                answers,
            } => {
                answers.push((
                    setting,
                    shown(*roll_index).and_then(AnyAnswer::as_names).cloned(),
                ));
            }
        }
    }

    /// It must have the row that it was made from.
    pub(super) fn into_report(self, frame: &Frame<'_>) -> SweepReport {
        let label = |index: usize| frame.roll_names[index].whole.clone();
        let caption = frame.caption.clone();
        match self.rows {
            Rows::Figures {
                roll_indices,
                target,
                is_true_or_false,
                mut rows,
            } => {
                rows.sort_by_key(|row| row.setting);
                SweepReport {
                    knob: frame.knob.to_owned(),
                    measure: describe_measure(
                        target.as_ref(),
                        self.field.as_deref(),
                        is_true_or_false,
                    ),
                    labels: roll_indices.iter().copied().map(label).collect(),
                    names: frame.names.only(&roll_indices),
                    columns: Columns::Rolls,
                    field: self.field,
                    has_chances: target.is_some(),
                    rows,
                    caption,
                    is_ascii: frame.is_ascii,
                }
            }
            Rows::Names {
                roll_index,
                mut answers,
            } => {
                answers.sort_by_key(|(setting, _)| *setting);
                let report = SweepReport::of_names(
                    frame.knob,
                    &label(roll_index),
                    answers,
                    caption,
                    frame.is_ascii,
                );
                report.expect("the roll has names at the setting that the part was made from")
            }
        }
    }
}

fn are_true_or_false(answers: &[AnyAnswer], roll_indices: &[usize]) -> bool {
    roll_indices
        .iter()
        .all(|&index| answers[index].is_true_or_false())
}

/// One field of the answer, or all of it if no field is given. `None` if it lacks the field.
fn in_field<'a>(answer: &'a AnyAnswer, field: Option<&str>) -> Option<&'a AnyAnswer> {
    match field {
        Some(name) => answer.as_records()?.margin(name),
        None => Some(answer),
    }
}
