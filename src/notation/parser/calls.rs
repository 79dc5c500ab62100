//! Calls of the built-in functions.

use super::Parser;
use crate::distribution::operator::{BinaryOp, Comparison, Rounding};
use crate::error::{Error, Result};
use crate::notation::canonical;
use crate::notation::other_tools::fractions::{self, Cut};
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::scanner::Scanner;
use crate::notation::tree::{
    Expr, ExprKind, InfixOp, MemberTest, PoolCall, PoolSource, Precedence, TestExpr, UnaryOp,
};

/// Each function's name, and how an error describes its arguments.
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

pub(super) fn is_function(word: &str) -> bool {
    function_names().any(|name| name == word)
}

/// How an error describes the arguments of the function with this name, if there is one.
pub(super) fn arguments_of(word: &str) -> Option<&'static str> {
    let (_, takes) = FUNCTIONS.iter().find(|&&(name, _)| name == word)?;
    Some(takes)
}

pub(super) fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|&(name, _)| name)
}

impl Parser<'_> {
    /// The cursor is after `word`, the function's name.
    pub(in crate::notation) fn call(&mut self, word: &str, start: usize) -> Result<Expr> {
        let function = FUNCTIONS.into_iter().find(|&(name, _)| name == word);
        let (name, takes) = function.expect("the caller has looked it up");
        let wrong_arguments = SyntaxProblem::Arguments { name, takes };
        let opening = self.scanner.after_spaces();
        if opening.peek() != '(' || opening.skip(1).after_spaces().peek() == ')' {
            return Err(self.error(wrong_arguments, start));
        }
        self.scanner = opening;
        if name == "count" {
            return match self.bracketed(|parser| parser.pool_and_test(Self::expr))? {
                Some((pool, test)) => {
                    let call = Box::new(PoolCall::Count(test));
                    Ok(self.node(ExprKind::PoolCall(Box::new(pool), call), start))
                }
                None => Err(self.error(wrong_arguments, start)),
            };
        }
        let arguments = self.arguments(name)?;
        if let ("min" | "max", 2..) = (name, arguments.len()) {
            let operator = match name {
                "min" => BinaryOp::Min,
                _ => BinaryOp::Max,
            };
            return Ok(self.node(ExprKind::Extreme(operator, arguments), start));
        }
        let Some((first, second)) = one_or_two(arguments) else {
            return Err(self.error(wrong_arguments, start));
        };
        let kind = match (name, second) {
            ("repeat", Some(body)) => {
                let source = PoolSource::Repeat(Box::new([first, body]));
                return self.pool_with_modifiers(source, start);
            }
            ("min" | "max", None) => return Err(self.die_or_total(name, &first, start)),
            ("abs", None) => ExprKind::Unary(UnaryOp::Abs, Box::new(first)),
            ("floor", None) => self.rounded(name, Rounding::Down, first, start)?,
            ("ceil", None) => self.rounded(name, Rounding::Up, first, start)?,
            ("round", None) => self.rounded(name, Rounding::Nearest, first, start)?,
            (_, second) => match pool_call(name, second)? {
                Some(call) => ExprKind::PoolCall(Box::new(first), Box::new(call)),
                None => return Err(self.error(wrong_arguments, start)),
            },
        };
        Ok(self.node(kind, start))
    }

    /// Parses the arguments in brackets.
    fn arguments(&mut self, function: &str) -> Result<Vec<Expr>> {
        let argument = |parser: &mut Self, index| match (function, index) {
            ("repeat", 1) => parser.block(),
            _ => parser.expr(),
        };
        self.bracketed(|parser| parser.comma_separated(argument))
    }

    /// Parses what is in the brackets of `count` or `only`. `None` unless it is two arguments.
    pub(super) fn pool_and_test(
        &mut self,
        pool: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Option<(Expr, MemberTest)>> {
        let pool = pool(self)?;
        if !self.scanner.eat_spaced(",") {
            return Ok(None);
        }
        let test = self.member_test()?;
        if self.scanner.eat_spaced(",") {
            self.comma_separated(|parser, _| parser.expr())?;
            return Ok(None);
        }
        Ok(Some((pool, test)))
    }

    /// Parses `6`, `>=5`, `5..6` or `{1, 2}`.
    fn member_test(&mut self) -> Result<MemberTest> {
        let comparison = self.scanner.attempt(Scanner::eat_comparison);
        let comparison = comparison.unwrap_or(Comparison::Equal);
        let start = self.skip_spaces();
        let takes_values = comparison == Comparison::Equal;
        if takes_values && (self.scanner.starts_with("..") || self.is_at_bare_set()) {
            return Ok(MemberTest::Among(self.values()?));
        }
        let target = self.expr()?;
        if takes_values && self.scanner.after_spaces().starts_with("..") {
            return Ok(MemberTest::Among(vec![
                self.rest_of_range(Some(target), start)?,
            ]));
        }
        Ok(MemberTest::Compared(TestExpr {
            comparison,
            target: refuse_dice(target)?,
        }))
    }

    /// Whether braces are all that is left of the call. With anything after them, as in
    /// `{1, 2}kh1`, they are a group, and give a number.
    fn is_at_bare_set(&self) -> bool {
        let mut outside = self
            .scanner
            .outermost_positions()
            .map(|position| self.scanner.at(position));
        self.scanner.peek() == '{'
            && outside
                .find(|&character| character != ' ')
                .is_none_or(|next| next == ')')
    }

    /// The error for `min` or `max` with one argument.
    fn die_or_total(&self, name: &str, argument: &Expr, start: usize) -> Error {
        let (modifier, function) = match name {
            "max" => ("kh1", "highest"),
            _ => ("kl1", "lowest"),
        };
        let text = canonical::text(argument);
        let one_die = match argument.pool() {
            Some(pool) if pool.keeps_and_drops.is_empty() => format!("{text}{modifier}"),
            _ => format!("{function}({text})"),
        };
        let total = match argument.pool() {
            Some(_) => text,
            None => format!("({text})"),
        };
        let offer = |text, meaning| {
            self.scanner
                .offer(start..self.scanner.position, text, meaning)
        };
        let offers = [
            offer(one_die, format!("the {function} die")),
            offer(total, "the total".to_owned()),
        ];
        self.error(Ambiguity::DieOrTotal, start).with_offers(offers)
    }

    fn rounded(
        &self,
        name: &'static str,
        rounding: Rounding,
        argument: Expr,
        start: usize,
    ) -> Result<ExprKind> {
        if let Some(operands) = split_division(argument.clone())
            && !operands.iter().any(|operand| operand.has_slash())
        {
            return Ok(ExprKind::Rounded(rounding, Box::new(operands)));
        }
        let cut = Cut::Call(rounding);
        let call = start..self.scanner.position;
        let offer =
            fractions::rounded_once(&argument, self.scanner, cut, Precedence::Term).map(|text| {
                self.scanner
                    .offer(call, text, "with one division, at the end")
            });
        Err(self
            .error(SyntaxProblem::Rounding(name), start)
            .with_offers(offer))
    }
}

