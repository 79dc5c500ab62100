//! An evaluator that throws every die in turn, and binds each `let` in the order it is written.
//! It shares only the syntax tree with the real one.

mod chances;
mod pools;

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::distribution::operator::{BinaryOp, Rounding};
use crate::notation::tree::{Block, Expr, ExprKind, InfixOp, Let, UnaryOp};
use chances::{Chances, and_then, combine, map, normalised, sure};
use pools::Members;

/// A chain of explosions is cut off after so many dice. The chances then add up to less than 1.
pub(super) fn chances(expr: &Expr, longest_chain: usize) -> Chances<i64> {
    let scope = Scope {
        names: Vec::new(),
        longest_chain,
    };
    scope.value(expr)
}

#[derive(Clone)]
struct Scope<'a> {
    /// Innermost last. A number is a pool of one member.
    names: Vec<(&'a str, Members)>,
    longest_chain: usize,
}

impl<'a> Scope<'a> {
    fn value(&self, expr: &'a Expr) -> Chances<i64> {
        match &expr.kind {
            ExprKind::Number(number) => sure(*number),
            ExprKind::Name(name) => sure(self.members_of(name).iter().sum()),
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
            ExprKind::If(parts) => and_then(self.truth(&parts[0]), |truth| {
                self.value(if truth == 1 { &parts[1] } else { &parts[2] })
            }),
            ExprKind::Block(block) => self.block(block),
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
            ExprKind::PoolCall(pool, call) => and_then(self.members(pool), |members| {
                sure(self.answer(&members, call)?)
            }),
        }
    }

    /// For an expression that rolls no dice.
    fn number(&self, expr: &'a Expr) -> Option<i64> {
        self.value(expr)?.into_keys().next()
    }

    fn truth(&self, expr: &'a Expr) -> Chances<i64> {
        map(self.value(expr), |x| (x != 0).into())
    }

    fn members_of(&self, name: &str) -> &Members {
        let found = self.names.iter().rfind(|(bound, _)| *bound == name);
        &found.unwrap().1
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

    fn block(&self, block: &'a Block) -> Chances<i64> {
        let results = self.after_lets(block, &block.lets)?.into_iter();
        let kept = results.filter_map(|(value, chance)| Some((value?, chance)));
        match block.given {
            Some(_) => normalised(kept),
            None => Some(kept.collect()),
        }
    }

    /// The outcome `None` is a roll that `given` throws away.
    fn after_lets(&self, block: &'a Block, lets: &'a [Let]) -> Chances<Option<i64>> {
        let Some((binding, later)) = lets.split_first() else {
            let truth = block
                .given
                .as_ref()
                .map_or(sure(1), |given| self.truth(given));
            return and_then(truth, |truth| match truth {
                0 => sure(None),
                _ => map(self.value(&block.body), Some),
            });
        };
        and_then(self.members(&binding.value), |members| {
            let mut inner = self.clone();
            inner.names.push((&binding.name, members));
            inner.after_lets(block, later)
        })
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
