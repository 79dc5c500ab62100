//! Mixtures: distributions made of weighted branches, where one roll decides what is rolled next.
//!
//! The branches have different totals, so their ways are brought to the least common multiple.

mod large_dice;

use std::hash::Hash;

use large_dice::LargeDice;

use super::states::StateMap;
use super::table::Table;
use super::table_builder::TableBuilder;
use super::{Distribution, Rest};
use crate::budget::Budget;
use crate::count::{self, Big, BitTest, DivRem, Gcd};
use crate::error::Result;

/// Where counts may be rounded, a common total that is longer than this takes no more odd factors.
const MAX_BITS_WHEN_ROUNDING: usize = 256;
/// A branch that is rounded loses less than 2 to the minus this of its chance.
const ROUNDING_BITS: usize = 128;

/// The chance of reaching a branch.
#[derive(Clone, Copy)]
pub(crate) struct Weight<'a> {
    pub(crate) ways: &'a Big,
    pub(crate) total: &'a Big,
}

impl<'a> Weight<'a> {
    pub(crate) fn new(ways: &'a Big, total: &'a Big) -> Self {
        Self { ways, total }
    }
}

/// The least common multiple of the totals so far.
struct CommonTotal {
    total: Big,
    /// The total seen last, which is nearly always the next one too.
    last: Big,
    /// `total / last`.
    factor: Big,
}

impl CommonTotal {
    fn new() -> Self {
        Self {
            total: Big::ONE,
            last: Big::ONE,
            factor: Big::ONE,
        }
    }

    /// Makes the common total a multiple of `total`, and sets `factor`. Returns its growth, if any.
    fn include(&mut self, total: &Big, budget: &Budget) -> Result<Option<Big>> {
        if *total == self.last {
            return Ok(None);
        }
        budget.spend(200.0 + 4.0 * count::word_count(total) * count::word_count(&self.total))?;
        let mut growth = None;
        self.factor = &self.total / total;
        if &self.factor * total != self.total {
            let missing = total / total.gcd(&self.total);
            self.total = budget.product(&self.total, &missing)?;
            self.factor = &self.total / total;
            growth = Some(missing);
        }
        self.last = total.clone();
        Ok(growth)
    }
}

/// Adds up branches that end in numbers.
pub(crate) struct Mixture {
    common: CommonTotal,
    builder: TableBuilder,
    large_dice: LargeDice,
    rest: Option<Rest>,
}

