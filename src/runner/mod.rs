//! Computes batches, sweeps and searches for both the command line and the screen, and owns their cache.
//!
//! Whatever a report needs beyond its answers is computed here too, so that writing it takes no
//! budget.

mod for_reports;
#[cfg(feature = "cli")]
mod one_budget;
mod search;
mod sweep;

pub(crate) use for_reports::{add_joint_views, contests};
pub(crate) use search::search;

pub(crate) use sweep::{SweepRefusal, SweptSheet};

use rustc_hash::FxHashSet;

use crate::budget::{Budget, Forecast, Turns, scattered};
use crate::error::{Error, Result};
use crate::eval::{Cache, DiceStep};
use crate::report::{Answer, AnyAnswer};
use crate::sheet::Roll;

/// Keeps the parts of earlier rolls that later rolls may share.
#[derive(Default)]
pub(crate) struct Runner {
    cache: Cache,
    /// The rolls after `want`. They are kept apart, so that they take no part in a step of one die.
    wanted_odds: Cache,
}

/// An error, with the index in its batch of the roll that met it.
pub struct Refusal {
    pub(crate) roll_index: usize,
    pub(crate) error: Error,
}

/// A batch that follows an earlier batch, as when a knob is turned.
pub(crate) struct BatchUpdate<'a> {
    pub(crate) rolls: &'a [Roll],
    /// Each roll's answer, if that is already known.
    pub(crate) known_answers: Vec<Option<AnyAnswer>>,
    /// The answer that the user is looking at. A sum that is one die away is made from it.
    pub(crate) shown: Option<&'a Answer>,
    /// Whether the rolls come from one sheet. The cache then keeps the parts of all of them, and
    /// otherwise only those of the last.
    pub(crate) is_one_sheet: bool,
}

impl Runner {
    /// Computes the rolls whose answers are not known. The budget's progress is that of all of
    /// them together.
    pub(crate) fn update_batch(
        &mut self,
        update: BatchUpdate<'_>,
        budget: &Budget,
    ) -> Result<Vec<AnyAnswer>, Refusal> {
        if update.is_one_sheet {
            self.cache.start_batch();
        }
        let answers = compute_missing(update.rolls, update.known_answers, budget, |roll| {
            self.answer(roll, update.shown, budget)
        });
        self.end_batch(update.rolls);
        answers
    }

    /// The step of one die by which the last roll was made from a neighbouring sum, if it was.
    pub(crate) fn last_step(&self) -> Option<DiceStep> {
        self.cache.last_step()
    }

    /// Computes one roll through the cache, which may make it from `shown` if that is one die away.
    fn answer(
        &mut self,
        roll: &Roll,
        shown: Option<&Answer>,
        budget: &Budget,
    ) -> Result<AnyAnswer> {
        let distribution = shown.map(|answer| &answer.distribution);
        (self.cache).start_from(distribution, shown.and_then(Answer::dice));
        let outcomes = roll.outcomes_with(&mut self.cache, budget)?;
        AnyAnswer::new(roll.clone(), outcomes, budget)
    }

    /// Frees the cached parts that are no part of `rolls`, and what an AnyDice program has kept.
    fn end_batch(&mut self, rolls: &[Roll]) {
        self.cache.end_batch();
        rolls.iter().for_each(Roll::forget_shared_work);
    }
}

/// Fills the gaps in `answers` with `compute`, and stops early if the budget cannot cover them all.
fn compute_missing(
    rolls: &[Roll],
    mut answers: Vec<Option<AnyAnswer>>,
    budget: &Budget,
    mut compute: impl FnMut(&Roll) -> Result<AnyAnswer>,
) -> Result<Vec<AnyAnswer>, Refusal> {
    // The rolls of a `for` cost about the same, except the first, which also computes the parts that
    // they share. Other rolls say nothing of each other's cost.
    let mut started_statements = FxHashSet::default();
    let (first_rolls, later_rolls): (Vec<_>, Vec<_>) = (0..rolls.len())
        .filter(|&index| answers[index].is_none())
        .partition(|&index| started_statements.insert(rolls[index].offset()));
    let refusal_of = |roll_index| move |error| Refusal { roll_index, error };
    for index in first_rolls {
        answers[index] = Some(compute(&rolls[index]).map_err(refusal_of(index))?);
    }
    let mut forecast = Forecast::new(Turns::Scattered, budget.spent());
    for (done, position) in (1..).zip(scattered(later_rolls.len())) {
        let index = later_rolls[position];
        answers[index] = Some(compute(&rolls[index]).map_err(refusal_of(index))?);
        let share_done = f64::from(done) / later_rolls.len() as f64;
        (forecast.check(share_done, budget)).map_err(refusal_of(index))?;
    }
    Ok(answers.into_iter().flatten().collect())
}
