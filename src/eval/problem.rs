//! What shows only when a roll is computed.

use crate::error::{Cause, ErrorKind};

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum EvalProblem {
    #[error("the number of {0} can be negative")]
    Negative(&'static str),
    #[error("this range of faces can run backwards")]
    BackwardFaces,
    #[error("no arm of this `match` takes {0}; add one, or an `else`")]
    Unmatched(String),
    #[error("`{0}` can go on calling itself and never end")]
    NeverEnds(String),
    #[error(
        "this choice lies in a cycle of calls, so there is no last choice to work back from; count \
         the turns in a parameter, and end the game after some number of them"
    )]
    ChoiceInCycle,
    #[error(
        "the calls after this choice go too deep to work back from the last; end the game sooner, \
         as in `if total >= 100 then total else ...`"
    )]
    ChoiceTooDeep,
    #[error(
        "this choice needs a mean that does not settle, since very rare results are very large; \
         cap the option, as in `min(winnings, 1000)`"
    )]
    UnsettledChoice,
    #[error(
        "the roll was followed very far, and still has no answer: is its `given` ever true, and does \
         it end?"
    )]
    NeverResolved,
    #[error("the condition after `given` is never true, as far as the explosions were followed")]
    NeverTrueSoFar { is_over_budget: bool },
    #[error("this depends on a value that is not resolved")]
    Unresolved,
}

impl Cause for EvalProblem {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NeverTrueSoFar {
                is_over_budget: true,
            } => ErrorKind::OverBudget,
            _ => ErrorKind::Invalid,
        }
    }
}
