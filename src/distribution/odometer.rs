//! Lists the throws of like dice that make one sum, sorted by the first die, then the second, and
//! so on, like the readings of an odometer.

use std::ops::RangeInclusive;

use super::{DiceProblem, LikeDice};
use crate::count::{self, Big};
use crate::error::Result;

/// The most dice in a listed throw. This only stops one-faced dice: the table of so many other dice
/// would already have passed the memory limit.
const MAX_DICE: u64 = 1_000_000;

/// Which throws are listed, of those that are permutations of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// All of them: 1 3 6 and 3 1 6 are two throws.
    Every,
    /// Only the one whose dice ascend.
    Ascending,
}

#[derive(Clone, Copy)]
enum TurnDirection {
    Forwards,
    Backwards,
}

/// A cursor over the throws that make one sum. It never visits a throw with another sum.
#[derive(Clone, Debug)]
pub(crate) struct Odometer {
    /// How far above the lowest face each die is.
    pips: Vec<i64>,
    /// The pips of the highest face.
    max_pips: i64,
    lowest: i64,
    order: Order,
}

impl Odometer {
    /// A cursor at the first throw, or `None` if `dice` cannot make `sum`.
    pub(crate) fn first(dice: LikeDice, sum: i64, order: Order) -> Result<Option<Self>> {
        if dice.dice > MAX_DICE {
            return Err(DiceProblem::TooManyToList(MAX_DICE).into());
        }
        let pips = i128::from(sum) - dice.least_sum();
        let max_total_pips = i128::from(dice.dice) * i128::from(dice.faces - 1);
        if !(0..=max_total_pips).contains(&pips) {
            return Ok(None);
        }
        let mut odometer = Self {
            pips: vec![0; dice.dice as usize],
            max_pips: dice.faces as i64 - 1,
            lowest: dice.lowest,
            order,
        };
        odometer.fill(0, pips as i64, TurnDirection::Forwards);
        Ok(Some(odometer))
    }

    pub(crate) fn faces(&self) -> impl ExactSizeIterator<Item = i64> {
        self.pips.iter().map(|pips| pips + self.lowest)
    }

    /// Each run of equal dice: the face, and how many show it.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (i64, usize)> {
        self.pips
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0] + self.lowest, run.len()))
    }

    /// How many different permutations an ascending throw has: a multinomial coefficient.
    pub(crate) fn orders(&self) -> Big {
        let mut orders = Big::ONE;
        let mut placed = 0;
        for (_, dice) in self.runs() {
            placed += dice as u64;
            orders *= count::binomial(placed, dice as u64);
        }
        orders
    }

    /// Moves to the next throw, or stays and returns false if this is the last.
    pub(crate) fn advance(&mut self) -> bool {
        self.turn(TurnDirection::Forwards)
    }

    /// Moves to the previous throw, or stays and returns false if this is the first.
    pub(crate) fn retreat(&mut self) -> bool {
        self.turn(TurnDirection::Backwards)
    }

    /// Moves the rightmost die that can move one pip up (forwards) or down (backwards), and refills
    /// the dice after it to keep the sum. Returns whether any die could move.
    fn turn(&mut self, direction: TurnDirection) -> bool {
        let change = match direction {
            TurnDirection::Forwards => 1,
            TurnDirection::Backwards => -1,
        };
        let mut remaining = 0;
        for position in (0..self.pips.len()).rev() {
            remaining += self.pips[position];
            let turned = self.pips[position] + change;
            if self.choices(position, remaining).contains(&turned) {
                self.pips[position] = turned;
                self.fill(position + 1, remaining - turned, direction);
                return true;
            }
        }
        false
    }

    /// Gives the dice from `start` on the first arrangement (forwards) or the last (backwards)
    /// whose pips add up to `remaining`.
    fn fill(&mut self, start: usize, mut remaining: i64, direction: TurnDirection) {
        for position in start..self.pips.len() {
            let choices = self.choices(position, remaining);
            self.pips[position] = match direction {
                TurnDirection::Forwards => *choices.start(),
                TurnDirection::Backwards => *choices.end(),
            };
            remaining -= self.pips[position];
        }
    }

    /// The pips that a die may have, if it and the dice after it must add up to `remaining`.
    fn choices(&self, position: usize, remaining: i64) -> RangeInclusive<i64> {
        let dice_after = (self.pips.len() - position - 1) as i64;
        let needed = remaining.saturating_sub(dice_after.saturating_mul(self.max_pips));
        match self.order {
            Order::Every => needed.max(0)..=remaining.min(self.max_pips),
            Order::Ascending => {
                let previous = self.pips[..position].last().copied().unwrap_or(0);
                // No later die may have fewer pips, so this die has at most an equal share.
                let equal_share = remaining / (dice_after + 1);
                needed.max(previous)..=equal_share.min(self.max_pips)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DICE: LikeDice = LikeDice {
        dice: 4,
        faces: 5,
        lowest: -1,
    };

    /// The rolls of `DICE` that make a sum, in lexicographic order, by brute force.
    fn rolls_making(sum: i64) -> Vec<[i64; 4]> {
        let all = (0..625).map(|code| [125, 25, 5, 1].map(|unit| code / unit % 5 - 1));
        all.filter(|roll| roll.iter().sum::<i64>() == sum).collect()
    }

    fn assert_lists_the_rolls_making(sum: i64, order: Order) {
        let mut expected = rolls_making(sum);
        let roll_count = expected.len();
        if order == Order::Ascending {
            expected.retain(|roll| roll.is_sorted());
        }
        let Some(mut odometer) = Odometer::first(DICE, sum, order).unwrap() else {
            assert!(expected.is_empty());
            return;
        };
        let mut orders = Big::ZERO;
        for (index, roll) in expected.iter().enumerate() {
            assert_eq!(odometer.faces().collect::<Vec<_>>(), roll);
            orders += odometer.orders();
            assert_eq!(odometer.advance(), index + 1 < expected.len());
        }
        if order == Order::Ascending {
            assert_eq!(orders, roll_count.into());
        }
        for (index, roll) in expected.iter().enumerate().rev() {
            assert_eq!(odometer.faces().collect::<Vec<_>>(), roll);
            assert_eq!(odometer.retreat(), index > 0);
        }
    }

    #[test]
    fn lists_just_the_rolls_that_make_the_sum_in_both_directions() {
        for sum in -5..=13 {
            assert_lists_the_rolls_making(sum, Order::Every);
            assert_lists_the_rolls_making(sum, Order::Ascending);
        }
    }
}
