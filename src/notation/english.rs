//! A roll read back in plain English, so that a misreading is seen at once.

use super::tree::{
    Block, Clamp, Dice, Expr, Faces, Kind, Level, Pool, Reader, Select, Sign, Source, Test, Unary,
};
use crate::distribution::die::{Explosion, FaceRange, Reroll};
use crate::distribution::operator::{Comparison, Operator, Rounding};

pub(super) fn reading(expr: &Expr) -> String {
    match &expr.kind {
        Kind::Number(number) => number.to_string(),
        Kind::Name { name, .. } => name.clone(),
        Kind::Unary(Unary::Plus, operand) => reading(operand),
        Kind::Unary(Unary::Minus, operand) => format!("minus {}", inner(operand)),
        Kind::Unary(Unary::Abs, operand) => format!("the absolute value of {}", inner(operand)),
        Kind::Chain(first, rest) if expr.level() > Level::Compare => arithmetic(first, rest),
        Kind::Chain(..) | Kind::Unary(Unary::Not, _) => format!("whether {}", statement(expr)),
        Kind::If(parts) => {
            format!(
                "if {}, then {}; otherwise {}",
                statement(&parts[0]),
                branch(&parts[1]),
                reading(&parts[2])
            )
        }
        Kind::Block(block) => with_names(block),
        Kind::Pool(pool) => pool_value(pool),
        Kind::Extreme(operator, arguments) => {
            let which = superlative(
                if *operator == Operator::Min {
                    "low"
                } else {
                    "high"
                },
                Some(arguments.len() as i64),
            );
            format!("the {which} of {}", listed(arguments.iter().map(inner)))
        }
        Kind::Rounded(rounding, parts) => {
            format!("{} {}", inner(&parts[0]), division(&parts[1], *rounding))
        }
        Kind::Read(pool, reader) => read(&pool.pool().map_or_else(|| inner(pool), kept), reader),
    }
}

/// As part of a larger phrase: in brackets, if its end would be unclear.
fn inner(expr: &Expr) -> String {
    let text = reading(expr);
    if expr.level() < Level::Signed || text.contains(", ") {
        format!("({text})")
    } else {
        text
    }
}

fn branch(expr: &Expr) -> String {
    if expr.level() <= Level::If {
        inner(expr)
    } else {
        reading(expr)
    }
}

fn arithmetic(first: &Expr, rest: &[(Sign, Expr)]) -> String {
    let mut text = if first.level() > Level::Compare {
        reading(first)
    } else {
        inner(first)
    };
    for (sign, operand) in rest {
        let step = match sign {
            Sign::Plus => format!("plus {}", inner(operand)),
            Sign::Minus => format!("minus {}", inner(operand)),
            Sign::Times => format!("times {}", inner(operand)),
            Sign::Modulo => format!("modulo {}", inner(operand)),
            _ => division(operand, Rounding::Down),
        };
        // A comma shows that the step applies to all that went before.
        let is_simple = text.split(' ').count() <= 3 && !matches!(first.kind, Kind::Chain(..));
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
        let is_unclear = operand.level() <= expr.level() || operand.level() == Level::Not;
        if is_unclear {
            format!("({})", statement(operand))
        } else {
            statement(operand)
        }
    };
    match &expr.kind {
        Kind::Unary(Unary::Not, negated) => format!("it is false that {}", operand(negated)),
        Kind::Chain(first, rest) if expr.level() < Level::Not => {
            let word = if expr.level() == Level::Or {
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
        Kind::Chain(first, rest) if expr.level() == Level::Compare => {
            let side = |side: &Expr| {
                if side.level() > Level::Compare {
                    reading(side)
                } else {
                    inner(side)
                }
            };
            let [(Sign::Compare(comparison), second)] = &rest[..] else {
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

fn read(members: &str, reader: &Reader) -> String {
    let end = |which: &str, count: &Option<Expr>| match count {
        Some(count) if count.number() != Some(1) => {
            format!("the total of the {which} {} of {members}", inner(count))
        }
        _ => format!("the {which} of {members}"),
    };
    match reader {
        Reader::Count(test) => format!("the number showing {} among {members}", matching(test)),
        Reader::Highest(count) => end("highest", count),
        Reader::Lowest(count) => end("lowest", count),
        Reader::Nth(place) => match place.number() {
            Some(1) => format!("the highest of {members}"),
            Some(place @ 2..=5) => {
                format!(
                    "the {} highest of {members}",
                    ["second", "third", "fourth", "fifth"][place as usize - 2]
                )
            }
            _ => format!("number {} from the top of {members}", inner(place)),
        },
        Reader::Matches => format!("the size of the largest matching set among {members}"),
        Reader::Run => format!("the length of the longest run among {members}"),
    }
}

fn pool_value(pool: &Pool) -> String {
    let keeps_one = match &pool.selects[..] {
        [(Select::KeepHighest | Select::KeepLowest, count)] => count.number() == Some(1),
        _ => pool.size() == Some(1),
    };
    match &pool.tally {
        Some(tally) => {
            let failures = tally
                .failure
                .as_ref()
                .map(|test| format!(", less the number showing {}", matching(test)));
            format!(
                "the number showing {} among {}{}",
                matching(&tally.success),
                kept(pool),
                failures.unwrap_or_default()
            )
        }
        None if keeps_one => kept(pool),
        None => format!("the total of {}", kept(pool)),
    }
}

/// The members that count.
fn kept(pool: &Pool) -> String {
    let members = match &pool.source {
        Source::Dice(dice) => thrown(dice),
        Source::Group(members) => listed(members.iter().map(|member| inner(&member.roll))),
        Source::Repeat(parts) => format!(
            "{} of {}",
            so_many(&parts[0], "roll", "rolls"),
            inner(&parts[1])
        ),
    };
    let end = |(select, count): &(Select, Expr)| {
        let stem = if matches!(select, Select::KeepHighest | Select::DropHighest) {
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
        [keep @ (Select::KeepHighest | Select::KeepLowest, _)] => {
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
        Kind::Number(1) => format!("one {one}"),
        Kind::Number(_) | Kind::Name { .. } => format!("{} {several}", reading(count)),
        _ => format!(
            "as many {several} as {}{}",
            inner(count),
            if count.rolls_dice { " shows" } else { "" }
        ),
    }
}

fn thrown(dice: &Dice) -> String {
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
    let on = |test: &Option<Test>, face: Option<i64>, which: &str| match (test, face) {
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

fn matching(test: &Test) -> String {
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
