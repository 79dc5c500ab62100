//! The errors and offers for text in or just after a modifier that tools read in different ways.

use crate::distribution::operator::Comparison;
use crate::error::{Error, Result};
use crate::notation::canonical::comparison_symbol;
use crate::notation::other_tools::steps::in_turn::drops_in_turn;
use crate::notation::other_tools::written_test::{
    WrittenTest, eat_plain_number, eat_signed_integer,
};
use crate::notation::problem::Ambiguity;
use crate::notation::scanner::Scanner;
use crate::notation::tree::{Faces, KeepOrDrop, PoolExpr};

/// With [`EXCLUDING`], how an offer names the two readings of `<` and `>`.
pub(in crate::notation) const INCLUDING: &str = "including the number as in Roll20";
pub(in crate::notation) const EXCLUDING: &str = "not including it";

/// A modifier of one letter on which tools disagree.
#[derive(Clone, Copy)]
pub(in crate::notation) enum AmbiguousLetter {
    R,
    E,
    P,
}

impl AmbiguousLetter {
    /// The error for the letter at the cursor, with an offer for each tool's meaning.
    pub(in crate::notation) fn error(self, scanner: Scanner<'_>) -> Error {
        let start = scanner.position;
        let offer = |spelling, meaning| scanner.offer(start..start + 1, spelling, meaning);
        let (ambiguity, mut offers) = match self {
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
                    match scanner.peek_ahead(1) {
                        '0'..='9' => {
                            offer("xo>=", "explode once on that or more, as in Dice Maiden")
                        }
                        _ => offer("xo", "explode once"),
                    },
                ],
            ),
            Self::P => (
                Ambiguity::DropWhat,
                vec![offer("dl", "drop the lowest dice")],
            ),
        };
        let mut after_number = scanner.skip(1);
        if let (Self::R, Ok(Some(2..))) = (self, after_number.eat_integer()) {
            let meaning = "reroll once up to that number, as in Dice Maiden";
            offers.push(offer("ro<=", meaning));
        }
        after_number.refusal(ambiguity, start, offers)
    }
}

/// The error for `d6!=5`, which could explode on 5 or compare with it. The cursor is on the `!`.
pub(in crate::notation) fn explode_or_unequal(scanner: Scanner<'_>) -> Error {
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
    after_sign.refusal(Ambiguity::ExplodeOrUnequal, start, offers)
}

/// Whether the `x` at the cursor multiplies the pool, as in `3d6x7` and `3d6x 2`, or explodes it,
/// as in `3d6x`. It is an error if it could do either, as in `3d6x5`.
pub(in crate::notation) fn x_multiplies(scanner: Scanner<'_>, pool: &PoolExpr) -> Result<bool> {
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
    Err(after.refusal(Ambiguity::ExplodeOrTimes, x, offers))
}

/// The error for `d4d6`, whose second `d`, at the position `letter`, could drop dice or start them.
/// The cursor is after it all.
pub(in crate::notation) fn drop_or_dice(
    scanner: Scanner<'_>,
    start: usize,
    letter: usize,
) -> Error {
    let count = format!("({})", scanner.typed(start..letter));
    let offers = [
        scanner.offer(start..letter, count, "roll so many dice"),
        scanner.offer(letter..letter + 1, "dl", "drop the lowest"),
    ];
    scanner.refusal(Ambiguity::DropOrDice, letter, offers)
}

/// Refuses `d6!>=7` and `d6!>0`, where the test at the cursor matches no face, or else every face.
pub(in crate::notation) fn refuse_impossible_explosion(
    scanner: Scanner<'_>,
    faces: &Faces,
) -> Result<()> {
    let mut after = scanner;
    let comparison = after.eat_comparison().unwrap_or(Comparison::Equal);
    let Some(number) = eat_signed_integer(&mut after) else {
        return Ok(());
    };
    let test = WrittenTest { comparison, number };
    let is_passed_by_all = match comparison {
        Comparison::Less => faces.highest().is_some_and(|highest| highest < number),
        Comparison::Greater => faces.lowest().is_some_and(|lowest| lowest > number),
        _ => false,
    };
    // `d6!>6` is left to the rule on strict signs, since one of its meanings does explode.
    let ambiguity = match faces.can_pass(test.including_number().comparison, number) {
        Some(false) => Ambiguity::NothingExplodes,
        _ if is_passed_by_all => Ambiguity::EverythingExplodes,
        _ => return Ok(()),
    };
    let start = scanner.position;
    let spaced = test.applied_to("");
    let offer = scanner.offer(start..after.position, spaced, "compare the total");
    Err(after.refusal(ambiguity, start, [offer]))
}

