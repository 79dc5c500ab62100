//! A roll read back in plain English, so that a misreading is seen at once.

use super::tree::{
    Block, Clamp, DiceExpr, Expr, ExprKind, Faces, InfixOp, KeepOrDrop, PoolCall, PoolExpr,
    PoolSource, Precedence, TestExpr, UnaryOp,
};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};

pub(crate) fn reading(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Name { name, .. } => name.clone(),
        ExprKind::Unary(UnaryOp::Plus, operand) => reading(operand),
        ExprKind::Unary(UnaryOp::Minus, operand) => format!("minus {}", inner(operand)),
        ExprKind::Unary(UnaryOp::Abs, operand) => {
            format!("the absolute value of {}", inner(operand))
        }
        ExprKind::Chain(first, rest) if expr.precedence() > Precedence::Compare => {
            arithmetic(first, rest)
        }
        ExprKind::Chain(..) | ExprKind::Unary(UnaryOp::Not, _) => {
            format!("whether {}", statement(expr))
        }
        ExprKind::If(parts) => {
            format!(
                "if {}, then {}; otherwise {}",
                statement(&parts[0]),
                branch(&parts[1]),
                reading(&parts[2])
            )
        }
        ExprKind::Block(block) => with_names(block),
        ExprKind::Pool(pool) => pool_value(pool),
        ExprKind::Extreme(operator, arguments) => {
            let which = superlative(
                if *operator == BinaryOp::Min {
                    "low"
                } else {
                    "high"
                },
                Some(arguments.len() as i64),
            );
            format!("the {which} of {}", listed(arguments.iter().map(inner)))
        }
        ExprKind::Rounded(rounding, parts) => {
            format!("{} {}", inner(&parts[0]), division(&parts[1], *rounding))
        }
        ExprKind::PoolCall(pool, reader) => {
            read(&pool.pool().map_or_else(|| inner(pool), kept), reader)
        }
    }
}

/// As part of a larger phrase: in brackets, if its end would be unclear.
fn inner(expr: &Expr) -> String {
    let text = reading(expr);
    if expr.precedence() < Precedence::Signed || text.contains(", ") {
        format!("({text})")
    } else {
        text
    }
}

fn branch(expr: &Expr) -> String {
    if expr.precedence() <= Precedence::If {
        inner(expr)
    } else {
        reading(expr)
    }
}

fn arithmetic(first: &Expr, rest: &[(InfixOp, Expr)]) -> String {
    let mut text = if first.precedence() > Precedence::Compare {
        reading(first)
    } else {
        inner(first)
    };
    for (sign, operand) in rest {
        let step = match sign {
            InfixOp::Plus => format!("plus {}", inner(operand)),
            InfixOp::Minus => format!("minus {}", inner(operand)),
            InfixOp::Times => format!("times {}", inner(operand)),
            InfixOp::Modulo => format!("modulo {}", inner(operand)),
            _ => division(operand, Rounding::Down),
        };
        // A comma shows that the step applies to all that went before.
        let is_simple = text.split(' ').count() <= 3 && !matches!(first.kind, ExprKind::Chain(..));
        text = format!("{text}{} {step}", if is_simple { "" } else { "," });
    }
    text
}

fn division(divisor: &Expr, rounding: Rounding) -> String {
    let direction = match rounding {
        Rounding::Down => "down",
        Rounding::Up => "up",
        Rounding::Nearest => "to the nearest",
    };
    format!("divided by {} and rounded {direction}", inner(divisor))
}

