//! A roll whose first result decides what is rolled next.

use super::bounds::Bounds;
use super::table_builder::TableBuilder;
use super::{Distribution, Rest};
use crate::budget::Budget;
use crate::count::{self, Big, Gcd};
use crate::error::Result;

/// Adds up branches, each taken in so many of the first roll's ways.
pub(crate) struct Mixture {
    first_total: Big,
    /// The least common multiple of the totals of the branches so far.
    branch_total: Big,
    tally: TableBuilder,
    rest: Option<Rest>,
}

impl Mixture {
    pub(crate) fn new(first_total: &Big, budget: &Budget) -> Result<Self> {
        let tally = TableBuilder::scattered(first_total, budget)?;
        Ok(Self {
            first_total: first_total.clone(),
            branch_total: Big::ONE,
            tally,
            rest: None,
        })
    }

    pub(crate) fn add_value(&mut self, ways: &Big, value: i64, budget: &Budget) -> Result<()> {
        budget.spend(self.tally.cost(
            0.0,
            count::word_count(ways),
            count::word_count(&self.branch_total),
        ))?;
        self.tally
            .add(value, ways.as_words(), self.branch_total.as_words())
    }

    pub(crate) fn add(&mut self, ways: &Big, branch: &Distribution, budget: &Budget) -> Result<()> {
        let factor = if branch.total == self.branch_total {
            ways.clone()
        } else {
            self.make_divisible_by(&branch.total, budget)?;
            budget.product(ways, &(&self.branch_total / &branch.total))?
        };
        self.tally.add_table(&branch.table, &factor, budget)?;
        if let Some(Rest { ways, bounds }) = &branch.rest {
            self.add_rest(budget.product(ways, &factor)?, *bounds);
        }
        Ok(())
    }

    fn add_rest(&mut self, ways: Big, bounds: Bounds) {
        self.rest = Some(match self.rest.take() {
            Some(rest) => Rest {
                ways: rest.ways + ways,
                bounds: rest.bounds.hull(bounds),
            },
            None => Rest { ways, bounds },
        });
    }

    fn make_divisible_by(&mut self, total: &Big, budget: &Budget) -> Result<()> {
        budget.spend(
            200.0 + 4.0 * count::word_count(total) * count::word_count(&self.branch_total),
        )?;
        let missing = total / total.gcd(&self.branch_total);
        if missing.is_one() {
            return Ok(());
        }
        self.branch_total = budget.product(&self.branch_total, &missing)?;
        let mut wider = TableBuilder::scattered(
            &budget.product(&self.first_total, &self.branch_total)?,
            budget,
        )?;
        wider.add_tally(&self.tally, 0, &missing, budget)?;
        self.tally = wider;
        if let Some(rest) = &mut self.rest {
            rest.ways *= missing;
        }
        Ok(())
    }

    pub(crate) fn finish(self, budget: &Budget) -> Result<Distribution> {
        Ok(Distribution {
            table: self.tally.into_table(budget)?,
            total: self.first_total * self.branch_total,
            rest: self.rest,
        })
    }
}
