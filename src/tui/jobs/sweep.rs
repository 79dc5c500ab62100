//! Computing the rows of a sweep.

use std::sync::Arc;

use super::compute_scene::compute_answer;
use super::{Control, JobContext, JobResult, RollSet, is_cancelled};
use crate::error::Result;
use crate::eval::Cache;
use crate::report::AnyAnswer;
use crate::sheet::{Roll, RollName};

/// For one value of the control: the answer of each swept roll, or why that roll is refused.
pub(in crate::tui) type SweepRow = Vec<Result<AnyAnswer>>;

/// The row for one `value` of the control, in answer to a [`SweepJob`]'s `request`.
pub struct ComputedRow {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) value: i64,
    pub(in crate::tui) row: SweepRow,
}

/// The rolls of a sheet for which a knob is swept.
#[derive(Clone)]
pub(in crate::tui) struct SweptRolls {
    /// Those of all the rolls that the sheet has at one value of the knob.
    pub(in crate::tui) names: Arc<[RollName]>,
    /// Which of those rolls are wanted.
    pub(in crate::tui) positions: Arc<[usize]>,
}

/// Computes the rolls with `control` at each of `values`, and sends each row as it is done.
pub struct SweepJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) control: Control,
    /// `None` sweeps only the live roll.
    pub(in crate::tui) rolls: Option<SweptRolls>,
    /// Of records, a row keeps only this field.
    pub(in crate::tui) field: Option<String>,
    pub(in crate::tui) values: Vec<i64>,
}

impl SweepJob {
    pub(super) fn run(self, context: &impl JobContext) {
        // A cache of its own, so that its memory is released when the job ends.
        let mut cache = Cache::default();
        for &value in &self.values {
            let Some(row) = self.row(value, &mut cache, context) else {
                return;
            };
            context.send_result(JobResult::SweepRow(ComputedRow {
                request: self.request,
                value,
                row,
            }));
        }
    }

    /// `None` if the job is cancelled. The rolls of a row share a budget, as those of a scene do.
    fn row(&self, value: i64, cache: &mut Cache, context: &impl JobContext) -> Option<SweepRow> {
        if context.is_stale() {
            return None;
        }
        let rolls = match self.rolls_at(value) {
            Ok(rolls) => rolls,
            Err(error) => {
                let roll_count = self.rolls.as_ref().map_or(1, |rolls| rolls.positions.len());
                return Some(vec![Err(error); roll_count]);
            }
        };
        let budget = context.budget();
        let mut row = Vec::new();
        if rolls.len() > 1 {
            cache.start_batch();
        }
        for roll in &rolls {
            let answer = compute_answer(roll.clone(), None, cache, &budget);
            if is_cancelled(&answer) {
                return None;
            }
            row.push(answer.map(|answer| self.narrowed(answer)));
        }
        cache.end_batch();
        rolls.iter().for_each(Roll::forget_shared_work);
        Some(row)
    }

    fn narrowed(&self, answer: AnyAnswer) -> AnyAnswer {
        let records = answer.as_records().zip(self.field.as_deref());
        let margin = records.and_then(|(records, field)| records.margin(field));
        margin.unwrap_or(&answer).clone()
    }

    fn rolls_at(&self, value: i64) -> Result<Vec<Roll>> {
        if let (Some(rolls), Some(sheet), Control::Knob(knob)) =
            (&self.rolls, &self.roll_set.sheet, &self.control)
        {
            let swept = sheet.swept_to(&knob.name, value, &rolls.names)?;
            let wanted = rolls.positions.iter();
            return Ok(wanted
                .map(|&position| swept.rolls()[position].clone())
                .collect());
        }
        let turned = self.roll_set.turned(&self.control, value)?;
        Ok(vec![turned.live().clone()])
    }
}
