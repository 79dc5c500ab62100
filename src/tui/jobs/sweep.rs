//! Computing the rows of a sweep.

use std::sync::Arc;

use super::{Adjustable, JobContext, JobResult, RollSet};
use crate::error::Result;
use crate::report::AnyAnswer;
use crate::runner::{Runner, SweptSheet};
use crate::sheet::{Roll, RollName, Setting};

/// The answer or the refusal of each swept roll, at one value of the knob or literal.
pub(in crate::tui) type SweepRow = Vec<Result<AnyAnswer>>;

/// The value of a sweep's adjustable, and that of its second knob. Without one, that is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) struct SweepPoint {
    pub(in crate::tui) value: i64,
    pub(in crate::tui) second_value: i64,
}

/// The row for one `point`, in answer to a [`SweepJob`]'s `request`.
pub struct ComputedRow {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) point: SweepPoint,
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

/// Computes the rolls at each of the `points`, and sends each row as it is done.
pub struct SweepJob {
    pub(in crate::tui) request: u64,
    pub(in crate::tui) roll_set: RollSet,
    pub(in crate::tui) adjustable: Adjustable,
    pub(in crate::tui) second_knob: Option<String>,
    /// `None` sweeps only the live roll.
    pub(in crate::tui) rolls: Option<SweptRolls>,
    /// The one field of records that a row keeps.
    pub(in crate::tui) field: Option<String>,
    pub(in crate::tui) points: Vec<SweepPoint>,
}

impl SweepJob {
    pub(super) fn run(self, context: &impl JobContext) {
        // A runner of its own, so that its cache is freed when the job ends.
        let mut runner = Runner::default();
        for &point in &self.points {
            let Some(row) = self.compute_row(point, &mut runner, context) else {
                return;
            };
            context.send_result(JobResult::SweepRow(ComputedRow {
                request: self.request,
                point,
                row,
            }));
        }
    }

    /// Computes the rolls at `point`, within one budget. `None` if the job is cancelled.
    fn compute_row(
        &self,
        point: SweepPoint,
        runner: &mut Runner,
        context: &impl JobContext,
    ) -> Option<SweepRow> {
        if context.is_stale() {
            return None;
        }
        let rolls = match self.rolls_at(point) {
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

    fn rolls_at(&self, point: SweepPoint) -> Result<Vec<Roll>> {
        if let (Some(rolls), Some(sheet), Adjustable::Knob(knob)) =
            (&self.rolls, &self.roll_set.sheet, &self.adjustable)
        {
            let roll_names = &rolls.names;
            let mut settings = vec![Setting::new(&knob.name, point.value)];
            settings.extend(
                self.second_knob
                    .iter()
                    .map(|name| Setting::new(name, point.second_value)),
            );
            let sheet = SweptSheet { sheet, roll_names }.at(&settings)?;
            let roll_at = |&position: &usize| sheet.rolls()[position].clone();
            return Ok(rolls.positions.iter().map(roll_at).collect());
        }
        let turned = self.roll_set.turned(&self.adjustable, point.value)?;
        Ok(vec![turned.live().clone()])
    }
}
