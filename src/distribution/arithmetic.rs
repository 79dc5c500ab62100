//! Making distributions, and operators on them. The tables are combined elsewhere; this file keeps
//! track of the unresolved rest.

use super::bounds::Bounds;
use super::operator::BinaryOp;
use super::table::Table;
use super::table_builder::TableBuilder;
use super::{DiceProblem, Distribution, Rest, pairs};
use crate::budget::Budget;
use crate::count::{self, Big};
use crate::error::Result;

impl Distribution {
    /// The distribution that is always `value`.
    pub(crate) fn sure(value: i64, budget: &Budget) -> Result<Self> {
        Ok(Table::single(value, &Big::ONE, budget)?.into())
    }

    /// A distribution of which only `bounds` are known: all of it is unresolved rest.
    pub(crate) fn within(bounds: Bounds, budget: &Budget) -> Result<Self> {
        match bounds.as_point() {
            Some(value) => Self::sure(value, budget),
            None => Self::without_outcomes(Some(Rest::new(Big::ONE, bounds)), budget),
        }
    }

    /// An unresolved number within `bounds`, which a `given` condition may or may not reject.
    pub(crate) fn perhaps_rejected(bounds: Bounds, budget: &Budget) -> Result<Self> {
        let mut rest = Rest::new(Big::ONE, bounds);
        rest.may_be_rejected = true;
        Self::without_outcomes(Some(rest), budget)
    }

    /// A throw that a `given` condition rejects: it counts in the total alone. Such a distribution
    /// may only be mixed with others, until [`Self::without_rejected`] makes it whole again.
    pub(crate) fn rejected(budget: &Budget) -> Result<Self> {
        Self::without_outcomes(None, budget)
    }

    /// A total of one way, which belongs to no outcome.
    fn without_outcomes(rest: Option<Rest>, budget: &Budget) -> Result<Self> {
        Ok(Self::new(Table::empty(budget)?, Big::ONE, rest))
    }

    /// The distribution of `table` out of `total`. The missing ways are the unresolved rest, which
    /// lies within `bounds`; if those are a single value, the ways go to that outcome instead.
    pub(crate) fn with_rest(
        table: Table,
        total: Big,
        bounds: Option<Bounds>,
        budget: &Budget,
    ) -> Result<Self> {
        let ways = &total - table.ways();
        if ways.is_zero() {
            return Ok(table.into());
        }
        let bounds = bounds.unwrap_or(Bounds::ANY);
        let Some(value) = bounds.as_point() else {
            return Ok(Self::new(table, total, Some(Rest::new(ways, bounds))));
        };
        let mut builder = TableBuilder::scattered(&total, budget)?;
        builder.add_table(&table, &Big::ONE, budget)?;
        builder.add(value, ways.as_words(), &[1])?;
        Ok(builder.into_table(budget)?.into())
    }

    /// Takes the rejected ways out of the total. If part of the rest may be rejected too, every
    /// outcome may be likelier than it seems, so the rest's bounds then cover them all.
    pub(crate) fn without_rejected(self, budget: &Budget) -> Result<Self> {
        let total = self.table.ways() + self.unresolved().0;
        if total.is_zero() {
            return Err(DiceProblem::NeverTrue.into());
        }
        let bounds = match &self.rest {
            None => None,
            Some(rest) if !rest.may_be_rejected => Some(rest.bounds),
            Some(_) if self.table.len() == 0 => Some(Bounds::ANY),
            Some(_) => Some(self.bounds()),
        };
        Self::with_rest(self.table, total, bounds, budget)
    }

    /// Maps each outcome by `change`, which works on intervals so that it can map the rest too.
    pub(crate) fn map(&self, change: impl Fn(Bounds) -> Bounds, budget: &Budget) -> Result<Self> {
        let table = self
            .table
            .filter_map(|value| Some(change(Bounds::point(value)).low), budget)?;
        let bounds = self.rest.as_ref().map(|rest| change(rest.bounds));
        Self::with_rest(table, self.total.clone(), bounds, budget)
    }

    pub(crate) fn negated(&self, budget: &Budget) -> Result<Self> {
        let rest = self.rest.clone().map(|rest| Rest {
            bounds: rest.bounds.negated(),
            ..rest
        });
        Ok(Self::new(
            self.table.negated(budget)?,
            self.total.clone(),
            rest,
        ))
    }

