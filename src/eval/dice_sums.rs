//! Makes a sum of dice from an earlier one with a die more or fewer, in one pass over its table.
//!
//! Like dice are found by the shape of their table, whatever has been added to its outcomes, and
//! step by running sums. Other listed dice are found by their faces, and step by convolution.

use rustc_hash::FxHashMap;

use super::value::Value;
use crate::budget::Budget;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::{DiceSum, Distribution, LikeDice, ListedDice, die, sums};
use crate::error::Result;
use crate::plan::NodeId;

/// The sums that a step can start from.
#[derive(Default)]
pub(super) struct DiceSums {
    like: FxHashMap<DiceShape, CachedSum>,
    /// What the sums of like dice hold.
    bytes: f64,
    /// The nodes that are sums of other listed dice. The cache has their values.
    listed: FxHashMap<ListedDice, NodeId>,
    /// The sum that a step starts from if it can, since the user is looking at it.
    shown: Option<Distribution>,
    /// The dice that `shown` is the sum of, if it is no more than that.
    shown_dice: Option<ListedDice>,
    last_step: Option<DiceStep>,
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

impl DiceSums {
    pub(super) fn bytes(&self) -> f64 {
        self.bytes
    }

    pub(super) fn forget_shown(&mut self) {
        self.shown = None;
    }

    /// Drops the sums whose nodes are not kept.
    pub(super) fn retain(&mut self, is_kept: impl Fn(&NodeId) -> bool) {
        self.like.retain(|_, sum| is_kept(&sum.last_asked_by));
        self.listed.retain(|_, id| is_kept(id));
        self.bytes = self.like.values().map(CachedSum::bytes).sum();
    }

    /// A sum of like dice: from a sum that is at most one die away, or else from scratch. It is kept
    /// as long as the node `keep_for` is.
    pub(super) fn of_like(
        &mut self,
        wanted: LikeDice,
        keep_for: Option<NodeId>,
        budget: &Budget,
    ) -> Result<Distribution> {
        let sum = match self.nearest_like(wanted.shape()) {
            Some((from, nearest)) if from == wanted.dice => {
                DiceSum::from_counts(wanted, nearest.table())?
            }
            Some((from, nearest)) => {
                // The faces start at 0 for the step, since a die too many could overflow.
                let nearest = nearest.table().renumbered(0)?;
                let to = wanted.dice;
                let counts = if to > from {
                    nearest.with_die(wanted.faces, budget)?
                } else {
                    nearest.without_die(budget)?
                };
                self.last_step = Some(DiceStep { from, to });
                DiceSum::from_counts(wanted, &counts)?
            }
            None => DiceSum::of(wanted, budget)?,
        };
        // The shown sum has served, and the next request for these dice finds them here.
        self.shown
            .take_if(|shown| dice_if_near(shown, wanted.shape()).is_some());
        let distribution = sum.distribution().clone();
        if let Some(last_asked_by) = keep_for {
            let cached = CachedSum {
                distribution: distribution.clone(),
                last_asked_by,
            };
            let bytes = cached.bytes();
            if self.like.insert(wanted.shape(), cached).is_none() {
                self.bytes += bytes;
            }
        }
        Ok(distribution)
    }

    /// A sum of like dice with these faces that is at most one die away, with its number of dice.
    fn nearest_like(&self, wanted: DiceShape) -> Option<(u64, &Distribution)> {
        if let Some(shown) = &self.shown
            && let Some(dice) = dice_if_near(shown, wanted)
        {
            return Some((dice, shown));
        }
        let near = [wanted.dice, wanted.dice.saturating_sub(1), wanted.dice + 1];
        near.into_iter().find_map(|dice| {
            let sum = self.like.get(&DiceShape { dice, ..wanted })?;
            Some((dice, &sum.distribution))
        })
    }

    /// The sum of listed dice that `node` is, if another is one die away. `exact_sum_of` gives the
    /// value of an earlier node.
    pub(super) fn of_listed<'a>(
        &mut self,
        wanted: ListedDice,
        node: NodeId,
        exact_sum_of: impl Fn(NodeId) -> Option<&'a Distribution>,
        budget: &Budget,
    ) -> Result<Option<Distribution>> {
        self.listed.insert(wanted.clone(), node);
        let Some((from, nearest)) = self.nearest_listed(&wanted, exact_sum_of) else {
            return Ok(None);
        };
        let to = wanted.count;
        let table = if to > from {
            let die = die::with_faces(wanted.faces.ranges(), budget)?;
            sums::add(nearest.table(), &die, budget)?
        } else {
            sums::without_die(nearest.table(), &wanted.faces, budget)?
        };
        self.last_step = Some(DiceStep { from, to });
        Ok(Some(table.into()))
    }

    /// The sum of one die more or fewer than `wanted`, with its number of dice.
    fn nearest_listed<'a, 'sum: 'a>(
        &'a self,
        wanted: &ListedDice,
        exact_sum_of: impl Fn(NodeId) -> Option<&'sum Distribution>,
    ) -> Option<(u64, &'a Distribution)> {
        let counts = [wanted.count.checked_sub(1)?, wanted.count + 1];
        let neighbours = counts.map(|count| wanted.with_count(count));
        if let Some((dice, shown)) = self.shown_dice.as_ref().zip(self.shown.as_ref())
            && neighbours.contains(dice)
        {
            return Some((dice.count, shown));
        }
        let cached = |dice: &ListedDice| Some((dice.count, exact_sum_of(*self.listed.get(dice)?)?));
        neighbours.iter().find_map(cached)
    }
}

#[cfg(feature = "screen")]
impl DiceSums {
    /// Makes `shown`, the sum of any `dice`, the first choice to step from.
    pub(super) fn start_from(&mut self, shown: Option<&Distribution>, dice: Option<&ListedDice>) {
        self.shown_dice = dice.cloned();
        // A step from rounded counts would be taken for exact.
        self.shown = shown.filter(|shown| !shown.is_rounded()).cloned();
        self.last_step = None;
    }

    pub(super) fn last_step(&self) -> Option<DiceStep> {
        self.last_step
    }
}

/// The distribution's number of dice, if it has the counts of a sum that is at most one die from
/// `wanted`.
fn dice_if_near(distribution: &Distribution, wanted: DiceShape) -> Option<u64> {
    let shape = distribution.table().cumulative().shape()?;
    (shape.faces == wanted.faces && shape.dice.abs_diff(wanted.dice) <= 1).then_some(shape.dice)
}