/// Refuses a comparison at the cursor, if there is one. See [`loose_comparison`].
pub(in crate::notation) fn refuse_loose_comparison(scanner: Scanner<'_>) -> Result<()> {
    let mut after = scanner;
    match after.eat_comparison() {
        Some(comparison) => Err(loose_comparison(after, comparison, scanner.position)),
        None => Ok(()),
    }
}

/// The error for `d6!>= 5`, where the sign touches the modifier but no number. The sign runs from
/// `start` to the cursor.
pub(in crate::notation) fn loose_comparison(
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
    scanner.refusal(Ambiguity::LooseSign, start, offers)
}

/// Refuses the `-1` of `dF!-1`, which could be the test of the modifier before it. In `d8!-1` it
/// subtracts, since none of the `faces` shows it.
pub(in crate::notation) fn refuse_loose_minus(scanner: Scanner<'_>, faces: &Faces) -> Result<()> {
    let mut after = scanner;
    let could_be_face = |number| match faces {
        Faces::UpTo(_) => false,
        _ => faces.can_pass(Comparison::Equal, number) != Some(false),
    };
    if scanner.peek() != '-' || !eat_plain_number(&mut after).is_some_and(could_be_face) {
        return Ok(());
    }
    let minus = scanner.position;
    let number = minus..after.position;
    let in_brackets = format!("({})", scanner.typed(number.clone()));
    let offers = [
        scanner.offer(minus..minus + 1, " - ", "subtract from the total"),
        scanner.offer(number, in_brackets, "the modifier's test"),
    ];
    Err(after.refusal(Ambiguity::LooseSign, minus, offers))
}

/// Whether `test` may be meant for each die of `pool`: there are several, and one can show its number.
pub(in crate::notation) fn could_be_count(pool: &PoolExpr, test: WrittenTest) -> bool {
    pool.kept_count().is_some_and(|kept| kept >= 2) && pool.one_die_can_show(test.number)
}

/// Refuses `8d10>=7`: a sign that touches several dice, with a target that one die can show. Also
/// refuses `d20>15f1`, which can only be a count.
pub(in crate::notation) fn refuse_total_or_count(
    scanner: Scanner<'_>,
    pool: &PoolExpr,
) -> Result<()> {
    let mut after = scanner;
    let test = WrittenTest::eat_with_sign(&mut after);
    let (Some(test), None) = (test, &pool.success_count) else {
        return Ok(());
    };
    let failure = WrittenTest::eat_failure(&mut after);
    if failure.is_none() && !could_be_count(pool, test) {
        return Ok(());
    }
    let mut offers = Vec::new();
    let mut offer = |text, meaning: &str| {
        offers.push(scanner.offer(scanner.position..after.position, text, meaning))
    };
    if test.is_strict() || failure.is_some_and(WrittenTest::is_strict) {
        let count = |read: fn(WrittenTest) -> WrittenTest| read(test).as_count(failure.map(read));
        let including = count(WrittenTest::including_number);
        let excluding = count(WrittenTest::excluding_number);
        offer(including, &format!("count the dice, {INCLUDING}"));
        offer(excluding, &format!("count the dice, {EXCLUDING}"));
    } else {
        offer(test.as_count(failure), "count the dice that match");
    }
    if failure.is_none() {
        offer(test.applied_to(""), "compare the total");
    }
    Err(after.refusal(Ambiguity::TotalOrCount, scanner.position, offers))
}

/// The error for the second keep of `4d6kh3kl1`, which runs from `start` to the cursor.
/// `first_start` is the position of the first keep or drop, if nothing else stands between them
/// all. Only then is there an offer.
pub(in crate::notation) fn two_keeps(
    scanner: Scanner<'_>,
    pool: &PoolExpr,
    first_start: Option<usize>,
    start: usize,
) -> Error {
    let in_turn = first_start.zip(drops_in_turn(pool)).map(|(first, drops)| {
        let spelled = |&(which, count): &(KeepOrDrop, i64)| match which {
            KeepOrDrop::DropLowest => format!("dl{count}"),
            _ => format!("dh{count}"),
        };
        let drops = String::from_iter(drops.iter().map(spelled));
        scanner.offer(first..scanner.position, drops, "in turn, as in Foundry")
    });
    scanner.refusal(Ambiguity::TwoKeeps, start, in_turn)
}
