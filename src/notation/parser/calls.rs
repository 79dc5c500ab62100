//! Groups and function calls.

use super::Parser;
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};
use crate::error::{Error, Result};
use crate::notation::canonical;
use crate::notation::problem::Ambiguity;
use crate::notation::problem::SyntaxProblem;
use crate::notation::tree::{
    Expr, ExprKind, InfixOp, Member, PoolCall, PoolSource, TestExpr, UnaryOp,
};

/// Each function, and what it takes.
const FUNCTIONS: [(&str, &str); 13] = [
    ("repeat", "a number and a roll, as in `repeat(6, 4d6kh3)`"),
    ("min", "two rolls or more, as in `min(d20, 15)`"),
    ("max", "two rolls or more, as in `max(d20 - 5, 1)`"),
    ("abs", "one roll, as in `abs(d6 - d6)`"),
    ("floor", "one division, as in `floor(d6 / 2)`"),
    ("ceil", "one division, as in `ceil(d6 / 2)`"),
    ("round", "one division, as in `round(d6 / 2)`"),
    ("count", "a pool and a test, as in `count(5d6, >=5)`"),
    (
        "highest",
        "a pool, and perhaps how many, as in `highest(4d6, 3)`",
    ),
    (
        "lowest",
        "a pool, and perhaps how many, as in `lowest(4d6, 3)`",
    ),
    ("nth", "a pool and a place, as in `nth(3d6, 2)`"),
    ("matches", "one pool, as in `matches(5d6)`"),
    ("run", "one pool, as in `run(5d6)`"),
];

/// A longer list is no help as an offer.
const MOST_DICE_SPELLED_OUT: u64 = 20;

pub(super) fn is_function(word: &str) -> bool {
    FUNCTIONS.iter().any(|&(name, _)| name == word)
}

/// An argument, with the comparison that `count` allows before it.
type Argument = (Option<Comparison>, Expr);