    /// The distribution of `self op other`, for independent rolls.
    pub(crate) fn combine(&self, op: BinaryOp, other: &Self, budget: &Budget) -> Result<Self> {
        let total = budget.product(&self.total, &other.total)?;
        let mut table = pairs::combine(&self.table, op, &other.table, budget)?;
        if self.rest.is_none() && other.rest.is_none() {
            return Ok(table.into());
        }
        let mut pairs = UnresolvedPairs {
            decided: TableBuilder::scattered(&total, budget)?,
            undecided: None,
        };
        if let Some(rest) = &self.rest {
            let result = |value| rest.bounds.apply(op, value);
            pairs.add_each(rest, &other.table, result, budget)?;
        }
        if let Some(rest) = &other.rest {
            let result = |value: Bounds| value.apply(op, rest.bounds);
            pairs.add_each(rest, &self.table, result, budget)?;
        }
        if let (Some(left), Some(right)) = (&self.rest, &other.rest) {
            let result = left.bounds.apply(op, right.bounds);
            pairs.add(result, &left.ways, || right.ways.clone())?;
        }
        if pairs.decided.len() > 0 {
            pairs.decided.add_table(&table, &Big::ONE, budget)?;
            table = pairs.decided.into_table(budget)?;
        }
        Self::with_rest(table, total, pairs.undecided, budget)?
            .with_moments_of(self, op, other, budget)
    }

    /// The distribution of `function` of two independent rolls. Its rest has no bounds.
    pub(crate) fn combine_by(
        &self,
        other: &Self,
        function: impl Fn(i64, i64) -> Result<i64>,
        budget: &Budget,
    ) -> Result<Self> {
        const WORK_PER_CALL: f64 = 100.0;
        let total = budget.product(&self.total, &other.total)?;
        let mut builder = TableBuilder::scattered(&total, budget)?;
        let pairs = self.table.len() as f64 * other.table.len() as f64;
        let cost = builder.cost(pairs, self.table.width(), other.table.width());
        budget.plan(pairs * (cost + WORK_PER_CALL))?;
        let own_counts = self.table.cumulative().plain_counts(budget)?;
        let other_counts = other.table.cumulative().plain_counts(budget)?;
        for (left, left_ways) in self.table.values().zip(own_counts.iter()) {
            for (right, right_ways) in other.table.values().zip(other_counts.iter()) {
                budget.spend(cost)?;
                builder.add(function(left, right)?, left_ways, right_ways)?;
            }
        }
        Self::with_rest(builder.into_table(budget)?, total, None, budget)
    }
}

/// The results of the pairs of operands of which at least one is from an unresolved rest.
struct UnresolvedPairs {
    /// The results that the rest's bounds fix all the same, as `>= 3` does for a rest above 100.
    decided: TableBuilder,
    /// Bounds on the other results.
    undecided: Option<Bounds>,
}

impl UnresolvedPairs {
    /// Pairs `rest` with each outcome of `table`. `result` maps an outcome to the pair's bounds.
    fn add_each(
        &mut self,
        rest: &Rest,
        table: &Table,
        result: impl Fn(Bounds) -> Bounds,
        budget: &Budget,
    ) -> Result<()> {
        let product_cost = count::product_cost(&rest.ways, table.ways());
        for (index, value) in table.values().enumerate() {
            let bounds = result(Bounds::point(value));
            budget.spend(if bounds.as_point().is_some() {
                100.0 + product_cost
            } else {
                40.0
            })?;
            self.add(bounds, &rest.ways, || table.ways_at(index))?;
        }
        Ok(())
    }

    /// Adds `ways · other_ways` to `result` if that is one value, or else widens `undecided`.
    fn add(&mut self, result: Bounds, ways: &Big, other_ways: impl FnOnce() -> Big) -> Result<()> {
        match result.as_point() {
            Some(value) => self
                .decided
                .add(value, ways.as_words(), other_ways().as_words())?,
            None => self.undecided = Bounds::hull_of(self.undecided.into_iter().chain([result])),
        }
        Ok(())
    }
}
