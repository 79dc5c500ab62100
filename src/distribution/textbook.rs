//! Three slow and plain ways to count the sums of like dice. They share nothing with the fast one.
//!
//! Each counts with faces from 0, so that a sum is its own index; the lowest face only shifts it.

use super::cumulative::DiceShape;
use super::odometer::{Odometer, Order};
use super::table::Table;
use super::{Distribution, LikeDice};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::DiceProblem;
use crate::error::Result;

/// Only dice of one face can be this many within the work limit, and they would fill the stack.
const DEEPEST_RECURSION: u64 = 1_000;
const RECURSION_STEP_COST: f64 = 6.0;
const ODOMETER_STEP_COST: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Recursion,
    TwoArrays,
    Odometer,
}

impl Method {
    pub(crate) fn count(self, dice: LikeDice, budget: &Budget) -> Result<Distribution> {
        let shape = dice.shape();
        let sums = shape.dice as f64 * (shape.faces - 1) as f64 + 1.0;
        let width = (shape.dice as f64 * (shape.faces as f64).log2()
            / f64::from(count::Word::BITS))
        .floor()
            + 1.0;
        let addition_cost = 15.0 + width;
        let log10_rolls = shape.dice as f64 * (shape.faces as f64).log10();
        let log10_steps = log10_rolls.max((shape.dice as f64).log10());
        let (log10_steps, step_cost) = match self {
            Self::Recursion => (
                log10_steps,
                RECURSION_STEP_COST * (1.0 + 2.0 / shape.faces as f64),
            ),
            Self::TwoArrays => (
                (shape.dice as f64 * shape.faces as f64 * (sums + 1.0) / 2.0).log10(),
                addition_cost,
            ),
            Self::Odometer => (log10_steps, ODOMETER_STEP_COST),
        };
        if !budget.can_afford(10f64.powf(log10_steps) * step_cost) {
            return Err(DiceProblem::TooManySteps { log10: log10_steps }.into());
        }
        let _lease = budget.lease(
            2.0 * sums * (size_of::<Big>() as f64 + width * size_of::<count::Word>() as f64),
        )?;
        let counts = match self {
            Self::Recursion => by_recursion(shape, budget)?,
            Self::TwoArrays => with_two_arrays(shape, addition_cost, budget)?,
            Self::Odometer => by_odometer(shape, budget)?,
        };
        let table = Table::from_ascending(
            (0..).zip(counts.iter().map(Big::as_words)),
            counts.len(),
            width,
            budget,
        )?;
        Ok(table.stretched(1, dice.least_sum())?.into())
    }
}

fn highest_sum(DiceShape { dice, faces }: DiceShape) -> usize {
    (dice * (faces - 1)) as usize
}

/// Splits off one die, recurses on the rest, and tallies each complete roll.
fn by_recursion(shape: DiceShape, budget: &Budget) -> Result<Vec<Big>> {
    fn throw(
        dice: u64,
        faces: usize,
        so_far: usize,
        tally: &mut [u64],
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(RECURSION_STEP_COST)?;
        if dice == 0 {
            tally[so_far] += 1;
            return Ok(());
        }
        (0..faces).try_for_each(|face| throw(dice - 1, faces, so_far + face, tally, budget))
    }

    if shape.dice > DEEPEST_RECURSION {
        return Err(DiceProblem::RecursionTooDeep(DEEPEST_RECURSION).into());
    }
    let mut tally = vec![0; highest_sum(shape) + 1];
    throw(shape.dice, shape.faces as usize, 0, &mut tally, budget)?;
    Ok(tally.into_iter().map(Big::from).collect())
}

/// A count for n dice is the sum of f counts for n − 1. The two arrays swap roles for each die.
fn with_two_arrays(
    DiceShape { dice, faces }: DiceShape,
    addition_cost: f64,
    budget: &Budget,
) -> Result<Vec<Big>> {
    let faces = faces as usize;
    let (mut current, mut next) = (vec![Big::ONE], Vec::new());
    for _ in 0..dice {
        next.clear();
        for sum in 0..current.len() + faces - 1 {
            let window = &current[(sum + 1).saturating_sub(faces)..current.len().min(sum + 1)];
            budget.spend(window.len() as f64 * addition_cost)?;
            next.push(window.iter().sum());
        }
        std::mem::swap(&mut current, &mut next);
    }
    Ok(current)
}

/// For each sum, steps through the rolls that make it, in order, and counts them.
fn by_odometer(shape: DiceShape, budget: &Budget) -> Result<Vec<Big>> {
    let dice = LikeDice {
        dice: shape.dice,
        faces: shape.faces,
        lowest: 0,
    };
    let count_rolls = |sum: usize| {
        let mut rolls = 0u64;
        let mut odometer = Odometer::first(dice, sum as i64, Order::Every)?;
        while let Some(current) = &mut odometer {
            budget.spend(ODOMETER_STEP_COST)?;
            rolls += 1;
            if !current.advance() {
                break;
            }
        }
        Ok(rolls.into())
    };
    (0..=highest_sum(shape)).map(count_rolls).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::distribution::DiceSum;
    use crate::testing::entries;

    #[test]
    fn the_three_methods_and_the_recurrence_agree() {
        let budget = Budget::default();
        for (dice, faces, lowest) in [
            (0, 6, 1),
            (1, 1, 1),
            (7, 1, -2),
            (1, 9, 0),
            (3, 6, 1),
            (5, 7, -3),
            (12, 2, 0),
            (3, 30, 5),
        ] {
            let dice = LikeDice {
                dice,
                faces,
                lowest,
            };
            let expected = entries(DiceSum::of(dice, &budget).unwrap().distribution().table());
            for method in [Method::Recursion, Method::TwoArrays, Method::Odometer] {
                assert_eq!(
                    entries(method.count(dice, &budget).unwrap().table()),
                    expected,
                    "{method:?} {dice:?}"
                );
            }
        }
    }
}
