//! Turns a call of a built-in into a query, a selection or a node, as its [`Operation`] says.

use by_address::ByAddress;

use super::Resolver;
use super::selections::{MAX_PARTS, too_large};
use crate::builtins::Operation;
use crate::distribution::pool::{Keep, Reading, Scoring};
use crate::error::Result;
use crate::notation::tree::{BuiltinCall, MemberTest, Span};
use crate::plan::node::{Node, Op};
use crate::plan::query::{Filter, QueryPlan, SelectionPlan};

impl<'a> Resolver<'a, '_> {
    /// The result of a call that gives a number.
    pub(super) fn number_of_builtin(&mut self, call: &'a BuiltinCall, span: &Span) -> Result<Node> {
        let reading = match &call.builtin.operation {
            Operation::TotalOf(keep) => {
                let keep = keep.try_map(|()| match call.numbers().first() {
                    Some(count) => self.without_dice(count),
                    None => self.constant(1, span),
                })?;
                Reading::Sum(keep, Scoring::Face)
            }
            Operation::CountPassing => {
                Reading::Sum(Keep::All, Scoring::passing(self.filter(call)?))
            }
            Operation::Fold(fold) => {
                let numbers = call.numbers().iter().map(|size| self.without_dice(size));
                Reading::Fold {
                    fold: ByAddress(fold),
                    second: second_pool(call),
                    numbers: numbers.collect::<Result<_>>()?,
                }
            }
            Operation::RoundsToReach => {
                let roll = self.region(&call.arguments[0])?;
                let target = self.number(&call.arguments[1])?;
                return self.builder.node(Op::Rounds { roll, target }, span);
            }
            Operation::BestMean(preference) => {
                return self.answer_of_best(*preference, &call.arguments, &QueryPlan::TOTAL, span);
            }
            Operation::KeepPassing
            | Operation::Recount(_)
            | Operation::SetSizes
            | Operation::Join => {
                unreachable!("the call gives a pool")
            }
        };
        let query = QueryPlan::of_whole_pool(reading);
        match call.pools() {
            [pool] => self.answer(pool, &query),
            pools => self.answer_of_several(pools, &query, span),
        }
    }

    /// What a call that gives a pool selects of the pools in its arguments.
    pub(super) fn selection_of_builtin(&mut self, call: &'a BuiltinCall) -> Result<SelectionPlan> {
        let first = Box::new(SelectionPlan::WHOLE);
        let pools = call.pools();
        Ok(match &call.builtin.operation {
            Operation::KeepPassing => SelectionPlan::Only(first, self.filter(call)?),
            Operation::Recount(rule) => {
                SelectionPlan::Recounted(first, second_pool(call).map(Box::new), ByAddress(rule))
            }
            Operation::SetSizes => SelectionPlan::SetSizes(first),
            Operation::Join if pools.len() > MAX_PARTS => {
                return Err(too_large(&pools[MAX_PARTS].span));
            }
            Operation::Join => (1..pools.len()).fold(*first, |joined, index| {
                SelectionPlan::Joined(Box::new(joined), Box::new(SelectionPlan::Pool(index)))
            }),
            _ => unreachable!("the call gives a number"),
        })
    }

    /// The test of a call that takes one.
    fn filter(&mut self, call: &'a BuiltinCall) -> Result<Filter> {
        match call.test.as_ref().expect("the parser has counted it") {
            MemberTest::Compared(test) => self.test(test).map(Filter::Compared),
            MemberTest::Among(values) => {
                let ranges = values.iter().map(|range| self.ends_of(range));
                ranges.collect::<Result<_>>().map(Filter::Among)
            }
        }
    }
}

/// The selection of the call's second pool, if it has one.
fn second_pool(call: &BuiltinCall) -> Option<SelectionPlan> {
    (call.pools().len() > 1).then_some(SelectionPlan::Pool(1))
}
