//! How the spread grows from one die to many: a strip for each number of dice, on one axis.

use std::ops::Range;

use crate::budget::Budget;
use crate::count::{self, Big, Fraction, Signed};
use crate::distribution::bounds::Bounds;
use crate::distribution::statistics::Moments;
use crate::distribution::sums::huge;
use crate::distribution::table::Table;
use crate::distribution::{DiceSum, Distribution, ListedDice, die, sums};
use crate::error::Result;
use crate::report::chart::{Bulk, round_numbers_in};
use crate::report::numbers;

const MAX_STRIPS: u64 = 12;
/// Heights are rounded to one part in this many.
const HEIGHT_STEPS: f64 = 1e6;

/// What the strips show of their dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Measure {
    #[default]
    Sum,
    Average,
}

pub(crate) struct Spread {
    dice: ListedDice,
    /// The moments of one die.
    moments: Moments,
    /// Each number of dice that has a strip, ascending from 1, with the table of their sum.
    strips: Vec<(u64, Table)>,
    /// The least range that holds the bulk of every sum.
    sums: Bounds,
}

impl Measure {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sum => "Sum",
            Self::Average => "Average",
        }
    }
}

impl Spread {
    /// The strips up to `dice`, of which there is at least one. `sum` is their distribution.
    pub(crate) fn new(dice: &ListedDice, sum: &Distribution, budget: &Budget) -> Result<Self> {
        let die = match dice.with_count(1).as_like_dice() {
            Some(like) => DiceSum::of(like, budget)?.distribution().clone(),
            None => die::with_faces(dice.faces.ranges(), budget)?.into(),
        };
        let strip = |count| -> Result<(u64, Table)> {
            let known = if count == dice.count {
                Some(sum.clone())
            } else if huge::is_to_be_rounded(count, || sum.is_rounded()) {
                huge::rounded_sum(&die, count, budget)?
            } else {
                None
            };
            match known {
                Some(sum) => Ok((count, sum.table().clone())),
                None => Ok((count, sums::repeated(die.table(), count, budget)?)),
            }
        };
        let strips: Vec<_> = counts_up_to(dice.count).map(strip).collect::<Result<_>>()?;
        let bulks = strips.iter().map(|(_, table)| Bulk::of(table).sums);
        Ok(Self {
            dice: dice.clone(),
            moments: die.moments_within(budget)?,
            sums: bulks.fold(dice.faces.bounds(), Bounds::hull),
            strips,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.strips.len()
    }

    /// The number of dice in a strip.
    pub(crate) fn count(&self, strip: usize) -> u64 {
        self.strips[strip].0
    }

    fn moments_of(&self, strip: usize, measure: Measure) -> Moments {
        let Moments { mean, variance } = &self.moments;
        let count = self.count(strip);
        let scaled = |it: &Fraction, factor: u64, divisor: u64| {
            Fraction::new(&it.numerator * factor, &it.denominator * divisor)
        };
        let (mean, variance) = match measure {
            Measure::Sum => (scaled(mean, count, 1), scaled(variance, count, 1)),
            Measure::Average => (mean.clone(), scaled(variance, 1, count)),
        };
        Moments { mean, variance }
    }

    /// The mean and the standard deviation of a strip, to two decimals.
    pub(crate) fn figures(&self, strip: usize, measure: Measure) -> [String; 2] {
        let Moments { mean, variance } = self.moments_of(strip, measure);
        [numbers::decimal(&mean), numbers::square_root(&variance)]
            .map(|figure| numbers::with_two_decimals(&figure))
    }

    /// The rule for the standard deviation of n dice, as `sd = 1.71 × √n`.
    pub(crate) fn rule(&self, measure: Measure) -> String {
        let operator = match measure {
            Measure::Sum => '×',
            Measure::Average => '/',
        };
        format!(
            "sd = {} {operator} √n",
            numbers::square_root(&self.moments.variance)
        )
    }

    /// The whole numbers on the axis.
    fn values(&self, measure: Measure) -> Bounds {
        match measure {
            Measure::Sum => self.sums,
            Measure::Average => self.dice.faces.bounds(),
        }
    }

    /// The length of the axis. It reaches half a step beyond its values.
    fn length(&self, measure: Measure) -> f64 {
        let Bounds { low, high } = self.values(measure);
        (high - low + self.dice.faces.step()) as f64
    }

    /// The round numbers of the axis, each with its place as a share of the length. `label_share`
    /// gives the share that a label of a given length needs.
    pub(crate) fn ticks(
        &self,
        measure: Measure,
        label_share: impl Fn(usize) -> f64,
    ) -> Vec<(f64, String)> {
        let (values, length) = (self.values(measure), self.length(measure));
        let half_step = self.dice.faces.step() as f64 / 2.0;
        let ticks = round_numbers_in(values, length * label_share(numbers::max_width(values)));
        let tick = |value: i64| {
            (
                ((value - values.low) as f64 + half_step) / length,
                value.to_string(),
            )
        };
        ticks.into_iter().map(tick).collect()
    }

    /// The height of a strip in each of `columns` equal parts of the axis. The highest is 1.
    ///
    /// Each sum's chance is spread over half a step on either side of it. So the sums and the
    /// averages of any number of dice share the axis, though their steps differ.
    pub(crate) fn heights(&self, strip: usize, measure: Measure, columns: usize) -> Vec<f64> {
        let (count, table) = &self.strips[strip];
        let scale = match measure {
            Measure::Sum => 1,
            Measure::Average => *count as i64,
        };
        let step = self.dice.faces.step();
        // Places are counted in steps from the left edge of the least sum, to keep floats small.
        let least = table.value(0);
        let start = (self.values(measure).low * scale - least) as f64 / step as f64;
        let start = start + (1 - scale) as f64 / 2.0;
        let length = self.length(measure) * scale as f64 / step as f64;
        let column_width = length / columns as f64;
        let end = ((table.value(table.len() - 1) - least) / step + 1) as f64;
        let place_of = |edge: usize| (start + column_width * edge as f64).clamp(0.0, end);
        let chance_before = |edge: usize| {
            let place = place_of(edge);
            let sum = least.saturating_add((place as i64).saturating_mul(step));
            let chance_below = |sum: i64| {
                let ways: Big = table.ways_in(0..table.count_below(sum));
                count::ratio_to_f64(&ways, table.ways())
            };
            let below = chance_below(sum);
            below + (chance_below(sum.saturating_add(1)) - below) * place.fract()
        };
        let edges = Vec::from_iter((0..=columns).map(chance_before));
        let chances = (0..columns).map(|column| {
            let chance = edges[column + 1] - edges[column];
            // A narrow column at the strip's end is in it or not. A lower bar would be a notch.
            match (place_of(column + 1) - place_of(column)) / column_width {
                _ if column_width > 1.0 => chance,
                covered if covered > 0.499 => chance / covered,
                _ => 0.0,
            }
        });
        let highest = chances.clone().fold(f64::MIN_POSITIVE, f64::max);
        // Equal chances must come out equal, or a symmetric strip would be drawn lopsided.
        let share = |chance: f64| (chance / highest * HEIGHT_STEPS).round() / HEIGHT_STEPS;
        chances.map(share).collect()
    }

    /// The part of the axis from a strip's mean less its standard deviation to its mean plus that,
    /// as shares of the length.
    pub(crate) fn within_deviation(&self, strip: usize, measure: Measure) -> Range<f64> {
        let Moments { mean, variance } = self.moments_of(strip, measure);
        let above_low =
            &mean.numerator - Signed::from(self.values(measure).low) * &mean.denominator;
        let half_step = self.dice.faces.step() as f64 / 2.0;
        let middle = Fraction::new(above_low, mean.denominator).to_f64() + half_step;
        let (deviation, length) = (variance.to_f64().sqrt(), self.length(measure));
        (middle - deviation) / length..(middle + deviation) / length
    }
}

/// The numbers of dice that get a strip, from 1 to `most`. If those are too many, their square
/// roots are evenly spaced, and so the spread grows by the same amount from strip to strip.
fn counts_up_to(most: u64) -> impl Iterator<Item = u64> {
    let strips = most.min(MAX_STRIPS);
    let root_step = ((most as f64).sqrt() - 1.0) / (strips - 1).max(1) as f64;
    (1..=strips).map(move |strip| {
        let root = 1.0 + root_step * (strip - 1) as f64;
        ((root * root).round() as u64).clamp(strip, most - (strips - strip))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::answer;

    fn spread(roll: &str) -> Spread {
        let answer = answer(roll);
        Spread::new(
            answer.dice().unwrap(),
            &answer.distribution,
            &Budget::default(),
        )
        .unwrap()
    }

    #[test]
    fn the_strips_ascend_from_one_die_to_all() {
        assert_eq!(Vec::from_iter(counts_up_to(12)), Vec::from_iter(1..=12));
        assert!(counts_up_to(144).eq((1..=12).map(|root| root * root)));
        for most in 1..500 {
            let counts = Vec::from_iter(counts_up_to(most));
            assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
            assert_eq!([counts[0], counts[counts.len() - 1]], [1, most]);
        }
    }

    #[test]
    fn the_figures_are_those_of_each_sum_on_its_own() {
        let spread = spread("9d{1..5, 6:3}");
        for strip in 0..spread.len() {
            let alone = answer(&format!("{}d{{1..5, 6:3}}", strip + 1));
            let expected = [&alone.mean, &alone.deviation].map(|it| numbers::with_two_decimals(it));
            assert_eq!(spread.figures(strip, Measure::Sum), expected);
        }
        let spread = self::spread("4d6");
        assert_eq!(spread.figures(3, Measure::Average), ["3.50", "0.85"]);
        let Range { start, end } = spread.within_deviation(3, Measure::Average);
        assert_eq!(
            [start, end].map(|share| (600.0 * share).round()),
            [215.0, 385.0]
        );
        assert_eq!(spread.rule(Measure::Average), "sd = 1.71 / √n");
    }

    #[test]
    fn a_fair_die_is_level_at_any_width() {
        for columns in 24..200 {
            let heights = spread("4d6").heights(0, Measure::Sum, columns);
            assert!(
                heights.iter().all(|it| [0.0, 1.0].contains(it)),
                "{columns}"
            );
        }
    }

    #[test]
    fn a_column_for_each_sum_or_average_has_its_ways() {
        let ways = |heights: Vec<f64>| Vec::from_iter(heights.iter().map(|it| (it * 3.0).round()));
        for roll in ["2d3", "2d{-20, -10, 0}"] {
            let averages = spread(roll).heights(1, Measure::Average, 12);
            assert_eq!(
                ways(averages),
                [0., 1., 1., 2., 2., 3., 3., 2., 2., 1., 1., 0.]
            );
        }
        let spread = spread("2d3");
        assert_eq!(
            ways(spread.heights(0, Measure::Sum, 6)),
            [3., 3., 3., 0., 0., 0.]
        );
        assert_eq!(
            ways(spread.heights(1, Measure::Sum, 6)),
            [0., 1., 2., 3., 2., 1.]
        );
    }
}
