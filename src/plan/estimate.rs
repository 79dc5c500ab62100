//! Rough sizes of nodes. They choose among plans, and never affect a probability.

use super::node::{Node, Op, RecordOp};
use super::pool::{FacesPlan, MembersPlan, PoolPlan};
use super::query::QueryPlan;
use super::record_pools::RecordPools;
use crate::distribution::bounds::Bounds;
use crate::distribution::die::FaceRange;
use crate::distribution::multisets;
use crate::distribution::operator::BinaryOp;
use crate::distribution::pool::{Keep, Reading, Scoring};

/// About how many dice deep explosions are followed.
const USUAL_EXPLOSION_DEPTH: i64 = 16;
const USUAL_RECURSIVE_OUTCOMES: f64 = 50.0;
/// A magnitude over 8,000 times less than the limit on outcomes, 2^53, which leaves room for
/// deeper explosions.
const SAFE_MAGNITUDE: f64 = (1u64 << 40) as f64;

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// Where the values lie; for a pool, where its members do.
    range: Bounds,
    /// How many different values there are; for a pool, how many different throws.
    pub(super) outcomes: f64,
    /// How far from zero a sum or a product can get on the way, in any order of its terms.
    magnitude: f64,
    /// The most members that are kept. It is `Some` exactly if the node is a pool.
    pub(super) pool_size: Option<i64>,
    /// Whether the value can only be 0 or 1. This and `records` are certain, not estimated.
    pub(super) is_truth_value: bool,
    pub(super) records: RecordPools,
}

impl Estimate {
    pub(super) fn of(op: &Op, variables: &[Self]) -> Self {
        Self {
            records: RecordPools::of(op, variables),
            ..Self::of_values(op, variables)
        }
    }

    /// The estimate of an operation, apart from which of its pools hold records.
    fn of_values(op: &Op, variables: &[Self]) -> Self {
        match op {
            Op::Number(number) => Self {
                is_truth_value: matches!(number, 0 | 1),
                ..Self::number(Bounds::point(*number), 1.0)
            },
            Op::Var(var) => variables[var.index()],
            Op::Abs(node) => Self::number(node.estimate.range.abs(), node.estimate.outcomes),
            Op::Binary(op, left, right) => Self::of_binary(*op, left.estimate, right.estimate),
            Op::If(_, then, otherwise)
                if otherwise.rejects || matches!(otherwise.op, Op::Unmatched(_)) =>
            {
                then.estimate
            }
            Op::If(_, then, otherwise) => then.estimate.or(otherwise.estimate),
            Op::Pool(pool) => Self::of_pool(pool),
            Op::Query { pool, query } => Self::of_query(pool, query),
            Op::Answers { pool, .. } => pool.estimate,
            Op::Record(RecordOp::New(fields)) => {
                Self::of_record(fields.iter().map(|(_, value)| value))
            }
            Op::Record(RecordOp::Sum(left, right) | RecordOp::Scaled(left, right))
            | Op::Record(RecordOp::Rewarded {
                reward: left,
                step: right,
                ..
            }) => Self::of_record([left, right].into_iter()),
            Op::Recur(recur) if recur.is_truth_value => Self {
                is_truth_value: true,
                ..Self::number(Bounds::new(0, 1), 2.0)
            },
            Op::Recur(_) | Op::Rounds { .. } => Self::number(Bounds::ANY, USUAL_RECURSIVE_OUTCOMES),
            Op::Best(best) => {
                let estimates = best.results().iter().map(|result| result.estimate);
                estimates.reduce(Self::or).expect("there are options")
            }
            Op::Call(call) => call.body.estimate,
            Op::Rejected | Op::Unmatched(_) => Self::number(Bounds::point(0), 1.0),
            Op::Conditioned(body) | Op::Let { body, .. } => body.estimate,
            Op::Block(block) => block.result.estimate,
        }
    }

    /// The length in bits of the value that is furthest from zero.
    pub(super) fn bits(self) -> u32 {
        i64::BITS - self.range.abs().high.leading_zeros()
    }

    /// This argument's estimate for its parameter, without the pool size and the truth value, which
    /// the arguments of other calls may not share.
    pub(super) fn for_parameter(self) -> Self {
        Self {
            records: self.records,
            ..Self::number(self.range, self.outcomes)
        }
    }

    /// The estimate of a recursive function's parameter, which may be anything but has one value in
    /// a call.
    pub(super) fn of_recursive_parameter(is_record: bool) -> Self {
        Self {
            records: RecordPools::single(is_record),
            ..Self::number(Bounds::ANY, 1.0)
        }
    }

    /// The estimate of an open knob, which has one value in each run of the plan.
    pub(super) fn of_open_knob(range: Bounds) -> Self {
        Self::number(range, 1.0)
    }

    /// The estimate of a choice between two nodes.
    fn or(self, other: Self) -> Self {
        Self {
            is_truth_value: self.is_truth_value && other.is_truth_value,
            ..Self::number(self.range.hull(other.range), self.outcomes + other.outcomes)
        }
    }

