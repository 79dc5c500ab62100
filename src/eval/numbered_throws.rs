//! Throws that stand in a distribution as [numbers](crate::plan::QueryPlan::THROW_NUMBER).

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::binding::Binding;
use super::expressions::Evaluator;
use super::value::Value;
use crate::budget::Lease;
use crate::distribution::Distribution;
use crate::distribution::pool::Selection;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;
use crate::plan::{MembersPlan, Node, Op, SelectionPlan};

/// The memory for a throw's place in the set, and for a few members.
const BYTES_PER_THROW: f64 = 250.0;
const WORK_PER_THROW: f64 = 200.0;

/// The throws that have been met. A throw's number is its index.
pub(super) struct NumberedThrows {
    throws: IndexSet<Binding, FxBuildHasher>,
    lease: Lease,
}

impl Evaluator<'_> {
    /// The distribution of the number that stands for what `selection` leaves of `subject`'s throw.
    pub(super) fn throw_number(
        &mut self,
        subject: &Node,
        selection: &SelectionPlan,
    ) -> Result<Value> {
        let budget = self.budget;
        let selection = self.selection(selection)?;
        if let Some(throw) = self.known_throw(subject)? {
            return Ok(Value::Sure(self.number_of_selection(&throw, &selection)?));
        }
        if !matches!(subject.op, Op::Pool(_)) {
            return self.value(subject)?.and_then(budget, |value| {
                self.number_of_selection(&Binding::within(value), &selection)
                    .map(Value::Sure)
            });
        }
        let rows = self.member_rows(subject)?;
        let mut builder = TableBuilder::scattered(&rows.total, budget)?;
        for (row, ways) in &rows.rows {
            let number = self.number_of_selection(&row[0], &selection)?;
            builder.add(number, ways.as_words(), &[1])?;
        }
        Ok(Distribution::from(builder.into_table(budget)?).into())
    }

    /// The number that stands for the members that `selection` leaves of `throw`.
    fn number_of_selection(&mut self, throw: &Binding, selection: &Selection) -> Result<i64> {
        let is_whole = *selection == Selection::Pool(0) && !matches!(throw, Binding::Several(_));
        let selected = match throw.known_pools()? {
            _ if is_whole => throw.clone(),
            Some(pools) => {
                let pools = Vec::from_iter(pools.iter().map(Rc::as_ref));
                Binding::Members(selection.members(&pools).into())
            }
            None => Binding::unknown_members(),
        };
        self.number_of(selected)
    }

    /// The throw's index among those that have been met. A new throw is added.
    fn number_of(&mut self, throw: Binding) -> Result<i64> {
        self.budget.spend(WORK_PER_THROW)?;
        let numbered = match &mut self.numbered_throws {
            Some(numbered) => numbered,
            none => none.insert(NumberedThrows {
                throws: IndexSet::default(),
                lease: self.budget.lease(0.0)?,
            }),
        };
        let (number, is_new) = numbered.throws.insert_full(throw);
        if is_new {
            numbered.lease.grow(BYTES_PER_THROW)?;
        }
        Ok(number as i64)
    }

    /// The members of the throw whose number is the value of the node `number`.
    pub(super) fn recalled_throw(&mut self, number: &Node) -> Result<Binding> {
        let number = self.value(number)?.bounds().as_point();
        Ok(match number.zip(self.numbered_throws.as_ref()) {
            Some((number, numbered)) => numbered.throws[number as usize].clone(),
            // The unresolved rest leaves open which throw it is.
            None => Binding::unknown_members(),
        })
    }

    /// The members, if the node is a variable or a recalled throw, or several of those.
    pub(super) fn known_throw(&mut self, node: &Node) -> Result<Option<Binding>> {
        let pool = match &node.op {
            Op::Var(var) => return Ok(Some(self.binding(*var).clone())),
            Op::Pool(pool) => pool,
            _ => return Ok(None),
        };
        match &pool.members {
            MembersPlan::Recalled(number) => self.recalled_throw(number).map(Some),
            MembersPlan::Several(pools) => {
                let throws = pools.iter().map(|pool| self.known_throw(pool));
                Ok(throws.collect::<Result<Option<_>>>()?.map(Binding::Several))
            }
            _ => Ok(None),
        }
    }
}
