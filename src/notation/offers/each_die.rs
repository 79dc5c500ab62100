//! Rewrites a sum of dice as a pool of its single dice, for offers: `{d6, d6, d8}` for `2d6 + d8`.

use crate::notation::canonical;
use crate::notation::tree::{Expr, ExprKind, InfixOp};

/// The most dice of one term that an offer lists.
const MAX_DICE_SPELLED_OUT: usize = 20;

/// A pool with a member for each die of `sum`, and any bonus added to each: `repeat(3, d6 + 1)` for
/// `3d6 + 1`. Roll20 reads `{3d6 + 1}` so. `None` if there is just one die, or no way to write it.
pub(in crate::notation) fn pool_of_each_die(sum: &Expr) -> Option<String> {
    let mut terms_with_dice = Vec::new();
    sum.for_each(&mut |part| terms_with_dice.extend(part.dice().map(|_| part)));
    let [term] = terms_with_dice[..] else {
        return spelled_out(sum);
    };
    if term.pool()?.has_one_member() {
        return None;
    }
    if term.span == sum.span {
        return Some(canonical::text(term));
    }
    // `repeat` would join each die to those that its explosions add.
    let dice = single_dice(term).filter(|_| term.pool().is_some_and(|pool| !pool.adds_dice()))?;
    let each = canonical::text(sum).replacen(&canonical::text(term), &dice[0], 1);
    Some(format!("repeat({}, {each})", dice.len()))
}

/// The group of the single dice of `sum`: `{d6, d6, d8}` for `2d6 + d8`.
pub(in crate::notation) fn spelled_out(sum: &Expr) -> Option<String> {
    Some(format!("{{{}}}", single_dice(sum)?.join(", ")))
}

/// The text of each die of `sum`: `d6`, `d6` and `d8` for `2d6 + d8`. `None` unless it only adds
/// dice, all of which are kept.
fn single_dice(sum: &Expr) -> Option<Vec<String>> {
    if let ExprKind::Chain(..) = sum.kind {
        if sum.operators().any(|operator| operator != InfixOp::Plus) {
            return None;
        }
        let mut dice = Vec::new();
        for term in sum.children() {
            dice.extend(single_dice(term)?);
        }
        return Some(dice);
    }
    let pool = sum.pool()?;
    let count = usize::try_from(pool.dice()?.count.number()?).ok()?;
    if !pool.keeps_and_drops.is_empty() || !(1..=MAX_DICE_SPELLED_OUT).contains(&count) {
        return None;
    }
    let text = canonical::text(sum);
    let one_die = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Some(vec![one_die.to_owned(); count])
}
