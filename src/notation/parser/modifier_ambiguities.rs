//! Text in or just after a modifier that tools read in different ways, and the offers for it.

use super::dice;
use crate::distribution::die::Explosion;
use crate::distribution::operator::Comparison;
use crate::error::{Error, Result};
use crate::notation::canonical::comparison_symbol;
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
use crate::notation::tree::{Faces, PoolExpr};

/// A modifier of one letter on which tools disagree.
#[derive(Clone, Copy)]
pub(super) enum AmbiguousLetter {
    R,
    E,
    P,
}

impl AmbiguousLetter {
    /// The cursor is on the letter.
    pub(super) fn error(self, scanner: Scanner<'_>) -> Error {
        let start = scanner.position;
        let offer = |spelling, meaning| scanner.offer(start..start + 1, spelling, meaning);
        let (ambiguity, offers) = match self {
            Self::R => (
                Ambiguity::Reroll,
                vec![
                    offer("rr", "reroll again and again"),
                    offer("ro", "reroll once"),
                ],
            ),
            Self::E => (
                Ambiguity::ExplodeHowOften,
                vec![
                    offer("!", "explode again and again"),
                    offer("xo", "explode once"),
                ],
            ),
            Self::P => (
                Ambiguity::DropWhat,
                vec![offer("dl", "drop the lowest dice")],
            ),
        };
        let after_number = scanner.skip(1 + scanner.skip(1).count_digits());
        after_number.error(ambiguity, start).with_offers(offers)
    }
}

/// The error for `d6!=5`. The cursor is on the `!`.
pub(super) fn explode_or_unequal(scanner: Scanner<'_>) -> Error {
    let start = scanner.position;
    let after_sign = scanner.skip(if scanner.starts_with("!==") { 3 } else { 2 });
    let operand = after_sign.after_spaces();
    let mut offers = Vec::new();
    if operand.peek() == '-' {
        let end = operand.position + 1 + operand.skip(1).count_digits();
        let explosion = format!("!({})", scanner.typed(operand.position..end));
        offers.push(scanner.offer(start..end, explosion, "explodes on it"));
    } else if !operand.peek().is_alphabetic() {
        offers.push(scanner.offer(start..operand.position, "!", "explodes on it"));
    }
    offers.push(scanner.offer(start..operand.position, " != ", "is not equal to it"));
    after_sign
        .error(Ambiguity::ExplodeOrUnequal, start)
        .with_offers(offers)
}

