//! Records, and their arithmetic.

use super::expressions::Evaluator;
use super::value::Value;
use crate::distribution::Distribution;
use crate::distribution::chain::Rewards;
use crate::distribution::records::Records;
use crate::error::Result;
use crate::plan::step_fields::REWARD;
use crate::plan::{Node, RecordOp};

impl Evaluator<'_> {
    pub(super) fn record(&mut self, op: &RecordOp) -> Result<Value> {
        let budget = self.budget;
        match op {
            RecordOp::New(fields) => self.new_record(fields),
            RecordOp::Sum(left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.sum_of_records(left, right)
            }
            RecordOp::Scaled(record, factor) => {
                let (record, factor) = (self.value(record)?, self.value(factor)?);
                let scaled = |record, factor| self.records.scaled(record, factor, budget);
                record.combine_by(factor, scaled, budget)
            }
            RecordOp::Rewarded {
                reward,
                step,
                is_record,
            } => {
                let (reward, step) = (self.value(reward)?, self.value(step)?);
                let (records, rewards) = (&self.records, self.rewards(*is_record));
                let rewarded = |reward, step| {
                    let sum = rewards.sum(reward, records.value(step, REWARD), budget)?;
                    records.with_field(step, REWARD, sum, budget)
                };
                reward.combine_by(step, rewarded, budget)
            }
        }
    }

    pub(super) fn rewards(&self, are_records: bool) -> Rewards {
        if are_records {
            Rewards::Records(self.records.clone())
        } else {
            Rewards::Numbers
        }
    }

    /// The distribution of the record with these fields, which are rolled independently.
    fn new_record(&mut self, fields: &[(usize, Node)]) -> Result<Value> {
        let budget = self.budget;
        let mut sure_values = Vec::new();
        let mut random_fields = Vec::new();
        let mut combinations = 1.0;
        for (field, value) in fields {
            match self.value(value)? {
                Value::Sure(number) => {
                    sure_values.resize(sure_values.len().max(field + 1), 0);
                    sure_values[*field] = number;
                }
                Value::Random(distribution) => {
                    combinations *= distribution.table().len() as f64;
                    random_fields.push((*field, distribution));
                }
            }
        }
        let mut record = Value::Sure(self.records.index_of(&sure_values, budget)?);
        if !random_fields.is_empty() {
            Records::check_room(combinations, budget)?;
        }
        for (field, distribution) in random_fields {
            let with_field = |record, value| self.records.with_field(record, field, value, budget);
            record = record.combine_by(Value::Random(distribution), with_field, budget)?;
        }
        Ok(record)
    }

    fn sum_of_records(&self, left: Value, right: Value) -> Result<Value> {
        let budget = self.budget;
        if let (Value::Random(left), Value::Random(right)) = (&left, &right)
            && let Some(sums) = self
                .records
                .packed_sum(left.table(), right.table(), budget)?
        {
            let total = budget.product(left.total_ways(), right.total_ways())?;
            return Ok(Distribution::with_rest(sums, total, None, budget)?.into());
        }
        let sum = |left, right| self.records.sum(left, right, budget);
        left.combine_by(right, sum, budget)
    }
}
