//! A table's column of one roll's chances, with enough digits to tell neighbouring rows apart.

use std::f64::consts::PI;

use super::{Answer, View, numbers};
use crate::count;
use crate::distribution::{Chance, Distribution};

const MAX_DECIMALS: f64 = 8.0;

#[derive(Clone, Copy)]
pub(crate) struct PercentColumn<'a> {
    distribution: &'a Distribution,
    pub(crate) view: View,
    decimals: u32,
}

impl<'a> PercentColumn<'a> {
    /// A column with enough decimals for the least expected difference between neighbouring rows.
    pub(crate) fn new(answer: &'a Answer, view: View) -> Self {
        let distribution = &answer.distribution;
        let table = distribution.table();
        let median = table.count_below(answer.median);
        let median_ways = table.ways_at(median);
        let log10_chance = count::log10_ratio(&median_ways, table.ways());
        let neighbours = [median.saturating_sub(1), (median + 1).min(table.len() - 1)];
        let is_flat = || neighbours.map(|index| table.ways_at(index) == median_ways) == [true; 2];
        let log10_difference = match view {
            // Neighbours differ least at the top of a bell. If that has the chance p, it is by πp³.
            View::Exactly if !is_flat() => PI.log10() + 3.0 * log10_chance,
            // Cumulative chances differ by p there, and by a tenth of it two deviations away.
            View::Exactly | View::AtLeast | View::AtMost => log10_chance - 1.0,
        };
        // No two chances differ by less than one way.
        let log10_least_difference = log10_difference.max(-distribution.log10_total());
        let decimals = (-log10_least_difference - 2.0 - 1e-9).ceil();
        Self {
            distribution,
            view,
            decimals: decimals.clamp(numbers::PERCENT_DECIMALS.into(), MAX_DECIMALS) as u32,
        }
    }

    /// The column for names or records. They have no order, so the usual decimals will do.
    pub(super) fn unordered(distribution: &'a Distribution) -> Self {
        Self {
            distribution,
            view: View::Exactly,
            decimals: numbers::PERCENT_DECIMALS,
        }
    }

    pub(crate) fn cell(&self, value: i64) -> String {
        self.text(&self.view.chance(self.distribution, value))
    }

    /// Formats a chance with this column's decimals.
    pub(crate) fn text(&self, chance: &Chance) -> String {
        numbers::percent_with_decimals(chance, self.decimals)
    }

    /// A width that holds any row, so that the columns do not move while a table scrolls.
    pub(crate) fn width(&self) -> usize {
        let inexact_mark_width = usize::from(self.distribution.rest().is_some());
        numbers::max_percent_width(self.decimals, self.distribution.log10_total())
            + inexact_mark_width
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::testing::answer;

    #[test]
    fn neighbours_in_the_bulk_of_a_bell_read_differently_unless_they_are_equal() {
        for roll in ["10d6", "60d6", "101d6", "1000d6", "3d100", "300d100"] {
            let answer = answer(roll);
            let column = PercentColumn::new(&answer, View::Exactly);
            let ways = |sum: i64| answer.distribution.chance(sum..=sum).ways;
            for sum in answer.bulk.sums.low..answer.bulk.sums.high {
                let reads_the_same = column.cell(sum) == column.cell(sum + 1);
                assert_eq!(reads_the_same, ways(sum) == ways(sum + 1), "{roll}: {sum}");
            }
        }
    }

    #[test]
    fn digits_are_added_only_where_they_tell_something() {
        for (roll, expected) in [
            ("3d6", "12.50%"),
            ("d1000", "0.10%"),
            ("d100!", "1.00%"),
            ("d20 * d20", "1.00%"),
            ("1000d6", "0.7386%"),
        ] {
            let answer = answer(roll);
            let column = PercentColumn::new(&answer, View::Exactly);
            assert_eq!(column.cell(answer.median), expected, "{roll}");
        }
    }

    #[test]
    fn every_cell_fits_the_width() {
        for roll in [
            "d1",
            "7d6",
            "15d6",
            "60d6",
            "200d6",
            "3d6!",
            "40d20!",
            "d6 - 30d6!",
        ] {
            let answer = answer(roll);
            for column in View::ALL.map(|view| PercentColumn::new(&answer, view)) {
                for sum in answer.distribution.table().values() {
                    let cell = column.cell(sum);
                    assert!(cell.width() <= column.width(), "{roll}: {cell}");
                }
            }
        }
    }
}
