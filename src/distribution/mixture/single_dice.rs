//! Branches that end in one large die, as in `let s = d20000; d(s)`.
//!
//! Such a die adds the same ways to a whole range of values. So only the two ends of each range are
//! noted, and the ranges are added up in one pass.

use super::CommonTotal;
use crate::budget::{Budget, Lease};
use crate::count::{self, Big};
use crate::distribution::Distribution;
use crate::distribution::bounds::Bounds;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

/// A smaller die is cheaper to add face by face.
const MIN_FACES: usize = 128;

pub(super) struct SingleDice {
    dice: Vec<WeightedDie>,
    lease: Lease,
}

/// A die each of whose faces has `ways` out of `total`.
struct WeightedDie {
    faces: Bounds,
    ways: Big,
    total: Big,
}

impl SingleDice {
    pub(super) fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            dice: Vec::new(),
            lease: budget.lease(0.0)?,
        })
    }

    /// The range of `branch`'s faces, if it is one large, fair die with consecutive faces.
    pub(super) fn faces_of(branch: &Distribution) -> Option<Bounds> {
        let table = &branch.table;
        let is_one_die = table
            .cumulative()
            .shape()
            .is_some_and(|shape| shape.dice == 1);
        let is_plain = table.step() == 1 && !table.has_gaps() && branch.rest.is_none();
        table
            .bounds()
            .filter(|_| is_one_die && is_plain && table.len() >= MIN_FACES)
    }

    pub(super) fn push(&mut self, faces: Bounds, ways: Big, total: Big) -> Result<()> {
        let bytes = 3 * size_of::<WeightedDie>() + 2 * size_of_val(total.as_words());
        self.lease.grow(bytes as f64)?;
        self.dice.push(WeightedDie { faces, ways, total });
        Ok(())
    }

    /// The least common multiple of the totals. `None` if there are no dice.
    pub(super) fn common_total(&self, budget: &Budget) -> Result<Option<Big>> {
        let mut common = CommonTotal::new();
        for die in &self.dice {
            common.include(&die.total, budget)?;
        }
        Ok((!self.dice.is_empty()).then_some(common.total))
    }

    /// Adds the dice's ways to `builder`, out of `total`, a multiple of [`Self::common_total`].
    pub(super) fn add_to(
        &self,
        builder: &mut TableBuilder,
        total: &Big,
        budget: &Budget,
    ) -> Result<()> {
        let mut edges = Vec::new();
        for die in &self.dice {
            edges.extend([(die.faces.low, die), (die.faces.high + 1, die)]);
        }
        edges.sort_unstable_by_key(|&(value, _)| value);
        let width = count::word_count(total);
        let mut ways = Big::ZERO;
        for pair in edges.windows(2) {
            let (value, die) = pair[0];
            budget.spend(300.0 + 6.0 * width * count::word_count(&die.total))?;
            let change = total / &die.total * &die.ways;
            if value == die.faces.low {
                ways += change;
            } else {
                ways -= change;
            }
            let (next_edge, _) = pair[1];
            if !ways.is_zero() {
                for face in value..next_edge {
                    budget.spend(builder.cost(0.0, width, 1.0))?;
                    builder.add(face, ways.as_words(), &[1])?;
                }
            }
        }
        Ok(())
    }
}
