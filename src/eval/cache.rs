//! What one roll leaves for the next, so that turning one number redoes only what depends on it.

use rustc_hash::FxHashMap;

use super::value::Value;
use crate::budget::Budget;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::{DiceSum, Distribution, LikeDice, ListedDice, die, sums};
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
    /// Sums of like dice, from each of which two others are one step away.
    sums: FxHashMap<DiceShape, CachedSum>,
    /// The nodes in `values` that are sums of other listed dice.
    listed_sums: FxHashMap<ListedDice, NodeId>,
    /// What the values and the sums hold together.
    held_bytes: f64,
    /// The sum that a step starts from if it can, since the user is looking at it.
    shown: Option<Distribution>,
    /// The dice that `shown` is the sum of, if it is no more than that.
    shown_dice: Option<ListedDice>,
    /// The parts of earlier rolls stay until the cache is larger than this.
    spare_bytes: f64,
    start_of_batch: Option<RollNumber>,
    /// Whether the cache holds only what a loop will ask for again.
    is_frugal: bool,
    last_step: Option<DiceStep>,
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

struct CachedSum {
    distribution: Distribution,
    last_asked_by: NodeId,
}

impl CachedSum {
    fn bytes(&self) -> f64 {
        Value::from(self.distribution.clone()).bytes()
    }
}

