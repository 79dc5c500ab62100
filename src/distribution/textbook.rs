//! Three slow and plain ways to count the sums of like dice. They share nothing with the fast one.
//!
//! Each counts with faces from 0, so that a sum is its own index; the lowest face only shifts it.

use super::cumulative::DiceShape;
use super::odometer::{Odometer, Order};
use super::table::Table;
use super::{DiceProblem, Distribution, LikeDice, ListedDice};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::error::Result;

/// The most dice for the recursion, since more could overflow the stack. This only stops one-faced
/// dice: so many other dice would already have passed the work limit.
const MAX_RECURSION_DEPTH: u64 = 1_000;
const RECURSION_STEP_COST: f64 = 6.0;
const ODOMETER_STEP_COST: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Recursion,
    TwoArrays,
    Odometer,
}

impl Method {
    /// The distribution of the sum of these dice, unless this method would take too long.
    pub(crate) fn count(self, dice: LikeDice, budget: &Budget) -> Result<Distribution> {
        let shape = dice.shape();
        let log10_steps = self.log10_steps(shape);
        if !budget.can_afford(10f64.powf(log10_steps) * self.step_cost(shape)) {
            return Err(DiceProblem::TooManySteps { log10: log10_steps }.into());
        }
        let _lease = budget.lease(two_arrays_bytes(shape))?;
        let counts = match self {
            Self::Recursion => by_recursion(shape, budget)?,
            Self::TwoArrays => with_two_arrays(shape, budget)?,
            Self::Odometer => by_odometer(shape, budget)?,
        };
        let entries = (0..).zip(counts.iter().map(Big::as_words));
        let table = Table::from_ascending(entries, counts.len(), shape.total_width(), budget)?;
        Ok(table.stretched(1, dice.least_sum())?.into())
    }

    /// The base-10 logarithm of the number of steps, which may be too large for a float.
    fn log10_steps(self, shape: DiceShape) -> f64 {
        let dice = shape.dice as f64;
        let faces = shape.faces as f64;
        match self {
            // A step for each throw. One-faced dice have one throw, but take a step for each die.
            Self::Recursion | Self::Odometer => (dice * faces.log10()).max(dice.log10()),
            Self::TwoArrays => (dice * faces * (shape.sum_count() + 1.0) / 2.0).log10(),
        }
    }

    fn step_cost(self, shape: DiceShape) -> f64 {
        match self {
            // Each complete throw also pays its share of the calls that led to it.
            Self::Recursion => RECURSION_STEP_COST * (1.0 + 2.0 / shape.faces as f64),
            Self::TwoArrays => addition_cost(shape),
            Self::Odometer => ODOMETER_STEP_COST,
        }
    }
}

fn addition_cost(shape: DiceShape) -> f64 {
    15.0 + shape.total_width()
}

/// The memory of two arrays with a count for each sum. No method needs more.
fn two_arrays_bytes(shape: DiceShape) -> f64 {
    let digit_bytes = shape.total_width() * size_of::<count::Word>() as f64;
    2.0 * shape.sum_count() * (size_of::<Big>() as f64 + digit_bytes)
}

/// Splits off one die, recurses on the rest, and counts each complete throw.
fn by_recursion(shape: DiceShape, budget: &Budget) -> Result<Vec<Big>> {
    fn throw(
        dice: u64,
        faces: usize,
        sum_so_far: usize,
        counts: &mut [u64],
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(RECURSION_STEP_COST)?;
        if dice == 0 {
            counts[sum_so_far] += 1;
            return Ok(());
        }
        for face in 0..faces {
            throw(dice - 1, faces, sum_so_far + face, counts, budget)?;
        }
        Ok(())
    }

    if shape.dice > MAX_RECURSION_DEPTH {
        return Err(DiceProblem::RecursionTooDeep(MAX_RECURSION_DEPTH).into());
    }
    let mut counts = vec![0; shape.sum_count() as usize];
    throw(shape.dice, shape.faces as usize, 0, &mut counts, budget)?;
    Ok(counts.into_iter().map(Big::from).collect())
}

/// Adds one die at a time, from one array into the other: each new count sums `faces` old ones.
fn with_two_arrays(shape: DiceShape, budget: &Budget) -> Result<Vec<Big>> {
    let faces = shape.faces as usize;
    let addition_cost = addition_cost(shape);
    let mut current = vec![Big::ONE];
    let mut next = Vec::new();
    for _ in 0..shape.dice {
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

/// Steps through the throws that make each sum, in order, and counts them.
fn by_odometer(shape: DiceShape, budget: &Budget) -> Result<Vec<Big>> {
    let dice = &ListedDice::from(LikeDice {
        dice: shape.dice,
        faces: shape.faces,
        lowest: 0,
    });
    let count_rolls = |sum: usize| {
        let Some(mut odometer) = Odometer::first(dice, sum as i64, Order::Every)? else {
            return Ok(Big::ZERO);
        };
        let mut rolls = 0u64;
        loop {
            budget.spend(ODOMETER_STEP_COST)?;
            rolls += 1;
            if !odometer.advance() {
                return Ok(rolls.into());
            }
        }
    };
    (0..shape.sum_count() as usize).map(count_rolls).collect()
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
            let fast = DiceSum::of(dice, &budget).unwrap();
            let expected = entries(fast.distribution().table());
            for method in [Method::Recursion, Method::TwoArrays, Method::Odometer] {
                let slow = method.count(dice, &budget).unwrap();
                assert_eq!(entries(slow.table()), expected, "{method:?} {dice:?}");
            }
        }
    }
}
