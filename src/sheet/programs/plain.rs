//! Outputs such as `output 1d20+5`, which the notation reads with the same odds. They stay rolls in
//! the notation, with its canonical text, its reading and its totals.

use crate::anydice::Output;
use crate::anydice::tree::{ExprForm, Link, Operator, ProgramExpr};
use crate::budget::Budget;
use crate::distribution::table::Table;
use crate::error::Result;
use crate::notation::outline::Outline;
use crate::notation::rules::Setting;
use crate::sheet::Roll;

/// The work limit for comparing the odds of all the outputs whose form does not decide it.
const MAX_WORK: u64 = 50_000_000;
const MAX_BYTES: usize = 64 << 20;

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

    fn has_same_odds(&self, output: &Output, roll: &Roll) -> Result<bool> {
        let in_notation = roll.distribution(&self.budget)?;
        let computed = output.compute(&self.budget);
        output.forget_shared_work();
        Ok(in_notation.rest().is_none()
            && are_in_proportion(in_notation.table(), computed?.0.table(), &self.budget)?)
    }
}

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

/// Whether `expr` is arithmetic on plain dice, or one comparison of such: alike in both languages.
fn is_surely_same(expr: &ProgramExpr) -> bool {
    match &expr.kind {
        ExprForm::Chain(left, links) if matches!(links[0].operator, Operator::Compare(_)) => {
            links.len() == 1 && is_arithmetic(left) && is_arithmetic(&links[0].operand)
        }
        _ => is_arithmetic(expr),
    }
}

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
    is_arithmetic(first) && links.iter().all(is_shared) && !(divides && can_be_negative(expr))
}

fn can_be_negative(arithmetic: &ProgramExpr) -> bool {
    arithmetic.nodes().any(|node| match &node.kind {
        ExprForm::Number(number) => *number < 0,
        ExprForm::Chain(_, links) => links.iter().any(|link| link.operator == Operator::Subtract),
        _ => false,
    })
}
