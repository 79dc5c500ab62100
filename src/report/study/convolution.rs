//! How the ways of a sum follow from those of one die fewer.

use std::ops::Range;

use crate::budget::Budget;
use crate::count::Big;
use crate::distribution::bounds::Bounds;
use crate::distribution::{DiceSum, Distribution, ListedDice, sums};
use crate::error::Result;
use crate::report::chart::Extent;
use crate::report::numbers;

pub(crate) struct Convolution {
    /// The dice with the last one. There is at least that.
    pub(crate) dice: ListedDice,
    pub(crate) one_die_fewer: Distribution,
    /// The extent of `one_die_fewer`.
    pub(crate) extent: Extent,
}

/// A sum of one die fewer, and the face of the last die that takes it to the wanted sum.
pub(crate) struct Source {
    pub(crate) sum: i64,
    pub(crate) ways: Big,
    pub(crate) face: i64,
    pub(crate) weight: u64,
}

impl Convolution {
    /// Removes one of `dice` from `sum`, which is their exact distribution.
    pub(crate) fn new(dice: &ListedDice, sum: &Distribution, budget: &Budget) -> Result<Self> {
        let one_die_fewer: Distribution = match dice.as_like_dice() {
            Some(like) if sum.table().cumulative().shape().is_some() => {
                let fewer = DiceSum::from_counts(like, sum.table())?.remove_die(budget)?;
                fewer.distribution().clone()
            }
            _ => sums::without_die(sum.table(), &dice.faces, budget)?.into(),
        };
        Ok(Self {
            dice: dice.clone(),
            extent: Extent::of_table(one_die_fewer.table()),
            one_die_fewer,
        })
    }

    /// The indices in the table of one die fewer from which `faces` lead to `sum`.
    fn reaching(&self, faces: Bounds, sum: i64) -> Range<usize> {
        self.one_die_fewer.table().indices(Bounds {
            low: sum - faces.high,
            high: sum - faces.low,
        })
    }

    /// The window: the indices from the first source of `sum` to its last. A die with gaps between
    /// its faces skips some of them.
    pub(crate) fn window(&self, sum: i64) -> Range<usize> {
        let mut runs = self.runs(sum).filter(|run| !run.is_empty());
        let first = runs.next().unwrap_or_default();
        first.start..runs.next_back().map_or(first.end, |last| last.end)
    }

    /// The indices of the sources of `sum`, in ascending runs.
    fn runs(&self, sum: i64) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let ranges = self.dice.faces.ranges().iter().rev();
        ranges.map(move |range| self.reaching(range.bounds(), sum))
    }

    /// Whether one of these `sums` of one die fewer is a source of `sum`.
    pub(crate) fn has_source_within(&self, sums: Bounds, sum: i64) -> bool {
        let within = self.one_die_fewer.table().indices(sums);
        self.runs(sum)
            .any(|run| run.start.max(within.start) < run.end.min(within.end))
    }

    /// The sum at `index` in the table of one die fewer, as a source of `sum`. Its weight is 0 if
    /// it is none.
    pub(crate) fn source(&self, index: usize, sum: i64) -> Source {
        let table = self.one_die_fewer.table();
        let face = sum - table.value(index);
        Source {
            sum: table.value(index),
            ways: table.ways_at(index),
            face,
            weight: self.dice.faces.weight_of(face),
        }
    }

    /// The ways of the sources of `sum` as an addition, such as `3×2 + 3 + 4`. It has at most
    /// `terms_per_end` from each end.
    pub(crate) fn terms(&self, sum: i64, terms_per_end: usize, max_digits: usize) -> String {
        let term = |index| {
            let Source { ways, weight, .. } = self.source(index, sum);
            let ways = numbers::count_text(&ways, max_digits);
            match weight {
                1 => ways,
                _ => format!("{weight}×{ways}"),
            }
        };
        let join = |indices: Vec<usize>| Vec::from_iter(indices.into_iter().map(term)).join(" + ");
        let count: usize = self.runs(sum).map(|run| run.len()).sum();
        let indices = || self.runs(sum).flatten();
        if count <= 2 * terms_per_end {
            return join(indices().collect());
        }
        let first = join(indices().take(terms_per_end).collect());
        let mut last = Vec::from_iter(indices().rev().take(terms_per_end));
        last.reverse();
        format!("{first} + … + {} ({count} counts)", join(last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    #[test]
    fn the_sources_of_each_sum_add_up_to_its_ways() {
        for roll in [
            "d6",
            "3d6",
            "3d{1..5, 6:3}",
            "4d{-2, 0:2, 7}",
            "3d{2, 4, 6}",
        ] {
            let answer = answer(roll);
            let dice = answer.dice().unwrap();
            let budget = Budget::default();
            let convolution = Convolution::new(dice, &answer.distribution, &budget).unwrap();
            for (sum, ways) in answer.distribution.table().entries() {
                let product = |term: &str| -> Big {
                    term.split('×')
                        .map(|it| it.parse::<Big>().unwrap())
                        .product()
                };
                let terms = convolution.terms(sum, 9, 9);
                assert_eq!(
                    terms.split(" + ").map(product).sum::<Big>(),
                    ways,
                    "{roll}: {sum}"
                );

                let sources = convolution
                    .window(sum)
                    .map(|index| convolution.source(index, sum));
                assert_eq!(sources.map(|it| it.ways * it.weight).sum::<Big>(), ways);
            }
        }
    }
}
