//! Computing the rows of a sweep.

use std::sync::Arc;

use super::{Adjustable, JobContext, JobResult, RollSet};
use crate::error::Result;
use crate::report::AnyAnswer;
use crate::runner::{Runner, SweptSheet};
use crate::sheet::{Roll, RollName, Setting};

/// The answer or the refusal of each swept roll, at one value of the knob or literal.
pub(in crate::tui) type SweepRow = Vec<Result<AnyAnswer>>;

/// The row for one `value` of the adjustable, in answer to a [`SweepJob`]'s `request`.
pub struct ComputedRow {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) value: i64,
    pub(in crate::tui) row: SweepRow,
}

/// The rolls of a sheet for which a knob is swept.
#[derive(Clone)]
pub(in crate::tui) struct SweptRolls {
    /// The names of all the rolls that the sheet has at one value of the knob.
    pub(in crate::tui) names: Arc<[RollName]>,
    /// The indices in `names` of the rolls to compute.
    pub(in crate::tui) positions: Arc<[usize]>,
}

/// Computes the rolls with `adjustable` at each of `values`, and sends each row as it is done.
pub struct SweepJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) adjustable: Adjustable,
    /// `None` sweeps only the live roll.
    pub(in crate::tui) rolls: Option<SweptRolls>,
    /// The one field of records that a row keeps.
    pub(in crate::tui) field: Option<String>,
    pub(in crate::tui) values: Vec<i64>,
}

impl SweepJob {
    pub(super) fn run(self, context: &impl JobContext) {
        // A runner of its own, so that its cache is freed when the job ends.
        let mut runner = Runner::default();
        for &value in &self.values {
            let Some(row) = self.compute_row(value, &mut runner, context) else {
                return;
            };
            context.send_result(JobResult::SweepRow(ComputedRow {
                request: self.request,
                value,
                row,
            }));
        }
    }

    /// Computes the rolls at `value`, within one budget. `None` if the job is cancelled.
    fn compute_row(
        &self,
        value: i64,
        runner: &mut Runner,
        context: &impl JobContext,
    ) -> Option<SweepRow> {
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
        // Reading a large sheet again has taken a while, and a page pauses only where this is asked.
        if context.is_stale() {
            return None;
        }
        let mut row = runner.row_with_refusals(&rolls, &context.budget())?;
        for answer in row.iter_mut().flatten() {
            let records = answer.as_records().zip(self.field.as_deref());
            if let Some(margin) = records.and_then(|(records, field)| records.margin(field)) {
                *answer = margin.clone();
            }
        }
        Some(row)
    }

    /// The swept rolls with the adjustable set to `value`.
    fn rolls_at(&self, value: i64) -> Result<Vec<Roll>> {
        if let (Some(rolls), Some(sheet), Adjustable::Knob(knob)) =
            (&self.rolls, &self.roll_set.sheet, &self.adjustable)
        {
            let roll_names = &rolls.names;
            let sheet = SweptSheet { sheet, roll_names }.at(&[Setting::new(&knob.name, value)])?;
            let roll_at = |&position: &usize| sheet.rolls()[position].clone();
            return Ok(rolls.positions.iter().map(roll_at).collect());
        }
        let turned = self.roll_set.turned(&self.adjustable, value)?;
        Ok(vec![turned.live().clone()])
    }
}