    /// The estimate of a record that has an outcome for each combination of those of its `inputs`.
    fn of_record<'a>(inputs: impl Iterator<Item = &'a Node>) -> Self {
        let outcomes = inputs.map(|input| input.estimate.outcomes).product();
        Self::number(Bounds::ANY, outcomes)
    }

    /// Whether the node's terms can be combined in any order without an overflow.
    pub(super) fn is_safe_to_reorder(self) -> bool {
        self.magnitude < SAFE_MAGNITUDE
    }

    /// The estimate of a number in `range` that has at most `outcomes` values.
    fn number(range: Bounds, outcomes: f64) -> Self {
        Self {
            range,
            outcomes: outcomes.min(value_count(range)),
            magnitude: range.abs().high as f64,
            pool_size: None,
            is_truth_value: false,
            records: RecordPools::default(),
        }
    }

    fn of_binary(op: BinaryOp, left: Self, right: Self) -> Self {
        let range = left.range.apply(op, right.range);
        let result = Self::number(range, left.outcomes * right.outcomes);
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

    fn of_pool(pool: &PoolPlan) -> Self {
        let (thrown, range) = match &pool.members {
            MembersPlan::Dice { count, die } => {
                let mut range = face_range(&die.faces);
                if die.explosion.is_some() {
                    range = range.hull(times(range, USUAL_EXPLOSION_DEPTH));
                }
                for (side, limit) in &die.clamps {
                    range = range.apply(*side, limit.estimate.range);
                }
                (greatest_count(&count.node), range)
            }
            MembersPlan::Recalled(number) => {
                return Self {
                    pool_size: Some(i64::MAX),
                    ..Self::number(Bounds::ANY, number.estimate.outcomes)
                };
            }
            MembersPlan::Several(pools) => {
                let estimates = || pools.iter().map(|pool| pool.estimate);
                return Self {
                    outcomes: estimates().map(|pool| pool.outcomes).product(),
                    pool_size: estimates().map(|pool| pool.pool_size.unwrap_or(1)).max(),
                    ..estimates().reduce(Self::or).expect("there are pools")
                };
            }
            MembersPlan::Repeat { count, roll }
            | MembersPlan::Drawn {
                count, deck: roll, ..
            } => (greatest_count(&count.node), roll.estimate.range),
            MembersPlan::Listed(members) => {
                let ranges = members.iter().map(|member| member.estimate.range);
                let range = Bounds::hull_of(ranges).expect("a group has a member");
                (members.len() as i64, range)
            }
        };
        let kept = match &pool.keep {
            Keep::Highest(count) | Keep::Lowest(count) => thrown.min(greatest_count(count)),
            _ => thrown,
        };
        let faces = match &pool.members {
            MembersPlan::Repeat { roll, .. } | MembersPlan::Drawn { deck: roll, .. }
                if roll.is_record() =>
            {
                roll.estimate.outcomes
            }
            _ => match pool.die().map(|die| &die.faces) {
                Some(FacesPlan::Computed(faces)) if range == Bounds::ANY => faces.len() as f64,
                _ => value_count(range),
            },
        };
        Self {
            outcomes: multisets(faces.min(1e15) as u64, kept.min(1 << 50) as u64),
            pool_size: Some(kept),
            ..Self::number(range, 1.0)
        }
    }

    /// The estimate of the number that `query` gives for `pool`.
    pub(super) fn of_query(pool: &Node, query: &QueryPlan) -> Self {
        let origins = query.selection.origins().len() as i64;
        let members = if origins > 0 {
            pool.estimate.range
        } else {
            Bounds::ANY
        };
        let pool_size = pool.estimate.pool_size.unwrap_or(1);
        let size = pool_size.saturating_mul(origins.max(1));
        let total_of = |count: i64| members.hull(times(members, count));
        let range = match &query.reading {
            Reading::Sum(_, Scoring::Hits { failure, .. }) => {
                let least = if failure.is_some() { -size } else { 0 };
                Bounds::new(least.into(), size.into())
            }
            Reading::Sum(Keep::Highest(count) | Keep::Lowest(count), _) => {
                total_of(size.min(greatest_count(count)))
            }
            Reading::Sum(Keep::Nth(_), _) => members,
            Reading::Sum(..) => total_of(size),
            Reading::Fold { fold, .. } => fold.bounds_up_to(size.into()),
            Reading::ThrowNumber => Bounds::new(0, pool.estimate.outcomes as i128),
        };
        if range == Bounds::ANY {
            // The range says nothing of how many records or values of a field there are.
            return Self::number(range, pool.estimate.outcomes);
        }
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

fn face_range(faces: &FacesPlan) -> Bounds {
    match faces {
        FacesPlan::UpTo(highest) => Bounds::new(1, greatest_count(highest).max(1).into()),
        FacesPlan::Computed(faces) => {
            let ranges = faces
                .iter()
                .map(|faces| faces.low.estimate.range.hull(faces.high.estimate.range));
            Bounds::hull_of(ranges).expect("a list has an item")
        }
        FacesPlan::Listed(ranges) => {
            let ranges = ranges.iter().map(FaceRange::bounds);
            // A die without faces is refused when it is thrown.
            Bounds::hull_of(ranges).unwrap_or(Bounds::point(0))
        }
    }
}
