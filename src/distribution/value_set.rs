//! A set of whole numbers, given as ranges.

use std::rc::Rc;

use super::bounds::Bounds;
use super::operator::{Comparison, FaceTest};

/// A set as ascending ranges that neither overlap nor touch. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ValueSet(Rc<[Bounds]>);

impl ValueSet {
    /// The union of `ranges`, which may overlap and come in any order. A backwards range is empty.
    pub(crate) fn new(mut ranges: Vec<Bounds>) -> Self {
        ranges.retain(|range| range.low <= range.high);
        ranges.sort_by_key(|range| range.low);
        let mut merged: Vec<Bounds> = Vec::new();
        for range in ranges {
            match merged.last_mut() {
                Some(last) if range.low <= last.high + 1 => *last = last.hull(range),
                _ => merged.push(range),
            }
        }
        Self(merged.into())
    }

    /// The set of all numbers that pass the test.
    pub(crate) fn passing(FaceTest { comparison, target }: FaceTest) -> Self {
        Self::new(match comparison {
            Comparison::Equal => vec![Bounds::point(target)],
            Comparison::NotEqual => vec![Bounds::at_most(target - 1), Bounds::at_least(target + 1)],
            Comparison::Less => vec![Bounds::at_most(target - 1)],
            Comparison::AtMost => vec![Bounds::at_most(target)],
            Comparison::Greater => vec![Bounds::at_least(target + 1)],
            Comparison::AtLeast => vec![Bounds::at_least(target)],
        })
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        self.holds(Bounds::point(value)).low == 1
    }

    /// The set of all the other numbers.
    #[cfg(feature = "screen")]
    pub(crate) fn complement(&self) -> Self {
        let lows = self.0.iter().map(|range| range.high + 1);
        let highs = self.0.iter().map(|range| range.low - 1);
        let ends = [Bounds::ANY.low]
            .into_iter()
            .chain(lows)
            .zip(highs.chain([Bounds::ANY.high]));
        Self::new(ends.map(|(low, high)| Bounds { low, high }).collect())
    }

    pub(crate) fn ranges(&self) -> &[Bounds] {
        &self.0
    }

    /// Bounds on the truth (1 or 0) of "the number is in the set", for any number within `value`:
    /// 1..=1 if all of them are, 0..=0 if none is, and otherwise 0..=1.
    pub(crate) fn holds(&self, value: Bounds) -> Bounds {
        let first_not_below = self.0.partition_point(|range| range.high < value.low);
        let nearest = self.0.get(first_not_below);
        Bounds {
            low: nearest.is_some_and(|range| range.contains(value)).into(),
            high: nearest.is_some_and(|range| range.overlaps(value)).into(),
        }
    }
}
