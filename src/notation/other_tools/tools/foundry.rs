//! Foundry: its table, and how its modifiers combine, as its class `Die` has them since version 12.

use crate::distribution::die::{Explosion, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::other_tools::ToolTable;
use crate::notation::other_tools::fractions::ToWhole;
use crate::notation::other_tools::steps::Operand::LimitedTest;
use crate::notation::other_tools::steps::face_weights::values_of;
use crate::notation::other_tools::steps::{Action, Operand, Step};
use crate::notation::tree::KeepOrDrop::{DropHighest, DropLowest, KeepHighest, KeepLowest};
use crate::notation::tree::{Clamp, Expr, ExprKind, Faces, PoolExpr, TestExpr};

pub(in crate::notation::other_tools) const ROUNDS_COUNT_UP: &str =
    "it rounds the number of dice up";

pub(in crate::notation::other_tools) const TABLE: ToolTable = ToolTable {
    name: "Foundry",
    commands: &[
        "/roll",
        "/r",
        "/gmroll",
        "/gmr",
        "/blindroll",
        "/broll",
        "/br",
        "/selfroll",
        "/sr",
        "/publicroll",
        "/pr",
        "/damage",
        "/healing",
        "/heal",
    ],
    modifiers: &[
        ("r", Action::Reroll(Reroll::Once), LimitedTest),
        ("rr", Action::Reroll(Reroll::Repeatedly), LimitedTest),
        ("x", Action::Explode(Explosion::Adding), LimitedTest),
        ("xo", Action::Explode(Explosion::Once), LimitedTest),
        ("k", Action::ByRank(KeepHighest), Operand::OptionalNumber),
        ("kh", Action::ByRank(KeepHighest), Operand::OptionalNumber),
        ("kl", Action::ByRank(KeepLowest), Operand::OptionalNumber),
        ("d", Action::ByRank(DropLowest), Operand::OptionalNumber),
        ("dl", Action::ByRank(DropLowest), Operand::OptionalNumber),
        ("dh", Action::ByRank(DropHighest), Operand::OptionalNumber),
        ("min", Action::Clamp(Clamp::AtLeast), Operand::Number),
        ("max", Action::Clamp(Clamp::AtMost), Operand::Number),
        ("even", Action::CountParity(0), Operand::Nothing),
        ("odd", Action::CountParity(1), Operand::Nothing),
        ("cs", Action::CountSuccesses, Operand::Test),
        ("cf", Action::CountFailures, Operand::Test),
        ("df", Action::DeductFailures, Operand::OptionalTest),
        ("sf", Action::SubtractFailures, Operand::Test),
        ("ms", Action::Margin, Operand::InclusiveTest),
    ],
    arrange,
    final_rounding: ToWhole::Down,
    has_signed_remainders: true,
    // No rule is needed, since `grammar/foundry.rs` can parse any text as Foundry does.
    rules: &[],
};

/// Whether `step` does nothing after the `earlier` steps: Fate dice have only rerolls, keeps and
/// drops, no face sets off the `x10` of `3d6x10`, and a drop of all the dice drops none.
pub(in crate::notation::other_tools) fn ignores(
    step: &Step,
    earlier: &[Step],
    pool: &PoolExpr,
) -> bool {
    let can_pass = |test: &TestExpr| {
        let faces = &pool.dice()?.faces;
        faces.can_pass(test.comparison, test.target.number()?)
    };
    match step.action {
        Action::ByRank(which) => {
            let is_all = |(dropped, left)| dropped >= left;
            let dropped = step.operand().and_then(Expr::number);
            !which.keeps() && dropped.zip(dice_left(earlier, pool)).is_some_and(is_all)
        }
        action if is_fate(pool) && !matches!(action, Action::Reroll(_)) => true,
        action => action.rolls_dice() && step.tests.first().and_then(can_pass) == Some(false),
    }
}

/// How many dice of `pool` are left after the `steps`. `None` if the text does not tell.
fn dice_left(steps: &[Step], pool: &PoolExpr) -> Option<i64> {
    steps
        .iter()
        .try_fold(pool.size()?, |left, step| match step.action {
            Action::Explode(_) => None,
            Action::ByRank(which) => {
                let number = step.operand()?.number()?.max(1);
                Some(if which.keeps() {
                    left.min(number)
                } else {
                    left - number
                })
            }
            _ => Some(left),
        })
}

fn is_fate(pool: &PoolExpr) -> bool {
    pool.dice()
        .is_some_and(|dice| matches!(dice.faces, Faces::Fudge))
}

/// Puts the steps in an order that does what Foundry does. There, each die has a face, which every
/// modifier tests, and a worth, which clamps and counts set. So the steps that set the worth go
/// last.
fn arrange(pool: &PoolExpr, written: Vec<Step>) -> Option<Vec<Step>> {
    let (mut steps, mut worth) = (Vec::new(), Vec::new());
    let mut margins = Vec::new();
    for mut step in written {
        let has_keep = steps
            .iter()
            .any(|step: &Step| matches!(step.action, Action::ByRank(_)));
        match step.action {
            // New dice would be worth their faces, beside old dice that are not.
            action if action.rolls_dice() && !worth.is_empty() => return None,
            Action::Reroll(_) | Action::Explode(_) if step.limit == Some(0) => {}
            // If the last die was dropped, Foundry's loop also applies this to some new dice.
            Action::Reroll(Reroll::Once) | Action::Explode(Explosion::Once) if has_keep => {
                return None;
            }
            // A reroll without a test is of the value 1, which is a Fate die's highest.
            Action::Reroll(_) if step.tests.is_empty() && is_fate(pool) => {
                step.tests = vec![TestExpr::of_number(Comparison::Equal, 1, 0..0)];
                steps.push(step);
            }
            Action::Reroll(_) | Action::Explode(_) => steps.push(step),
            Action::ByRank(_) => {
                // Foundry takes 0 for a missing number.
                if let [TestExpr { target, .. }] = &mut step.tests[..]
                    && target.number() == Some(0)
                {
                    target.kind = ExprKind::Number(1);
                }
                steps.push(step);
            }
            // A count sets the worth of every die anew.
            Action::CountSuccesses | Action::CountFailures | Action::CountParity(_) => {
                worth = vec![step];
            }
            // A margin is taken of the final total, wherever it stands.
            Action::Margin => margins.push(step),
            _ => {
                let step = on_other_faces(step, &worth, pool)?;
                worth.push(step);
            }
        }
    }
    steps.extend(worth.into_iter().chain(margins));
    Some(steps)
}

/// Returns `step`, which sets the worth of some faces, if the `earlier` steps have set none of
/// those. Otherwise `None`, since ours would test the new worth where Foundry tests the face. A
/// `df` without a test gets one for the faces that are no success.
fn on_other_faces(mut step: Step, earlier: &[Step], pool: &PoolExpr) -> Option<Step> {
    let first = match earlier {
        [] if !step.tests.is_empty() => return Some(step),
        [first] => first,
        _ => return None,
    };
    let number = |step: &Step| step.operand()?.number();
    let overlaps = match (first.action, step.action) {
        (Action::Clamp(Clamp::AtLeast), Action::Clamp(Clamp::AtMost)) => {
            number(first)? > number(&step)?
        }
        (Action::Clamp(Clamp::AtMost), Action::Clamp(Clamp::AtLeast)) => {
            number(first)? < number(&step)?
        }
        (Action::CountSuccesses, Action::DeductFailures) if step.tests.is_empty() => {
            step.tests = vec![all_but(first.tests.first()?)?];
            false
        }
        (Action::CountSuccesses, Action::DeductFailures) => {
            let passes_both =
                |&face: &i64| first.matches(face).zip(step.matches(face)) == Some((true, true));
            values_of(&pool.dice()?.faces)?.iter().any(passes_both)
        }
        _ => return None,
    };
    (!overlaps).then_some(step)
}

/// The test for the faces that fail `success`, with a sign that a modifier of ours can have.
fn all_but(success: &TestExpr) -> Option<TestExpr> {
    let number = success.target.number()?;
    let (comparison, number) = match success.comparison {
        Comparison::AtLeast => (Comparison::AtMost, number - 1),
        Comparison::AtMost => (Comparison::AtLeast, number + 1),
        Comparison::Equal => (Comparison::NotEqual, number),
        _ => return None,
    };
    let span = success.target.span.clone();
    Some(TestExpr::of_number(comparison, number, span))
}

/// The reasons why Foundry's odds for the `steps` may differ from those of the same text in our
/// notation.
pub(in crate::notation::other_tools) fn differences(steps: &[Step]) -> Vec<&'static str> {
    let comes_before = |is_earlier: fn(Action) -> bool, is_later: fn(Action) -> bool| {
        let mut from_earlier = steps.iter().skip_while(|step| !is_earlier(step.action));
        from_earlier.any(|step| is_later(step.action))
    };
    let reasons = [
        (
            steps.iter().any(|step| step.limit.is_some()),
            "a number before the sign limits how many dice it applies to",
        ),
        (
            comes_before(
                |action| matches!(action, Action::Reroll(_)),
                |action| matches!(action, Action::Explode(_)),
            ),
            "it applies modifiers in turn, so added dice are not rerolled",
        ),
        (
            comes_before(
                |action| matches!(action, Action::Clamp(_)),
                |action| action == Action::CountSuccesses,
            ),
            "its `cs` tests the face, before any `min` or `max`",
        ),
    ];
    let applying = reasons.into_iter().filter(|&(applies, _)| applies);
    applying.map(|(_, reason)| reason).collect()
}
