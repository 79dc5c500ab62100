//! Rewrites arithmetic that keeps its fractions, as other tools do, so that it divides only once.
//!
//! `10 - d6 / 2` becomes `(20 - d6) / 2`.

mod algebra;

use algebra::{Quotient, Whole};

use super::Tool;
use crate::distribution::bounds::Bounds;
use crate::distribution::operator::{BinaryOp, Rounding};
use crate::notation::canonical::{self, extreme_function, rounding_function};
use crate::notation::scanner::Scanner;
use crate::notation::tree::{
    Expr, ExprKind, InfixOp, PoolExpr, PoolSource, Precedence, Span, UnaryOp,
};

/// How the result of the last division becomes a whole number.
#[derive(Clone, Copy)]
pub(in crate::notation) enum ToWhole {
    /// Rounding down, by a plain `/`.
    Down,
    TowardsZero,
    /// A call of `floor`, `ceil` or `round`.
    Call(Rounding),
}

/// The text of `expr` with its fractions kept, and rounded at the end as `cut` says, for an offer.
/// It is in brackets if it binds less tightly than is `needed`. `text` is what `expr` was parsed
/// from. `None` if it cannot be written so.
pub(in crate::notation) fn rounded_once(
    expr: &Expr,
    text: Scanner<'_>,
    cut: ToWhole,
    needed: Precedence,
) -> Option<String> {
    FractionWriter::new(text, None).rewrite(expr, cut, needed)
}

/// Our notation for `expr` in the arithmetic of `tool`, rounded at the end as `cut` says. `None` if
/// it cannot be written.
pub(super) fn as_in_tool(
    expr: &Expr,
    text: Scanner<'_>,
    tool: Tool,
    cut: ToWhole,
) -> Option<String> {
    FractionWriter::new(text, Some(tool)).rewrite(expr, cut, Precedence::Block)
}

/// Whether [`as_in_tool`] may give other odds than `expr` has as it is.
pub(super) fn may_differ(expr: &Expr, text: Scanner<'_>, tool: Tool, cut: ToWhole) -> bool {
    let has_remainder = |part: &Expr| part.operators().any(|sign| sign == InfixOp::Modulo);
    (FractionWriter::new(text, Some(tool)).has_signed_remainders() && expr.any(&has_remainder))
        || (expr.has_slash() && !is_rounded_last(expr, text, tool, cut))
}

/// Whether keeping the fractions of `expr` changes nothing, by its form alone: it has one division,
/// after which only whole numbers are added, as in `2d6 / 2 + 3`.
fn is_rounded_last(expr: &Expr, text: Scanner<'_>, tool: Tool, cut: ToWhole) -> bool {
    let mut slashes = 0;
    expr.for_each(&mut |part| {
        slashes += part.operators().filter(|&op| op == InfixOp::Over).count();
    });
    let is_never_negative = || {
        let fraction = FractionWriter::new(text, Some(tool)).fraction(expr)?;
        Some(fraction.numerator.times(&fraction.denominator)?.bounds.low >= 0)
    };
    slashes == 1
        && adds_a_quotient(expr)
        && match cut {
            ToWhole::Down => true,
            // Dice Maiden cuts the quotient, whose sign may not be that of the whole roll.
            ToWhole::TowardsZero => tool != Tool::DiceMaiden && is_never_negative() == Some(true),
            ToWhole::Call(_) => false,
        }
}

/// Whether `expr` ends in a division, or is a sum that adds such a term.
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

/// The largest run of arithmetic in `expr` that holds `span`. `None` if nothing round the span is
/// arithmetic.
pub(in crate::notation) fn arithmetic_around<'a>(expr: &'a Expr, span: &Span) -> Option<&'a Expr> {
    let path = expr.path_to(span);
    let around = path.into_iter().rev().skip_while(|part| part.span == *span);
    around.take_while(|part| is_arithmetic(part)).last()
}

pub(super) fn is_pool_with_division(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Pool(_)) && expr.has_slash()
}

/// Whether the operands of the node `expr` keep their fractions in other tools.
fn is_arithmetic(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Chain(..) => expr.precedence() >= Precedence::Compare,
        ExprKind::Unary(operator, _) => *operator != UnaryOp::Not,
        ExprKind::Extreme(..) | ExprKind::Rounded(..) => true,
        _ => false,
    }
}

struct FractionWriter<'a> {
    /// What the expression was parsed from.
    text: Scanner<'a>,
    /// The tool whose arithmetic is wanted. Without one, the result is an offer, and keeps the
    /// user's spelling.
    tool: Option<Tool>,
    /// The bindings that the result starts with, such as `let q1 = d4; `.
    lets: Vec<String>,
}

