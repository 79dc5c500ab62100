//! Rewrites arithmetic that keeps its fractions, as other tools do, so that it divides only once.
//!
//! `10 - d6 / 2` becomes `(20 - d6) / 2`.

mod algebra;

use algebra::{Fraction, Whole};

use super::canonical::{extreme_function, rounding_function};
use super::scanner::Scanner;
use super::tree::{Expr, ExprKind, InfixOp, PoolExpr, Precedence, Span, UnaryOp};
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, Rounding};

/// How the last division becomes a whole number.
#[derive(Clone, Copy)]
pub(super) enum Cut {
    /// By a plain `/`.
    Down,
    TowardsZero,
    /// By `floor`, `ceil` or `round`.
    Call(Rounding),
}

/// The text of `expr` with its fractions kept up to one last cut, in brackets if it binds less
/// tightly than is `needed`. `text` is what the expression was parsed from. `None` if it cannot be
/// written so.
pub(super) fn rounded_once(
    expr: &Expr,
    text: Scanner<'_>,
    cut: Cut,
    needed: Precedence,
) -> Option<String> {
    let mut rewriter = Rewriter::new(text);
    let fraction = rewriter.fraction(expr)?;
    let result = rewriter.cut(fraction, cut)?;
    if rewriter.lets.is_empty() {
        return Some(result.operand(needed));
    }
    let block = rewriter.lets.concat() + &result.text;
    Some(Whole::new(block, Precedence::Block, Bounds::ANY)?.operand(needed))
}

/// Whether keeping the fractions changes nothing, by the form alone: there is one division, and
/// after it only whole numbers are added, as in `2d6 / 2 + 3`.
pub(super) fn is_rounded_last(expr: &Expr, text: Scanner<'_>, cut: Cut) -> bool {
    let mut slashes = 0;
    expr.for_each(&mut |part| {
        if let ExprKind::Chain(_, rest) = &part.kind {
            slashes += rest
                .iter()
                .filter(|(operator, _)| *operator == InfixOp::Over)
                .count();
        }
    });
    let is_never_negative = || {
        let fraction = Rewriter::new(text).fraction(expr)?;
        Some(fraction.numerator.times(&fraction.denominator)?.bounds.low >= 0)
    };
    slashes == 1
        && adds_a_quotient(expr)
        && (!matches!(cut, Cut::TowardsZero) || is_never_negative() == Some(true))
}

fn adds_a_quotient(expr: &Expr) -> bool {
    let ExprKind::Chain(first, rest) = &expr.kind else {
        return false;
    };
    if expr.precedence() != Precedence::Sum {
        return matches!(rest.last(), Some((InfixOp::Over, _)));
    }
    let is_added =
        |(operator, term): &(InfixOp, Expr)| *operator == InfixOp::Plus && adds_a_quotient(term);
    adds_a_quotient(first) || rest.iter().any(is_added)
}

/// The largest run of arithmetic that holds the span, unless that is just the span.
pub(super) fn arithmetic_around<'a>(expr: &'a Expr, span: &Span) -> Option<&'a Expr> {
    let path = expr.path_to(span);
    let around = path.into_iter().rev().skip_while(|part| part.span == *span);
    around.take_while(|part| is_arithmetic(part)).last()
}

/// Whether fractions pass through it.
fn is_arithmetic(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Chain(_, rest) => {
            expr.precedence() >= Precedence::Compare
                && rest
                    .iter()
                    .all(|(operator, _)| *operator != InfixOp::Modulo)
        }
        ExprKind::Unary(operator, _) => *operator != UnaryOp::Not,
        ExprKind::Extreme(..) | ExprKind::Rounded(..) => true,
        _ => false,
    }
}

struct Rewriter<'a> {
    text: Scanner<'a>,
    /// Each is like `let q1 = d4; `.
    lets: Vec<String>,
}

impl<'a> Rewriter<'a> {
    fn new(text: Scanner<'a>) -> Self {
        Self {
            text,
            lets: Vec::new(),
        }
    }

    fn fraction(&mut self, expr: &Expr) -> Option<Fraction> {
        match &expr.kind {
            _ if !is_arithmetic(expr) => Some(Fraction::whole(self.as_typed(expr)?)),
            ExprKind::Chain(first, rest) => {
                let mut left = self.fraction(first)?;
                for (operator, operand) in rest {
                    let right = self.fraction(operand)?;
                    left = self.combine(left, *operator, right)?;
                }
                Some(left)
            }
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Extreme(operator, arguments) => {
                let function = extreme_function(*operator);
                let mut best = self.fraction(&arguments[0])?;
                for argument in &arguments[1..] {
                    let (both, denominator) = best.in_same_order(&self.fraction(argument)?)?;
                    let bounds = both[0].bounds.apply(*operator, both[1].bounds);
                    best = Fraction::new(Whole::call(function, &both, bounds)?, denominator);
                }
                Some(best)
            }
            ExprKind::Rounded(rounding, operands) => {
                let dividend = self.fraction(&operands[0])?;
                let divisor = self.fraction(&operands[1])?;
                let quotient = self.combine(dividend, InfixOp::Over, divisor)?;
                self.cut(quotient, Cut::Call(*rounding))
                    .map(Fraction::whole)
            }
            _ => None,
        }
    }

