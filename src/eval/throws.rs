//! The throws of a named pool, reduced to what its variables will hold.

use by_address::ByAddress;

use super::binding::{Binding, unresolved_answer};
use super::expressions::Evaluator;
use crate::budget::{Budget, Lease};
use crate::count::Big;
use crate::distribution::pool::{RolledPool, Throws, UnresolvedPool, WantedResult};
use crate::distribution::states::StateMap;
use crate::error::{Error, Result};
use crate::plan::{Node, QueryPlan};

/// The results of a step. Each row has a binding for each of the step's variables, and its ways. No
/// two rows are equal.
pub(super) struct WeightedRows {
    pub(super) rows: Vec<(Box<[Binding]>, Big)>,
    pub(super) total: Big,
    lease: Lease,
}

impl WeightedRows {
    pub(super) fn bytes(&self) -> f64 {
        self.lease.bytes() as f64
    }

    fn new(states: StateMap<Binding>, total: Big) -> Self {
        let (rows, lease) = states.into_entries();
        Self { rows, total, lease }
    }

    /// One row, with one way.
    fn single(row: &[Binding], budget: &Budget) -> Result<Self> {
        Ok(Self::new(StateMap::starting_at(row, budget)?, Big::ONE))
    }

    /// A row for each result of the resolved throws, and one for each set of the others.
    fn of(
        throws: Throws,
        resolved_row: impl Fn(&[i64]) -> Vec<Binding>,
        unresolved_row: impl Fn(Vec<UnresolvedPool>) -> Result<Vec<Binding>>,
        budget: &Budget,
    ) -> Result<Self> {
        let resolved = throws.resolved;
        let mut rows = StateMap::new(budget)?;
        resolved.states.for_each(budget, |result, ways| {
            rows.add(&resolved_row(result), ways, budget)
        })?;
        for throws in throws.unresolved {
            let ways = budget.product(&throws.ways, &(&resolved.total / &throws.total))?;
            rows.add(&unresolved_row(throws.pools)?, ways, budget)?;
        }
        Ok(Self::new(rows, resolved.total))
    }
}

impl Evaluator<'_> {
    /// The engine's pool for a node. `None` if it [fails in the rest](Self::fails_in_the_rest).
    fn pool_unless_unknown(&mut self, pool: &Node) -> Result<Option<RolledPool>> {
        match self.pool(pool) {
            Err(error) if self.fails_in_the_rest(pool, &error) => Ok(None),
            rolled => rolled.map(Some),
        }
    }

    /// A row for each different throw of the pool. Its one binding holds the kept members.
    pub(super) fn member_rows(&mut self, pool: &Node) -> Result<WeightedRows> {
        let budget = self.budget;
        if let Some(throw) = self.known_throw(pool)? {
            return WeightedRows::single(&[throw], budget);
        }
        if let several @ [_, ..] = pool.several_pools() {
            return self.rows_of_several(several);
        }
        let Some(rolled) = self.pool_unless_unknown(pool)? else {
            return WeightedRows::single(&[Binding::unknown_members()], budget);
        };
        let resolved_row = |members: &[i64]| {
            let pairs = members.as_chunks().0.iter();
            let members = pairs.map(|&[value, count]| (value, count.unsigned_abs()));
            vec![Binding::Members(members.collect())]
        };
        let unresolved_row =
            |pools: Vec<_>| Ok(vec![Binding::UnresolvedMembers(ByAddress(pools.into()))]);
        let throws = rolled.throws(WantedResult::Members, budget)?;
        WeightedRows::of(throws, resolved_row, unresolved_row, budget)
    }

    /// A row for each combination of the members of the pools.
    fn rows_of_several(&mut self, pools: &[Node]) -> Result<WeightedRows> {
        let budget = self.budget;
        let mut throws = StateMap::starting_at(&[], budget)?;
        let mut total = Big::ONE;
        for pool in pools {
            let own = self.member_rows(pool)?;
            total = budget.product(&total, &own.total)?;
            throws = throws.advance(budget, |earlier, ways, next| {
                own.rows.iter().try_for_each(|(row, own_ways)| {
                    let ways = budget.product(&ways, own_ways)?;
                    next.add(&[earlier, row].concat(), ways, budget)
                })
            })?;
        }
        let rows = throws.advance(budget, |pools, ways, next| {
            next.add(&[Binding::Several(pools.into())], ways, budget)
        })?;
        Ok(WeightedRows::new(rows, total))
    }

    /// A row for each set of answers that a throw of the pool can give to the `queries`.
    pub(super) fn answer_rows(
        &mut self,
        pool: &Node,
        queries: &[QueryPlan],
    ) -> Result<WeightedRows> {
        let budget = self.budget;
        let Some(rolled) = self.pool_unless_unknown(pool)? else {
            return WeightedRows::single(&vec![Binding::UNKNOWN; queries.len()], budget);
        };
        let mut answerable = Vec::new();
        let mut fixed_answers = Vec::new();
        for query in queries {
            match self.query(query) {
                Ok(query) => {
                    answerable.push(query);
                    fixed_answers.push(None);
                }
                Err(error) if error.is_limit() => return Err(error),
                Err(error) => fixed_answers.push(Some(self.failed_answer(query, error))),
            }
        }
        let resolved_row =
            |answers: &[i64]| row_of(&fixed_answers, answers.iter().copied().map(Binding::Number));
        let unresolved_row = |pools: Vec<_>| {
            let bounds = answerable
                .iter()
                .map(|query| unresolved_answer(&pools, query, budget));
            let bounds = bounds.collect::<Result<Vec<_>>>()?;
            Ok(row_of(
                &fixed_answers,
                bounds.into_iter().map(Binding::within),
            ))
        };
        let throws = rolled.throws(WantedResult::Answers(&answerable), budget)?;
        WeightedRows::of(throws, resolved_row, unresolved_row, budget)
    }

    /// The answer, whatever is thrown, to a query of which an argument failed. The query may lie in
    /// a branch that is not taken, so its error waits until the answer is read.
    fn failed_answer(&self, query: &QueryPlan, error: Error) -> Binding {
        let fails_in_the_rest = |argument| self.fails_in_the_rest(argument, &error);
        if query.arguments().iter().any(fails_in_the_rest) {
            Binding::UNKNOWN
        } else {
            Binding::failed(error)
        }
    }
}

/// The `fixed` answers, with the gaps between them filled from `answers`.
fn row_of(fixed: &[Option<Binding>], mut answers: impl Iterator<Item = Binding>) -> Vec<Binding> {
    let row = fixed
        .iter()
        .map(|own| own.clone().or_else(|| answers.next()));
    Vec::from_iter(row.map(|answer| answer.expect("each answerable query has an answer")))
}