/// Something that is true or false, as a clause.
fn statement(expr: &Expr) -> String {
    let operand = |operand: &Expr| {
        let is_unclear =
            operand.precedence() <= expr.precedence() || operand.precedence() == Precedence::Not;
        if is_unclear {
            format!("({})", statement(operand))
        } else {
            statement(operand)
        }
    };
    match &expr.kind {
        ExprKind::Unary(UnaryOp::Not, negated) => format!("it is false that {}", operand(negated)),
        ExprKind::Chain(first, rest) if expr.precedence() < Precedence::Not => {
            let word = if expr.precedence() == Precedence::Or {
                ", or "
            } else {
                " and "
            };
            [&**first]
                .into_iter()
                .chain(rest.iter().map(|(_, part)| part))
                .map(operand)
                .collect::<Vec<_>>()
                .join(word)
        }
        ExprKind::Chain(first, rest) if expr.precedence() == Precedence::Compare => {
            let side = |side: &Expr| {
                if side.precedence() > Precedence::Compare {
                    reading(side)
                } else {
                    inner(side)
                }
            };
            let [(InfixOp::Compare(comparison), second)] = &rest[..] else {
                return String::new();
            };
            let verb = match comparison {
                Comparison::Equal => "is",
                Comparison::NotEqual => "is not",
                Comparison::Less => "is less than",
                Comparison::AtMost => "is at most",
                Comparison::Greater => "is more than",
                Comparison::AtLeast => "is at least",
            };
            format!("{} {verb} {}", closed(side(first)), side(second))
        }
        _ => format!("{} is not 0", inner(expr)),
    }
}

/// Ends an aside that a comma opened, before the sentence goes on.
fn closed(phrase: String) -> String {
    if phrase.contains(", ") {
        phrase + ","
    } else {
        phrase
    }
}

fn with_names(block: &Block) -> String {
    let named = block.lets.iter().map(|binding| {
        format!(
            "{} be {}",
            binding.name,
            binding
                .value
                .pool()
                .map_or_else(|| branch(&binding.value), kept)
        )
    });
    let given = block
        .given
        .as_ref()
        .map(|given| format!(", given that {}", statement(given)))
        .unwrap_or_default();
    format!(
        "let {}: {}{given}",
        named.collect::<Vec<_>>().join(" and "),
        reading(&block.body)
    )
}

fn read(members: &str, reader: &PoolCall) -> String {
    let end = |which: &str, count: &Option<Expr>| match count {
        Some(count) if count.number() != Some(1) => {
            format!("the total of the {which} {} of {members}", inner(count))
        }
        _ => format!("the {which} of {members}"),
    };
    match reader {
        PoolCall::Count(test) => format!("the number showing {} among {members}", matching(test)),
        PoolCall::Highest(count) => end("highest", count),
        PoolCall::Lowest(count) => end("lowest", count),
        PoolCall::Nth(place) => match place.number() {
            Some(1) => format!("the highest of {members}"),
            Some(place @ 2..=5) => {
                format!(
                    "the {} highest of {members}",
                    ["second", "third", "fourth", "fifth"][place as usize - 2]
                )
            }
            _ => format!("number {} from the top of {members}", inner(place)),
        },
        PoolCall::Matches => format!("the size of the largest matching set among {members}"),
        PoolCall::Run => format!("the length of the longest run among {members}"),
    }
}

fn pool_value(pool: &PoolExpr) -> String {
    let keeps_one = match &pool.selects[..] {
        [(KeepOrDrop::KeepHighest | KeepOrDrop::KeepLowest, count)] => count.number() == Some(1),
        _ => pool.size() == Some(1),
    };
    match &pool.success_count {
        Some(success_count) => {
            let failures = success_count
                .failure
                .as_ref()
                .map(|test| format!(", less the number showing {}", matching(test)));
            format!(
                "the number showing {} among {}{}",
                matching(&success_count.success),
                kept(pool),
                failures.unwrap_or_default()
            )
        }
        None if keeps_one => kept(pool),
        None => format!("the total of {}", kept(pool)),
    }
}

/// The members that count.
fn kept(pool: &PoolExpr) -> String {
    let members = match &pool.source {
        PoolSource::Dice(dice) => thrown(dice),
        PoolSource::Group(members) => listed(members.iter().map(|member| inner(&member.roll))),
        PoolSource::Repeat(parts) => format!(
            "{} of {}",
            so_many(&parts[0], "roll", "rolls"),
            inner(&parts[1])
        ),
    };
    let end = |(select, count): &(KeepOrDrop, Expr)| {
        let stem = if matches!(select, KeepOrDrop::KeepHighest | KeepOrDrop::DropHighest) {
            "high"
        } else {
            "low"
        };
        match count.number() {
            Some(1) => format!("the {}", superlative(stem, pool.size())),
            _ => format!("the {stem}est {}", inner(count)),
        }
    };
    match &pool.selects[..] {
        [] => members,
        [keep @ (KeepOrDrop::KeepHighest | KeepOrDrop::KeepLowest, _)] => {
            format!("{} of {members}", end(keep))
        }
        drops => format!("{members}, without {}", listed(drops.iter().map(end))),
    }
}