/// Whether the `x` at the cursor multiplies the pool, as in `3d6x7` and `3d6x 2`, or explodes it,
/// as in `3d6x`. It is an error if it could do either, as in `3d6x5`.
pub(super) fn x_multiplies(scanner: Scanner<'_>, pool: &PoolExpr) -> Result<bool> {
    let Some(dice) = pool.dice() else {
        return Ok(true);
    };
    let starts_number = |text: Scanner<'_>| matches!(text.peek(), '0'..='9' | '(');
    let mut after = scanner.skip(1);
    if !starts_number(after) {
        return Ok(starts_number(after.after_spaces()));
    }
    if let (Some(number), Some(highest)) = (after.eat_integer()?, dice.faces.highest())
        && number > highest
    {
        return Ok(true);
    }
    let x = scanner.position;
    let offers = [
        scanner.offer(x..x + 1, "!", "explodes on it"),
        scanner.offer(x..x + 1, " * ", "multiplied by it"),
    ];
    Err(after
        .error(Ambiguity::ExplodeOrTimes, x)
        .with_offers(offers))
}

/// The error for `d4d6`, whose second `d` is at the position `letter`. The cursor is after it all.
pub(super) fn drop_or_dice(scanner: Scanner<'_>, start: usize, letter: usize) -> Error {
    let count = format!("({})", scanner.typed(start..letter));
    let offers = [
        scanner.offer(start..letter, count, "roll so many dice"),
        scanner.offer(letter..letter + 1, "dl", "drop the lowest"),
    ];
    scanner
        .error(Ambiguity::DropOrDice, letter)
        .with_offers(offers)
}

/// Refuses `d6!>=7`, where the test at the cursor matches no face.
pub(super) fn refuse_impossible_explosion(scanner: Scanner<'_>, faces: &Faces) -> Result<()> {
    let mut after = scanner;
    let comparison = after.eat_comparison().unwrap_or(Comparison::Equal);
    // `d6!>6` is left to the rule on strict signs, since one of its meanings does explode.
    let inclusive = match comparison {
        Comparison::Less => Comparison::AtMost,
        Comparison::Greater => Comparison::AtLeast,
        other => other,
    };
    let Some(target) = eat_signed_integer(&mut after) else {
        return Ok(());
    };
    if faces.can_pass(inclusive, target) != Some(false) {
        return Ok(());
    }
    let start = scanner.position;
    let spaced = format!(" {} {target}", comparison_symbol(comparison));
    let offer = scanner.offer(start..after.position, spaced, "compare the total");
    Err(after
        .error(Ambiguity::NothingExplodes, start)
        .with_offers([offer]))
}

/// Refuses a comparison at the cursor, if there is one. See [`loose_comparison`].
pub(super) fn refuse_loose_comparison(scanner: Scanner<'_>) -> Result<()> {
    let mut after = scanner;
    match after.eat_comparison() {
        Some(comparison) => Err(loose_comparison(after, comparison, scanner.position)),
        None => Ok(()),
    }
}

/// The error for `d6!>= 5`, where the sign touches the modifier but is not clearly part of it.
/// The sign runs from `start` to the cursor.
pub(super) fn loose_comparison(
    scanner: Scanner<'_>,
    comparison: Comparison,
    start: usize,
) -> Error {
    let sign = comparison_symbol(comparison);
    let end = scanner.after_spaces().position;
    let mut offers = Vec::new();
    if scanner.peek() == ' ' {
        offers.push(scanner.offer(start..end, sign, "the modifier's test"));
    }
    offers.push(scanner.offer(start..end, format!(" {sign} "), "compare the total"));
    scanner
        .error(Ambiguity::LooseSign, start)
        .with_offers(offers)
}

/// Refuses the `-1` of `d6!-1`, where the modifier has no number of its own. If the modifier can
/// take a test, `as_test` is what replaces the `-` to make it one.
pub(super) fn refuse_loose_minus(scanner: Scanner<'_>, as_test: Option<&str>) -> Result<()> {
    let mut after = scanner;
    if scanner.peek() != '-' || eat_plain_number(&mut after).is_none() {
        return Ok(());
    }
    let minus = scanner.position;
    let offer = |text, meaning| scanner.offer(minus..minus + 1, text, meaning);
    let mut offers = vec![offer(" - ", "subtract from the total")];
    offers.extend(as_test.map(|test| offer(test, "the modifier's test")));
    Err(after.error(Ambiguity::LooseSign, minus).with_offers(offers))
}

/// Refuses `8d10>=7`: a sign that touches several dice, with a target that one die can show.
pub(super) fn refuse_total_or_count(scanner: Scanner<'_>, pool: &PoolExpr) -> Result<()> {
    // No tool counts with `≠`.
    if pool.success_count.is_some() || scanner.peek() == '≠' {
        return Ok(());
    }
    let mut after = scanner;
    let Some(comparison) = after.eat_comparison() else {
        return Ok(());
    };
    after = after.after_spaces();
    let sign = scanner.position..after.position;
    let Some(target) = eat_plain_number(&mut after) else {
        return Ok(());
    };
    let keeps_several = kept_count(pool).is_some_and(|kept| kept >= 2);
    if !keeps_several || !one_die_can_show(pool, target) {
        return Ok(());
    }
    let symbol = comparison_symbol(comparison);
    let offers = [
        scanner.offer(
            sign.clone(),
            format!("cs{symbol}"),
            "count the dice that match",
        ),
        scanner.offer(sign, format!(" {symbol} "), "compare the total"),
    ];
    Err(after
        .error(Ambiguity::TotalOrCount, scanner.position)
        .with_offers(offers))
}

/// How many members are left after keeping and dropping, if all the numbers are plain.
fn kept_count(pool: &PoolExpr) -> Option<i64> {
    let mut kept = pool.size()?;
    for (which, count) in &pool.keeps_and_drops {
        let count = count.number()?;
        kept = if which.keeps() {
            kept.min(count)
        } else {
            kept - count
        };
    }
    Some(kept)
}

fn one_die_can_show(pool: &PoolExpr, value: i64) -> bool {
    let Some(dice) = pool.dice() else {
        return false;
    };
    let comparison = match dice.explosion {
        // A compounding die has no highest value.
        Some((Explosion::Compounding, _)) => Comparison::AtMost,
        _ => Comparison::Equal,
    };
    dice.faces.can_pass(comparison, value) == Some(true)
}

/// `None` also for a number that is too large, which the parser reports when it gets there.
fn eat_signed_integer(scanner: &mut Scanner<'_>) -> Option<i64> {
    let sign = if scanner.eat("-") { -1 } else { 1 };
    let magnitude = scanner.eat_integer().ok().flatten()?;
    Some(sign * magnitude)
}

/// The number at the cursor, unless it is the count of some dice.
fn eat_plain_number(scanner: &mut Scanner<'_>) -> Option<i64> {
    eat_signed_integer(scanner).filter(|_| !dice::starts_dice(*scanner))
}
