//! What a format shows of a batch beyond its answers: contests, wanted odds, and two fields of records
//! together.

use std::ops::Range;
use std::sync::Arc;

use super::{Refusal, Runner};
use crate::budget::Budget;
use crate::report::records::{HeatMap, Joint, ShownFields};
use crate::report::{AnyAnswer, Contest, Format, Report};
use crate::sheet::{Closeness, Roll};

impl Runner {
    /// How close each roll is to its `want`, if it has one. The `answers` are those of the `rolls`.
    pub(crate) fn closeness(
        &mut self,
        rolls: &[Roll],
        answers: &[AnyAnswer],
        budget: &Budget,
    ) -> Result<Arc<[Option<Closeness>]>, Refusal> {
        let cache = &mut self.wanted_odds;
        cache.start_batch();
        let closeness_of = |(roll_index, (roll, answer)): (usize, (&Roll, &AnyAnswer))| {
            let closeness = roll.closeness(answer.distribution(), cache, budget);
            closeness.map_err(|error| Refusal { roll_index, error })
        };
        let closeness = rolls
            .iter()
            .zip(answers)
            .enumerate()
            .map(closeness_of)
            .collect();
        cache.end_batch();
        closeness
    }
}

/// The contests of the roll at `challenger` against each other roll among `rivals`, as far as
/// `format` shows them. Only rolls of numbers take part.
pub(crate) fn contests(
    report: &Report,
    format: Format,
    challenger: usize,
    rivals: Range<usize>,
    budget: &Budget,
) -> Result<Vec<Contest>, Refusal> {
    let with_index = |index: usize| Some((index, report.answers[index].as_numbers()?.clone()));
    let (roll_indices, answers): (Vec<_>, Vec<_>) = rivals.filter_map(with_index).unzip();
    let position = roll_indices.binary_search(&challenger).ok();
    let Some(position) = position.filter(|_| format.shows_contests(report)) else {
        return Ok(Vec::new());
    };
    let with_advice = format.shows_advice_and_grids(report);
    let contests =
        Contest::against_rivals(&answers, position, 0..answers.len(), with_advice, budget);
    let contests = contests.map_err(|error| Refusal {
        roll_index: challenger,
        error,
    })?;
    let with_roll_indices = |contest: &Contest| contest.among_all(&roll_indices);
    Ok(contests.iter().map(with_roll_indices).collect())
}

/// Adds the grid or the heat map that `format` shows for each roll of records. Each gets a budget
/// of its own.
pub(crate) fn add_joint_views(
    report: &mut Report,
    format: Format,
    new_budget: impl Fn() -> Budget,
) -> Result<(), Refusal> {
    let shows_grids = format.shows_advice_and_grids(report);
    let heat_map_size = format.heat_map_size(report);
    let may_zoom = report.zoom().leaves_out_tails();
    for (roll_index, answer) in report.answers.iter().enumerate() {
        let Some(records) = answer.as_records() else {
            continue;
        };
        let ShownFields::Two(fields) = records.shown_fields(&report.fields) else {
            continue;
        };
        if let Some(max_cells) = heat_map_size {
            let map = HeatMap::new(records, fields, &new_budget());
            let map = map.map_err(|error| Refusal { roll_index, error })?;
            let heat_maps = &mut report.joint_views.heat_maps;
            heat_maps.insert(roll_index, map.reduced_to(max_cells, may_zoom));
        } else if shows_grids
            && records.suits_grid(fields, &report.fields)
            // If even this is too much work, the records are listed, which takes none.
            && let Ok(joint) = Joint::new(records, fields, &new_budget())
        {
            report.joint_views.grids.insert(roll_index, joint);
        }
    }
    Ok(())
}
