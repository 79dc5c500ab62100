//! Arithmetic, conditions, and the branching that all other forms build on.

use rustc_hash::FxHashMap;

use super::blocks::Binding;
use super::cache::Cache;
use super::value::Value;
use crate::budget::Budget;
use crate::distribution::bounds::Bounds;
use crate::distribution::mixture::Mixture;
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};
use crate::distribution::pool::PoolQuery;
use crate::distribution::{DiceSum, Distribution};
use crate::error::{Error, Result};
use crate::eval::problem::EvalProblem;
use crate::notation::canonical;
use crate::notation::tree::{Expr, ExprKind, InfixOp, UnaryOp};

const NODE_COST: f64 = 20.0;

pub(super) struct Evaluator<'a> {
    pub(super) budget: &'a Budget,
    pub(super) precision: usize,
    cache: Option<&'a mut Cache>,
    /// By slot: the value of each name, and the serial number of that binding.
    pub(super) scope: Vec<(Binding, u64)>,
    pub(super) bindings_made: u64,
    /// For each node within a `let`: its last value, and the serial number of the innermost binding it uses.
    remembered: FxHashMap<*const Expr, (Value, u64)>,
    /// Whether part of the rest may or may not pass the `given` of the block under way.
    pub(super) in_doubt: bool,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(budget: &'a Budget, precision: usize, cache: Option<&'a mut Cache>) -> Self {
        Self {
            budget,
            precision,
            cache,
            scope: Vec::new(),
            bindings_made: 0,
            remembered: FxHashMap::default(),
            in_doubt: false,
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value> {
        self.budget.spend(NODE_COST)?;
        let value = if expr.rolls_dice {
            self.remembered(expr)
        } else {
            self.compute(expr)
        };
        value.map_err(|error| error.at(expr.span.clone()))
    }

    /// Dice within a `let` are not computed again while the names they use stay the same.
    fn remembered(&mut self, expr: &Expr) -> Result<Value> {
        let serial = expr.names.last().map_or(0, |&slot| self.scope[slot].1);
        let worth_remembering = serial != self.bindings_made;
        if let Some((value, _)) = self
            .remembered
            .get(&std::ptr::from_ref(expr))
            .filter(|&&(_, made_with)| made_with == serial)
        {
            return Ok(value.clone());
        }
        let value = if serial == 0 {
            self.budget.once(|| self.cached(expr))?
        } else {
            self.compute(expr)?
        };
        if worth_remembering {
            self.remembered.insert(expr, (value.clone(), serial));
        }
        Ok(value)
    }

    /// For an expression that uses no name from outside.
    fn cached(&mut self, expr: &Expr) -> Result<Value> {
        let (precision, like_dice) = (self.precision, expr.like_dice());
        let Some(cache) = self.cache.as_deref_mut() else {
            return match like_dice.filter(|dice| dice.dice > 0) {
                Some(dice) => Ok(DiceSum::of(dice, self.budget)?
                    .distribution()
                    .clone()
                    .into()),
                None => self.compute(expr),
            };
        };
        let text = canonical::text(expr);
        let value = match (like_dice, cache.get(&text, precision)) {
            (Some(dice), _) => Value::Random(Box::new(cache.like_dice(dice, self.budget)?)),
            (None, Some(value)) => return Ok(value),
            (None, None) => self.compute(expr)?,
        };
        self.cache
            .iter_mut()
            .for_each(|cache| cache.put(text.clone(), precision, &value));
        Ok(value)
    }

    fn compute(&mut self, expr: &Expr) -> Result<Value> {
        let budget = self.budget;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Value::Sure(*number)),
            ExprKind::Name { .. } => self.read(expr, PoolQuery::TOTAL),
            ExprKind::Unary(UnaryOp::Plus, operand) => self.value(operand),
            ExprKind::Unary(UnaryOp::Minus, operand) => {
                Value::Sure(0).combine(BinaryOp::Subtract, self.value(operand)?, budget)
            }
            ExprKind::Unary(UnaryOp::Not, operand) => self.value(operand)?.combine(
                BinaryOp::Compare(Comparison::Equal),
                Value::Sure(0),
                budget,
            ),
            ExprKind::Unary(UnaryOp::Abs, operand) => self.value(operand)?.map(Bounds::abs, budget),
            ExprKind::Chain(first, rest) => {
                self.chain(first, rest, expr.rolls_dice && expr.names.is_empty())
            }
            ExprKind::If(parts) => {
                let condition = self.value(&parts[0])?;
                self.branch(condition, |evaluator, is_true| {
                    evaluator.value(&parts[if is_true { 1 } else { 2 }])
                })
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Pool(pool) => self.pool_value(pool),
            ExprKind::Extreme(operator, arguments) => {
                let first = self.value(&arguments[0])?;
                arguments[1..].iter().try_fold(first, |extreme, argument| {
                    extreme.combine(*operator, self.value(argument)?, budget)
                })
            }
            ExprKind::Rounded(rounding, parts) => self.value(&parts[0])?.combine(
                BinaryOp::Divide(*rounding),
                self.value(&parts[1])?,
                budget,
            ),
            ExprKind::PoolCall(pool, reader) => {
                let reading = self.reading(reader)?;
                self.read(pool, reading)
            }
        }
    }

    /// Goes on from the longest start of the chain that the cache has.
    fn chain(&mut self, first: &Expr, rest: &[(InfixOp, Expr)], can_cache: bool) -> Result<Value> {
        let precision = self.precision;
        let prefixes = if can_cache && self.cache.is_some() {
            canonical::prefixes(first, rest)
        } else {
            Vec::new()
        };
        let mut known = prefixes
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(index, text)| {
                Some((index + 1, self.cache.as_ref()?.get(text, precision)?))
            });
        let (done, mut value) = match known.next() {
            Some(known) => known,
            None => (0, self.value(first)?),
        };
        for (index, (sign, operand)) in rest.iter().enumerate().skip(done) {
            value = self
                .apply(value, *sign, operand)
                .map_err(|error| error.at(first.span.start..operand.span.end))?;
            if let Some((cache, text)) = self.cache.as_deref_mut().zip(prefixes.get(index)) {
                cache.put(text.clone(), precision, &value);
            }
        }
        Ok(value)
    }

    fn apply(&mut self, left: Value, sign: InfixOp, right: &Expr) -> Result<Value> {
        let operator = match sign {
            InfixOp::Or | InfixOp::And => {
                return self.branch(left, |evaluator, is_true| {
                    match is_true == (sign == InfixOp::Or) {
                        true => Ok(Value::Sure(is_true.into())),
                        false => truth(evaluator.value(right)?, evaluator.budget),
                    }
                });
            }
            InfixOp::Compare(comparison) => BinaryOp::Compare(comparison),
            InfixOp::Plus => BinaryOp::Add,
            InfixOp::Minus => BinaryOp::Subtract,
            InfixOp::Times => BinaryOp::Multiply,
            InfixOp::Over | InfixOp::FloorOver => BinaryOp::Divide(Rounding::Down),
            InfixOp::Modulo => BinaryOp::Modulo,
        };
        left.combine(operator, self.value(right)?, self.budget)
    }

    /// Evaluates only the arms that the condition can lead to.
    fn branch(
        &mut self,
        condition: Value,
        arm: impl Fn(&mut Self, bool) -> Result<Value>,
    ) -> Result<Value> {
        self.mix(
            truth(condition, self.budget)?,
            |evaluator, truth| match truth.as_point() {
                Some(truth) => arm(evaluator, truth != 0),
                None => Value::within(
                    arm(evaluator, true)?
                        .bounds()
                        .hull(arm(evaluator, false)?.bounds()),
                    evaluator.budget,
                ),
            },
        )
    }

    /// Goes on from each outcome of a first roll, and from its rest, which `then` gets as bounds.
    pub(super) fn mix(
        &mut self,
        first: Value,
        mut then: impl FnMut(&mut Self, Bounds) -> Result<Value>,
    ) -> Result<Value> {
        let first = match first {
            Value::Sure(value) => return then(self, Bounds::point(value)),
            Value::Random(first) => first,
        };
        let (budget, table) = (self.budget, first.table());
        let mut mixture = Mixture::new(first.total_ways(), budget)?;
        budget.forecast_loop(table.len(), |index| {
            budget.spend(60.0 + 3.0 * crate::count::word_count(table.ways()))?;
            then(self, Bounds::point(table.value(index)))?.add_to(
                &mut mixture,
                &table.ways_at(index),
                budget,
            )
        })?;
        if let Some(rest) = first.rest() {
            self.in_the_rest(|evaluator| then(evaluator, rest.bounds))?
                .add_to(&mut mixture, &rest.ways, budget)?;
        }
        Ok(mixture.finish(budget)?.into())
    }

    /// The unresolved rest raises no errors: what fails there is simply not known.
    pub(super) fn in_the_rest(
        &mut self,
        evaluate: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        match evaluate(self) {
            Err(error) if error.cause::<crate::budget::Limit>().is_none() => {
                self.in_doubt = true;
                Ok(Distribution::unknown(Bounds::ANY, self.budget)?.into())
            }
            result => result,
        }
    }

    /// The value of an expression that rolls no dice.
    pub(super) fn number(&mut self, expr: &Expr) -> Result<i64> {
        Ok(self
            .value(expr)?
            .bounds()
            .as_point()
            .ok_or(EvalProblem::Unresolved)?)
    }

    pub(super) fn quantity(&mut self, expr: &Expr, of_what: &'static str) -> Result<u64> {
        self.number(expr)?
            .try_into()
            .map_err(|_| Error::from(EvalProblem::Negative(of_what)).at(expr.span.clone()))
    }
}

/// 1 where the value is not 0.
pub(super) fn truth(value: Value, budget: &Budget) -> Result<Value> {
    value.combine(
        BinaryOp::Compare(Comparison::NotEqual),
        Value::Sure(0),
        budget,
    )
}
