//! Calls of functions: those of numbers, `repeat` and `draw`, and the way to the built-ins.

use super::Parser;
use crate::builtins::REGISTRY;
use crate::distribution::operator::{BinaryOp, Rounding};
use crate::error::{Error, Result};
use crate::notation::canonical;
use crate::notation::other_tools::fractions::{self, ToWhole};
use crate::notation::problem::{Ambiguity, SyntaxProblem};
use crate::notation::tree::{Expr, ExprKind, InfixOp, PoolSource, Precedence, UnaryOp};

/// The name and the usage of each function that has a form of its own in the tree.
const SPECIAL_FORMS: [(&str, &str); 8] = [
    ("repeat", "a number and a roll, as in `repeat(6, 4d6kh3)`"),
    ("min", "two rolls or more, as in `min(d20, 15)`"),
    ("max", "two rolls or more, as in `max(d20 - 5, 1)`"),
    ("abs", "one roll, as in `abs(d6 - d6)`"),
    ("floor", "one division, as in `floor(d6 / 2)`"),
    ("ceil", "one division, as in `ceil(d6 / 2)`"),
    ("round", "one division, as in `round(d6 / 2)`"),
    ("draw", "a number and a deck, as in `draw(5, d{1..13:4})`"),
];

/// What is known of any function by its name. [`Builtin`](crate::builtins::Builtin) explains the fields.
#[derive(Clone, Copy)]
pub(in crate::notation) struct FunctionInfo {
    pub(in crate::notation) name: &'static str,
    pub(in crate::notation) usage: &'static str,
    pub(in crate::notation) is_reserved: bool,
}

/// Every function of the notation: the [`SPECIAL_FORMS`], and then the built-ins.
pub(in crate::notation) fn signatures() -> impl Iterator<Item = FunctionInfo> {
    let signature = |name, usage, is_reserved| FunctionInfo {
        name,
        usage,
        is_reserved,
    };
    let special = SPECIAL_FORMS.map(|(name, usage)| signature(name, usage, name != "draw"));
    let builtins = REGISTRY
        .iter()
        .map(move |own| signature(own.name, own.usage, own.is_reserved));
    special.into_iter().chain(builtins)
}

pub(in crate::notation) fn signature_of(name: &str) -> Option<FunctionInfo> {
    signatures().find(|signature| signature.name == name)
}

impl Parser<'_> {
    /// Parses a call of the function named `word`. The cursor is after that name, which began at `start`.
    pub(in crate::notation) fn call(&mut self, word: &str, start: usize) -> Result<Expr> {
        let FunctionInfo { name, usage, .. } =
            signature_of(word).expect("the caller has looked it up");
        let opening = self.scanner.after_spaces();
        let mut call = None;
        if opening.peek() == '(' && opening.skip(1).after_spaces().peek() != ')' {
            self.scanner = opening;
            call = match REGISTRY.iter().find(|builtin| builtin.name == name) {
                Some(builtin) => self.builtin_call(builtin, start)?,
                None => self.special_form(name, start)?,
            };
        }
        call.ok_or_else(|| self.error(SyntaxProblem::Arguments { name, takes: usage }, start))
    }

    /// Parses the arguments of one of the [`SPECIAL_FORMS`]. `None` if their number is wrong.
    fn special_form(&mut self, name: &'static str, start: usize) -> Result<Option<Expr>> {
        let mut arguments = self.bracketed_list(Self::block)?;
        let kind = match (name, arguments.len()) {
            ("repeat" | "draw", 2) => {
                let pair = arguments.try_into().expect("there are two arguments");
                let source = match name {
                    "repeat" => PoolSource::Repeat(pair),
                    _ => PoolSource::Draw(pair),
                };
                return self.pool_with_modifiers(source, start).map(Some);
            }
            ("min" | "max", 1) => return Err(self.die_or_total(name, &arguments[0], start)),
            ("min", _) => ExprKind::Extreme(BinaryOp::Min, arguments),
            ("max", _) => ExprKind::Extreme(BinaryOp::Max, arguments),
            ("abs", 1) => ExprKind::Unary(UnaryOp::Abs, Box::new(arguments.remove(0))),
            ("floor", 1) => self.rounded(name, Rounding::Down, arguments.remove(0), start)?,
            ("ceil", 1) => self.rounded(name, Rounding::Up, arguments.remove(0), start)?,
            ("round", 1) => self.rounded(name, Rounding::Nearest, arguments.remove(0), start)?,
            _ => return Ok(None),
        };
        Ok(Some(self.node(kind, start)))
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
        self.scanner.refusal(Ambiguity::DieOrTotal, start, offers)
    }

    /// The node for `floor`, `ceil` or `round`. Refuses an `argument` that is not one division.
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
        let cut = ToWhole::Call(rounding);
        let call = start..self.scanner.position;
        let offer =
            fractions::rounded_once(&argument, self.scanner, cut, Precedence::Term).map(|text| {
                self.scanner
                    .offer(call, text, "with one division, at the end")
            });
        let problem = SyntaxProblem::Rounding(name);
        Err(self.scanner.refusal(problem, start, offer))
    }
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