    fn unary(&mut self, operator: UnaryOp, operand: &Expr) -> Option<Fraction> {
        let Fraction {
            numerator,
            denominator,
        } = self.fraction(operand)?;
        let bounds = numerator.bounds;
        let numerator = match operator {
            UnaryOp::Minus => {
                let text = format!("-{}", numerator.operand(Precedence::Term));
                Whole::new(text, Precedence::Signed, bounds.negated())?
            }
            UnaryOp::Abs if denominator.bounds.low > 0 => {
                Whole::call("abs", &[numerator], bounds.abs())?
            }
            UnaryOp::Plus => numerator,
            UnaryOp::Abs | UnaryOp::Not => return None,
        };
        Some(Fraction::new(numerator, denominator))
    }

    fn combine(&mut self, left: Fraction, operator: InfixOp, right: Fraction) -> Option<Fraction> {
        let added = |operator| {
            let ([first, second], denominator) = left.in_common(&right)?;
            Some(Fraction::new(
                first.combine(operator, &second)?,
                denominator,
            ))
        };
        match operator {
            InfixOp::Plus => added(BinaryOp::Add),
            InfixOp::Minus => added(BinaryOp::Subtract),
            InfixOp::Times => Some(Fraction::new(
                left.numerator.times(&right.numerator)?,
                left.denominator.times(&right.denominator)?,
            )),
            InfixOp::Over => Some(Fraction::new(
                left.numerator.times(&right.denominator)?,
                left.denominator.times(&self.named(right.numerator)?)?,
            )),
            InfixOp::FloorOver => {
                let quotient = self.combine(left, InfixOp::Over, right)?;
                self.cut(quotient, Cut::Down).map(Fraction::whole)
            }
            InfixOp::Compare(comparison) => {
                let ([first, second], _) = left.in_same_order(&right)?;
                first
                    .combine(BinaryOp::Compare(comparison), &second)
                    .map(Fraction::whole)
            }
            InfixOp::Or | InfixOp::And | InfixOp::Modulo => None,
        }
    }

    fn cut(&mut self, fraction: Fraction, cut: Cut) -> Option<Whole> {
        if fraction.denominator.as_number() == Some(1) {
            return Some(fraction.numerator);
        }
        let Fraction {
            numerator,
            denominator,
        } = fraction;
        let down = BinaryOp::Divide(Rounding::Down);
        let signed = numerator.times(&denominator)?.bounds;
        let rounding = match cut {
            Cut::Down => return numerator.combine(down, &denominator),
            Cut::TowardsZero if signed.low >= 0 => return numerator.combine(down, &denominator),
            Cut::TowardsZero if signed.high <= 0 => Rounding::Up,
            Cut::TowardsZero => return self.towards_zero(numerator, &denominator),
            Cut::Call(rounding) => rounding,
        };
        let quotient = numerator.combine(BinaryOp::Divide(rounding), &denominator)?;
        if quotient.as_number().is_some() {
            return Some(quotient);
        }
        let bounds = quotient.bounds;
        Whole::call(rounding_function(rounding), &[quotient], bounds)
    }

    /// For a quotient that can have either sign.
    fn towards_zero(&mut self, numerator: Whole, denominator: &Whole) -> Option<Whole> {
        let numerator = self.named(numerator)?;
        let sign = if denominator.bounds.low > 0 {
            numerator.text.clone()
        } else {
            numerator.times(denominator)?.text
        };
        let quotient = numerator.combine(BinaryOp::Divide(Rounding::Down), denominator)?;
        let text = format!("if {sign} < 0 then ceil({0}) else {0}", quotient.text);
        Whole::new(text, Precedence::If, Bounds::ANY)
    }

    /// The same value, in a form that can be written twice without rolling twice.
    fn named(&mut self, value: Whole) -> Option<Whole> {
        if value.as_number().is_some() {
            return Some(value);
        }
        let name = format!("q{}", self.lets.len() + 1);
        if self.text.slice(0..self.text.end).has_word(&name) {
            return None;
        }
        self.lets
            .push(format!("let {name} = {}; ", value.operand(Precedence::If)));
        Whole::new(name, Precedence::Term, value.bounds)
    }

    fn as_typed(&self, expr: &Expr) -> Option<Whole> {
        let typed = self.text.within(&expr.span);
        // The tree has a number in place of the name of a `for`.
        let is_name = typed.find(char::is_alphabetic).is_some();
        let bounds = match expr.number() {
            Some(number) if !is_name => return Some(Whole::number(number)),
            Some(number) => Bounds::point(number),
            None => expr.pool().and_then(bounds_of_total).unwrap_or(Bounds::ANY),
        };
        Whole::new(typed.typed_rest().to_owned(), expr.precedence(), bounds)
    }
}

/// The bounds only choose the simpler of two spellings, so `None` is always safe.
fn bounds_of_total(pool: &PoolExpr) -> Option<Bounds> {
    let dice = pool.dice().filter(|dice| dice.clamps.is_empty())?;
    let faces = Bounds {
        low: dice.faces.lowest()?,
        high: dice.faces.highest()?,
    };
    match pool.kept_count() {
        Some(kept) if dice.explosion.is_none() => {
            Some(faces.apply(BinaryOp::Multiply, Bounds::point(kept.max(0))))
        }
        _ => (faces.low > 0).then_some(Bounds {
            low: 0,
            ..Bounds::ANY
        }),
    }
}
