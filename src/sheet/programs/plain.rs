//! Finds the plain outputs, such as `output 1d20+5`: those without a name, loop, variable or call,
//! whose text has the same odds in the notation. They become rolls in the notation, and so get a
//! canonical text and a reading.

use crate::anydice::Output;
use crate::anydice::tree::{ExprForm, Link, Operator, ProgramExpr};
use crate::budget::Budget;
use crate::distribution::table::Table;
use crate::error::Result;
use crate::notation::outline::Outline;
use crate::notation::rules::Setting;
use crate::sheet::Roll;

/// The work allowed, for all of a sheet's outputs together, to compute and compare their odds.
const MAX_WORK: u64 = 50_000_000;
const MAX_BYTES: usize = 64 << 20;

/// Compares outputs with the notation, under one budget. Odds that cost too much count as unequal.
pub(super) struct PlainOutputs {
    budget: Budget,
}

impl PlainOutputs {
    pub(super) fn new() -> Self {
        let budget = Budget::default().with_work_limit(MAX_WORK);
        Self {
            budget: budget.with_memory_limit(MAX_BYTES),
        }
    }

    /// The output as a roll in the notation, if it is plain. A backslash rules that out: it starts
    /// an AnyDice comment, which the notation cannot read.
    pub(super) fn as_notation(&self, output: &Output, settings: &[Setting]) -> Option<Roll> {
        let span = output.statement_span();
        if !output.stands_alone() || output.source()[span.clone()].contains('\\') {
            return None;
        }
        let outline = Outline::of_statement(output.source(), span.clone());
        let mut rolls = outline.rolls(&outline.roll_statements[0], settings).ok()?;
        let roll = Roll::new(rolls.pop()?);
        self.agree(output, &roll).then_some(roll)
    }

    /// Whether `output` is known to have the odds of `roll`, which has the same text.
    pub(super) fn agree(&self, output: &Output, roll: &Roll) -> bool {
        is_surely_same(output.expr()) || self.has_same_odds(output, roll).unwrap_or(false)
    }

    /// Computes both, and says whether all their chances are exactly equal.
    fn has_same_odds(&self, output: &Output, roll: &Roll) -> Result<bool> {
        let in_notation = roll.distribution(&self.budget)?;
        let computed = output.compute(&self.budget);
        output.forget_shared_work();
        Ok(in_notation.rest().is_none()
            && are_in_proportion(in_notation.table(), computed?.0.table(), &self.budget)?)
    }
}

/// Whether the tables give each value the same chance, though their totals may differ.
fn are_in_proportion(first: &Table, second: &Table, budget: &Budget) -> Result<bool> {
    if !first.values().eq(second.values()) {
        return Ok(false);
    }
    if first.ways() == second.ways() {
        return Ok(first.entries().eq(second.entries()));
    }
    for index in 0..first.len() {
        let scaled = |own: &Table, other: &Table| budget.product(&own.ways_at(index), other.ways());
        if scaled(first, second)? != scaled(second, first)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the form of `expr` shows that both languages give it the same odds: it is
/// [arithmetic](is_arithmetic), or one comparison of two such expressions.
fn is_surely_same(expr: &ProgramExpr) -> bool {
    match &expr.kind {
        ExprForm::Chain(left, links) if matches!(links[0].operator, Operator::Compare(_)) => {
            links.len() == 1 && is_arithmetic(left) && is_arithmetic(&links[0].operand)
        }
        _ => is_arithmetic(expr),
    }
}

/// Whether `expr` has only numbers, dice such as `3d6`, `+`, `-`, `*`, and divisions by a positive
/// number of what cannot be negative.
fn is_arithmetic(expr: &ProgramExpr) -> bool {
    let is_positive = |expr: &ProgramExpr| expr.as_number().is_some_and(|number| number > 0);
    if let Some((count, faces)) = expr.as_dice() {
        return count.is_none_or(is_positive) && is_positive(faces);
    }
    let ExprForm::Chain(first, links) = &expr.kind else {
        return expr.as_number().is_some();
    };
    let is_shared = |link: &Link| match link.operator {
        Operator::Add | Operator::Subtract | Operator::Multiply => is_arithmetic(&link.operand),
        // The two languages round a negative quotient differently.
        Operator::Divide => is_positive(&link.operand),
        _ => false,
    };
    let divides = links.iter().any(|link| link.operator == Operator::Divide);
    is_arithmetic(first)
        && links.iter().all(is_shared)
        && !(divides && has_subtraction_or_negative_number(expr))
}

fn has_subtraction_or_negative_number(arithmetic: &ProgramExpr) -> bool {
    arithmetic.nodes().any(|node| match &node.kind {
        ExprForm::Number(number) => *number < 0,
        ExprForm::Chain(_, links) => links.iter().any(|link| link.operator == Operator::Subtract),
        _ => false,
    })
}
