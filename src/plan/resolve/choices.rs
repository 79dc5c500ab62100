//! `if`, `match`, `in` and the choice by the mean. A `match` becomes a chain of `if`s on a
//! variable.

use super::Resolver;
use super::names::NamedValue;
use crate::builtins::Preference;
use crate::distribution::operator::{BinaryOp, Comparison};
use crate::error::{Error, Result};
use crate::notation::problem::SyntaxProblem;
use crate::notation::tree::{Expr, Match, Span, ValueRange};
use crate::plan::node::{Best, Node, Op};
use crate::plan::problem::PlanProblem;
use crate::plan::query::QueryPlan;

/// The most values of the `for` of a choice.
const MAX_OPTIONS: usize = 1000;

/// The results of an `if` or a `match` that its constant conditions do not rule out.
pub(super) struct Choice<'a> {
    /// Each condition with its result. The first whose condition holds is taken.
    arms: Vec<(Node, &'a Expr)>,
    otherwise: Otherwise<'a>,
}

enum Otherwise<'a> {
    Result(&'a Expr),
    /// No result, for this subject of a `match` that has no `else`.
    Unmatched(Node),
}

impl<'a> Choice<'a> {
    /// Adds an arm after the others. Returns whether it is sure to be taken if it is reached.
    fn add_arm(&mut self, condition: Node, result: &'a Expr) -> bool {
        match condition.as_number() {
            None => self.arms.push((condition, result)),
            Some(0) => {}
            Some(_) => {
                self.otherwise = Otherwise::Result(result);
                return true;
            }
        }
        false
    }

    /// The result, if constant conditions rule out all the others.
    pub(super) fn only_result(&self) -> Option<&'a Expr> {
        match self.otherwise {
            Otherwise::Result(result) if self.arms.is_empty() => Some(result),
            _ => None,
        }
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn if_choice(
        &mut self,
        [condition, if_true, if_false]: &'a [Expr; 3],
    ) -> Result<Choice<'a>> {
        let mut choice = Choice {
            arms: Vec::new(),
            otherwise: Otherwise::Result(if_false),
        };
        choice.add_arm(self.number(condition)?, if_true);
        Ok(choice)
    }

    pub(super) fn match_choice(&mut self, matched: &'a Match) -> Result<Choice<'a>> {
        let subject = self.number(&matched.subject)?;
        let subject = self.rolled_once(subject)?;
        let mut choice = Choice {
            arms: Vec::new(),
            otherwise: match &matched.otherwise {
                Some(result) => Otherwise::Result(result),
                None => Otherwise::Unmatched(subject.clone()),
            },
        };
        for arm in &matched.arms {
            let condition = self.is_among(&subject, &arm.values, &subject.span)?;
            if choice.add_arm(condition, &arm.result) {
                break;
            }
        }
        Ok(choice)
    }

    /// A chain of `if`s that asks `query` of whichever result is taken.
    pub(super) fn answer_of_choice(
        &mut self,
        choice: Choice<'a>,
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let mut arms = Vec::new();
        for (condition, result) in choice.arms {
            arms.push((condition, self.answer_in_region(result, query)?));
        }
        let mut otherwise = match choice.otherwise {
            Otherwise::Result(result) => self.answer_in_region(result, query)?,
            Otherwise::Unmatched(subject) => self.builder.node(Op::Unmatched(subject), span)?,
        };
        for (condition, then) in arms.into_iter().rev() {
            otherwise = self
                .builder
                .node(Op::If(condition, then, otherwise), span)?;
        }
        Ok(otherwise)
    }

    /// A node that asks `query` of the option whose total has the best mean.
    pub(super) fn answer_of_best(
        &mut self,
        preference: Preference,
        options: &'a [Expr],
        query: &QueryPlan,
        span: &Span,
    ) -> Result<Node> {
        let mut answers_to = |query| -> Result<Vec<_>> {
            let mut answers = Vec::new();
            for option in options {
                let Some((name, values, roll)) = option.as_roll_for_each() else {
                    answers.push(self.answer_in_region(option, query)?);
                    continue;
                };
                for value in self.values_of_for(values, &option.span)? {
                    let value = self.constant(value, &option.span)?;
                    self.scope.push((name, NamedValue::Result(value)));
                    answers.push(self.answer_in_region(roll, query)?);
                    self.scope.pop();
                }
            }
            Ok(answers)
        };
        let best = Best {
            preference,
            options: answers_to(&QueryPlan::TOTAL)?,
            answers: (*query != QueryPlan::TOTAL)
                .then(|| answers_to(query))
                .transpose()?,
        };
        self.builder.node(Op::Best(Box::new(best)), span)
    }

    /// The values that the `for` of a choice goes through. There is at least one.
    fn values_of_for(&mut self, ranges: &'a [ValueRange], span: &Span) -> Result<Vec<i64>> {
        let refuse = |error: Error| Err(error.at(span.clone()));
        let mut values = Vec::new();
        for range in ranges {
            let [Some(low), Some(high)] = self.ends_of(range)?.map(|end| end?.as_number()) else {
                return refuse(PlanProblem::OptionsNotKnown.into());
            };
            if high < low {
                return refuse(SyntaxProblem::BackwardRange.into());
            }
            values.extend((low..=high).take(MAX_OPTIONS + 1));
            if values.len() > MAX_OPTIONS {
                return refuse(PlanProblem::TooManyOptions(MAX_OPTIONS).into());
            }
        }
        Ok(values)
    }

    /// The truth value of `subject in values`.
    pub(super) fn membership(
        &mut self,
        subject: &'a Expr,
        values: &'a [ValueRange],
        span: &Span,
    ) -> Result<Node> {
        let subject = self.number(subject)?;
        let subject = self.rolled_once(subject)?;
        self.is_among(&subject, values, span)
    }

    /// The truth value of whether `subject`, which must roll no dice, is among the values.
    fn is_among(&mut self, subject: &Node, values: &'a [ValueRange], span: &Span) -> Result<Node> {
        let mut in_ranges = Vec::new();
        for range in values {
            let [low, high] = self.ends_of(range)?;
            let limits = match range {
                ValueRange::Single(_) => [(Comparison::Equal, low), (Comparison::Equal, None)],
                ValueRange::Between(..) => [(Comparison::AtLeast, low), (Comparison::AtMost, high)],
            };
            let mut tests = Vec::new();
            for (comparison, limit) in limits {
                if let Some(limit) = limit {
                    let op = BinaryOp::Compare(comparison);
                    tests.push(self.binary(op, subject.clone(), limit, span)?);
                }
            }
            in_ranges.push(self.joined(BinaryOp::Min, tests, span)?);
        }
        self.joined(BinaryOp::Max, in_ranges, span)
    }

    /// The `nodes`, of which there must be at least one, combined from the left by `op`.
    fn joined(&mut self, op: BinaryOp, nodes: Vec<Node>, span: &Span) -> Result<Node> {
        let mut nodes = nodes.into_iter();
        let first = nodes.next().expect("a set has a range, and a range an end");
        nodes.try_fold(first, |left, right| self.binary(op, left, right, span))
    }
}
