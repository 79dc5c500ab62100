//! Lists the throws of listed dice that make one sum, sorted by the first die, then the second, and
//! so on, like the readings of an odometer.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::bounds::Bounds;
use super::value_set::ValueSet;
use super::{DiceProblem, FaceList, ListedDice};
use crate::count::{self, Big};
use crate::error::Result;

/// The most dice in a listed throw. This only stops one-faced dice: the table of so many other dice
/// would already have passed the memory limit.
const MAX_DICE: u64 = 1_000_000;
/// The most ranges in the sums of a [`Reach`], so that making one does not delay a frame.
const MAX_RANGES: usize = 200_000;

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

impl TurnDirection {
    fn first_of<T>(self, mut items: impl DoubleEndedIterator<Item = T>) -> Option<T> {
        match self {
            Self::Forwards => items.next(),
            Self::Backwards => items.next_back(),
        }
    }
}

/// A cursor over the throws that make one sum. It never visits a throw with another sum.
#[derive(Clone, Debug)]
pub(crate) struct Odometer {
    /// How many steps above the lowest face each die is.
    pips: Vec<i64>,
    /// The pips of the highest face.
    max_pips: i64,
    lowest: i64,
    step: i64,
    faces: FaceList,
    /// `None` if every number of pips up to the highest is a face.
    reach: Option<Rc<Reach>>,
    order: Order,
}

/// The pips that some dice can add up to, where there are gaps between their faces.
#[derive(Debug)]
struct Reach {
    /// The pips of each face, ascending.
    pips: Vec<i64>,
    /// By a number of dice, and then by the index of the lowest face that they may show.
    sums: Vec<Vec<ValueSet>>,
}

impl Reach {
    /// The sums of fewer dice than `count`, which have these `pips`.
    fn new(pips: Vec<i64>, count: u64) -> Result<Self> {
        let mut sums = vec![vec![ValueSet::new(vec![Bounds::point(0)]); pips.len()]];
        let mut range_count = pips.len();
        for fewer in 0..count.saturating_sub(1) as usize {
            let mut by_face: Vec<ValueSet> = Vec::new();
            for (index, &face) in pips.iter().enumerate().rev() {
                // Either some die shows this face, or all show higher ones.
                let with_face = sums[fewer][index].ranges().iter().map(|others| Bounds {
                    low: others.low.saturating_add(face),
                    high: others.high.saturating_add(face).min(Bounds::ANY.high),
                });
                let higher = by_face.last().map_or(&[][..], ValueSet::ranges);
                let reached = ValueSet::new(with_face.chain(higher.iter().copied()).collect());
                range_count += reached.ranges().len().max(1);
                if range_count > MAX_RANGES {
                    return Err(DiceProblem::TooManyGapsToList.into());
                }
                by_face.push(reached);
            }
            by_face.reverse();
            sums.push(by_face);
        }
        Ok(Self { pips, sums })
    }
}

impl Odometer {
    /// A cursor at the first throw, or `None` if `dice` cannot make `sum`.
    pub(crate) fn first(dice: &ListedDice, sum: i64, order: Order) -> Result<Option<Self>> {
        if dice.count > MAX_DICE {
            return Err(DiceProblem::TooManyToList(MAX_DICE).into());
        }
        let faces = &dice.faces;
        let (Bounds { low: lowest, high }, step) = (faces.bounds(), faces.step());
        let max_pips = (high - lowest) / step;
        let above_least = i128::from(sum) - dice.least_sum();
        let Ok(pips) = i64::try_from(above_least / i128::from(step)) else {
            return Ok(None);
        };
        let max_total_pips = max_pips.saturating_mul(dice.count as i64);
        if above_least % i128::from(step) != 0 || !(0..=max_total_pips).contains(&pips) {
            return Ok(None);
        }
        let reach = if !faces.has_gaps() {
            None
        } else if faces.len() <= MAX_RANGES as u64 {
            let pips = faces.iter().map(|(face, _)| (face - lowest) / step);
            Some(Rc::new(Reach::new(pips.collect(), dice.count)?))
        } else {
            return Err(DiceProblem::TooManyGapsToList.into());
        };
        let mut odometer = Self {
            pips: vec![0; dice.count as usize],
            max_pips,
            lowest,
            step,
            faces: faces.clone(),
            reach,
            order,
        };
        let is_possible = odometer.fill(0, pips, TurnDirection::Forwards);
        Ok(is_possible.then_some(odometer))
    }

    pub(crate) fn faces(&self) -> impl ExactSizeIterator<Item = i64> {
        self.pips.iter().map(|pips| pips * self.step + self.lowest)
    }

