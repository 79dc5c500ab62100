//! What shows only when the definitions of a roll are put in their places.

use crate::error::{Cause, ErrorKind};

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum PlanProblem {
    #[error(
        "a deck is one die with whole numbers of cards, such as `d{{1..13:4}}`, or a record of such \
         dice; name it with `def` or pass it as `fresh`, since a `let` has rolled it already. \
         To draw again, write `draw(2, without(deck, hand))`"
    )]
    NotADeck,
    #[error("a `fresh` argument of `{0}` grows with each call; pass it on as it is")]
    GrowingRecipe(String),
    #[error("too large: the limit is {0} pools and selections in one question")]
    SelectionTooLarge(usize),
    #[error(
        "the values of this `for` must be known before anything is rolled, as numbers and knobs \
         are; go through a fixed range, and test the value in the option"
    )]
    OptionsNotKnown,
    #[error("too large: the limit for the `for` of a choice is {0} values")]
    TooManyOptions(usize),
}

impl Cause for PlanProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NotADeck | Self::GrowingRecipe(_) | Self::OptionsNotKnown => ErrorKind::Invalid,
            Self::SelectionTooLarge(_) | Self::TooManyOptions(_) => ErrorKind::TooLarge,
        }
    }
}