fn superlative(stem: &str, among: Option<i64>) -> String {
    format!("{stem}{}", if among == Some(2) { "er" } else { "est" })
}

fn so_many(count: &Expr, one: &str, several: &str) -> String {
    match count.kind {
        ExprKind::Number(1) => format!("one {one}"),
        ExprKind::Number(_) | ExprKind::Name { .. } => format!("{} {several}", reading(count)),
        _ => format!(
            "as many {several} as {}{}",
            inner(count),
            if count.rolls_dice { " shows" } else { "" }
        ),
    }
}

fn thrown(dice: &DiceExpr) -> String {
    let (before, after) = match &dice.faces {
        Faces::UpTo(highest) => match highest.number().and_then(number_word) {
            Some(word) => (format!("{word}-sided "), String::new()),
            None => (String::new(), format!(" with {} sides", inner(highest))),
        },
        Faces::Fudge => ("Fudge ".to_owned(), String::new()),
        Faces::Listed(ranges) => (
            String::new(),
            format!(" numbered {}", listed(ranges.iter().map(face_range))),
        ),
    };
    let on = |test: &Option<TestExpr>, face: Option<i64>, which: &str| match (test, face) {
        (Some(test), _) => matching(test),
        (None, Some(face)) => face.to_string(),
        (None, None) => format!("the {which} face"),
    };
    let mut phrases = vec![so_many(
        &dice.count,
        &format!("{before}die{after}"),
        &format!("{before}dice{after}"),
    )];
    phrases.extend(dice.reroll.iter().map(|(reroll, test)| {
        format!(
            "rerolled {} on {}",
            if *reroll == Reroll::Once {
                "once"
            } else {
                "repeatedly"
            },
            on(test, dice.faces.lowest(), "lowest")
        )
    }));
    phrases.extend(dice.explosion.iter().map(|(explosion, test)| {
        let on = on(test, dice.faces.highest(), "highest");
        match explosion {
            Explosion::Adding => format!("exploding on {on}"),
            Explosion::Compounding => format!("exploding on {on} into one value"),
            Explosion::Penetrating => format!("exploding on {on} with each added die one less"),
            Explosion::Once => format!("exploding once on {on}"),
        }
    }));
    phrases.extend(dice.clamps.iter().map(|(clamp, limit)| {
        format!(
            "each counting as at {} {}",
            if *clamp == Clamp::AtLeast {
                "least"
            } else {
                "most"
            },
            inner(limit)
        )
    }));
    phrases.join(", ")
}

fn face_range(&FaceRange { low, high, weight }: &FaceRange) -> String {
    let faces = if low == high {
        low.to_string()
    } else {
        format!("{low} to {high}")
    };
    match weight {
        1 => faces,
        _ if low == high => format!("{faces} ({weight} times)"),
        _ => format!("{faces} ({weight} times each)"),
    }
}

fn matching(test: &TestExpr) -> String {
    let target = inner(&test.target);
    match test.comparison {
        Comparison::Equal => target,
        Comparison::NotEqual => format!("anything but {target}"),
        Comparison::Less => format!("less than {target}"),
        Comparison::AtMost => format!("{target} or less"),
        Comparison::Greater => format!("more than {target}"),
        Comparison::AtLeast => format!("{target} or more"),
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<_> = items.collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn number_word(number: i64) -> Option<&'static str> {
    const WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
                         sixteen seventeen eighteen nineteen twenty";
    match number {
        1..=20 => WORDS.split(' ').nth(number as usize - 1),
        _ => None,
    }
}
