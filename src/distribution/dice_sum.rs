//! The sum of like dice, which can gain or lose a die without starting again.

use super::cumulative::DiceShape;
use super::die::FaceRange;
use super::table::Table;
use super::{DiceProblem, Distribution};
use crate::budget::Budget;
use crate::error::Result;

/// A number of dice, each with the faces `lowest`, `lowest + 1`, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LikeDice {
    pub(crate) dice: u64,
    pub(crate) faces: u64,
    pub(crate) lowest: i64,
}

impl LikeDice {
    /// `count` dice with `faces`. `None` unless those are one range of weight 1, and `count` ≥ 0.
    pub(crate) fn from_faces(count: i64, faces: &[FaceRange]) -> Option<Self> {
        let &[FaceRange { low, high, weight }] = faces else {
            return None;
        };
        if weight != 1 || high < low {
            return None;
        }
        Some(Self {
            dice: count.try_into().ok()?,
            faces: high.abs_diff(low) + 1,
            lowest: low,
        })
    }

    pub(crate) fn shape(self) -> DiceShape {
        DiceShape {
            dice: self.dice,
            faces: self.faces,
        }
    }

    pub(crate) fn least_sum(self) -> i128 {
        i128::from(self.dice) * i128::from(self.lowest)
    }
}

/// The sum of like dice. One die more or fewer takes a single pass over the table.
///
/// ```
/// use oddsmith::{Budget, DiceSum};
///
/// let budget = Budget::default();
/// let two = DiceSum::new(2, 1..=6, &budget)?;
/// let three = two.add_die(&budget)?;
/// assert_eq!(three.distribution().chance(10..=10).ways().to_u128(), Some(27));
/// assert_eq!(three.remove_die(&budget)?.dice(), 2);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DiceSum {
    dice: LikeDice,
    distribution: Distribution,
}

impl DiceSum {
    /// The sum of `dice` dice that each show one of `faces`.
    ///
    /// # Errors
    /// If there are no faces, or the budget stops it.
    pub fn new(dice: u64, faces: std::ops::RangeInclusive<i64>, budget: &Budget) -> Result<Self> {
        if faces.is_empty() {
            return Err(DiceProblem::NoFaces.into());
        }
        let (lowest, highest) = faces.into_inner();
        let faces = highest.abs_diff(lowest).saturating_add(1);
        let dice = LikeDice {
            dice,
            faces,
            lowest,
        };
        Self::of(dice, budget)
    }

    pub(crate) fn of(dice: LikeDice, budget: &Budget) -> Result<Self> {
        Self::from_counts(dice, &Table::of_dice(dice.shape(), 0, budget)?)
    }

    /// Reuses `counts`, a table with the counts of `dice`, whatever its outcomes are.
    pub(crate) fn from_counts(dice: LikeDice, counts: &Table) -> Result<Self> {
        Ok(Self {
            dice,
            distribution: counts.renumbered(dice.least_sum())?.into(),
        })
    }

    /// The sum with one die more, by convolution.
    ///
    /// # Errors
    /// If an outcome would overflow, or the budget stops it.
    pub fn add_die(&self, budget: &Budget) -> Result<Self> {
        let dice = self.dice.dice.checked_add(1).ok_or(DiceProblem::Overflow)?;
        let counts = self.distribution.table.with_die(self.dice.faces, budget)?;
        Self::from_counts(LikeDice { dice, ..self.dice }, &counts)
    }

    /// The sum with one die fewer, by deconvolution.
    ///
    /// # Errors
    /// If there is no die, or the budget stops it.
    pub fn remove_die(&self, budget: &Budget) -> Result<Self> {
        let counts = self.distribution.table.without_die(budget)?;
        let dice = self.dice.dice - 1;
        Self::from_counts(LikeDice { dice, ..self.dice }, &counts)
    }

    /// The number of dice.
    pub fn dice(&self) -> u64 {
        self.dice.dice
    }

    /// The ways to get each sum.
    pub fn distribution(&self) -> &Distribution {
        &self.distribution
    }
}
