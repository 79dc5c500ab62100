//! Operators on distributions. The tables are combined elsewhere; here the unresolved rest follows.

use super::bounds::Bounds;
use super::operator::{BinaryOp, Comparison};
use super::table::Table;
use super::table_builder::TableBuilder;
use super::{Chance, Distribution, Rest, pairs};
use crate::budget::Budget;
use crate::count::{self, Big, words};
use crate::distribution::DiceProblem;
use crate::error::Result;

impl Distribution {
    pub(crate) fn sure(value: i64, budget: &Budget) -> Result<Self> {
        Ok(Table::single(value, &Big::ONE, budget)?.into())
    }

    /// Nothing is known but the bounds.
    pub(crate) fn unknown(bounds: Bounds, budget: &Budget) -> Result<Self> {
        Ok(Self {
            table: Table::empty(budget)?,
            total: Big::ONE,
            rest: Some(Rest {
                ways: Big::ONE,
                bounds,
            }),
        })
    }

    /// A roll that a condition throws away: its way counts in the total alone, until [`Self::given`].
    pub(crate) fn discarded(budget: &Budget) -> Result<Self> {
        Ok(Self {
            table: Table::empty(budget)?,
            total: Big::ONE,
            rest: None,
        })
    }

    /// What the table lacks of the total is the rest. Bounds that leave it one value resolve it.
    pub(crate) fn with_rest(
        table: Table,
        total: Big,
        bounds: Option<Bounds>,
        budget: &Budget,
    ) -> Result<Self> {
        let (ways, bounds) = (&total - table.ways(), bounds.unwrap_or(Bounds::ANY));
        if ways.is_zero() {
            return Ok(table.into());
        }
        let Some(value) = bounds.as_point() else {
            return Ok(Self {
                table,
                total,
                rest: Some(Rest { ways, bounds }),
            });
        };
        let mut tally = TableBuilder::scattered(&total, budget)?;
        tally.add_table(&table, &Big::ONE, budget)?;
        tally.add(value, ways.as_words(), &[1])?;
        Ok(tally.into_table(budget)?.into())
    }

    /// Takes the discarded ways out of the total. If it is `in_doubt` whether part of the rest
    /// should have been discarded, that part may belong to any outcome.
    pub(crate) fn given(self, in_doubt: bool, budget: &Budget) -> Result<Self> {
        let total = self.table.ways() + self.unresolved().0;
        if total.is_zero() {
            return Err(DiceProblem::NeverTrue.into());
        }
        let bounds = match (in_doubt, self.table.len()) {
            (true, 0) => Some(Bounds::ANY),
            (true, _) => Some(self.bounds()),
            (false, _) => self.rest.map(|rest| rest.bounds),
        };
        Self::with_rest(self.table, total, bounds, budget)
    }

    /// Each outcome changed by a function, which is given for bounds so that the rest follows.
    pub(crate) fn map(&self, change: impl Fn(Bounds) -> Bounds, budget: &Budget) -> Result<Self> {
        let table = self
            .table
            .filter_map(|value| Some(change(Bounds::point(value)).low), budget)?;
        Self::with_rest(
            table,
            self.total.clone(),
            self.rest.as_ref().map(|rest| change(rest.bounds)),
            budget,
        )
    }

    pub(crate) fn negated(&self, budget: &Budget) -> Result<Self> {
        let rest = self.rest.clone().map(|rest| Rest {
            bounds: rest.bounds.negated(),
            ..rest
        });
        Ok(Self {
            table: self.table.negated(budget)?,
            total: self.total.clone(),
            rest,
        })
    }

    pub(crate) fn combine(
        &self,
        operator: BinaryOp,
        other: &Self,
        budget: &Budget,
    ) -> Result<Self> {
        let total = budget.product(&self.total, &other.total)?;
        let table = pairs::combine(&self.table, operator, &other.table, budget)?;
        if self.rest.is_none() && other.rest.is_none() {
            return Ok(table.into());
        }
        let mut unresolved = Unresolved {
            decided: TableBuilder::scattered(&total, budget)?,
            open: None,
        };
        if let Some(rest) = &self.rest {
            unresolved.pair(
                rest,
                &other.table,
                |value| rest.bounds.apply(operator, value),
                budget,
            )?;
        }
        if let Some(rest) = &other.rest {
            unresolved.pair(
                rest,
                &self.table,
                |value| value.apply(operator, rest.bounds),
                budget,
            )?;
        }
        if let (Some(own), Some(others)) = (&self.rest, &other.rest) {
            unresolved.note(own.bounds.apply(operator, others.bounds), &own.ways, || {
                others.ways.clone()
            })?;
        }
        if unresolved.decided.len() == 0 {
            return Self::with_rest(table, total, unresolved.open, budget);
        }
        unresolved.decided.add_table(&table, &Big::ONE, budget)?;
        Self::with_rest(
            unresolved.decided.into_table(budget)?,
            total,
            unresolved.open,
            budget,
        )
    }

    /// The chances that this roll beats, ties with and loses to another, rolled independently.
    pub(crate) fn versus(&self, other: &Self, budget: &Budget) -> Result<[Chance; 3]> {
        if self.rest.is_none() && other.rest.is_none() {
            let [lose, tie, win] = pairs::order(&self.table, &other.table, budget)?;
            return Ok(
                [win, tie, lose].map(|ways| Chance::exactly(ways, &self.total * &other.total))
            );
        }
        let chance = |comparison| {
            self.combine(BinaryOp::Compare(comparison), other, budget)
                .map(|truth| truth.chance(1..))
        };
        Ok([
            chance(Comparison::Greater)?,
            chance(Comparison::Equal)?,
            chance(Comparison::Less)?,
        ])
    }
}

/// The pairs of values in which at least one is from a rest.
struct Unresolved {
    decided: TableBuilder,
    open: Option<Bounds>,
}

impl Unresolved {
    fn pair(
        &mut self,
        rest: &Rest,
        table: &Table,
        result: impl Fn(Bounds) -> Bounds,
        budget: &Budget,
    ) -> Result<()> {
        let product_cost = 100.0
            + words::product_cost(
                count::word_count(&rest.ways),
                count::word_count(table.ways()),
            );
        for (index, value) in table.values().enumerate() {
            let bounds = result(Bounds::point(value));
            budget.spend(if bounds.as_point().is_some() {
                product_cost
            } else {
                40.0
            })?;
            self.note(bounds, &rest.ways, || table.ways_at(index))?;
        }
        Ok(())
    }

    fn note(&mut self, bounds: Bounds, ways: &Big, other_ways: impl FnOnce() -> Big) -> Result<()> {
        match bounds.as_point() {
            Some(value) => self
                .decided
                .add(value, ways.as_words(), other_ways().as_words())?,
            None => self.open = Some(self.open.map_or(bounds, |open| open.hull(bounds))),
        }
        Ok(())
    }
}
