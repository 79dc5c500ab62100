//! `let` and `given`: the block is evaluated for each value that a name can have.

use super::expressions::{Evaluator, truth};
use super::pools::Thrown;
use super::value::Value;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::mixture::Mixture;
use crate::distribution::pool::{PoolQuery, UnresolvedPool};
use crate::error::Result;
use crate::notation::tree::{Block, Expr, ExprKind};

#[derive(Clone)]
pub(super) enum Binding {
    /// A pool of one value.
    Number(Bounds),
    /// A pool that the block reads in only one way, which gives this.
    Answer(Bounds),
    /// Each value with its number, descending.
    Members(Vec<(i64, u64)>),
    Unresolved(Vec<UnresolvedPool>),
}

impl Binding {
    pub(super) fn read(&self, reading: PoolQuery, budget: &Budget) -> Result<Value> {
        let bounds = match self {
            Self::Number(value) if reading != PoolQuery::TOTAL => UnresolvedPool::read_any(
                &[UnresolvedPool::new(vec![(*value, 1)])],
                reading,
                budget,
            )?,
            Self::Number(answer) | Self::Answer(answer) => Some(*answer),
            Self::Members(members) => {
                budget.spend(10.0 * members.len() as f64)?;
                Some(Bounds::point(reading.of(members)?))
            }
            Self::Unresolved(sketches) => UnresolvedPool::read_any(sketches, reading, budget)?,
        };
        Value::within(bounds.unwrap_or(Bounds::ANY), budget)
    }
}

impl Evaluator<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Result<Value> {
        let Some(given) = &block.given else {
            return self.after_lets(block, 0);
        };
        let outer_doubt = std::mem::take(&mut self.in_doubt);
        let value = self.after_lets(block, 0);
        let in_doubt = std::mem::replace(&mut self.in_doubt, outer_doubt);
        let kept = value?
            .into_distribution(self.budget)?
            .given(in_doubt, self.budget);
        Ok(kept.map_err(|error| error.at(given.span.clone()))?.into())
    }

    /// The rest of the block, once its first so many names have values.
    fn after_lets(&mut self, block: &Block, bound: usize) -> Result<Value> {
        let Some(binding) = block.lets.get(bound) else {
            return self.body(block);
        };
        let go_on = |evaluator: &mut Self, value: Binding| {
            evaluator.bindings_made += 1;
            evaluator.scope.resize(
                evaluator.scope.len().max(binding.slot + 1),
                (Binding::Number(Bounds::ANY), 0),
            );
            evaluator.scope[binding.slot] = (value, evaluator.bindings_made);
            evaluator.after_lets(block, bound + 1)
        };
        let Some(pool) = binding.value.pool() else {
            let value = self.value(&binding.value)?;
            return self.mix(value, |evaluator, value| {
                go_on(evaluator, Binding::Number(value))
            });
        };
        let mut readings = Some(Vec::new());
        block
            .after(bound + 1)
            .try_for_each(|expr| self.find_readings(binding.slot, expr, &mut readings))?;
        let answer = match readings.as_deref() {
            Some([] | [PoolQuery::TOTAL]) => self.value(&binding.value)?,
            Some(&[only]) => self.read(&binding.value, only)?,
            readings => {
                let value = self.over_throws(pool, false, |evaluator, thrown| {
                    evaluator.over_members(thrown, readings, go_on)
                });
                return value.map_err(|error| error.at(binding.value.span.clone()));
            }
        };
        self.mix(answer, |evaluator, answer| {
            go_on(evaluator, Binding::Answer(answer))
        })
    }

    fn over_members(
        &mut self,
        thrown: Thrown,
        readings: Option<&[PoolQuery]>,
        go_on: impl Fn(&mut Self, Binding) -> Result<Value>,
    ) -> Result<Value> {
        let pool = match thrown {
            Thrown::Known(pool) => pool,
            Thrown::Unresolved(sketch) => return go_on(self, Binding::Unresolved(vec![sketch])),
        };
        let (budget, mut unresolved) = (self.budget, pool.total().clone());
        let mut mixture = Mixture::new(pool.total(), budget)?;
        pool.survey(readings, budget, |sample| {
            unresolved -= &sample.ways;
            go_on(self, Binding::Members(sample.members))?.add_to(
                &mut mixture,
                &sample.ways,
                budget,
            )
        })?;
        if !unresolved.is_zero() {
            self.in_the_rest(|evaluator| go_on(evaluator, Binding::Unresolved(pool.sketches())))?
                .add_to(&mut mixture, &unresolved, budget)?;
        }
        Ok(mixture.finish(budget)?.into())
    }

    /// Gathers the ways in which a name is read. They become `None` if one cannot be known yet.
    fn find_readings(
        &mut self,
        slot: usize,
        expr: &Expr,
        readings: &mut Option<Vec<PoolQuery>>,
    ) -> Result<()> {
        let is_the_name =
            |expr: &Expr| matches!(expr.kind, ExprKind::Name { slot: used, .. } if used == slot);
        self.budget.spend(50.0)?;
        let reading = match &expr.kind {
            _ if !expr.names.contains(&slot) => return Ok(()),
            ExprKind::Name { .. } => Some(PoolQuery::TOTAL),
            ExprKind::PoolCall(pool, reader) if is_the_name(pool) => {
                match reader.argument().and_then(|argument| argument.names.last()) {
                    Some(&latest) if latest >= slot => None,
                    // An argument that fails is an error only if its branch is taken.
                    _ => self.reading(reader).ok(),
                }
            }
            _ => {
                return expr
                    .children()
                    .into_iter()
                    .try_for_each(|child| self.find_readings(slot, child, readings));
            }
        };
        match (readings.as_mut(), reading) {
            (Some(known), Some(reading)) if !known.contains(&reading) => known.push(reading),
            (_, Some(_)) => {}
            (_, None) => *readings = None,
        }
        Ok(())
    }

    fn body(&mut self, block: &Block) -> Result<Value> {
        let Some(given) = &block.given else {
            return self.value(&block.body);
        };
        let condition = truth(self.value(given)?, self.budget)?;
        self.mix(condition, |evaluator, truth| match truth.as_point() {
            Some(0) => Ok(Distribution::discarded(evaluator.budget)?.into()),
            Some(_) => evaluator.value(&block.body),
            None => {
                let bounds = evaluator.value(&block.body)?.bounds();
                evaluator.in_doubt = true;
                Ok(Distribution::unknown(bounds, evaluator.budget)?.into())
            }
        })
    }
}
