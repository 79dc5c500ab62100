//! Dice and other pools in plain English.

use super::{any_of, describe, operand};
use crate::builtins::phrases::{Phrase, join_with_and, number_showing, superlative};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::Comparison;
use crate::notation::tree::{
    BuiltinCall, Clamp, DiceExpr, Expr, ExprKind, FaceExpr, Faces, KeepOrDrop, MemberTest,
    PoolExpr, PoolSource, SuccessCount, TestExpr,
};

const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// The pool as one number: its total, or its count of successes.
pub(super) fn value(pool: &PoolExpr) -> String {
    let members = kept_members(pool);
    if let Some(SuccessCount { success, failure }) = &pool.success_count {
        let successes = number_showing(passing(success), &members);
        return match failure {
            Some(test) => format!("{successes}, less the number showing {}", passing(test)),
            None => successes,
        };
    }
    let keeps_one = match &pool.keeps_and_drops[..] {
        [(which, count)] if which.keeps() => count.number() == Some(1),
        _ => pool.size() == Some(1),
    };
    if keeps_one {
        members
    } else {
        format!("the total of {members}")
    }
}

/// A phrase for the members of any expression.
pub(super) fn members(pool: &Expr) -> String {
    match pool.pool() {
        Some(pool) => kept_members(pool),
        None => operand(pool),
    }
}

/// A call of a built-in, as its `english` function words it.
pub(super) fn builtin_call(call: &BuiltinCall) -> String {
    let pools = call.pools().iter().map(|pool| (members(pool), None));
    let numbers = call.numbers().iter();
    let numbers = numbers.map(|argument| (operand(argument), argument.number()));
    let test = call.test.iter().map(|test| match test {
        MemberTest::Compared(test) => (passing(test), None),
        MemberTest::Among(values) => (any_of(values), None),
    });
    let phrases = pools.chain(numbers).chain(test);
    let phrases = Vec::from_iter(phrases.map(|(text, number)| Phrase { text, number }));
    (call.builtin.english)(&phrases)
}

/// A phrase for the members that are left after keeping and dropping.
pub(super) fn kept_members(pool: &PoolExpr) -> String {
    let members = all_members(&pool.source);
    let selected = |(which, count): &(KeepOrDrop, Expr)| {
        let adjective = match which {
            KeepOrDrop::KeepHighest | KeepOrDrop::DropHighest => "high",
            KeepOrDrop::KeepLowest | KeepOrDrop::DropLowest => "low",
        };
        match count.number() {
            Some(1) => format!("the {}", superlative(adjective, pool.size() == Some(2))),
            _ => format!("the {adjective}est {}", operand(count)),
        }
    };
    match &pool.keeps_and_drops[..] {
        [] => members,
        [keep @ (which, _)] if which.keeps() => format!("{} of {members}", selected(keep)),
        drops => format!(
            "{members}, without {}",
            join_with_and(drops.iter().map(selected))
        ),
    }
}

fn all_members(source: &PoolSource) -> String {
    match source {
        PoolSource::Dice(dice) => dice_with_modifiers(dice),
        PoolSource::Group(members) => join_with_and(members.iter().map(operand)),
        PoolSource::Repeat(arguments) => {
            let [count, body] = &**arguments;
            let noun = singular_or_plural(count, "roll", "rolls");
            format!("{} of {}", quantity(count, noun), operand(body))
        }
        PoolSource::Draw(arguments) => {
            let [count, deck] = &**arguments;
            let cards = quantity(count, singular_or_plural(count, "card", "cards"));
            let (deck, taken) = deck.deck_and_taken();
            let deck = (deck.dice()).map_or_else(|| operand(deck), |die| deck_of(&die.faces));
            if taken.is_empty() {
                return format!("{cards} from {deck}");
            }
            let taken = join_with_and(taken.into_iter().map(self::members));
            format!("{cards} from what is left of {deck} after {taken}")
        }
        PoolSource::Builtin(call) => builtin_call(call),
    }
}

fn deck_of(faces: &Faces) -> String {
    match faces {
        Faces::UpTo(highest) => format!("a deck numbered 1 to {}", operand(highest)),
        _ => with_faces("a deck", faces),
    }
}

fn singular_or_plural<'a>(count: &Expr, singular: &'a str, plural: &'a str) -> &'a str {
    if count.number() == Some(1) {
        singular
    } else {
        plural
    }
}

