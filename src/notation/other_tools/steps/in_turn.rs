//! Translates another tool's steps, which apply one after the other, to our notation, whose
//! modifiers have a fixed order.
//!
//! Most steps become modifiers of ours, or a die with listed faces. What is left is for
//! [`formulas`].

use super::face_weights::{faces_after, single_test};
use super::formulas;
use super::{Action, Step, opposite};
use crate::builtins::ONLY;
use crate::distribution::die::{Explosion, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::tree::{
    BuiltinCall, DiceExpr, Expr, ExprKind, KeepOrDrop, MemberTest, PoolExpr, PoolSource, Span,
    SuccessCount, TestExpr, ValueRange,
};

/// The most steps on one pool. A die's faces are worked out anew for each, which is slow.
const MAX_STEPS: usize = 12;
/// The most `only` calls in one term. Each makes the tree deeper, past the parser's limit on that.
const MAX_SELECTIONS: usize = 12;

pub(in crate::notation::other_tools) enum Translation {
    /// A pool whose literals keep their spans, so the arrow keys can change them where they were
    /// typed.
    Pool(Box<PoolExpr>),
    /// Notation that is yet to be parsed.
    Formula(String),
}

/// `pool` after the `steps`. `None` if our notation cannot say that. A formula binds `name`, and
/// names that start with it. `span` is that of the whole term.
pub(in crate::notation::other_tools) fn translate(
    mut pool: PoolExpr,
    steps: &[Step],
    name: &str,
    span: &Span,
) -> Option<Translation> {
    if steps.len() > MAX_STEPS {
        return None;
    }
    let plain_dice = pool.dice().cloned();
    for (index, step) in steps.iter().enumerate() {
        let step = without_idle_limit(step, &pool);
        // New dice have the original faces, whatever faces the steps before have given the pool.
        let may_be_modifier = index == 0 || !step.action.rolls_dice();
        if may_be_modifier && add_step(&mut pool, &step, span).is_some() {
            continue;
        }
        let dice = plain_dice.as_ref();
        let faces = dice.and_then(|dice| faces_after(&steps[..=index], &dice.faces));
        let Some(faces) = faces else {
            let formula = formulas::of_last_steps(&pool, dice, &step, &steps[index + 1..], name);
            return formula.map(Translation::Formula);
        };
        pool.source = PoolSource::Dice(Box::new(DiceExpr {
            faces,
            ..dice?.clone()
        }));
    }
    Some(Translation::Pool(Box::new(pool)))
}

/// `step` without its limit, where that changes nothing: a limit of 1 on one die means "once", and
/// a step that applies once to each die cannot pass the size of `pool`.
fn without_idle_limit(step: &Step, pool: &PoolExpr) -> Step {
    let size = pool.size().filter(|_| !pool.adds_dice());
    let action = match (step.action, step.limit.zip(size)) {
        (Action::Reroll(_), Some((1, 1))) => Action::Reroll(Reroll::Once),
        (Action::Explode(_), Some((1, 1))) => Action::Explode(Explosion::Once),
        (Action::Reroll(Reroll::Once) | Action::Explode(Explosion::Once), Some((limit, size)))
            if limit >= size =>
        {
            step.action
        }
        _ => return step.clone(),
    };
    Step {
        action,
        tests: step.tests.clone(),
        limit: None,
    }
}

/// Adds `step` to `pool`. `None` if no modifier or selection of ours does the same. A step that
/// rolls dice needs dice without modifiers.
pub(super) fn add_step(pool: &mut PoolExpr, step: &Step, span: &Span) -> Option<()> {
    let is_unlimited = step.limit.is_none();
    let first_test = step.tests.first().cloned();
    match (step.action, &mut pool.source) {
        (Action::Reroll(reroll), PoolSource::Dice(dice)) if is_unlimited => {
            dice.reroll = Some((reroll, test_or_default(step, dice)?));
        }
        (Action::Explode(explosion), PoolSource::Dice(dice)) if is_unlimited => {
            dice.explosion = Some((explosion, test_or_default(step, dice)?));
        }
        // A clamp keeps the dice in their order, so it may as well come before a keep.
        (Action::Clamp(clamp), PoolSource::Dice(dice)) => {
            dice.clamps.push((clamp, first_test?.target));
        }
        (Action::ByRank(which), _) => add_keep_or_drop(pool, which, first_test?.target, span)?,
        (Action::KeepMatching, _) => select(pool, member_test(&step.tests)?, span)?,
        (Action::DropMatching, _) => {
            for test in &step.tests {
                select(pool, MemberTest::Compared(opposite(test)), span)?;
            }
        }
        (Action::CountSuccesses | Action::CountFailures, _) => {
            pool.success_count = Some(SuccessCount {
                success: first_test?,
                failure: None,
            });
        }
        (Action::DeductFailures, _) => {
            let count = pool.success_count.as_mut();
            count.filter(|count| count.failure.is_none())?.failure = Some(first_test?);
        }
        _ => return None,
    }
    Some(())
}

/// The one test for our own reroll or explosion: `Some(None)` if `step` has no test, and `None` if
/// its tests cannot be joined into one.
fn test_or_default(step: &Step, dice: &DiceExpr) -> Option<Option<TestExpr>> {
    if step.tests.is_empty() {
        return Some(None);
    }
    single_test(step, &dice.faces).map(Some)
}

/// Adds a keep or a drop to `pool`. If our notation allows no such pair, all become drops.
fn add_keep_or_drop(
    pool: &mut PoolExpr,
    which: KeepOrDrop,
    count: Expr,
    span: &Span,
) -> Option<()> {
    let mut longer = pool.clone();
    longer.keeps_and_drops.push((which, count));
    if longer.has_clashing_keeps() {
        let drop = |(which, count)| (which, Expr::new(ExprKind::Number(count), span.clone()));
        longer.keeps_and_drops = drops_in_turn(&longer)?.into_iter().map(drop).collect();
    }
    *pool = longer;
    Some(())
}

/// At most one drop from each end, which together do what the keeps and drops of `pool` do in turn:
/// `dl1dh2` for `4d6kh3kl1`. `None` unless the pool's size and all the counts are known.
pub(in crate::notation::other_tools) fn drops_in_turn(
    pool: &PoolExpr,
) -> Option<Vec<(KeepOrDrop, i64)>> {
    let size = pool.size().filter(|_| !pool.adds_dice())?;
    let mut lowest = 0;
    let mut highest = 0;
    for (which, count) in &pool.keeps_and_drops {
        let left = size - lowest - highest;
        let count = count.number().filter(|&count| count >= 0)?.min(left);
        match which {
            KeepOrDrop::KeepHighest => lowest += left - count,
            KeepOrDrop::KeepLowest => highest += left - count,
            KeepOrDrop::DropLowest => lowest += count,
            KeepOrDrop::DropHighest => highest += count,
        }
    }
    let drops = [
        (KeepOrDrop::DropLowest, lowest),
        (KeepOrDrop::DropHighest, highest),
    ];
    Some(match (lowest, highest) {
        (_, 0) => drops[..1].to_vec(),
        (0, _) => drops[1..].to_vec(),
        _ => drops.to_vec(),
    })
}

/// Makes `pool` into `only(pool, test)`. `None` past [`MAX_SELECTIONS`].
fn select(pool: &mut PoolExpr, test: MemberTest, span: &Span) -> Option<()> {
    let inner = Expr::new(ExprKind::Pool(Box::new(pool.clone())), span.clone());
    let mut selections = 0;
    inner.for_each(&mut |part| {
        let source = part.pool().map(|pool| &pool.source);
        selections += usize::from(matches!(source, Some(PoolSource::Builtin(_))));
    });
    let call = BuiltinCall::with_test(&ONLY, inner, test);
    *pool = PoolExpr::unmodified(PoolSource::Builtin(call));
    (selections < MAX_SELECTIONS).then_some(())
}

/// The test of a `count` or an `only` that a member passes if it passes any of the `tests`.
pub(super) fn member_test(tests: &[TestExpr]) -> Option<MemberTest> {
    if let [only] = tests {
        return Some(MemberTest::Compared(only.clone()));
    }
    let range = |test: &TestExpr| {
        let target = test.target.clone();
        match test.comparison {
            Comparison::Equal => Some(ValueRange::Single(target)),
            Comparison::AtMost => Some(ValueRange::Between(None, Some(target))),
            Comparison::AtLeast => Some(ValueRange::Between(Some(target), None)),
            _ => None,
        }
    };
    let ranges: Option<Vec<_>> = tests.iter().map(range).collect();
    ranges
        .filter(|ranges| !ranges.is_empty())
        .map(MemberTest::Among)
}
