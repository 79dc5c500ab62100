//! Which nodes give records. In a table, a record looks like any other integer.

use super::estimate::Estimate;
use super::node::{Node, Op};
use super::pool::{FacesPlan, MembersPlan};
use crate::distribution::pool::Reading;

/// Which of a node's pools hold records, as one bit for each. Only [`MembersPlan::Several`] has
/// more than one pool; any other node uses bit 0.
#[derive(Clone, Copy, Default)]
pub(super) struct RecordPools(u64);

impl RecordPools {
    pub(super) const MAX_POOLS: usize = u64::BITS as usize;

    pub(super) fn has(self, pool: usize) -> bool {
        self.0 >> pool & 1 == 1
    }

    /// The bits of a node that is not several pools.
    pub(super) fn single(is_record: bool) -> Self {
        Self(is_record.into())
    }

    pub(super) fn of(op: &Op, variables: &[Estimate]) -> Self {
        let is_record = match op {
            Op::Var(var) => return variables[var.index()].records,
            Op::Record(_) => true,
            Op::Recur(recur) => recur.is_record,
            Op::If(_, then, otherwise) => then.is_record() || otherwise.is_record(),
            Op::Conditioned(body) | Op::Let { body, .. } => body.is_record(),
            Op::Call(call) => call.body.is_record(),
            Op::Query { pool, query } => {
                let gives_members = query.reading == Reading::TOTAL || query.numbers_throw();
                gives_members && query.selection.has_records(pool.estimate.records)
            }
            Op::Pool(pool) => match &pool.members {
                MembersPlan::Dice { die, .. } => {
                    matches!(&die.faces, FacesPlan::Computed(faces) if faces.iter().any(|faces| faces.low.is_record()))
                }
                MembersPlan::Repeat { roll: member, .. }
                | MembersPlan::Drawn { deck: member, .. }
                | MembersPlan::Recalled(member) => member.is_record(),
                MembersPlan::Listed(members) => members.iter().any(Node::is_record),
                MembersPlan::Several(pools) => {
                    let pools = pools.iter().enumerate();
                    let bits = pools.map(|(index, pool)| u64::from(pool.is_record()) << index);
                    return Self(bits.sum());
                }
            },
            _ => false,
        };
        Self::single(is_record)
    }
}