impl<'a> FractionWriter<'a> {
    fn new(text: Scanner<'a>, tool: Option<Tool>) -> Self {
        Self {
            text,
            tool,
            lets: Vec::new(),
        }
    }

    /// The text of `expr` as one fraction, rounded as `cut` says, after the `let`s that it needs.
    fn rewrite(mut self, expr: &Expr, cut: ToWhole, needed: Precedence) -> Option<String> {
        let fraction = self.fraction(expr)?;
        let result = self.cut(fraction, cut)?;
        if self.lets.is_empty() {
            return Some(result.operand(needed));
        }
        let block = self.lets.concat() + &result.text;
        Some(Whole::new(block, Precedence::Block, Bounds::ANY)?.operand(needed))
    }

    /// Whether the text has the `%` of JavaScript, whose result has the sign of the dividend.
    fn has_signed_remainders(&self) -> bool {
        let mut whole_text = self.text.slice(0..self.text.end).characters();
        self.tool
            .is_some_and(|tool| tool.table().has_signed_remainders)
            && whole_text.any(|sign| sign == '%')
    }

    /// `expr` as one numerator over one denominator. `None` if it cannot be written so.
    fn fraction(&mut self, expr: &Expr) -> Option<Quotient> {
        if !is_arithmetic(expr) {
            if self.tool.is_some() && expr.any(&is_pool_with_division) {
                return self.group(expr);
            }
            return Some(Quotient::whole(self.as_whole(expr)?));
        }
        match &expr.kind {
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
                    best = Quotient::new(Whole::call(function, &both, bounds)?, denominator);
                }
                Some(best)
            }
            ExprKind::Rounded(rounding, operands) => {
                let dividend = self.fraction(&operands[0])?;
                let divisor = self.fraction(&operands[1])?;
                let quotient = self.combine(dividend, InfixOp::Over, divisor)?;
                self.cut(quotient, ToWhole::Call(*rounding))
                    .map(Quotient::whole)
            }
            _ => None,
        }
    }

    /// The total of a group such as `{d6 / 2, d8 / 3}kh1`, with its members over one denominator.
    fn group(&mut self, expr: &Expr) -> Option<Quotient> {
        let pool = expr.pool()?;
        let PoolSource::Group(members) = &pool.source else {
            return None;
        };
        let mut common = Quotient::whole(Whole::number(1));
        let mut fractions = Vec::new();
        for member in members {
            let fraction = self.fraction(member)?;
            common.denominator = common.in_same_order(&fraction)?.1;
            fractions.push(fraction);
        }
        let denominator = common.denominator.as_number()?;
        let mut numerators = Vec::new();
        for fraction in fractions {
            let factor = Whole::number(denominator.checked_div(fraction.denominator.as_number()?)?);
            numerators.push(fraction.numerator.times(&factor)?.operand(Precedence::If));
        }
        let whole_text = canonical::text(expr);
        let (_, keeps) = whole_text.rsplit_once('}')?;
        let text = format!("{{{}}}{keeps}", numerators.join(", "));
        let total = Whole::new(text, Precedence::Term, Bounds::ANY)?;
        Some(Quotient::new(total, common.denominator))
    }

    fn unary(&mut self, operator: UnaryOp, operand: &Expr) -> Option<Quotient> {
        let fraction = self.fraction(operand)?;
        let (numerator, denominator) = (fraction.numerator, fraction.denominator);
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
        Some(Quotient::new(numerator, denominator))
    }

    /// `left operator right` as one fraction. `None` if it cannot be written so.
    fn combine(&mut self, left: Quotient, operator: InfixOp, right: Quotient) -> Option<Quotient> {
        let added = |operator| {
            let ([first, second], denominator) = left.in_common(&right)?;
            let sum = first.combine(operator, &second)?;
            Some(Quotient::new(sum, denominator))
        };
        match operator {
            InfixOp::Plus => added(BinaryOp::Add),
            InfixOp::Minus => added(BinaryOp::Subtract),
            InfixOp::Times => Some(Quotient::new(
                left.numerator.times(&right.numerator)?,
                left.denominator.times(&right.denominator)?,
            )),
            InfixOp::Over if self.tool == Some(Tool::DiceMaiden) => {
                let quotient = Quotient::new(left.numerator, self.named(right.numerator)?);
                self.cut(quotient, ToWhole::TowardsZero)
                    .map(Quotient::whole)
            }
            InfixOp::Modulo => {
                let ([dividend, divisor], denominator) = left.in_common(&right)?;
                let remainder = self.remainder(dividend, divisor)?;
                Some(Quotient::new(remainder, denominator))
            }
            InfixOp::Over => Some(Quotient::new(
                left.numerator.times(&right.denominator)?,
                left.denominator.times(&self.named(right.numerator)?)?,
            )),
            InfixOp::FloorOver => {
                let quotient = self.combine(left, InfixOp::Over, right)?;
                self.cut(quotient, ToWhole::Down).map(Quotient::whole)
            }
            InfixOp::Compare(comparison) => {
                let ([first, second], _) = left.in_same_order(&right)?;
                first
                    .combine(BinaryOp::Compare(comparison), &second)
                    .map(Quotient::whole)
            }
            InfixOp::Or | InfixOp::And => None,
        }
    }

    /// The text of `dividend % divisor`, with the sign that the tool gives it.
    fn remainder(&mut self, dividend: Whole, divisor: Whole) -> Option<Whole> {
        if !self.has_signed_remainders() || (dividend.bounds.low >= 0 && divisor.bounds.low >= 0) {
            return dividend.combine(BinaryOp::Modulo, &divisor);
        }
        let (dividend, divisor) = (self.named(dividend)?, self.named(divisor)?);
        let quotient = Quotient::new(dividend.clone(), divisor.clone());
        let multiple = self.cut(quotient, ToWhole::TowardsZero)?.times(&divisor)?;
        dividend.combine(BinaryOp::Subtract, &multiple)
    }

    /// The text that rounds `fraction` to a whole number.
    fn cut(&mut self, fraction: Quotient, cut: ToWhole) -> Option<Whole> {
        if fraction.denominator.as_number() == Some(1) {
            return Some(fraction.numerator);
        }
        let (numerator, denominator) = (fraction.numerator, fraction.denominator);
        let down = BinaryOp::Divide(Rounding::Down);
        let signed = numerator.times(&denominator)?.bounds;
        let rounding = match cut {
            ToWhole::Down => return numerator.combine(down, &denominator),
            ToWhole::TowardsZero if signed.low >= 0 => {
                return numerator.combine(down, &denominator);
            }
            ToWhole::TowardsZero if signed.high <= 0 => Rounding::Up,
            ToWhole::TowardsZero => return self.towards_zero(numerator, &denominator),
            ToWhole::Call(rounding) => rounding,
        };
        let quotient = numerator.combine(BinaryOp::Divide(rounding), &denominator)?;
        if quotient.as_number().is_some() {
            return Some(quotient);
        }
        let bounds = quotient.bounds;
        Whole::call(rounding_function(rounding), &[quotient], bounds)
    }

    /// The text that rounds a quotient towards zero, where it can have either sign.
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

    /// `value` in a form that can be written twice without rolling twice: a literal, or a name from
    /// a new `let`. `None` if the user's text has that name.
    fn named(&mut self, value: Whole) -> Option<Whole> {
        let is_named = |binding: &String| binding.starts_with(&format!("let {} =", value.text));
        if value.as_number().is_some() || self.lets.iter().any(is_named) {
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

    /// The text and the bounds of `expr`, which is no arithmetic and so gives a whole number.
    fn as_whole(&self, expr: &Expr) -> Option<Whole> {
        let text = match self.tool {
            Some(_) => canonical::text(expr),
            None => self.text.within(&expr.span).typed_rest().to_owned(),
        };
        // The tree has a number in place of the name of a `for`.
        let is_name = text.contains(char::is_alphabetic);
        let bounds = match expr.number() {
            Some(number) if !is_name => return Some(Whole::number(number)),
            Some(number) => Bounds::point(number),
            None => expr.pool().and_then(bounds_of_total).unwrap_or(Bounds::ANY),
        };
        Whole::new(text, expr.precedence(), bounds)
    }
}

/// Bounds on the result of `pool`. They only choose the simpler of two spellings, so `None` is
/// always safe.
fn bounds_of_total(pool: &PoolExpr) -> Option<Bounds> {
    let not_negative = Bounds {
        low: 0,
        ..Bounds::ANY
    };
    if let Some(count) = &pool.success_count {
        return count.failure.is_none().then_some(not_negative);
    }
    let dice = pool.dice()?;
    let mut faces = Bounds {
        low: dice.faces.lowest()?,
        high: dice.faces.highest()?,
    };
    for (_, limit) in &dice.clamps {
        faces = faces.hull(Bounds::point(limit.number()?));
    }
    match pool.kept_count() {
        Some(kept) if dice.explosion.is_none() => {
            Some(faces.apply(BinaryOp::Multiply, Bounds::point(kept.max(0))))
        }
        _ => (faces.low > 0).then_some(not_negative),
    }
}