impl Parser<'_> {
    pub(super) fn group(&mut self) -> Result<Expr> {
        let start = self.scanner.position;
        let rolls = self.bracketed(|parser| parser.list(|parser, _| parser.expr()))?;
        let texts: Vec<_> = rolls.iter().map(canonical::text).collect();
        if let [only] = &rolls[..] {
            let place = start..self.scanner.position;
            let each = each_die(only).map(|dice| {
                self.scanner.offer(
                    place.clone(),
                    format!("{{{}}}", dice.join(", ")),
                    "each die",
                )
            });
            let total =
                self.scanner
                    .offer(place, format!("repeat(1, {})", texts[0]), "only the total");
            return Err(self
                .scanner
                .error(Ambiguity::GroupOfOne, start)
                .with_offers(each.into_iter().chain([total])));
        }
        let copies = |index: usize| match texts[..index].contains(&texts[index]) {
            true => 0,
            false => texts.iter().filter(|&text| *text == texts[index]).count() as u64,
        };
        let members = rolls.into_iter().enumerate().map(|(index, roll)| Member {
            roll,
            copies: copies(index),
        });
        self.modified(PoolSource::Group(members.collect()), start)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self, usize) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self, 0)?];
        while self.scanner.eat_spaced(",") {
            items.push(item(self, items.len())?);
        }
        Ok(items)
    }

    /// The cursor is after the function's name.
    pub(super) fn call(&mut self, word: &str, start: usize) -> Result<Expr> {
        let Some(&(name, takes)) = FUNCTIONS.iter().find(|&&(name, _)| name == word) else {
            return Err(self
                .scanner
                .error(SyntaxProblem::UnknownFunction(word.to_owned()), start));
        };
        let misuse = |parser: &Self| {
            parser
                .scanner
                .error(SyntaxProblem::Arguments { name, takes }, start)
        };
        let opening = self.scanner.after_spaces();
        if opening.peek() != '(' || opening.skipping(1).after_spaces().peek() == ')' {
            return Err(misuse(self));
        }
        self.scanner = opening;
        let argument = |parser: &mut Self, index: usize| -> Result<Argument> {
            match (name, index) {
                ("repeat", 1) => Ok((None, parser.block()?)),
                ("count", 1) => Ok((
                    parser.scanner.attempt(|ahead| ahead.comparison()),
                    parser.expr()?,
                )),
                _ => Ok((None, parser.expr()?)),
            }
        };
        let arguments = self.bracketed(|parser| parser.list(argument))?;
        let comparison = arguments
            .get(1)
            .and_then(|&(comparison, _)| comparison)
            .unwrap_or(Comparison::Equal);
        let mut arguments: Vec<_> = arguments
            .into_iter()
            .map(|(_, argument)| argument)
            .collect();
        if let ("min" | "max", 2..) = (name, arguments.len()) {
            return Ok(self.node(
                ExprKind::Extreme(
                    if name == "min" {
                        BinaryOp::Min
                    } else {
                        BinaryOp::Max
                    },
                    arguments,
                ),
                start,
            ));
        }
        let second = if arguments.len() == 2 {
            arguments.pop()
        } else {
            None
        };
        let Ok([first]) = <[Expr; 1]>::try_from(arguments) else {
            return Err(misuse(self));
        };
        let read =
            |pool: Expr, reader: PoolCall| ExprKind::PoolCall(Box::new(pool), Box::new(reader));
        let kind = match (name, second) {
            ("repeat", Some(body)) => {
                return self.modified(PoolSource::Repeat(Box::new([first, body])), start);
            }
            ("min" | "max", None) => return Err(self.die_or_total(name, &first, start)),
            ("abs", None) => ExprKind::Unary(UnaryOp::Abs, Box::new(first)),
            ("floor", None) => self.rounded(name, Rounding::Down, first, start)?,
            ("ceil", None) => self.rounded(name, Rounding::Up, first, start)?,
            ("round", None) => self.rounded(name, Rounding::Nearest, first, start)?,
            ("count", Some(target)) => read(
                first,
                PoolCall::Count(TestExpr {
                    comparison,
                    target: without_dice(target)?,
                }),
            ),
            ("highest", count) => read(
                first,
                PoolCall::Highest(count.map(without_dice).transpose()?),
            ),
            ("lowest", count) => read(
                first,
                PoolCall::Lowest(count.map(without_dice).transpose()?),
            ),
            ("nth", Some(place)) => read(first, PoolCall::Nth(without_dice(place)?)),
            ("matches", None) => read(first, PoolCall::Matches),
            ("run", None) => read(first, PoolCall::Run),
            _ => return Err(misuse(self)),
        };
        Ok(self.node(kind, start))
    }

    fn die_or_total(&self, name: &str, pool: &Expr, start: usize) -> Error {
        let (keep, reader) = if name == "max" {
            ("kh1", "highest")
        } else {
            ("kl1", "lowest")
        };
        let (place, typed) = (start..self.scanner.position, canonical::text(pool));
        let one_die = match pool.pool() {
            Some(pool) if pool.selects.is_empty() => format!("{typed}{keep}"),
            _ => format!("{reader}({typed})"),
        };
        let total = if pool.pool().is_some() {
            typed
        } else {
            format!("({typed})")
        };
        let offers = [
            self.scanner
                .offer(place.clone(), one_die, format!("the {reader} die")),
            self.scanner.offer(place, total, "the total"),
        ];
        self.scanner
            .error(Ambiguity::DieOrTotal, start)
            .with_offers(offers)
    }

    fn rounded(
        &self,
        name: &'static str,
        rounding: Rounding,
        argument: Expr,
        start: usize,
    ) -> Result<ExprKind> {
        let refusal = || self.scanner.error(SyntaxProblem::Rounding(name), start);
        let ExprKind::Chain(first, mut rest) = argument.kind else {
            return Err(refusal());
        };
        let Some((InfixOp::Over, divisor)) = rest.pop() else {
            return Err(refusal());
        };
        let parts = [
            if rest.is_empty() {
                *first
            } else {
                Expr::new(ExprKind::Chain(first, rest), argument.span)
            },
            divisor,
        ];
        let divides = |expr: &Expr| matches!(&expr.kind, ExprKind::Chain(_, rest) if rest.iter().any(|(sign, _)| *sign == InfixOp::Over));
        if parts.iter().any(|part| part.any(&divides)) {
            Err(refusal())
        } else {
            Ok(ExprKind::Rounded(rounding, Box::new(parts)))
        }
    }
}

pub(super) fn without_dice(number: Expr) -> Result<Expr> {
    if number.rolls_dice {
        Err(Error::from(SyntaxProblem::RollsDice).at(number.span))
    } else {
        Ok(number)
    }
}

/// The single dice of a sum such as `2d6 + d8`.
fn each_die(sum: &Expr) -> Option<Vec<String>> {
    if let ExprKind::Chain(_, rest) = &sum.kind {
        let terms = rest
            .iter()
            .all(|(sign, _)| *sign == InfixOp::Plus)
            .then(|| sum.children())?;
        return Some(
            terms
                .into_iter()
                .map(each_die)
                .collect::<Option<Vec<_>>>()?
                .concat(),
        );
    }
    let count = sum
        .pool()
        .filter(|pool| pool.selects.is_empty())?
        .dice()?
        .count
        .number()?;
    let die = canonical::text(sum)
        .trim_start_matches(|character: char| character.is_ascii_digit())
        .to_owned();
    (1..=MOST_DICE_SPELLED_OUT)
        .contains(&(count as u64))
        .then(|| vec![die; count as usize])
}
