//! Tells a `given` that is never true from a roll that is only too large.

use super::problem::EvalProblem;
use super::{Cache, evaluate};
use crate::budget::Budget;
use crate::distribution::DiceProblem;
use crate::error::Error;
use crate::notation::rules::Context;
use crate::notation::tree::{Block, Expr, ExprKind, Precedence};

/// The work allowed for trying conditions on their own: before the roll, and once it has been
/// refused.
const MAX_WORK_BEFORE: f64 = 5e6;
const MAX_WORK_AFTER: f64 = 5e8;
/// Up to this work, explosions are followed deeper whatever the numbers in the roll.
const CHEAP_WORK: f64 = 1e8;
/// With this many bits of precision for each unit of a number, an exploding die has long passed
/// that number.
const BITS_PER_UNIT: usize = 8;

/// The error of the roll's own `given`, if a quick look shows that it is never true. Several names
/// can take long to reach a limit, so it is worth that look.
pub(super) fn before_computing(expr: &Expr, context: &Context, budget: &Budget) -> Option<Error> {
    match &expr.kind {
        ExprKind::Block(block) if block.lets.len() > 1 => {
            of_condition_alone(block, context, &budget.for_diagnosis(MAX_WORK_BEFORE))
        }
        _ => None,
    }
}

/// The error of a `given` that is never true, in a roll that has passed a limit.
pub(super) fn after_refusal(expr: &Expr, context: &Context, budget: &Budget) -> Option<Error> {
    let budget = budget.for_diagnosis(MAX_WORK_AFTER);
    let mut blocks = outermost_blocks(expr).into_iter();
    blocks.find_map(|block| of_condition_alone(block, context, &budget))
}

/// The error of the block's `given`, if that is never true. The block is computed with 0 for its
/// result, which leaves only what the condition needs.
fn of_condition_alone(block: &Block, context: &Context, budget: &Budget) -> Option<Error> {
    let given = block.given.as_ref()?;
    let without_result = Block {
        body: Expr::new(ExprKind::Number(0), block.body.span.clone()),
        ..block.clone()
    };
    let alone = Expr::new(ExprKind::Block(without_result.into()), given.span.clone());
    let context = context.for_roll(&alone).ok()?;
    let error = evaluate(&alone, &context, &mut Cache::default(), budget).err()?;
    let is_never_true = match error.cause() {
        Some(EvalProblem::NeverTrueSoFar { is_over_budget }) => !is_over_budget,
        _ => matches!(error.cause(), Some(DiceProblem::NeverTrue)),
    };
    is_never_true.then_some(error)
}

/// The outermost blocks that are always rolled. They use no name from outside, and so can be
/// computed on their own.
fn outermost_blocks(expr: &Expr) -> Vec<&Block> {
    match &expr.kind {
        ExprKind::Block(block) => vec![block],
        _ if expr.precedence() < Precedence::Not => Vec::new(),
        ExprKind::Match(_) | ExprKind::Pool(_) | ExprKind::Call(_) => Vec::new(),
        _ => Vec::from_iter(expr.children().into_iter().flat_map(outermost_blocks)),
    }
}

/// A `given` in a roll that explodes, which no resolved throw has passed so far.
pub(super) struct UnmetCondition<'a> {
    condition: &'a Expr,
    largest_number: u64,
}

impl<'a> UnmetCondition<'a> {
    /// The condition that explains why nothing of the roll is resolved. `None` if the cause is
    /// another.
    pub(super) fn of(expr: &'a Expr, context: &Context) -> Option<Self> {
        let mut condition = None;
        let mut largest_number = 0;
        expr.for_each(&mut |part| {
            let number = match &part.kind {
                ExprKind::Block(block) => return condition = condition.or(block.given.as_ref()),
                ExprKind::Number(number) => *number,
                ExprKind::Knob(name) => context.value_of(name),
                // These can make numbers far larger than any that is written here.
                ExprKind::Call(_) | ExprKind::Power(_) => i64::MAX,
                _ => return,
            };
            largest_number = largest_number.max(number.unsigned_abs());
        });
        Some(Self {
            condition: condition.filter(|_| context.rules.explodes(expr))?,
            largest_number,
        })
    }

    /// Whether it is no use to go deeper than this precision, which has cost this work.
    pub(super) fn is_hopeless(&self, precision: usize, work: f64) -> bool {
        work > CHEAP_WORK && (precision / BITS_PER_UNIT) as u64 > self.largest_number
    }

    pub(super) fn error(&self, is_over_budget: bool) -> Error {
        Error::from(EvalProblem::NeverTrueSoFar { is_over_budget }).at(self.condition.span.clone())
    }
}