impl Mixture {
    pub(crate) fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            common: CommonTotal::new(),
            builder: TableBuilder::scattered(&Big::ONE, budget)?,
            large_dice: LargeDice::new(budget)?,
            rest: None,
        })
    }

    /// Adds a branch that always gives `value`.
    pub(crate) fn add_value(
        &mut self,
        weight: Weight<'_>,
        value: i64,
        budget: &Budget,
    ) -> Result<()> {
        self.include(weight.total, budget)?;
        let factor = &self.common.factor;
        budget.spend(self.builder.cost(
            0.0,
            count::word_count(weight.ways),
            count::word_count(factor),
        ))?;
        self.builder
            .add(value, weight.ways.as_words(), factor.as_words())
    }

    /// Adds the outcomes of `table`, whose ways are already weighted, out of `total`.
    pub(crate) fn add_weighted(
        &mut self,
        table: &Table,
        total: &Big,
        budget: &Budget,
    ) -> Result<()> {
        self.include(total, budget)?;
        self.builder.add_table(table, &self.common.factor, budget)
    }

    pub(crate) fn add(
        &mut self,
        weight: Weight<'_>,
        branch: &Distribution,
        budget: &Budget,
    ) -> Result<()> {
        let total = budget.product(weight.total, &branch.total)?;
        if self.large_dice.take(branch, weight.ways, &total)? {
            return Ok(());
        }
        let is_long = self.common.total.bit_len() > MAX_BITS_WHEN_ROUNDING;
        if is_long && total != self.common.last && budget.ask_to_round() {
            return self.add_rounded(weight, branch, budget);
        }
        self.include(&total, budget)?;
        let factor = budget.product(weight.ways, &self.common.factor)?;
        self.add_scaled(branch, &factor, budget)
    }

    /// Adds a branch without making the common total longer. Its ways are multiplied by a whole
    /// number, and the fraction that this leaves out goes to the rest.
    fn add_rounded(
        &mut self,
        weight: Weight<'_>,
        branch: &Distribution,
        budget: &Budget,
    ) -> Result<()> {
        let bits = branch.total.bit_len().next_multiple_of(64) + ROUNDING_BITS;
        self.include(&(weight.total << bits), budget)?;
        let all_ways = budget.product(weight.ways, &self.common.factor)? << bits;
        budget.spend(200.0 + 2.0 * count::product_cost(&all_ways, &branch.total))?;
        let (factor, lost_ways) = all_ways.div_rem(&branch.total);
        self.add_scaled(branch, &factor, budget)?;
        if !lost_ways.is_zero() {
            let has_rejected = branch.table.ways() + branch.unresolved().0 < branch.total;
            let rest = branch.rest.as_ref();
            self.add_to_rest(Rest {
                ways: lost_ways,
                bounds: branch.bounds(),
                may_be_rejected: has_rejected || rest.is_some_and(|rest| rest.may_be_rejected),
            });
        }
        Ok(())
    }

    /// Adds the ways of `branch`, each times `factor`.
    fn add_scaled(&mut self, branch: &Distribution, factor: &Big, budget: &Budget) -> Result<()> {
        self.builder.add_table(&branch.table, factor, budget)?;
        if let Some(rest) = &branch.rest {
            self.add_to_rest(Rest {
                ways: budget.product(&rest.ways, factor)?,
                ..rest.clone()
            });
        }
        Ok(())
    }

    fn add_to_rest(&mut self, rest: Rest) {
        self.rest = Some(match self.rest.take() {
            Some(earlier) => earlier.joined(rest),
            None => rest,
        });
    }

    /// Makes the common total a multiple of `total`, and rescales the ways gathered so far.
    fn include(&mut self, total: &Big, budget: &Budget) -> Result<()> {
        let Some(growth) = self.common.include(total, budget)? else {
            return Ok(());
        };
        let mut wider = TableBuilder::scattered(&self.common.total, budget)?;
        wider.add_shifted(&self.builder, 0, &growth, budget)?;
        self.builder = wider;
        if let Some(rest) = &mut self.rest {
            rest.ways *= growth;
        }
        Ok(())
    }

    pub(crate) fn finish(mut self, budget: &Budget) -> Result<Distribution> {
        if let Some(total) = self.large_dice.common_total(budget)? {
            self.include(&total, budget)?;
            self.large_dice
                .add_to(&mut self.builder, &self.common.total, budget)?;
        }
        let table = self.builder.into_table(budget)?;
        Ok(Distribution::new(table, self.common.total, self.rest))
    }
}

/// Adds up branches that end in states.
pub(crate) struct StateMixture<T> {
    common: CommonTotal,
    states: StateMap<T>,
}

/// States with their ways, out of a total.
pub(crate) struct WeightedStates<T> {
    pub(crate) states: StateMap<T>,
    pub(crate) total: Big,
}

impl<T: Clone + Eq + Hash> StateMixture<T> {
    pub(crate) fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            common: CommonTotal::new(),
            states: StateMap::new(budget)?,
        })
    }

    /// Makes the common total a multiple of `total`, even if that branch adds no state.
    pub(crate) fn include(&mut self, total: &Big, budget: &Budget) -> Result<()> {
        match self.common.include(total, budget)? {
            Some(growth) => self.states.scale(&growth, budget),
            None => Ok(()),
        }
    }

    pub(crate) fn add(&mut self, weight: Weight<'_>, state: &[T], budget: &Budget) -> Result<()> {
        self.include(weight.total, budget)?;
        let ways = budget.product(weight.ways, &self.common.factor)?;
        self.states.add(state, ways, budget)
    }

    pub(crate) fn finish(self) -> WeightedStates<T> {
        WeightedStates {
            states: self.states,
            total: self.common.total,
        }
    }
}
