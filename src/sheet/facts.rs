//! What the text of a roll tells about its answer.

use crate::distribution::LikeDice;
use crate::notation::tree::Expr;

/// What the outcomes of a roll stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    /// 1 is true, and 0 is false.
    TrueOrFalse,
}

impl Kind {
    pub(super) fn of(expr: &Expr) -> Self {
        if expr.is_true_or_false() {
            Self::TrueOrFalse
        } else {
            Self::Number
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    /// The dice, if the roll is nothing but a sum of like dice.
    pub(crate) like_dice: Option<LikeDice>,
    /// Whether any die explodes. The total then only tells how far the explosions were followed.
    pub(crate) explodes: bool,
    /// Whether the same dice are always thrown, once each, so that each way of the distribution
    /// is one equally likely roll of them.
    pub(crate) counts_rolls: bool,
}

impl Facts {
    pub(super) fn of(expr: &Expr) -> Self {
        Self {
            like_dice: expr.like_dice(),
            explodes: expr.explodes(),
            counts_rolls: expr.counts_rolls(),
        }
    }
}
