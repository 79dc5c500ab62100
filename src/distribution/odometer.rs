//! The rolls of like dice that make one sum, in lexicographic order, like an odometer.

use super::LikeDice;
use crate::count::{self, Big};
use crate::distribution::DiceProblem;
use crate::error::Result;

/// Only dice of one face can be more than this within the memory limit.
const MOST_DICE: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// 1 3 6 and 3 1 6 are two rolls.
    Every,
    /// Each combination once, with its dice ascending.
    Ascending,
}

/// One roll that makes the sum. It moves only among such rolls, and never visits another.
#[derive(Clone, Debug)]
pub(crate) struct Odometer {
    /// How far above the lowest face each die is.
    pips: Vec<i64>,
    most_pips: i64,
    lowest: i64,
    order: Order,
}

impl Odometer {
    /// The first roll, or `None` if the dice cannot make the sum.
    pub(crate) fn first(dice: LikeDice, sum: i64, order: Order) -> Result<Option<Self>> {
        if dice.dice > MOST_DICE {
            return Err(DiceProblem::TooManyToList(MOST_DICE).into());
        }
        let pips = i128::from(sum) - dice.least_sum();
        if !(0..=i128::from(dice.dice) * i128::from(dice.faces - 1)).contains(&pips) {
            return Ok(None);
        }
        let mut ways = Self {
            pips: vec![0; dice.dice as usize],
            most_pips: dice.faces as i64 - 1,
            lowest: dice.lowest,
            order,
        };
        ways.fill(0, pips as i64, 1);
        Ok(Some(ways))
    }

    pub(crate) fn faces(&self) -> impl ExactSizeIterator<Item = i64> {
        self.pips.iter().map(|pips| pips + self.lowest)
    }

    /// Each stretch of equal dice: the face, and how many show it.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (i64, usize)> {
        self.pips
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0] + self.lowest, run.len()))
    }

    /// In how many orders the dice of an ascending roll can fall.
    pub(crate) fn orders(&self) -> Big {
        let mut placed = 0;
        let choices = self.runs().map(|(_, dice)| {
            placed += dice as u64;
            count::binomial(placed, dice as u64)
        });
        choices.product()
    }

    /// Moves to the next roll, or stays and returns false if this is the last.
    pub(crate) fn advance(&mut self) -> bool {
        self.turn(1)
    }

    pub(crate) fn retreat(&mut self) -> bool {
        self.turn(-1)
    }

    /// Turns the rightmost die that can turn, and resets those after it.
    fn turn(&mut self, direction: i64) -> bool {
        let mut left = 0;
        for position in (0..self.pips.len()).rev() {
            left += self.pips[position];
            let turned = self.pips[position] + direction;
            let (least, most) = self.choices(position, left);
            if (least..=most).contains(&turned) {
                self.pips[position] = turned;
                self.fill(position + 1, left - turned, direction);
                return true;
            }
        }
        false
    }

    /// Shares out `left` pips from a position on, as the first roll in this direction has them.
    fn fill(&mut self, start: usize, mut left: i64, direction: i64) {
        for position in start..self.pips.len() {
            let (least, most) = self.choices(position, left);
            self.pips[position] = if direction > 0 { least } else { most };
            left -= self.pips[position];
        }
    }

    /// The pruning: the least and most pips of a die with which the dice after it can still make `left`.
    fn choices(&self, position: usize, left: i64) -> (i64, i64) {
        let after = (self.pips.len() - position - 1) as i64;
        let least = left.saturating_sub(after.saturating_mul(self.most_pips));
        match self.order {
            Order::Every => (least.max(0), left.min(self.most_pips)),
            Order::Ascending => {
                let previous = position
                    .checked_sub(1)
                    .map_or(0, |previous| self.pips[previous]);
                (
                    least.max(previous),
                    (left / (after + 1)).min(self.most_pips),
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_just_the_rolls_that_make_the_sum_in_both_directions() {
        let dice = LikeDice {
            dice: 4,
            faces: 5,
            lowest: -1,
        };
        let all: Vec<Vec<i64>> = (0..625)
            .map(|code| [125, 25, 5, 1].map(|unit| code / unit % 5 - 1).to_vec())
            .collect();
        for (sum, order) in (-5..=13).flat_map(|sum| [(sum, Order::Every), (sum, Order::Ascending)])
        {
            let making: Vec<_> = all
                .iter()
                .filter(|roll| roll.iter().sum::<i64>() == sum)
                .collect();
            let expected: Vec<_> = making
                .iter()
                .filter(|roll| order == Order::Every || roll.is_sorted())
                .collect();
            let Some(mut ways) = Odometer::first(dice, sum, order).unwrap() else {
                assert!(expected.is_empty());
                continue;
            };
            let mut orders = Big::ZERO;
            for (index, roll) in expected.iter().enumerate() {
                assert_eq!(ways.faces().collect::<Vec<_>>(), ***roll);
                orders += ways.orders();
                assert_eq!(ways.advance(), index + 1 < expected.len());
            }
            assert!(order == Order::Every || orders == making.len().into());
            for (index, roll) in expected.iter().enumerate().rev() {
                assert_eq!(ways.faces().collect::<Vec<_>>(), ***roll);
                assert_eq!(ways.retreat(), index > 0);
            }
        }
    }
}
