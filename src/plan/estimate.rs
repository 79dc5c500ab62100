//! Rough sizes of nodes. They choose among plans, and never enter a count.

use super::node::{Node, Op};
use super::pool::{Faces, Keep, Members, Pool, Query};
use crate::distribution::bounds::Bounds;
use crate::distribution::multisets;
use crate::distribution::operator::BinaryOp;

/// Explosions are followed about so many dice deep.
const USUAL_EXPLOSION_DEPTH: i64 = 16;
/// Over 8,000 times less than the largest outcome, which leaves room for deeper explosions.
const SAFE_MAGNITUDE: f64 = (1u64 << 40) as f64;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// Where the values lie; for a pool, where its members do.
    range: Bounds,
    /// How many different values there are; for a pool, how many different throws.
    pub(super) outcomes: f64,
    /// For a sum or a product: how far from zero it can get on the way, in any order of its terms.
    magnitude: f64,
    /// The most members that are kept, if this is a pool.
    pub(super) pool_size: Option<i64>,
    /// Whether it can only be 0 or 1. Unlike the other fields, this is certain.
    pub(super) is_truth_value: bool,
}

impl Estimate {
    pub(super) fn of(op: &Op, variables: &[Self]) -> Self {
        match op {
            Op::Number(number) => Self::number(Bounds::point(*number), 1.0),
            Op::Var(var) => variables[var.index()],
            Op::Abs(node) => Self::number(node.estimate.range.abs(), node.estimate.outcomes),
            Op::Binary(op, left, right) => Self::of_binary(*op, left.estimate, right.estimate),
            Op::If {
                then, otherwise, ..
            } if otherwise.rejects || matches!(otherwise.op, Op::Unmatched(_)) => then.estimate,
            Op::If {
                then, otherwise, ..
            } => {
                let range = then.estimate.range.hull(otherwise.estimate.range);
                Self::number(range, then.estimate.outcomes + otherwise.estimate.outcomes)
            }
            Op::Pool(pool) => Self::of_pool(pool),
            Op::Query { pool, query } => Self::of_answer(pool, query),
            Op::Answers { pool, .. } => pool.estimate,
            Op::Recall { number, .. } => Self::number(Bounds::ANY, number.estimate.outcomes),
            Op::Call(call) => call.body.estimate,
            Op::Rejected | Op::Unmatched(_) => Self::number(Bounds::point(0), 1.0),
            Op::Conditioned(body) | Op::Let { body, .. } => body.estimate,
            Op::Block(block) => block.result.estimate,
        }
    }

    /// The length in bits of its value that is furthest from zero.
    pub(super) fn bits(self) -> u32 {
        i64::BITS - self.range.abs().high.leading_zeros()
    }

    /// For a parameter that gets this argument, and others like it.
    pub(super) fn of_parameter(self) -> Self {
        Self::number(self.range, self.outcomes)
    }

    /// Whether no order of its terms comes near an overflow.
    pub(super) fn is_small(self) -> bool {
        self.magnitude < SAFE_MAGNITUDE
    }

    fn number(range: Bounds, outcomes: f64) -> Self {
        Self {
            range,
            outcomes: outcomes.min(value_count(range)),
            magnitude: range.abs().high as f64,
            pool_size: None,
            is_truth_value: false,
        }
    }

    fn of_binary(op: BinaryOp, left: Self, right: Self) -> Self {
        let result = Self::number(
            left.range.apply(op, right.range),
            left.outcomes * right.outcomes,
        );
        let magnitude = match op {
            BinaryOp::Add | BinaryOp::Subtract => left.magnitude + right.magnitude,
            BinaryOp::Multiply => left.magnitude.max(1.0) * right.magnitude.max(1.0),
            _ => result.magnitude,
        };
        let is_truth_value = match op {
            BinaryOp::Compare(_) => true,
            BinaryOp::Min | BinaryOp::Max => left.is_truth_value && right.is_truth_value,
            _ => false,
        };
        Self {
            magnitude,
            is_truth_value,
            ..result
        }
    }

    fn of_pool(pool: &Pool) -> Self {
        let (thrown, range) = match &pool.members {
            Members::Dice { count, die } => {
                let mut range = face_range(&die.faces);
                if die.explosion.is_some() {
                    range = range.hull(times(range, USUAL_EXPLOSION_DEPTH));
                }
                for (side, limit) in &die.clamps {
                    range = range.apply(*side, limit.estimate.range);
                }
                (greatest_count(&count.node), range)
            }
            Members::Repeat { count, roll } => (greatest_count(&count.node), roll.estimate.range),
            Members::Listed(members) => {
                let ranges = members.iter().map(|member| member.estimate.range);
                (
                    members.len() as i64,
                    ranges.fold(members[0].estimate.range, Bounds::hull),
                )
            }
        };
        let kept = match &pool.keep {
            Keep::Highest(count) | Keep::Lowest(count) => thrown.min(greatest_count(count)),
            Keep::All | Keep::Without { .. } => thrown,
        };
        Self {
            outcomes: multisets(
                value_count(range).min(1e15) as u64,
                kept.min(1 << 50) as u64,
            ),
            pool_size: Some(kept),
            ..Self::number(range, 1.0)
        }
    }

    pub(super) fn of_answer(pool: &Node, query: &Query) -> Self {
        let members = pool.estimate.range;
        let size = pool.estimate.pool_size.unwrap_or(1);
        let total_of = |count: i64| members.hull(times(members, count));
        let range = match query {
            Query::Total => total_of(size),
            Query::Highest(count) | Query::Lowest(count) => {
                total_of(size.min(greatest_count(count)))
            }
            Query::Nth(_) => members,
            Query::Count {
                failure: Some(_), ..
            } => Bounds::new((-size).into(), size.into()),
            Query::Count { .. } | Query::CountAmong(_) | Query::Matches | Query::Run => {
                Bounds::new(0, size.into())
            }
            Query::ThrowNumber => Bounds::new(0, pool.estimate.outcomes as i128),
        };
        Self::number(range, f64::INFINITY)
    }
}

fn value_count(range: Bounds) -> f64 {
    range.high as f64 - range.low as f64 + 1.0
}

fn greatest_count(count: &Node) -> i64 {
    count.estimate.range.high.max(0)
}

fn times(range: Bounds, factor: i64) -> Bounds {
    range.apply(BinaryOp::Multiply, Bounds::point(factor))
}

fn face_range(faces: &Faces) -> Bounds {
    match faces {
        Faces::UpTo(highest) => Bounds::new(1, greatest_count(highest).max(1).into()),
        Faces::Computed(faces) => {
            let ranges = faces
                .iter()
                .map(|faces| faces.low.estimate.range.hull(faces.high.estimate.range));
            Bounds::hull_of(ranges).expect("a list has an item")
        }
        Faces::Listed(ranges) => {
            let ranges = ranges.iter().map(|range| Bounds {
                low: range.low,
                high: range.high,
            });
            // A die without faces is refused when it is thrown.
            Bounds::hull_of(ranges).unwrap_or(Bounds::point(0))
        }
    }
}
