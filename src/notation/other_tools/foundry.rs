//! Foundry's modifiers, which take limits and apply one after the other.

use super::limits::LimitedModifier;
use super::{Edit, WrittenRoll};
use crate::distribution::die::Explosion;
use crate::notation::canonical;
use crate::notation::tree::{DiceExpr, Expr, ExprKind, PoolExpr, PoolSource, TestExpr};

/// `d20rr1=1` is `d20ro1`.
pub(super) fn limits(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let dice = pool.dice()?;
        // The `x` of `d6x10>=5` is after the pool, since it multiplies here.
        let mut positions = term.position..=term.end;
        let limited = positions.find_map(|start| LimitedModifier::at(roll.text.moved_to(start)))?;
        // A limit with a number that no die shows is plainly a comparison.
        if !pool.one_die_can_show(limited.test.number) {
            return None;
        }
        Some([match limited.in_our_notation(dice, term.position) {
            Some((positions, notation)) => (term.span(positions), Some(notation)),
            None => (term.span_of_rest(), None),
        }])
    })
}

/// In `2d6rr1x` the rerolling is over before any die explodes.
pub(super) fn modifiers_in_turn(roll: WrittenRoll<'_>) -> Vec<Edit> {
    roll.edits_of_pools(|pool, term| {
        let dice = pool.dice().filter(|dice| dice.reroll.is_some())?;
        let (explosion, test) = dice.explosion.as_ref()?;
        let is_spelled_as_ours = term.find(|character| character == '!').is_some();
        if !matches!(explosion, Explosion::Adding | Explosion::Once)
            || (is_spelled_as_ours && !roll.chat.is_marked())
        {
            return None;
        }
        let rewritten = rerolled_and_then_exploded(pool, dice, *explosion, test.as_ref());
        Some([(term.span_of_rest(), rewritten)])
    })
}

/// `None` where the first dice and the added ones would have to make one pool.
fn rerolled_and_then_exploded(
    pool: &PoolExpr,
    dice: &DiceExpr,
    explosion: Explosion,
    test: Option<&TestExpr>,
) -> Option<String> {
    if !pool.keeps_and_drops.is_empty() || !dice.clamps.is_empty() {
        return None;
    }
    let first = DiceExpr {
        explosion: None,
        ..dice.clone()
    };
    let added = DiceExpr {
        count: Expr::new(ExprKind::Number(1), 0..0),
        reroll: None,
        explosion: dice
            .explosion
            .clone()
            .filter(|_| explosion == Explosion::Adding),
        ..dice.clone()
    };
    let text_of = |dice, success_count| {
        let pool = PoolExpr {
            source: PoolSource::Dice(Box::new(dice)),
            keeps_and_drops: Vec::new(),
            success_count,
        };
        canonical::text(&Expr::new(ExprKind::Pool(Box::new(pool)), 0..0))
    };
    let count_of = |test: &TestExpr| {
        let sign = canonical::test_symbol(test);
        format!("count(first, {sign}{})", canonical::text(&test.target))
    };
    let exploding = match test {
        Some(test) => count_of(test),
        None => format!("count(first, {})", dice.faces.highest()?),
    };
    let value_of_first = match &pool.success_count {
        None => "first".to_owned(),
        Some(count) => {
            let tests = [&count.success].into_iter().chain(&count.failure);
            Vec::from_iter(tests.map(count_of)).join(" - ")
        }
    };
    Some(format!(
        "(let first = {}; {value_of_first} + ({exploding}){})",
        text_of(first, None),
        text_of(added, pool.success_count.clone())
    ))
}