/// The counts for `to` dice were made from those for `from`, which is one more or one fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DiceStep {
    pub(crate) from: u64,
    pub(crate) to: u64,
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
        if is_in_loop || !self.is_frugal {
            self.held_bytes += value.bytes();
            self.values.insert((node.id, accuracy), value.clone());
        }
    }

    /// At most how much memory clearing the cache would free.
    pub(super) fn held_bytes(&self) -> f64 {
        self.held_bytes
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
        self.shown = None;
        if self.held_bytes + self.graph.len() as f64 * BYTES_PER_NODE > self.spare_bytes {
            self.forget_before(self.graph.last_roll());
        }
    }

    /// Drops the nodes, values and sums that no roll has used from `roll` on.
    fn forget_before(&mut self, roll: RollNumber) {
        let kept = self.graph.forget_before(roll);
        self.values.retain(|(id, _), _| kept.contains(id));
        self.sums.retain(|_, sum| kept.contains(&sum.last_asked_by));
        self.listed_sums.retain(|_, id| kept.contains(id));
        let value_bytes: f64 = self.values.values().map(Value::bytes).sum();
        let sum_bytes: f64 = self.sums.values().map(CachedSum::bytes).sum();
        self.held_bytes = value_bytes + sum_bytes;
    }

    /// A sum of like dice: from a cached sum that is at most one die away, or else from scratch.
    pub(super) fn sum_of(
        &mut self,
        wanted: LikeDice,
        node: &Node,
        is_in_loop: bool,
        budget: &Budget,
    ) -> Result<Distribution> {
        let sum = match self.nearest_sum(wanted.shape()) {
            Some((dice, counts)) => {
                // The faces start at 0 for the step, since a die too many could overflow.
                let from_zero = LikeDice {
                    dice,
                    lowest: 0,
                    ..wanted
                };
                let nearest = DiceSum::from_counts(from_zero, counts.table())?;
                let stepped = self.step_to(wanted.dice, nearest, budget)?;
                DiceSum::from_counts(wanted, stepped.distribution().table())?
            }
            None => DiceSum::of(wanted, budget)?,
        };
        // The shown sum has served, and the next request for these dice finds them here.
        self.shown
            .take_if(|shown| dice_if_near(shown, wanted.shape()).is_some());
        let distribution = sum.distribution().clone();
        if !self.is_frugal || is_in_loop {
            let cached = CachedSum {
                distribution: distribution.clone(),
                last_asked_by: node.id,
            };
            let bytes = cached.bytes();
            if self.sums.insert(wanted.shape(), cached).is_none() {
                self.held_bytes += bytes;
            }
        }
        Ok(distribution)
    }

    /// The sum of `wanted`, if it can be made from like dice, or from a sum that is one die away.
    /// Otherwise the caller computes it. Either way, it then inserts it for `node`.
    pub(super) fn sum_of_listed(
        &mut self,
        wanted: ListedDice,
        node: &Node,
        is_in_loop: bool,
        budget: &Budget,
    ) -> Result<Option<Distribution>> {
        let faces = &wanted.faces;
        if !faces.has_weights() && !faces.has_gaps() {
            let from_zero = LikeDice {
                dice: wanted.count,
                faces: faces.len(),
                lowest: 0,
            };
            let sum = self.sum_of(from_zero, node, is_in_loop, budget)?;
            let stretched = sum.table().stretched(faces.step(), wanted.least_sum())?;
            return Ok(Some(stretched.into()));
        }
        self.listed_sums.insert(wanted.clone(), node.id);
        let Some((from, nearest)) = self.listed_neighbour(&wanted) else {
            return Ok(None);
        };
        let to = wanted.count;
        let table = if to > from {
            let die = die::with_faces(faces.ranges(), budget)?;
            sums::add(nearest.table(), &die, budget)?
        } else {
            sums::without_die(nearest.table(), faces, budget)?
        };
        self.last_step = Some(DiceStep { from, to });
        Ok(Some(table.into()))
    }

    /// The sum of one die more or fewer than `wanted`, with its number of dice.
    fn listed_neighbour(&self, wanted: &ListedDice) -> Option<(u64, &Distribution)> {
        let counts = [wanted.count.checked_sub(1)?, wanted.count + 1];
        let neighbours = counts.map(|count| wanted.with_count(count));
        if let Some((dice, shown)) = self.shown_dice.as_ref().zip(self.shown.as_ref())
            && neighbours.contains(dice)
        {
            return Some((dice.count, shown));
        }
        neighbours.iter().find_map(|dice| {
            match self
                .values
                .get(&(*self.listed_sums.get(dice)?, Accuracy::Exact))?
            {
                Value::Random(sum) => Some((dice.count, &**sum)),
                Value::Sure(_) => None,
            }
        })
    }

    /// A sum of dice with these faces that is at most one die away, with its number of dice.
    fn nearest_sum(&self, wanted: DiceShape) -> Option<(u64, &Distribution)> {
        if let Some(shown) = &self.shown
            && let Some(dice) = dice_if_near(shown, wanted)
        {
            return Some((dice, shown));
        }
        let near = [wanted.dice, wanted.dice.saturating_sub(1), wanted.dice + 1];
        near.into_iter().find_map(|dice| {
            let sum = self.sums.get(&DiceShape { dice, ..wanted })?;
            Some((dice, &sum.distribution))
        })
    }

    /// The sum of `dice` dice, made by adding a die to `nearest` or removing one, if need be.
    fn step_to(&mut self, dice: u64, nearest: DiceSum, budget: &Budget) -> Result<DiceSum> {
        if dice == nearest.dice() {
            return Ok(nearest);
        }
        self.last_step = Some(DiceStep {
            from: nearest.dice(),
            to: dice,
        });
        if dice > nearest.dice() {
            nearest.add_die(budget)
        } else {
            nearest.remove_die(budget)
        }
    }
}

#[cfg(feature = "screen")]
impl Cache {
    /// Prepares for the next roll, which the user reached from `shown`, the sum of any `dice`.
    pub(crate) fn start_from(&mut self, shown: Option<&Distribution>, dice: Option<&ListedDice>) {
        self.shown_dice = dice.cloned();
        // A step from rounded counts would be taken for exact.
        self.shown = shown.filter(|shown| !shown.is_rounded()).cloned();
        self.last_step = None;
    }

    /// The last step that was taken since [`Self::start_from`].
    pub(crate) fn last_step(&self) -> Option<DiceStep> {
        self.last_step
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

/// The distribution's number of dice, if it has the counts of a sum that is at most one die from
/// `wanted`.
fn dice_if_near(distribution: &Distribution, wanted: DiceShape) -> Option<u64> {
    let shape = distribution.table().cumulative().shape()?;
    (shape.faces == wanted.faces && shape.dice.abs_diff(wanted.dice) <= 1).then_some(shape.dice)
}
