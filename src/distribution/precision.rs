//! Shorter counts: by dividing out what they have in common, or by rounding them.

use std::borrow::Borrow;

use super::Distribution;
use super::bounds::Bounds;
use super::rounded::Exactness;
use super::table::Table;
use super::table_builder::TableBuilder;
use crate::budget::Budget;
use crate::count::{self, Big, BitTest, Gcd};
use crate::error::Result;

/// The greatest common divisor of a total and some of its ways.
pub(super) fn common_divisor(
    total: &Big,
    ways: impl Iterator<Item = impl Borrow<Big>>,
    budget: &Budget,
) -> Result<Big> {
    let mut divisor = total.clone();
    for ways in ways {
        if divisor.is_one() {
            break;
        }
        let ways = ways.borrow();
        let width = count::word_count(ways);
        let divisor_width = count::word_count(&divisor);
        budget.spend(50.0 + 3.0 * divisor_width * (1.0 + (width - divisor_width).max(0.0)))?;
        let remainder = ways % &divisor;
        if !remainder.is_zero() {
            budget.spend(200.0 * divisor_width + 4.0 * divisor_width * divisor_width)?;
            divisor = divisor.gcd(remainder);
        }
    }
    Ok(divisor)
}

impl Distribution {
    /// The distribution in lowest terms: the same chances, out of the least total.
    pub(crate) fn reduced(self, budget: &Budget) -> Result<Self> {
        // The extremes tend to have the shortest counts, which bring the divisor down soonest.
        let last_index = self.table.len().checked_sub(1);
        let indices = last_index.into_iter().chain(0..self.table.len());
        let ways = indices.map(|index| self.table.ways_at(index));
        let divisor = common_divisor(&self.total, ways, budget)?;
        if divisor.is_one() {
            return Ok(self);
        }
        let rest_bounds = self.rest.as_ref().map(|rest| rest.bounds);
        let total = &self.total / &divisor;
        self.rescaled(total, |ways| ways / &divisor, rest_bounds, budget)
    }

    /// The chances rounded down to `bits` binary places. What that takes off goes to the rest.
    pub(crate) fn rounded_down(self, bits: usize, budget: &Budget) -> Result<Self> {
        if self.total.bit_len() <= bits + 1 {
            return Ok(self);
        }
        let divide = |ways| (ways << bits) / &self.total;
        self.rescaled(Big::ONE << bits, divide, Some(self.bounds()), budget)
    }

    /// The table with its chances rounded up to `bits` binary places, so that it keeps every outcome.
    pub(crate) fn table_rounded_up(&self, bits: usize, budget: &Budget) -> Result<Table> {
        let divide = |ways| (ways << bits) / &self.total + Big::ONE;
        self.rescaled_table(&(Big::ONE << (bits + 1)), divide, budget)
    }

    /// Chances that are not exact to begin with, rounded down to `bits` binary places. The outcomes
    /// must be all that are possible. Unless there is only one, the result has a rest that spans
    /// them, so that it is never taken for exact.
    pub(crate) fn as_estimate(&self, bits: usize, budget: &Budget) -> Result<Self> {
        let total = Big::ONE << bits;
        let all_but_one = &total - Big::ONE;
        let divide = |ways| ways * &all_but_one / &self.total;
        Ok(Self {
            exactness: Exactness::Rounded,
            ..self.rescaled(total, divide, Some(self.bounds()), budget)?
        })
    }

    /// Maps each count by `divide`, out of the new `total`. What is missing goes to the rest.
    fn rescaled(
        &self,
        total: Big,
        divide: impl Fn(Big) -> Big,
        rest_bounds: Option<Bounds>,
        budget: &Budget,
    ) -> Result<Self> {
        let table = self.rescaled_table(&total, divide, budget)?;
        Self::with_rest(table, total, rest_bounds, budget)
    }

    /// The table with each count mapped by `divide`. The new counts add up to at most `most_ways`.
    fn rescaled_table(
        &self,
        most_ways: &Big,
        divide: impl Fn(Big) -> Big,
        budget: &Budget,
    ) -> Result<Table> {
        let cost = 150.0 + 3.0 * count::word_count(most_ways) * count::word_count(&self.total);
        let mut builder = TableBuilder::scattered(most_ways, budget)?;
        for (value, ways) in self.outcomes() {
            budget.spend(cost)?;
            builder.add(value, divide(ways.0).as_words(), &[1])?;
        }
        builder.into_table(budget)
    }

    /// The chance of the unresolved rest.
    pub(crate) fn unresolved_share(&self) -> f64 {
        count::ratio_to_f64(&self.unresolved().0, &self.total)
    }
}
