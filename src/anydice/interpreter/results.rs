//! Mixes the results of a call's runs, one for each outcome of its arguments, into one die.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::memo::pay_for_lookup;
use crate::anydice::dice::Dice;
use crate::anydice::value::Datum;
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::distribution::Distribution;
use crate::distribution::mixture::{Mixture, Weight};
use crate::distribution::table::Table;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

/// Dice wait to be mixed until they take this much, since equal ones need be mixed only once.
const MAX_WAITING_BYTES: f64 = (8 << 20) as f64;

pub(super) struct Results {
    /// The ways of all the outcomes.
    total: Big,
    numbers: TableBuilder,
    waiting_dice: IndexMap<Arc<Dice>, Big, FxBuildHasher>,
    waiting_bytes: f64,
    /// `None` until dice are mixed.
    mixture: Option<Mixture>,
}

impl Results {
    pub(super) fn new(total: Big, budget: &Budget) -> Result<Self> {
        Ok(Self {
            numbers: TableBuilder::scattered(&total, budget)?,
            total,
            waiting_dice: IndexMap::default(),
            waiting_bytes: 0.0,
            mixture: None,
        })
    }

    /// Adds `value`, from a run whose arguments have `a · b` ways. An empty die is left out.
    #[inline]
    pub(super) fn add(&mut self, value: Datum, a: &Big, b: &Big, budget: &Budget) -> Result<()> {
        let number = match value {
            Datum::Number(number) => number,
            Datum::Sequence(sequence) => sequence.sum(budget)?,
            Datum::Dice(dice) if dice.is_empty() => return Ok(()),
            Datum::Dice(dice) if dice.count() == 1 && dice.die().ways().is_one() => {
                dice.die().value(0)
            }
            Datum::Dice(dice) => return self.add_dice(dice, budget.product(a, b)?, budget),
        };
        let cost = self
            .numbers
            .cost(0.0, count::word_count(a), count::word_count(b));
        budget.spend(cost)?;
        self.numbers.add(number, a.as_words(), b.as_words())
    }

    /// Adds the dice to the waiting ones, and mixes all those if they take too much memory.
    fn add_dice(&mut self, dice: Arc<Dice>, ways: Big, budget: &Budget) -> Result<()> {
        let bytes = dice.bytes() + size_of_val(ways.as_words()) as f64;
        pay_for_lookup(bytes, budget)?;
        *self.waiting_dice.entry(dice).or_insert_with(|| {
            self.waiting_bytes += bytes;
            Big::ZERO
        }) += ways;
        if self.waiting_bytes > MAX_WAITING_BYTES {
            self.mix_waiting_dice(budget)?;
        }
        Ok(())
    }

    fn mix_waiting_dice(&mut self, budget: &Budget) -> Result<()> {
        for (dice, ways) in self.waiting_dice.drain(..) {
            let mixture = match &mut self.mixture {
                Some(mixture) => mixture,
                None => self.mixture.insert(Mixture::new(budget)?),
            };
            let totals = dice.total(budget)?.clone().into();
            mixture.add(Weight::new(&ways, &self.total), &totals, budget)?;
        }
        self.waiting_bytes = 0.0;
        Ok(())
    }

    /// The mixed die. Runs that gave nothing are left out of its total, which scales the others up.
    pub(super) fn finish(mut self, budget: &Budget) -> Result<Datum> {
        self.mix_waiting_dice(budget)?;
        let mut table = self.numbers.into_table(budget)?;
        if let Some(mut mixture) = self.mixture {
            mixture.add_weighted(&table, &self.total, budget)?;
            table = mixture.finish(budget)?.table().clone();
        }
        Ok(Dice::one(reduced(table, budget)?))
    }
}

/// Divides out the counts' common factor, which would grow with each level of a recursion. Small
/// counts stay as they are, so that the total is still the number of throws.
fn reduced(table: Table, budget: &Budget) -> Result<Table> {
    if count::is_short(table.ways()) {
        return Ok(table);
    }
    Ok(Distribution::from(table).reduced(budget)?.table().clone())
}
