//! The search for the settings of the knobs that come closest to the wanted odds.

use std::cmp::Ordering;

use super::SweepRefusal;
use crate::budget::{Budget, Forecast, Turns};
use crate::error::{Error, Result};
use crate::report::search::{Candidate, Findings};
use crate::sheet::{Closeness, SearchProblem, SearchSpace, Setting};

const BEST_KEPT: usize = 10;
/// A search may take this many times the work of a roll.
const WORK_FACTOR: f64 = 10.0;
/// The work between two reports of what has been found: about a twentieth of a second.
const WORK_BETWEEN_REPORTS: f64 = 5e7;
/// Gaps that differ by less than this share tie. Equal gaps differ in their floats, and an unresolved
/// rest can move a chance this far.
const TOLERANCE: f64 = 1e-12;

/// Tries every setting, and gives the best. `report` gets the best so far now and then. A limit
/// refuses the whole search, and any other error only skips its setting.
pub(crate) fn search(
    space: &SearchSpace,
    budget: Budget,
    mut report: impl FnMut(&Findings),
) -> Result<Findings, SweepRefusal> {
    let budget = &budget.with_work_times(WORK_FACTOR);
    let of_whole_search = |error| SweepRefusal {
        settings: Vec::new(),
        roll: None,
        error,
    };
    let mut findings = Findings::new(
        space.knob_names(),
        space.size(budget).map_err(of_whole_search)?,
    );
    let mut forecast = Forecast::new(Turns::InOrder, budget.spent());
    let mut next_report = budget.spent() + WORK_BETWEEN_REPORTS;
    // The first error of a roll, or the one that ends the search.
    let mut refusal = None;
    let ending = space.try_each(budget, |values, trial| {
        findings.tried += 1;
        match trial {
            Ok(rolls) => add_if_good(&mut findings.best, rolls, || space.settings(values)),
            Err((roll_index, error)) => {
                findings.skipped += 1;
                if refusal.is_none() || error.is_limit() {
                    refusal = Some(SweepRefusal {
                        settings: space.settings(values),
                        roll: roll_index.map(|index| Box::new(space.sheet.rolls()[index].clone())),
                        error: error.clone(),
                    });
                }
                if error.is_limit() {
                    return Err(error);
                }
            }
        }
        if budget.spent() >= next_report {
            next_report = budget.spent() + WORK_BETWEEN_REPORTS;
            report(&findings);
        }
        forecast.check(findings.share_done(), budget)
    });
    match (ending, refusal) {
        (Err(_), Some(refusal)) if refusal.error.is_limit() => Err(refusal),
        (Err(error), _) => Err(of_whole_search(error)),
        (Ok(()), Some(first)) if findings.best.is_empty() => Err(SweepRefusal {
            error: with_count_of_errors(first.error, findings.tried),
            ..first
        }),
        (Ok(()), _) if findings.best.is_empty() => {
            Err(of_whole_search(SearchProblem::NoSettings.into()))
        }
        (Ok(()), _) => {
            findings.total = findings.tried;
            Ok(findings)
        }
    }
}

fn with_count_of_errors(first: Error, count: u64) -> Error {
    first.with_advice(format!(
        "every setting is an error, and this is the first of {count}"
    ))
}

/// Puts a setting in its place among the `best`, if it is good enough. It follows those that tie.
fn add_if_good(
    best: &mut Vec<Candidate>,
    rolls: Vec<Option<Closeness>>,
    settings: impl FnOnce() -> Vec<Setting>,
) {
    let gap = Closeness::gap_of_all(&rolls).expect("a search has a `want`");
    let sum = rolls.iter().flatten().map(|it| it.sum).sum();
    let is_better = |other: &&Candidate| {
        compare(gap, other.gap)
            .then(compare(sum, other.sum))
            .is_lt()
    };
    let place = best.len() - best.iter().rev().take_while(is_better).count();
    if place < BEST_KEPT {
        let settings = settings();
        best.insert(
            place,
            Candidate {
                settings,
                gap,
                sum,
                rolls,
            },
        );
        best.truncate(BEST_KEPT);
    }
}

fn compare(first: f64, second: f64) -> Ordering {
    if (first - second).abs() <= TOLERANCE * first.max(1.0) {
        Ordering::Equal
    } else {
        first.total_cmp(&second)
    }
}
