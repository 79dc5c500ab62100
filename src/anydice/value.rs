//! The value of an AnyDice expression: a number, a sequence or dice.

use std::sync::Arc;

use super::ProgramProblem;
use super::dice::Dice;
use super::sequence::Sequence;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The value of an expression. It is cheap to clone, and compares by its contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Datum {
    Number(i64),
    Sequence(Arc<Sequence>),
    Dice(Arc<Dice>),
}

impl Datum {
    /// The number, or the sum of the sequence. `None` for dice.
    pub(super) fn summed(&self, budget: &Budget) -> Result<Option<i64>> {
        match self {
            Self::Number(number) => Ok(Some(*number)),
            Self::Sequence(sequence) => sequence.sum(budget).map(Some),
            Self::Dice(_) => Ok(None),
        }
    }

    /// The number, or the sum of the sequence. Dice are an error, in which `role` names the place.
    pub(super) fn to_number(&self, role: &'static str, budget: &Budget) -> Result<i64> {
        let number = self.summed(budget)?;
        number.ok_or_else(|| self.wrong_kind(role, "a number"))
    }

    /// The dice, or else a die whose one face is the number or the sum.
    pub(super) fn to_dice(&self, budget: &Budget) -> Result<Arc<Dice>> {
        match self {
            Self::Number(number) => Dice::sure(*number, budget),
            Self::Sequence(sequence) => Dice::sure(sequence.sum(budget)?, budget),
            Self::Dice(dice) => Ok(Arc::clone(dice)),
        }
    }

    /// The value as dice, where the members of a sequence become the faces of one die.
    pub(super) fn to_faces(&self, budget: &Budget) -> Result<Arc<Dice>> {
        match self {
            Self::Sequence(sequence) => Dice::with_faces(sequence.members()?, budget),
            Self::Number(_) | Self::Dice(_) => self.to_dice(budget),
        }
    }

    /// The members for a `loop` to go over. Fails unless the value is a sequence.
    pub(super) fn loop_members(&self) -> Result<&[i64]> {
        match self {
            Self::Sequence(sequence) => sequence.members(),
            Self::Number(_) | Self::Dice(_) => {
                Err(self.wrong_kind("what a loop goes over", "a sequence such as {1..6}"))
            }
        }
    }

    /// Whether a condition holds. `None` for dice, which have an error of their own.
    pub(super) fn truth(&self) -> Result<Option<bool>> {
        match self {
            Self::Number(number) => Ok(Some(*number != 0)),
            Self::Sequence(_) => Err(self.wrong_kind("a condition", "a number")),
            Self::Dice(_) => Ok(None),
        }
    }

    pub(super) fn is_dice(&self) -> bool {
        matches!(self, Self::Dice(_))
    }

    /// Roughly the memory that the value keeps alive, and so the work to hash or compare it.
    pub(super) fn bytes(&self) -> f64 {
        match self {
            Self::Number(_) => size_of::<Self>() as f64,
            Self::Sequence(sequence) => sequence.bytes(),
            Self::Dice(dice) => dice.bytes(),
        }
    }

    /// The error that `role` must be `wanted`, and not a value of this kind.
    pub(super) fn wrong_kind(&self, role: &'static str, wanted: &'static str) -> Error {
        let found = match self {
            Self::Number(_) => "a number",
            Self::Sequence(_) => "a sequence",
            Self::Dice(_) => "a die",
        };
        Error::from(ProgramProblem::WrongKind {
            role,
            wanted,
            found,
        })
    }
}
