//! An evaluator that throws every die in turn, and binds each `let` in the order it is written.
//! It shares only the syntax tree with the real one.

mod chances;
mod games;
mod pools;
mod scopes;
pub(super) mod symbols;

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::Roll;
use crate::distribution::operator::{BinaryOp, Rounding};
use crate::notation::rules::Context;
use crate::notation::tree::{Expr, ExprKind, InfixOp, UnaryOp, ValueRange};
use chances::{Chances, and_then, combine, map, sure};
use pools::Members;

/// A chain of explosions, rounds or recursive calls is cut off at this length. The chances then add
/// up to less than 1.
pub(super) fn chances(roll: &Roll, longest_chain: usize) -> Chances<i64> {
    let scope = Scope {
        context: &roll.parsed().unwrap().context,
        names: Vec::new(),
        longest_chain,
        depth: 0,
    };
    scope.value(&roll.parsed().unwrap().expr)
}

#[derive(Clone)]
struct Scope<'a> {
    context: &'a Context,
    /// Innermost last.
    names: Vec<(&'a str, Named<'a>)>,
    longest_chain: usize,
    /// How many recursive calls are open.
    depth: usize,
}

#[derive(Clone)]
enum Named<'a> {
    /// A number is a pool of one member.
    Rolled(Members),
    /// With the scope of the call.
    Fresh(&'a Expr, Scope<'a>),
}

impl<'a> Scope<'a> {
    fn value(&self, expr: &'a Expr) -> Chances<i64> {
        match &expr.kind {
            ExprKind::Number(number) => sure(*number),
            ExprKind::Truth(truth) => sure((*truth).into()),
            ExprKind::EachOf(_) => unreachable!("a choice takes its `for` apart"),
            ExprKind::Knob(name) => sure(self.context.value_of(name)),
            ExprKind::Name(_)
            | ExprKind::Call(_)
            | ExprKind::If(_)
            | ExprKind::Match(_)
            | ExprKind::Block(_) => {
                map(self.members_passed_on(expr), |members| members.iter().sum())
            }
            ExprKind::Field(..) | ExprKind::Builtin(_) => {
                map(self.members(expr), |members| members.iter().sum())
            }
            ExprKind::Quoted(name) => sure(symbols::name(&name.key)),
            ExprKind::Record(fields) => fields.iter().fold(sure(0), |record, (name, value)| {
                combine(record, self.value(value), |record, value| {
                    Some(record + value * symbols::place_value(&name.key))
                })
            }),
            ExprKind::Power(parts) => combine(
                self.value(&parts[0]),
                self.value(&parts[1]),
                |base, exponent| base.checked_pow(exponent.try_into().ok()?),
            ),
            ExprKind::In(subject, values) => and_then(self.value(subject), |value| {
                sure(self.is_among(value, values)?.into())
            }),
            ExprKind::Unary(op, operand) => map(self.value(operand), |x| match op {
                UnaryOp::Plus => x,
                UnaryOp::Minus => -x,
                UnaryOp::Not => (x == 0).into(),
                UnaryOp::Abs => x.abs(),
            }),
            ExprKind::Chain(first, rest) => {
                let apply = |left, (op, right): &'a (InfixOp, Expr)| self.infix(left, *op, right);
                rest.iter().fold(self.value(first), apply)
            }
            ExprKind::Pool(pool) => self.pool_value(pool),
            ExprKind::Extreme(op, arguments) => {
                let pick = |a: i64, b| {
                    Some(if *op == BinaryOp::Min {
                        a.min(b)
                    } else {
                        a.max(b)
                    })
                };
                let values = arguments.iter().map(|argument| self.value(argument));
                values.reduce(|a, b| combine(a, b, pick))?
            }
            ExprKind::Rounded(rounding, parts) => {
                combine(self.value(&parts[0]), self.value(&parts[1]), |a, b| {
                    divided(a, b, *rounding)
                })
            }
        }
    }

    /// For an expression that rolls no dice.
    fn number(&self, expr: &'a Expr) -> Option<i64> {
        self.value(expr)?.into_keys().next()
    }

    fn truth(&self, expr: &'a Expr) -> Chances<i64> {
        map(self.value(expr), |x| (x != 0).into())
    }

    fn is_among(&self, value: i64, values: &'a [ValueRange]) -> Option<bool> {
        let mut is_among = false;
        for range in values {
            let [low, high] = range
                .ends()
                .map(|end| end.map_or(Some(value), |end| self.number(end)));
            is_among |= (low?..=high?).contains(&value);
        }
        Some(is_among)
    }

    fn infix(&self, left: Chances<i64>, op: InfixOp, right: &'a Expr) -> Chances<i64> {
        let with_right = |left, operation: &dyn Fn(i64, i64) -> Option<i64>| {
            combine(left, self.value(right), operation)
        };
        match op {
            InfixOp::Or => and_then(left, |x| if x != 0 { sure(1) } else { self.truth(right) }),
            InfixOp::And => and_then(left, |x| if x == 0 { sure(0) } else { self.truth(right) }),
            InfixOp::Compare(comparison) => {
                with_right(left, &|a, b| Some(comparison.holds(a, b).into()))
            }
            InfixOp::Plus => with_right(left, &|a, b| Some(a + b)),
            InfixOp::Minus => with_right(left, &|a, b| Some(a - b)),
            InfixOp::Times => with_right(left, &|a, b| Some(a * b)),
            InfixOp::Over | InfixOp::FloorOver => {
                with_right(left, &|a, b| divided(a, b, Rounding::Down))
            }
            InfixOp::Modulo => {
                with_right(left, &|a, b| Some(a - b * divided(a, b, Rounding::Down)?))
            }
        }
    }
}

fn divided(a: i64, b: i64, rounding: Rounding) -> Option<i64> {
    let quotient = (b != 0).then(|| BigRational::new(a.into(), b.into()))?;
    let half = BigRational::new(1.into(), 2.into());
    let rounded = match rounding {
        Rounding::Down => quotient.floor(),
        Rounding::Up => quotient.ceil(),
        Rounding::Nearest => (quotient + half).floor(),
    };
    rounded.to_i64()
}