    /// Each run of equal dice: the face, and how many show it.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (i64, usize)> {
        self.pips
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0] * self.step + self.lowest, run.len()))
    }

    /// The ways of the throw in this order: the product of the weights of its faces.
    pub(crate) fn weight(&self) -> Big {
        let of_run = |(face, dice)| count::power(&self.faces.weight_of(face).into(), dice as u64);
        self.runs().map(of_run).product()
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

    /// Moves the rightmost die that can move to a higher face (forwards) or a lower one (backwards),
    /// and refills the dice after it to keep the sum. Returns whether any die could move.
    fn turn(&mut self, direction: TurnDirection) -> bool {
        let mut remaining = 0;
        for position in (0..self.pips.len()).rev() {
            let pips = self.pips[position];
            remaining += pips;
            let (least, most) = self.choices(position, remaining).into_inner();
            let further = match direction {
                TurnDirection::Forwards => pips + 1..=most,
                TurnDirection::Backwards => least..=pips - 1,
            };
            if let Some(turned) = self.first_face(further, position, remaining, direction) {
                self.pips[position] = turned;
                return self.fill(position + 1, remaining - turned, direction);
            }
        }
        false
    }

    /// Gives the dice from `start` on the first arrangement (forwards) or the last (backwards)
    /// whose pips add up to `remaining`. Returns whether there is one.
    fn fill(&mut self, start: usize, mut remaining: i64, direction: TurnDirection) -> bool {
        for position in start..self.pips.len() {
            let choices = self.choices(position, remaining);
            let Some(pips) = self.first_face(choices, position, remaining, direction) else {
                return false;
            };
            self.pips[position] = pips;
            remaining -= pips;
        }
        true
    }

    /// The first of `choices`, in this direction, that is a face and lets the dice after `position`
    /// make the rest of `remaining`.
    fn first_face(
        &self,
        choices: RangeInclusive<i64>,
        position: usize,
        remaining: i64,
        direction: TurnDirection,
    ) -> Option<i64> {
        let Some(reach) = &self.reach else {
            return direction.first_of(choices);
        };
        let sums_after = &reach.sums[self.pips.len() - position - 1];
        let start = reach.pips.partition_point(|pips| pips < choices.start());
        let end = reach.pips.partition_point(|pips| pips <= choices.end());
        let possible = (start..end).filter(|&index| {
            let lowest_after = match self.order {
                Order::Every => 0,
                Order::Ascending => index,
            };
            sums_after[lowest_after].contains(remaining - reach.pips[index])
        });
        direction.first_of(possible).map(|index| reach.pips[index])
    }

    /// Bounds on the pips that a die may have, if it and the dice after it must add up to `remaining`.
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
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_face_ranges, seeded};

    /// Every throw with its weight, in lexicographic order.
    fn all_throws(dice: &ListedDice) -> Vec<(Vec<i64>, u64)> {
        (0..dice.count).fold(vec![(Vec::new(), 1)], |throws, _| {
            let longer = throws.iter().flat_map(|(throw, ways)| {
                let faces = dice.faces.iter();
                faces.map(move |(face, weight)| ([throw, &[face][..]].concat(), ways * weight))
            });
            longer.collect()
        })
    }

    fn assert_lists_the_throws_making(dice: &ListedDice, sum: i64, order: Order) {
        let mut expected = all_throws(dice);
        expected.retain(|(throw, _)| throw.iter().sum::<i64>() == sum);
        let throw_count = expected.len();
        if order == Order::Ascending {
            expected.retain(|(throw, _)| throw.is_sorted());
        }
        let Some(mut odometer) = Odometer::first(dice, sum, order).unwrap() else {
            assert!(expected.is_empty());
            return;
        };
        assert!(!expected.is_empty());
        let mut orders = Big::ZERO;
        for (index, (throw, weight)) in expected.iter().enumerate() {
            assert_eq!(&Vec::from_iter(odometer.faces()), throw);
            assert_eq!(odometer.weight(), Big::from(*weight));
            orders += odometer.orders();
            assert_eq!(odometer.advance(), index + 1 < expected.len());
        }
        if order == Order::Ascending {
            assert_eq!(orders, throw_count.into());
        }
        for (index, (throw, _)) in expected.iter().enumerate().rev() {
            assert_eq!(&Vec::from_iter(odometer.faces()), throw);
            assert_eq!(odometer.retreat(), index > 0);
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn lists_just_the_throws_that_make_the_sum_in_both_directions(
            ranges in any_face_ranges(),
            count in 0..5i64,
        ) {
            let dice = ListedDice::new(count, &ranges).unwrap();
            let Bounds { low, high } = dice.faces.bounds();
            for sum in count * low - 1..=count * high + 1 {
                assert_lists_the_throws_making(&dice, sum, Order::Every);
                assert_lists_the_throws_making(&dice, sum, Order::Ascending);
            }
        }
    }
}
