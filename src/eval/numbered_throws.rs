//! Throws that stand in a distribution as numbers: see [`Query::ThrowNumber`].

use rustc_hash::FxHashMap;

use super::binding::Binding;
use super::expressions::Evaluator;
use super::value::Value;
use crate::budget::Lease;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table_builder::TableBuilder;
use crate::error::{Error, Result};
use crate::plan::{Node, Op, Query};

/// For its place in the map and in the list, and for a few members.
const BYTES_PER_THROW: f64 = 250.0;
const WORK_PER_THROW: f64 = 200.0;

/// A throw's number is its index.
pub(super) struct NumberedThrows {
    throws: Vec<Binding>,
    numbers: FxHashMap<Binding, i64>,
    lease: Lease,
}

impl Evaluator<'_> {
    /// The distribution of the number of the subject's throw.
    pub(super) fn throw_number(&mut self, subject: &Node) -> Result<Value> {
        let budget = self.budget;
        match &subject.op {
            Op::Pool(_) => {
                let rows = self.member_rows(subject)?;
                let mut builder = TableBuilder::scattered(&rows.total, budget)?;
                for (row, ways) in &rows.rows {
                    builder.add(self.number_of(&row[0])?, ways.as_words(), &[1])?;
                }
                Ok(Distribution::from(builder.into_table(budget)?).into())
            }
            Op::Var(var) => match self.binding(*var).clone() {
                Binding::Failed(failure) => Err(Error::clone(&failure.0)),
                throw => self.number_of(&throw).map(Value::Sure),
            },
            _ => self.value(subject)?.and_then(budget, |value| {
                self.number_of(&Binding::within(value)).map(Value::Sure)
            }),
        }
    }

    fn number_of(&mut self, throw: &Binding) -> Result<i64> {
        self.budget.spend(WORK_PER_THROW)?;
        let numbered = match &mut self.numbered_throws {
            Some(numbered) => numbered,
            none => none.insert(NumberedThrows {
                throws: Vec::new(),
                numbers: FxHashMap::default(),
                lease: self.budget.lease(0.0)?,
            }),
        };
        if let Some(&number) = numbered.numbers.get(throw) {
            return Ok(number);
        }
        numbered.lease.grow(BYTES_PER_THROW)?;
        let number = numbered.throws.len() as i64;
        numbered.throws.push(throw.clone());
        numbered.numbers.insert(throw.clone(), number);
        Ok(number)
    }

    pub(super) fn recall(&mut self, number: &Node, query: &Query) -> Result<Value> {
        let budget = self.budget;
        let query = self.query(query)?;
        self.value(number)?.and_then(budget, |number| {
            match number.as_point().zip(self.numbered_throws.as_ref()) {
                Some((number, numbered)) => numbered.throws[number as usize].read(&query, budget),
                // The unresolved rest leaves open which throw it is.
                None => Value::within(Bounds::ANY, budget),
            }
        })
    }
}
