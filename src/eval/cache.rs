//! What one roll leaves for the next, so that turning one number redoes only what depends on it.

use rustc_hash::FxHashMap;

#[cfg(feature = "screen")]
use super::dice_sums::DiceStep;
use super::dice_sums::DiceSums;
use super::value::Value;
use crate::budget::Budget;
use crate::distribution::{Distribution, LikeDice, ListedDice};
use crate::error::Result;
use crate::plan::{Graph, Node, NodeId, RollNumber};

/// How much of earlier rolls is kept for a batch.
const BATCH_BYTES: f64 = (64 << 20) as f64;
const BYTES_PER_NODE: f64 = 1_000.0;

/// The distributions of nodes without free variables. By default the cache holds those of the last
/// roll.
#[derive(Default)]
pub(crate) struct Cache {
    pub(super) graph: Graph,
    values: FxHashMap<(NodeId, Accuracy), Value>,
    value_bytes: f64,
    sums: DiceSums,
    /// The parts of earlier rolls stay until the cache is larger than this.
    spare_bytes: f64,
    start_of_batch: Option<RollNumber>,
    /// Whether the cache holds only what a loop will ask for again.
    is_frugal: bool,
}

/// How closely a value was computed, as far as that can change it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Accuracy {
    Exact,
    /// Explosions were followed to this precision.
    Followed(usize),
    Rounded(usize),
}

impl Accuracy {
    pub(super) fn of(node: &Node, precision: usize, budget: &Budget) -> Self {
        if budget.is_rounding() {
            Self::Rounded(precision)
        } else if node.explodes {
            Self::Followed(precision)
        } else {
            Self::Exact
        }
    }
}

impl Cache {
    /// A cache for many rolls in any order, any two of which may have parts in common.
    pub(crate) fn for_batch() -> Self {
        Self {
            spare_bytes: BATCH_BYTES,
            ..Self::default()
        }
    }

    /// A cache that keeps only what a loop will ask for again, for a roll that is short of memory.
    pub(super) fn frugal() -> Self {
        Self {
            is_frugal: true,
            ..Self::default()
        }
    }

    pub(super) fn get(&self, node: &Node, accuracy: Accuracy) -> Option<Value> {
        self.values.get(&(node.id, accuracy)).cloned()
    }

    pub(super) fn insert(
        &mut self,
        node: &Node,
        accuracy: Accuracy,
        value: &Value,
        is_in_loop: bool,
    ) {
        if self.keeps(is_in_loop) {
            self.value_bytes += value.bytes();
            self.values.insert((node.id, accuracy), value.clone());
        }
    }

    /// Whether a new result is kept.
    fn keeps(&self, is_in_loop: bool) -> bool {
        is_in_loop || !self.is_frugal
    }

    /// At most how much memory clearing the cache would free.
    pub(super) fn held_bytes(&self) -> f64 {
        self.value_bytes + self.sums.bytes()
    }

    pub(super) fn clear(&mut self) {
        *self = Self {
            spare_bytes: self.spare_bytes,
            start_of_batch: self.start_of_batch.map(|_| RollNumber::default()),
            ..Self::default()
        };
    }

    /// Ends a roll. What is no part of it is dropped, unless there is room to spare.
    pub(super) fn trim(&mut self) {
        self.sums.forget_shown();
        if self.held_bytes() + self.graph.len() as f64 * BYTES_PER_NODE > self.spare_bytes {
            self.forget_before(self.graph.last_roll());
        }
    }

    /// Drops the nodes, values and sums that no roll has used from `roll` on.
    fn forget_before(&mut self, roll: RollNumber) {
        let kept = self.graph.forget_before(roll);
        self.values.retain(|(id, _), _| kept.contains(id));
        self.value_bytes = self.values.values().map(Value::bytes).sum();
        self.sums.retain(|id| kept.contains(id));
    }

    /// The value of `node`, which is the sum of like `dice`.
    pub(super) fn sum_of(
        &mut self,
        dice: LikeDice,
        node: &Node,
        is_in_loop: bool,
        budget: &Budget,
    ) -> Result<Distribution> {
        let keep_for = self.keeps(is_in_loop).then_some(node.id);
        self.sums.of_like(dice, keep_for, budget)
    }

    /// The value of `node`, which is the sum of `dice`, if it can be made from like dice, or from a
    /// sum that is one die away. Otherwise the caller computes it. Either way, it then inserts it.
    pub(super) fn sum_of_listed(
        &mut self,
        dice: ListedDice,
        node: &Node,
        is_in_loop: bool,
        budget: &Budget,
    ) -> Result<Option<Distribution>> {
        let faces = &dice.faces;
        if !faces.has_weights() && !faces.has_gaps() {
            let from_zero = LikeDice {
                dice: dice.count,
                faces: faces.len(),
                lowest: 0,
            };
            let sum = self.sum_of(from_zero, node, is_in_loop, budget)?;
            let stretched = sum.table().stretched(faces.step(), dice.least_sum())?;
            return Ok(Some(stretched.into()));
        }
        let exact_sum_of = |id| match self.values.get(&(id, Accuracy::Exact))? {
            Value::Random(sum) => Some(&**sum),
            Value::Sure(_) => None,
        };
        self.sums.of_listed(dice, node.id, exact_sum_of, budget)
    }
}

#[cfg(feature = "screen")]
impl Cache {
    /// Prepares for the next roll, which the user reached from `shown`, the sum of any `dice`.
    pub(crate) fn start_from(&mut self, shown: Option<&Distribution>, dice: Option<&ListedDice>) {
        self.sums.start_from(shown, dice);
    }

    /// The last step that was taken since [`Self::start_from`].
    pub(crate) fn last_step(&self) -> Option<DiceStep> {
        self.sums.last_step()
    }

    /// Starts a batch of rolls, during which earlier rolls stay as they do in [`Self::for_batch`].
    pub(crate) fn start_batch(&mut self) {
        self.spare_bytes = BATCH_BYTES;
        self.start_of_batch = Some(self.graph.next_roll());
    }

    /// Ends the batch, if one was started. What is no part of it is dropped, unless it was empty.
    pub(crate) fn end_batch(&mut self) {
        if let Some(start) = self.start_of_batch.take() {
            self.spare_bytes = 0.0;
            if start <= self.graph.last_roll() {
                self.forget_before(start);
            }
        }
    }
}