/// A phrase for `count` of the `noun`: "3 dice", or "as many dice as … shows".
fn quantity(count: &Expr, noun: &str) -> String {
    match count.kind {
        ExprKind::Number(1) => format!("one {noun}"),
        ExprKind::Number(_) | ExprKind::Name(_) | ExprKind::Knob(_) => {
            format!("{} {noun}", describe(count))
        }
        _ if count.rolls_dice => format!("as many {noun} as {} shows", operand(count)),
        _ => format!("as many {noun} as {}", operand(count)),
    }
}

fn dice_with_modifiers(dice: &DiceExpr) -> String {
    let noun = singular_or_plural(&dice.count, "die", "dice");
    let mut phrases = vec![quantity(&dice.count, &with_faces(noun, &dice.faces))];
    if let Some((reroll, test)) = &dice.reroll {
        let faces = trigger(test.as_ref(), dice.faces.lowest(), "lowest");
        phrases.push(match reroll {
            Reroll::Once => format!("rerolled once on {faces}"),
            Reroll::Repeatedly => format!("rerolled repeatedly on {faces}"),
        });
    }
    if let Some((explosion, test)) = &dice.explosion {
        let faces = trigger(test.as_ref(), dice.faces.highest(), "highest");
        phrases.push(match explosion {
            Explosion::Adding => format!("exploding on {faces}"),
            Explosion::Compounding => format!("exploding on {faces} into one value"),
            Explosion::Penetrating => format!("exploding on {faces} with each added die one less"),
            Explosion::Once => format!("exploding once on {faces}"),
        });
    }
    for (clamp, limit) in &dice.clamps {
        phrases.push(match clamp {
            Clamp::AtLeast => format!("each counting as at least {}", operand(limit)),
            Clamp::AtMost => format!("each counting as at most {}", operand(limit)),
        });
    }
    phrases.join(", ")
}

/// The `noun`, such as "dice" or "a deck", with words for the faces: "six-sided dice".
fn with_faces(noun: &str, faces: &Faces) -> String {
    match faces {
        Faces::UpTo(highest) => match highest.number().and_then(number_word) {
            Some(word) => format!("{word}-sided {noun}"),
            None => format!("{noun} with {} sides", operand(highest)),
        },
        Faces::Fudge => format!("Fudge {noun}"),
        Faces::Computed(faces) => {
            let is_symbol = |face: &FaceExpr| {
                matches!(face.low.kind, ExprKind::Quoted(_) | ExprKind::Record(_))
            };
            let verb = if faces.iter().any(is_symbol) {
                "marked"
            } else {
                "numbered"
            };
            let faces = join_with_and(faces.iter().map(computed_faces));
            format!("{noun} {verb} {faces}")
        }
        Faces::Listed(ranges) => {
            let faces = join_with_and(ranges.iter().map(face_range));
            format!("{noun} numbered {faces}")
        }
    }
}

/// A phrase for the faces that reroll or explode: those that pass `test`, or else the face at the
/// `end` of the die, which is "lowest" or "highest".
fn trigger(test: Option<&TestExpr>, face_at_end: Option<i64>, end: &str) -> String {
    match (test, face_at_end) {
        (Some(test), _) => passing(test),
        (None, Some(face)) => face.to_string(),
        (None, None) => format!("the {end} face"),
    }
}

fn face_range(&FaceRange { low, high, weight }: &FaceRange) -> String {
    match (low == high, weight) {
        (true, 1) => low.to_string(),
        (true, _) => format!("{low} ({weight} times)"),
        (false, 1) => format!("{low} to {high}"),
        (false, _) => format!("{low} to {high} ({weight} times each)"),
    }
}

fn computed_faces(face: &FaceExpr) -> String {
    let mut text = operand(&face.low);
    if let Some(high) = &face.high {
        text += &format!(" to {}", operand(high));
    }
    let each = if face.high.is_some() { " each" } else { "" };
    if let Some(share) = &face.share {
        text += &format!(" ({share}{each})");
    } else if let Some(weight) = &face.weight {
        text += &format!(" ({} times{each})", operand(weight));
    }
    text
}

/// A phrase for the values that pass the test.
fn passing(test: &TestExpr) -> String {
    let target = operand(&test.target);
    match test.comparison {
        Comparison::Equal => target,
        Comparison::NotEqual => format!("anything but {target}"),
        Comparison::Less => format!("less than {target}"),
        Comparison::AtMost => format!("{target} or less"),
        Comparison::Greater => format!("more than {target}"),
        Comparison::AtLeast => format!("{target} or more"),
    }
}

/// The word for a number from 1 to 20.
fn number_word(number: i64) -> Option<&'static str> {
    let index = usize::try_from(number).ok()?.checked_sub(1)?;
    NUMBER_WORDS.split(' ').nth(index)
}