/// The first argument and perhaps a second. `None` if there are more.
fn one_or_two(arguments: Vec<Expr>) -> Option<(Expr, Option<Expr>)> {
    if arguments.len() > 2 {
        return None;
    }
    let mut arguments = arguments.into_iter();
    Some((arguments.next()?, arguments.next()))
}

/// What a function asks of the pool in its first argument, where `number` is its second.
/// `None` if it is not such a function, or takes other arguments.
fn pool_call(name: &str, number: Option<Expr>) -> Result<Option<PoolCall>> {
    let call = match (name, number) {
        ("highest", count) => PoolCall::Highest(count.map(refuse_dice).transpose()?),
        ("lowest", count) => PoolCall::Lowest(count.map(refuse_dice).transpose()?),
        ("nth", Some(rank)) => PoolCall::Nth(refuse_dice(rank)?),
        ("matches", None) => PoolCall::Matches,
        ("run", None) => PoolCall::Run,
        _ => return Ok(None),
    };
    Ok(Some(call))
}

/// The dividend and the divisor, if the last operator is `/`.
fn split_division(expr: Expr) -> Option<[Expr; 2]> {
    let ExprKind::Chain(first, mut rest) = expr.kind else {
        return None;
    };
    let (InfixOp::Over, divisor) = rest.pop()? else {
        return None;
    };
    let dividend = if rest.is_empty() {
        *first
    } else {
        Expr::new(ExprKind::Chain(first, rest), expr.span)
    };
    Some([dividend, divisor])
}

/// Returns the number, unless it rolls dice.
pub(super) fn refuse_dice(number: Expr) -> Result<Expr> {
    if number.rolls_dice {
        return Err(Error::from(SyntaxProblem::RollsDice).at(number.span));
    }
    Ok(number)
}
