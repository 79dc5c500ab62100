//! Branches that end in a few large dice, as in `let s = d5000; 3d(s)`.
//!
//! The counts of n dice of f faces are n running sums over the n + 1 terms of (1 − xᶠ)ⁿ. So only
//! those terms are noted for each branch, and the running sums are taken once for all of them.

use super::CommonTotal;
use crate::budget::{Budget, Lease};
use crate::count::{self, Big, Signed};
use crate::distribution::Distribution;
use crate::distribution::cumulative::DiceShape;
use crate::distribution::table_builder::TableBuilder;
use crate::error::Result;

/// A smaller die is cheaper to add face by face.
const MIN_FACES: u64 = 128;
/// Each die more is one more running sum over all values.
const MAX_DICE: u64 = 16;

pub(super) struct LargeDice {
    dice: Vec<WeightedDice>,
    lease: Lease,
}

/// Like dice, each of whose throws has `ways` out of `total`.
struct WeightedDice {
    shape: DiceShape,
    least_sum: i64,
    ways: Big,
    total: Big,
}

impl LargeDice {
    pub(super) fn new(budget: &Budget) -> Result<Self> {
        Ok(Self {
            dice: Vec::new(),
            lease: budget.lease(0.0)?,
        })
    }

    /// Notes `branch`, which is reached in `ways` out of `total` with its own throws, if it is the
    /// sum of a few large, fair dice with consecutive faces. Returns whether it is.
    pub(super) fn take(&mut self, branch: &Distribution, ways: &Big, total: &Big) -> Result<bool> {
        let table = &branch.table;
        let is_plain = table.step() == 1 && !table.has_gaps() && branch.rest.is_none();
        let suits = |shape: &DiceShape| {
            is_plain && (1..=MAX_DICE).contains(&shape.dice) && shape.faces >= MIN_FACES
        };
        let Some(shape) = table.cumulative().shape().filter(suits) else {
            return Ok(false);
        };
        let bytes = (2 + shape.dice as usize) * size_of::<WeightedDice>()
            + 2 * size_of_val(total.as_words());
        self.lease.grow(bytes as f64)?;
        self.dice.push(WeightedDice {
            shape,
            least_sum: table.value(0),
            ways: ways.clone(),
            total: total.clone(),
        });
        Ok(true)
    }

    /// The least common multiple of the totals. `None` if there are no dice.
    pub(super) fn common_total(&self, budget: &Budget) -> Result<Option<Big>> {
        let mut common = CommonTotal::new();
        for dice in &self.dice {
            common.include(&dice.total, budget)?;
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
        let mut terms = Vec::new();
        for dice in &self.dice {
            let value_of = |power: u64| dice.least_sum + (power * dice.shape.faces) as i64;
            terms.extend((0..=dice.shape.dice).map(|power| (value_of(power), power, dice)));
        }
        terms.sort_unstable_by_key(|&(value, ..)| value);
        let width = count::word_count(total);
        // The terms of n dice enter at index n − 1, and each sum is added to the one before it.
        let most_dice = self
            .dice
            .iter()
            .map(|dice| dice.shape.dice)
            .fold(1, u64::max);
        let mut running_sums = vec![Signed::ZERO; most_dice as usize];
        for pair in terms.windows(2) {
            let [(value, power, dice), (next_value, ..)] = [pair[0], pair[1]];
            budget.spend(300.0 + 6.0 * width * count::word_count(&dice.total))?;
            let choices = count::binomial(dice.shape.dice, power);
            let term = Signed::from(total / &dice.total * &dice.ways * choices);
            running_sums[dice.shape.dice as usize - 1] += if power % 2 == 0 { term } else { -term };
            for sum in value..next_value {
                for index in (1..running_sums.len()).rev() {
                    let (earlier, later) = running_sums.split_at_mut(index);
                    earlier[index - 1] += &later[0];
                }
                if running_sums.iter().all(Signed::is_zero) {
                    break;
                }
                budget.spend(most_dice as f64 * builder.cost(0.0, width, 1.0))?;
                builder.add(sum, running_sums[0].as_sign_words().1, &[1])?;
            }
        }
        Ok(())
    }
}
